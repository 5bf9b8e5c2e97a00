//! Colliders, joints and walkable ground, drawn as wires over the picture.

use cabinet_protocol::{Wire, WireKind};
use cabinet_render::View;
use egui::{Color32, Painter, Rect, Stroke, vec2};
use glam::{UVec2, Vec3, Vec4};
use plugin_api::wire::Eye;

use crate::theme::{ACCENT, COOL, GOOD};

const NEAR: f32 = 0.1;
const JOINT: Color32 = Color32::from_rgb(255, 90, 200);

pub fn paint(painter: &Painter, screen: Rect, eye: &Eye, wires: &[Wire]) {
    let view = View::new(eye, UVec2::new(screen.width() as u32, screen.height() as u32));
    let to_clip = view.world_to_clip();
    for wire in wires {
        let stroke = match wire.kind {
            WireKind::Fixed => Stroke::new(1.0, COOL.gamma_multiply(0.7)),
            WireKind::Moving => Stroke::new(1.2, GOOD),
            WireKind::Trigger => Stroke::new(1.2, ACCENT),
            WireKind::Joint => Stroke::new(2.0, JOINT),
            WireKind::Ground => Stroke::new(1.2, Color32::WHITE),
        };
        let [a, b] = wire.ends.map(|end| to_clip * Vec3::from(end).extend(1.0));
        if a.w.max(b.w) > NEAR {
            let on_screen = |end: Vec4| {
                let end = if end.w < NEAR { a.lerp(b, (NEAR - a.w) / (b.w - a.w)) } else { end };
                screen.center() + screen.size() * vec2(end.x, -end.y) / (2.0 * end.w)
            };
            painter.line_segment([on_screen(a), on_screen(b)], stroke);
        }
    }
}
