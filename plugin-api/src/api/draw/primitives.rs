use std::hash::Hash;

use glam::{Quat, Vec2, Vec3};

use super::{Color, Frame, Mesh, Object, Shape, Texture, Vertex};
use crate::wire::Facing;
use crate::{Body, Place};

/// # Objects
impl Frame {
    /// A built-in shape, 1 wide.
    pub fn shape(&self, shape: Shape, place: impl Place) -> Object<'_> {
        Object::new(self, place.body(), shape)
    }

    /// A cube with edges of this length.
    pub fn cube(&self, place: impl Place, size: f32) -> Object<'_> {
        self.shape(Shape::Cube, place).scale(size)
    }

    /// A box of this width, height and depth.
    pub fn cuboid(&self, place: impl Place, size: Vec3) -> Object<'_> {
        self.shape(Shape::Cube, place).stretch(size)
    }

    /// A sphere.
    pub fn sphere(&self, place: impl Place, radius: f32) -> Object<'_> {
        self.shape(Shape::Sphere, place).scale(2.0 * radius)
    }

    /// An upright cylinder.
    pub fn cylinder(&self, place: impl Place, radius: f32, height: f32) -> Object<'_> {
        self.shape(Shape::Cylinder, place).stretch(Vec3::new(2.0 * radius, height, 2.0 * radius))
    }

    /// An upright cone.
    pub fn cone(&self, place: impl Place, radius: f32, height: f32) -> Object<'_> {
        self.shape(Shape::Cone, place).stretch(Vec3::new(2.0 * radius, height, 2.0 * radius))
    }

    /// A level rectangle.
    pub fn plane(&self, place: impl Place, width: f32, depth: f32) -> Object<'_> {
        self.shape(Shape::Plane, place).stretch(Vec3::new(width, 1.0, depth))
    }

    /// An upright rectangle, for a sign or a mark on a wall.
    pub fn quad(&self, place: impl Place, width: f32, height: f32) -> Object<'_> {
        self.shape(Shape::Quad, place).stretch(Vec3::new(width, height, 1.0))
    }

    /// An OBJ, glTF or GLB file in the game's `assets` folder, with its own materials.
    pub fn model<'a>(&'a self, file: &'a str, place: impl Place) -> Object<'a> {
        let mut object = self.meshed(self.name(file), place.body());
        object.model = Some(file);
        object.with_look(|look| look.style.own_gloss = true)
    }

    /// A mesh of your own. `make` runs only when `key` is new, so put all that it depends on in it.
    pub fn mesh(
        &self,
        key: impl Hash,
        place: impl Place,
        make: impl FnOnce() -> Mesh,
    ) -> Object<'_> {
        self.meshed(self.resource(("mesh", key), || make().pack()), place.body())
    }

    /// A mesh of your own that is different in every frame.
    pub fn changing_mesh(&self, place: impl Place, mesh: &Mesh) -> Object<'_> {
        self.meshed(self.passing(mesh.pack()), place.body())
    }

    /// A billboard: a picture of this height that always faces the camera, and ignores light.
    pub fn sprite<'t>(
        &self,
        texture: impl Into<Texture<'t>>,
        place: impl Place,
        height: f32,
    ) -> Object<'_> {
        let sprite = self.quad(place, height, height).texture(texture).gloss(0.0).unlit();
        sprite.with_look(|look| {
            look.style.facing = Facing::Screen;
            look.style.keeps_aspect = true;
        })
    }

    /// A straight line of this width, but never thinner than a pixel. It ignores light.
    pub fn line(&self, from: impl Place, to: impl Place, width: f32) -> Object<'_> {
        let [from, to] = [from.body(), to.body()].map(|end| self.predict(end).position);
        let rotation = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
        self.quad((from.midpoint(to), rotation), width, from.distance(to))
            .unlit()
            .with_look(|look| look.style.facing = Facing::Line)
    }

    /// A line of light with a bright core and soft edges, such as a laser.
    pub fn beam(&self, from: impl Place, to: impl Place, width: f32) -> Object<'_> {
        self.line(from, to, width).texture(Texture::BEAM).additive().glow(1.0)
    }

    /// A glowing ribbon through points, which narrows and fades from the first to the last.
    pub fn trail(&self, points: impl IntoIterator<Item = Vec3>, width: f32) -> Object<'_> {
        self.changing_mesh(Vec3::ZERO, &ribbon(&points.into_iter().collect::<Vec<_>>(), width))
            .texture(Texture::BEAM)
            .additive()
            .two_sided()
            .with_look(|look| look.style.facing = Facing::Ribbon)
    }

    #[cfg_attr(not(debug_assertions), inline)]
    fn meshed(&self, mesh: u64, body: Body) -> Object<'_> {
        Object::new(self, body, Shape::default()).with_look(|look| look.mesh = Some(mesh))
    }
}

fn ribbon(points: &[Vec3], width: f32) -> Mesh {
    let mut mesh = Mesh::default();
    let last = points.len().saturating_sub(1);
    for (index, position) in points.iter().copied().enumerate() {
        let along = points[last.min(index + 1)] - points[index.saturating_sub(1)];
        let left = 1.0 - index as f32 / last.max(1) as f32;
        for side in [-0.5, 0.5] {
            mesh.vertices.push(Vertex {
                position,
                normal: along.normalize_or_zero() * side * width * (0.25 + 0.75 * left),
                color: Color::WHITE.alpha(left),
                uv: Vec2::new(0.5 + side, 1.0 - left),
            });
        }
        if let Some(before) = (2 * index as u32).checked_sub(2) {
            mesh.triangles
                .extend([[0, 1, 2], [2, 1, 3]].map(|corners| corners.map(|n| before + n)));
        }
    }
    mesh
}
