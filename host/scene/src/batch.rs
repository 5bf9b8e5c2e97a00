use std::sync::Arc;

use cabinet_media::{Alpha, Bounds, Material, Mesh, Rigged};
use glam::{Mat3A, Quat, Vec3, Vec3A, Vec4};
use plugin_api::Shape;
use plugin_api::abi::Instance;
use plugin_api::wire::{Facing, Finish, Seen, Style};

use crate::{Aabb, Shader};

const SMALLEST_CROWD: usize = 256;

/// Objects that can be drawn with one call.
#[derive(Clone, Debug)]
pub struct Batch {
    pub mesh: Arc<Mesh>,
    /// Which built-in mesh that is, if any.
    pub shape: Option<Shape>,
    pub style: Style,
    pub alpha: Alpha,
    pub material: Material,
    pub shader: Option<Arc<Shader>>,
    pub poses: Option<Poses>,
    /// Whether a negative scale has turned their faces over.
    pub flipped: bool,
    /// Whether any of them shows one cell of its texture.
    pub cropped: bool,
    /// The greatest gloss and glow among them.
    pub gloss: f32,
    pub glow: f32,
    /// All finite, with rotations of length 1.
    pub instances: Vec<Instance>,
}

/// What moves the objects of a batch. Each one's `look` is the first row of its own pose.
#[derive(Clone, Debug)]
pub struct Poses {
    /// Those of all the poses in its group.
    pub rows: Arc<Vec<Vec4>>,
    pub(crate) rigged: Rigged,
}

impl Batch {
    /// A box in the world around each of these objects of its.
    pub fn bounds(&self, instances: &[Instance]) -> impl Iterator<Item = Aabb> {
        let (mut own, mut own_pose) = (self.widened(self.mesh.bounds()), None);
        instances.iter().map(move |instance| {
            if let Some(Poses { rows, rigged }) = &self.poses
                && own_pose.replace(instance.look) != Some(instance.look)
            {
                own = self.widened(rigged.bounds(&rows[instance.look as usize..]));
            }
            let scale = Vec3A::from(instance.scale);
            let reach = own.half * scale.abs();
            let reach = match self.style.facing {
                Facing::Screen => Vec3A::splat(reach.length()),
                Facing::Axis | Facing::Line => reach.with_z(reach.x),
                Facing::Fixed | Facing::Ribbon => reach,
            };
            let turn = Mat3A::from_quat(Quat::from_array(instance.rotation));
            Aabb {
                centre: Vec3A::from(instance.position) + turn * (own.centre * scale),
                half: turn.abs() * reach,
            }
        })
    }

    /// How far an object of scale 1 may reach from its place, however it is turned.
    pub fn radius(&self) -> f32 {
        let Aabb { centre, half } = self.widened(self.mesh.bounds());
        centre.length() + half.length()
    }

    /// Whether its objects are so many that they are worth handling in clusters, and need not be
    /// drawn in order.
    pub(crate) fn is_crowd(&self) -> bool {
        let is_unordered = match self.style.finish {
            Finish::Halo | Finish::Additive => true,
            Finish::Mirror | Finish::Glass => false,
            Finish::Lit | Finish::Unlit => {
                self.material.transmission() == 0.0
                    && self.alpha != Alpha::Blend
                    && self.instances.first().is_some_and(|it| it.color[3] >= 1.0)
            }
        };
        is_unordered && self.poses.is_none() && self.instances.len() >= SMALLEST_CROWD
    }

    /// With room for what a shader does to its vertices.
    fn widened(&self, Bounds { min, max }: Bounds) -> Aabb {
        let mut half = Vec3A::from(max - min) / 2.0;
        if self.style.facing == Facing::Ribbon && self.poses.is_none() {
            let widths = self.mesh.vertices().iter().map(|vertex| vertex.normal.length());
            half += widths.fold(0.0, f32::max);
        }
        if self.is_moved_by_shader() {
            half += 2.0 * half.max_element();
        }
        Aabb { centre: min.midpoint(max).into(), half }
    }

    pub fn is_moved_by_shader(&self) -> bool {
        self.shader.as_ref().is_some_and(|shader| shader.source.moves_vertices)
    }

    pub fn has_whole_program(&self) -> bool {
        self.shader.as_ref().is_some_and(|shader| shader.source.vertex_file.is_some())
    }

    /// For a box, plane or quad that stays where it is put: half its size at scale 1.
    pub fn slab(&self) -> Option<Vec3> {
        let half = match self.shape? {
            Shape::Cube => Vec3::splat(0.5),
            Shape::Plane => Vec3::new(0.5, 0.0, 0.5),
            Shape::Quad => Vec3::new(0.5, 0.5, 0.0),
            _ => return None,
        };
        let plain = self.style.facing == Facing::Fixed && !self.style.wireframe;
        (plain && !self.is_moved_by_shader() && self.style.seen != Seen::InFront).then_some(half)
    }

    /// Whether its objects are slabs that hide all that is behind them.
    pub fn occludes(&self) -> bool {
        self.slab().is_some()
            && self.alpha == Alpha::Opaque
            && self.style.finish != Finish::Glass
            && self.material.transmission() == 0.0
            && self.shader.as_ref().is_none_or(|shader| !shader.source.discards)
    }

    pub fn is_real_mirror(&self) -> bool {
        self.style.finish == Finish::Mirror && self.occludes()
    }
}
