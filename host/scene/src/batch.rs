use std::sync::Arc;

use cabinet_media::{Alpha, Image, Mesh, Part};
use glam::{Mat3A, Quat, Vec3, Vec3A, Vec4};
use plugin_api::Shape;
use plugin_api::abi::Instance;
use plugin_api::wire::{Facing, Finish, Seen, Style};

use crate::{Aabb, Shader};

/// Objects that can be drawn with one call.
#[derive(Clone, Debug)]
pub struct Batch {
    pub mesh: Arc<Mesh>,
    /// Which built-in mesh that is, if any.
    pub shape: Option<Shape>,
    pub style: Style,
    pub alpha: Alpha,
    pub texture: Option<Arc<Image>>,
    /// Whether the texture's edges stretch on rather than repeat.
    pub clamped: bool,
    /// Linear light of its own, times the texture if there is one.
    pub emission: Vec3,
    pub emission_texture: Option<Arc<Image>>,
    pub shader: Option<Arc<Shader>>,
    /// Whether a negative scale has turned their faces over.
    pub flipped: bool,
    /// The greatest gloss and glow among them.
    pub gloss: f32,
    pub glow: f32,
    /// All finite, with rotations of length 1.
    pub instances: Vec<Instance>,
}

impl Batch {
    /// Gives it objects that are all flipped or all not, and all see-through or all not.
    pub(crate) fn with(&self, part: Option<&Part>, mut instances: Vec<Instance>) -> Self {
        let mut batch = self.clone();
        if let Some(part) = part {
            batch.adopt(part, &mut instances);
        }
        if let Some(texture) = batch.texture.as_ref().filter(|_| batch.style.keeps_aspect) {
            for Instance { scale, crop, .. } in &mut instances {
                let [left, top, right, bottom] = crop.map(f32::from);
                let kept = |cut: f32| (f32::from(u16::MAX) - cut).max(1.0);
                scale[0] *= texture.width() as f32 * kept(left + right)
                    / (texture.height() as f32 * kept(top + bottom));
            }
        }
        let first = instances.first().copied().unwrap_or_default();
        // A sprite's soft edge matters more than the cost of sorting it.
        let soft = batch.alpha == Alpha::Cutout && batch.style.facing != Facing::Fixed;
        batch.alpha = match batch.style.finish {
            Finish::Mirror | Finish::Glass => Alpha::Opaque,
            Finish::Halo | Finish::Additive => Alpha::Blend,
            _ if batch.style.cutout => Alpha::Cutout,
            _ if soft || first.color[3] < 1.0 => Alpha::Blend,
            _ => batch.alpha,
        };
        batch.flipped = Vec3::from(first.scale).element_product() < 0.0;
        batch.gloss = instances.iter().map(|instance| instance.gloss).fold(0.0, f32::max);
        batch.glow = instances.iter().map(|instance| instance.glow).fold(0.0, f32::max);
        Self { instances, ..batch }
    }

    /// Takes a model's mesh and material. A texture that the game has given stays.
    fn adopt(&mut self, Part { mesh, surface }: &Part, instances: &mut [Instance]) {
        self.mesh = mesh.clone();
        if self.texture.is_none() {
            (self.texture, self.clamped) = (surface.texture.clone(), surface.clamped);
            self.alpha = surface.alpha;
            self.style.pixelated |= surface.pixelated;
        }
        (self.emission, self.emission_texture) =
            (surface.emission, surface.emission_texture.clone());
        self.style.two_sided |= surface.two_sided && !self.style.one_sided;
        if surface.unlit && self.style.finish == Finish::Lit {
            self.style.finish = Finish::Unlit;
        }
        let opacity = if surface.alpha == Alpha::Opaque { 1.0 } else { surface.color[3] };
        for instance in instances {
            instance.color =
                (Vec4::from(instance.color) * Vec4::from(surface.color).with_w(opacity)).into();
            if self.style.own_gloss {
                instance.gloss = surface.gloss;
            }
        }
    }

    /// A box in the world around each object.
    pub(crate) fn bounds(&self) -> impl Iterator<Item = Aabb> {
        let bounds = self.mesh.bounds();
        let centre = Vec3A::from(bounds.min.midpoint(bounds.max));
        let mut half = Vec3A::from(bounds.max - bounds.min) / 2.0;
        if self.style.facing == Facing::Ribbon {
            let widths = self.mesh.vertices().iter().map(|vertex| vertex.normal.length());
            half += widths.fold(0.0, f32::max);
        }
        if self.is_moved_by_shader() {
            half += 2.0 * half.max_element();
        }
        self.instances.iter().map(move |instance| {
            let scale = Vec3A::from(instance.scale);
            let reach = half * scale.abs();
            let reach = match self.style.facing {
                Facing::Screen => Vec3A::splat(reach.length()),
                Facing::Axis | Facing::Line => reach.with_z(reach.x),
                Facing::Fixed | Facing::Ribbon => reach,
            };
            let turn = Mat3A::from_quat(Quat::from_array(instance.rotation));
            Aabb {
                centre: Vec3A::from(instance.position) + turn * (centre * scale),
                half: turn.abs() * reach,
            }
        })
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
            && self.shader.as_ref().is_none_or(|shader| !shader.source.discards)
    }

    pub fn is_real_mirror(&self) -> bool {
        self.style.finish == Finish::Mirror && self.occludes()
    }
}
