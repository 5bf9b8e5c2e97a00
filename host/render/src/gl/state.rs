/// How a fragment meets what is already drawn. The picture's alpha is how much it blooms.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blend {
    Replace,
    /// Leaves it as it is.
    Keep,
    /// Covers it by the fragment's premultiplied opacity.
    Over,
    Add,
    /// Multiplies it by the fragment's second colour, and adds the first. ES lacks this.
    Filter,
    Multiply,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Off,
    Test,
    TestAndWrite,
    Overwrite,
}

/// A small change to each fragment's depth, which settles ties between surfaces in one plane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bias {
    None,
    /// So that a surface does not shadow itself.
    Away,
    /// So that a glow shows evenly over what it lies on.
    Nearer,
}

/// Each draws only where the stencil has this number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stencil {
    Off,
    Within(u8),
    Raise(u8),
    Lower(u8),
}

impl Stencil {
    /// Draws in the same places, and leaves the numbers as they are.
    pub fn unchanging(self) -> Self {
        match self {
            Self::Raise(level) | Self::Lower(level) => Self::Within(level),
            other => other,
        }
    }
}

/// Which way round a front face's corners run on screen, and whether back faces are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Faces {
    pub clockwise: bool,
    pub both: bool,
}

/// All the switches that a draw depends on.
#[derive(Clone, Copy, PartialEq)]
pub struct State {
    pub blend: Blend,
    pub depth: Depth,
    pub depth_range: [f32; 2],
    pub bias: Bias,
    pub stencil: Stencil,
    pub faces: Faces,
}

impl State {
    /// For drawing a picture over a whole rectangle.
    pub const FLAT: Self = Self {
        blend: Blend::Replace,
        depth: Depth::Off,
        depth_range: [0.0, 1.0],
        bias: Bias::None,
        stencil: Stencil::Off,
        faces: Faces { clockwise: false, both: true },
    };
}
