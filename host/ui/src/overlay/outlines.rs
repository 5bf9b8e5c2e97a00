//! Colliders, drawn as wires over the picture.

use std::f32::consts::TAU;

use cabinet_render::View;
use egui::{Painter, Rect, Stroke, vec2};
use glam::{Mat4, Quat, UVec2, Vec2, Vec3};
use plugin_api::abi::Collider;
use plugin_api::wire::Eye;

use crate::theme::{ACCENT, COOL, GOOD};

/// Only this many, the nearest, are drawn.
const MAX_OUTLINES: usize = 120;
const CIRCLE_SEGMENTS: u32 = 20;
const NEAR: f32 = 0.1;

pub fn paint(painter: &Painter, screen: Rect, eye: &Eye, colliders: &[Collider]) {
    let view = View::new(eye, UVec2::new(screen.width() as u32, screen.height() as u32));
    let distance = |collider: &Collider| {
        eye.position.distance(collider.position.into()) - Vec3::from(collider.size).length()
    };
    let mut nearest: Vec<&Collider> = colliders.iter().collect();
    if nearest.len() > MAX_OUTLINES {
        nearest.select_nth_unstable_by(MAX_OUTLINES, |a, b| distance(a).total_cmp(&distance(b)));
    }
    for collider in nearest.into_iter().take(MAX_OUTLINES) {
        let color = match collider.flags {
            flags if flags & Collider::TRIGGER != 0 => ACCENT,
            flags if flags & Collider::FIXED != 0 => COOL,
            _ => GOOD,
        };
        let rotation = Quat::from_array(collider.rotation).normalize();
        let to_world = Mat4::from_rotation_translation(rotation, collider.position.into());
        let to_clip = view.world_to_clip() * to_world;
        for ends in wires(collider) {
            let [a, b] = ends.map(|end| to_clip * end.extend(1.0));
            if a.w.max(b.w) > NEAR {
                let on_screen = |end: glam::Vec4| {
                    let end =
                        if end.w < NEAR { a.lerp(b, (NEAR - a.w) / (b.w - a.w)) } else { end };
                    screen.center() + screen.size() * vec2(end.x, -end.y) / (2.0 * end.w)
                };
                painter.line_segment([on_screen(a), on_screen(b)], Stroke::new(1.2, color));
            }
        }
    }
}

fn wires(collider: &Collider) -> Vec<[Vec3; 2]> {
    let size = Vec3::from(collider.size);
    let turns: [fn(Vec3) -> Vec3; 3] =
        [|v| v, |v| Vec3::new(v.z, v.x, v.y), |v| Vec3::new(v.y, v.z, v.x)];
    if collider.shape == Collider::CUBOID {
        let edges = [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)]
            .map(|(x, y)| [Vec3::new(x, y, -1.0), Vec3::new(x, y, 1.0)]);
        let turned = |turn: fn(Vec3) -> Vec3| edges.map(|edge| edge.map(|end| turn(end) * size));
        return turns.map(turned).concat();
    }
    // A capsule is a sphere whose halves are pulled apart.
    let stretch = if collider.shape == Collider::CAPSULE { size.y } else { 0.0 };
    let circle = |turn: fn(Vec3) -> Vec3| {
        let angle = |step: u32| (step as f32 + 0.5) / CIRCLE_SEGMENTS as f32 * TAU;
        let point = move |step| turn(Vec2::from_angle(angle(step)).extend(0.0) * size.x);
        (0..CIRCLE_SEGMENTS).map(move |step| {
            [point(step), point(step + 1)].map(|end| end + Vec3::Y * stretch.copysign(end.y))
        })
    };
    turns.into_iter().flat_map(circle).collect()
}
