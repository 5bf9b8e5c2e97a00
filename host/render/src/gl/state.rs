use glow::HasContext;

use super::Gl;

/// How a fragment meets what is already drawn. The picture's alpha is how much it blooms.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blend {
    Replace,
    /// Leaves it as it is.
    Keep,
    /// Covers it by the fragment's premultiplied opacity.
    Over,
    Add,
    /// Multiplies it by the fragment's second colour, and adds the first.
    Filter,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Off,
    Test,
    TestAndWrite,
    Overwrite,
}

/// Each draws only where the stencil has this number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stencil {
    Off,
    Within(u8),
    Raise(u8),
    Lower(u8),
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
    /// Whether depths are pushed back a little, so that a surface does not shadow itself.
    pub biased: bool,
    pub stencil: Stencil,
    pub faces: Faces,
    pub wireframe: bool,
    pub clipped: bool,
}

impl State {
    /// For drawing a picture over a whole rectangle.
    pub const FLAT: Self = Self {
        blend: Blend::Replace,
        depth: Depth::Off,
        depth_range: [0.0, 1.0],
        biased: false,
        stencil: Stencil::Off,
        faces: Faces { clockwise: false, both: true },
        wireframe: false,
        clipped: false,
    };
}

impl Gl {
    pub fn set(&self, state: State) {
        if self.state.replace(Some(state)) == Some(state) {
            return;
        }
        let State { blend, depth, depth_range: [near, far], stencil, faces, .. } = state;
        for (feature, on) in [
            (glow::BLEND, !matches!(blend, Blend::Replace | Blend::Keep)),
            (glow::DEPTH_TEST, depth != Depth::Off),
            (glow::POLYGON_OFFSET_FILL, state.biased),
            (glow::STENCIL_TEST, stencil != Stencil::Off),
            (glow::CULL_FACE, !faces.both),
            (glow::CLIP_DISTANCE0, state.clipped),
        ] {
            self.switch(feature, on);
        }
        let (kept, kept_bloom, new_bloom) = match blend {
            Blend::Over => (glow::ONE_MINUS_SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA, glow::ZERO),
            Blend::Filter => (glow::SRC1_COLOR, glow::SRC1_ALPHA, glow::ZERO),
            _ => (glow::ONE, glow::ONE, glow::ONE),
        };
        let (level, change) = match stencil {
            Stencil::Off => (0, glow::KEEP),
            Stencil::Within(level) => (level, glow::KEEP),
            Stencil::Raise(level) => (level, glow::INCR),
            Stencil::Lower(level) => (level, glow::DECR),
        };
        let (raw, colored) = (&self.raw, blend != Blend::Keep);
        // SAFETY: the context is current.
        unsafe {
            raw.blend_func_separate(glow::ONE, kept, new_bloom, kept_bloom);
            raw.color_mask(colored, colored, colored, colored);
            raw.depth_func(if depth == Depth::Overwrite { glow::ALWAYS } else { glow::LEQUAL });
            raw.depth_mask(depth != Depth::Test);
            raw.depth_range_f64(near.into(), far.into());
            raw.polygon_offset(2.0, 4.0);
            raw.stencil_func(glow::EQUAL, level.into(), 0xff);
            raw.stencil_op(glow::KEEP, glow::KEEP, change);
            raw.front_face(if faces.clockwise { glow::CW } else { glow::CCW });
            raw.polygon_mode(
                glow::FRONT_AND_BACK,
                if state.wireframe { glow::LINE } else { glow::FILL },
            );
        }
    }
}
