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
