use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

#[repr(C)]
#[derive(Pod, Zeroable, Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// sRGB and opacity.
    pub color: [f32; 4],
    /// (0, 0) is an image's top left.
    pub uv: Vec2,
}

/// What only some materials need of a vertex.
#[repr(C)]
#[derive(Pod, Zeroable, Clone, Copy, Debug, Default, PartialEq)]
pub struct Detail {
    /// The way to the normal map's right, or zero if that is left to the shader.
    pub tangent: Vec3,
    /// 1 if the map's top lies towards normal × tangent, and otherwise -1.
    pub handedness: f32,
    pub second_uv: Vec2,
}

/// The joints that move a vertex, heaviest first.
#[repr(C)]
#[derive(Pod, Zeroable, Clone, Copy, Debug, Default, PartialEq)]
pub struct Binding {
    pub joints: [u16; 4],
    /// Their sum is 1.
    pub weights: [f32; 4],
    /// The row of a pose that has its node's tint, or 0 if there is none.
    pub tint: u32,
}
