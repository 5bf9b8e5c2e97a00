use glam::{Affine3A, Vec3};

/// A lamp or a further sun, from a game or from a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Absent for a light that comes from infinitely far away.
    pub position: Option<Vec3>,
    /// The way that its light travels, of length 1.
    pub direction: Vec3,
    /// Linear. A white surface that faces a light of 1 is white.
    pub color: Vec3,
    pub reach: f32,
    /// Radians from a spotlight's axis: to where it begins to fade, and to its edge.
    pub cone: Option<[f32; 2]>,
    /// Whether it fades as real light does, with `color` at a distance of 1.
    pub inverse_square: bool,
    pub casts_shadows: bool,
}

impl Light {
    pub fn moved(self, by: &Affine3A) -> Self {
        Self {
            position: self.position.map(|position| by.transform_point3(position)),
            direction: by.transform_vector3(self.direction).normalize_or(Vec3::NEG_Y),
            ..self
        }
    }
}
