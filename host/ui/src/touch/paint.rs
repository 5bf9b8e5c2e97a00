//! How the controls on a touch screen look. The game shows through them.

use cabinet_render::bold;
use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::layout::{Purpose, STICK_RADIUS, TouchButton};
use crate::input::HostAction;
use crate::theme::{ACCENT, NIGHT, TEXT};

const KNOB_RADIUS: f32 = 28.0;

/// The fill, the rim and the ink.
fn colors(is_held: bool) -> (Color32, Stroke, Color32) {
    match is_held {
        true => (ACCENT.gamma_multiply(0.8), Stroke::new(2.0, ACCENT), NIGHT),
        false => (NIGHT.gamma_multiply(0.4), Stroke::new(2.0, TEXT.gamma_multiply(0.4)), TEXT),
    }
}

/// `held` has where its finger came down, and where that is now.
pub fn stick(painter: &Painter, home: Pos2, held: Option<(Pos2, Pos2)>) {
    let ((middle, finger), (fill, rim, _)) = (held.unwrap_or((home, home)), colors(false));
    painter.circle(middle, STICK_RADIUS, fill, rim);
    for way in [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT] {
        arrow(painter, middle + way * (STICK_RADIUS - 15.0), way * 5.0, rim.color);
    }
    let offset = finger - middle;
    let knob = middle + offset * (STICK_RADIUS / offset.length()).min(1.0);
    let color = if held.is_some() { ACCENT.gamma_multiply(0.85) } else { TEXT.gamma_multiply(0.4) };
    painter.circle_filled(knob, KNOB_RADIUS, color);
}

pub fn button(painter: &Painter, button: &TouchButton, is_held: bool) {
    let ((fill, rim, ink), rect) = (colors(is_held), button.rect);
    painter.rect(rect, rect.height() / 2.0, fill, rim, StrokeKind::Inside);
    let beside = |x: f32| rect.center() + vec2(x, 0.0);
    match button.purpose {
        Purpose::Game(_) => label(painter, rect, &button.label, ink),
        Purpose::Host(HostAction::Rewind) => {
            [-6.5, 3.5].into_iter().for_each(|x| arrow(painter, beside(x), Vec2::LEFT * 6.0, ink))
        }
        Purpose::Host(_) => {
            for x in [-5.0, 5.0] {
                painter.rect_filled(Rect::from_center_size(beside(x), vec2(5.0, 17.0)), 1.5, ink);
            }
        }
        Purpose::Drawer => [-9.0, 0.0, 9.0]
            .into_iter()
            .for_each(|x| _ = painter.circle_filled(beside(x), 2.8, ink)),
    }
}

fn arrow(painter: &Painter, middle: Pos2, to_tip: Vec2, color: Color32) {
    let (back, side) = (middle - to_tip * 0.7, to_tip.rot90() * 1.2);
    painter.add(Shape::convex_polygon(
        vec![middle + to_tip, back - side, back + side],
        color,
        Stroke::NONE,
    ));
}

/// As large as lets its longest word fit.
fn label(painter: &Painter, rect: Rect, words: &str, color: Color32) {
    let width = rect.width() - 14.0;
    let fits = |size: &f32| {
        let measure = |word: &str| painter.layout_no_wrap(word.into(), bold(*size), color).size().x;
        words.split(' ').all(|word| measure(word) <= width)
    };
    let mut sizes =
        [19.0, 16.0, 14.0].into_iter().filter(|size| *size < 17.0 || rect.height() > 90.0);
    let font = bold(sizes.find(fits).unwrap_or(12.0));
    let mut job = LayoutJob::simple(words.into(), font, color, width);
    job.halign = Align::Center;
    job.wrap.max_rows = 2;
    let galley = painter.layout_job(job);
    let top = Align2::CENTER_CENTER.anchor_size(rect.center(), galley.size()).center_top();
    painter.galley(top, galley, color);
}
