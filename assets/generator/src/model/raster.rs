//! Looks at a model from outside: to find what is hidden in its hollows, and for previews.

use glam::{IVec2, Quat, Vec2, Vec3, Vec3Swizzles, ivec2, vec3};

use super::{Material, Model};
use crate::picture::Canvas;

const SIDE_PIXELS: i32 = 400;

/// An orthographic view that holds the whole model.
struct View {
    turn: Quat,
    centre: Vec3,
    pixels_per_unit: f32,
    /// For each pixel, how near its surface is and what colour.
    seen: Vec<(f32, Vec3)>,
}

impl View {
    /// `shade` is given the material, the vertex colour and the normal as the camera has it.
    fn new(
        model: &Model,
        turn: Quat,
        shade: impl Fn(&Material, Vec3, Vec3) -> Option<Vec3>,
    ) -> Self {
        let (low, high) = model.bounds();
        let centre = low.midpoint(high);
        let radius =
            model.vertices().map(|vertex| vertex.position.distance(centre)).fold(0.0, f32::max);
        let seen = vec![(f32::MIN, Vec3::splat(0.03)); (SIDE_PIXELS * SIDE_PIXELS) as usize];
        let mut view = Self {
            turn: turn.inverse(),
            centre,
            pixels_per_unit: 0.49 * SIDE_PIXELS as f32 / radius,
            seen,
        };
        for (material, mesh) in &model.parts {
            for (corners, _) in mesh.faces() {
                let colors =
                    corners.map(|corner| shade(material, corner.color, view.turn * corner.normal));
                if let [Some(a), Some(b), Some(c)] = colors {
                    view.fill(corners.map(|corner| view.project(corner.position)), [a, b, c]);
                }
            }
        }
        view
    }

    /// A place in pixels: right, down and towards the camera.
    fn project(&self, at: Vec3) -> Vec3 {
        self.turn * (at - self.centre) * vec3(1.0, -1.0, 1.0) * self.pixels_per_unit
            + SIDE_PIXELS as f32 / 2.0
    }

    fn index(at: Vec2) -> usize {
        at.as_ivec2().clamp(IVec2::ZERO, IVec2::splat(SIDE_PIXELS - 1)).dot(ivec2(1, SIDE_PIXELS))
            as usize
    }

    /// Draws a triangle if it faces the camera, so that one which is inside out shows as a hole.
    fn fill(&mut self, [a, b, c]: [Vec3; 3], colors: [Vec3; 3]) {
        let (low, high) = (a.min(b).min(c).as_ivec3(), a.max(b).max(c).as_ivec3());
        for at in (low.y..=high.y)
            .flat_map(|y| (low.x..=high.x).map(move |x| ivec2(x, y).as_vec2() + 0.5))
        {
            let areas = Vec3::from(
                [(b, c), (c, a), (a, b)].map(|(from, to)| (to.xy() - at).perp_dot(from.xy() - at)),
            );
            let shares = areas / areas.element_sum();
            let (near, pixel) = (shares.dot(vec3(a.z, b.z, c.z)), &mut self.seen[Self::index(at)]);
            if areas.min_element() >= 0.0 && near > pixel.0 {
                *pixel = (near, colors[0] * shares.x + colors[1] * shares.y + colors[2] * shares.z);
            }
        }
    }
}

impl Model {
    /// With ambient occlusion baked into the vertex colours. At a `strength` of 1, a vertex that sees
    /// no sky is black. Large faces need vertices within them to show it well.
    pub fn occluded(self, strength: f32) -> Self {
        const VIEWS: usize = 64;
        const GOLDEN_ANGLE: f32 = 2.399_963;
        const CLEARANCE_PIXELS: f32 = 2.0;
        let look = |index: usize| {
            let z = 1.0 - (2 * index + 1) as f32 / VIEWS as f32;
            let way =
                (Vec2::from_angle(GOLDEN_ANGLE * index as f32) * (1.0 - z * z).sqrt()).extend(z);
            let solid = |material: &Material, color, _| (material.opacity >= 1.0).then_some(color);
            (way, View::new(&self, Quat::from_rotation_arc(Vec3::Z, way), solid))
        };
        let views: Vec<_> = (0..VIEWS).map(look).collect();
        self.map(|mesh| {
            mesh.edited(|vertex| {
                let (mut hidden, mut sky) = (0.0, 0.0);
                for (way, view) in &views {
                    let weight = way.dot(vertex.normal).max(0.0);
                    let at = view.project(
                        vertex.position + vertex.normal * CLEARANCE_PIXELS / view.pixels_per_unit,
                    );
                    hidden += weight * f32::from(view.seen[View::index(at.xy())].0 > at.z);
                    sky += weight;
                }
                vertex.color *= 1.0 - strength * hidden / sky;
            })
        })
    }

    /// From the front quarter, the right, the top and the rear quarter, without textures.
    pub(super) fn four_views(&self) -> Canvas {
        let shade = |material: &Material, color: Vec3, normal: Vec3| {
            let lit = 0.25 + 0.75 * normal.dot(vec3(-0.4, 0.7, 0.6)).max(0.0);
            Some(material.color * color * lit + material.glow)
        };
        let frames =
            [(140.0f32, 25.0f32), (90.0, 0.0), (0.0, 90.0), (-25.0, 20.0)].map(|(yaw, pitch)| {
                let view = View::new(
                    self,
                    Quat::from_rotation_y(yaw.to_radians())
                        * Quat::from_rotation_x(-pitch.to_radians()),
                    shade,
                );
                Canvas {
                    size: IVec2::splat(SIDE_PIXELS),
                    normals: None,
                    pixels: view.seen.iter().map(|(_, color)| color.extend(1.0)).collect(),
                }
            });
        Canvas::sheet(2, &frames)
    }
}
