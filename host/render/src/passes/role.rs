use crate::view::Rect;

/// What a pass draws its objects for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Surface,
    /// For a shadow, or for ambient occlusion.
    Depth,
    /// With the part of the picture that has been copied.
    Refraction(Rect),
    /// Their surface, with a copy of the picture to show through it.
    Transmission,
    /// The next three draw a mirror's faces: their shape alone, a tint, and a stand-in.
    Outline,
    Tint,
    Haze,
}

impl Role {
    pub fn is_face(self) -> bool {
        matches!(self, Self::Outline | Self::Tint | Self::Haze)
    }
}
