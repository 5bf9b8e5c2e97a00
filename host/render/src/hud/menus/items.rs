//! Paints each kind of item, and says where it can be clicked.

use egui::text::CCursor;
use egui::{Align, Color32, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};
use plugin_api::wire::{Item, Kind};

use super::hotspot::{Hotspot, Role};
use super::layout::{ARROWS_WIDTH, CAPTION_HEIGHT, Tree};
use super::pen::{Pen, Style};
use crate::hud::units::{color32, length, offset};

const INSET: f32 = 18.0;
/// The share of a line that a label may take, beside its value.
const LABEL_SHARE: f32 = 0.42;

pub fn paint(
    pen: &Pen,
    tree: &Tree,
    index: usize,
    rect: Rect,
    is_lit: bool,
    hotspots: &mut Vec<Hotspot>,
) {
    let (Item { id, label, kind, .. }, painter, scale) =
        (&tree.items[index], pen.painter, pen.scale);
    let mut add = |rect: Rect, role: Role| hotspots.push(Hotspot { rect, id: *id, role });
    let caption = rect.with_max_y(rect.top() + (CAPTION_HEIGHT - 6.0) * scale);
    let body = rect.with_min_y(rect.top() + f32::from(!label.is_empty()) * CAPTION_HEIGHT * scale);
    match kind {
        Kind::Row | Kind::Column | Kind::Space => {}
        Kind::Menu { .. } => {
            panel(pen, rect);
            add(rect, Role::Panel);
        }
        Kind::Heading | Kind::Text => {
            let style = if *kind == Kind::Text { Style::TEXT } else { Style::HEADING };
            painter.galley(rect.center_top(), pen.paragraph(label, style, rect.width()), pen.text);
        }
        Kind::Speech { text, letters } => {
            pen.line(caption, label, Style::VALUE, pen.accent);
            speech(pen, body, text, *letters as usize);
        }
        Kind::Image(size) if let Some(texture) = pen.texture(label) => {
            let size = offset(*size).max(Vec2::splat(1.0));
            let fitted = Rect::from_center_size(rect.center(), size * rect.height() / size.y);
            painter.image(
                texture.id,
                fitted,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
        Kind::Image(_) => {}
        Kind::List { .. } => {
            pen.line(caption, label, Style::LABEL, pen.text.gamma_multiply(0.75));
            hotspots.extend(arrows(pen, tree, index, body));
        }
        Kind::Button => {
            let ink = plate(pen, rect, is_lit && *id != 0).gamma_multiply(if *id == 0 {
                0.35
            } else {
                1.0
            });
            pen.line(rect.shrink2(vec2(8.0 * scale, 0.0)), label, Style::BUTTON, ink);
            add(rect, if *id == 0 { Role::Panel } else { Role::Button });
        }
        Kind::Entry { is_chosen } => {
            let (ink, inner) = (plate(pen, rect, is_lit), rect.shrink2(vec2(INSET * scale, 0.0)));
            let (middle, radius) = (inner.left_center() + vec2(7.0 * scale, 0.0), 8.0 * scale);
            painter.circle_stroke(
                middle,
                radius,
                Stroke::new(2.0 * scale, ink.gamma_multiply(0.6)),
            );
            painter.circle_filled(middle, f32::from(*is_chosen) * 0.55 * radius, ink);
            let style = if *is_chosen { Style::VALUE } else { Style::LABEL };
            pen.line(inner.with_min_x(middle.x + 20.0 * scale), label, style, ink);
            add(rect, Role::Button);
        }
        Kind::Toggle(is_on) => {
            toggle(pen, labelled(pen, rect, label, 0.78, is_lit), *is_on);
            add(rect, Role::Button);
        }
        Kind::Slider { share, value } => {
            let track =
                slider(pen, labelled(pen, rect, label, LABEL_SHARE, is_lit), length(*share), value);
            add(rect.with_min_x(track.left() - INSET * scale), Role::Slider(track.x_range()));
        }
        Kind::Choice(value) => {
            let room = labelled(pen, rect, label, LABEL_SHARE, is_lit);
            let ink = if is_lit { pen.accent } else { pen.text.gamma_multiply(0.6) };
            arrow(pen, room.left_center() + vec2(6.0 * scale, 0.0), -Vec2::X, ink);
            arrow(pen, room.right_center() - vec2(6.0 * scale, 0.0), Vec2::X, ink);
            pen.line(
                room.shrink2(vec2(INSET * scale, 0.0)),
                value,
                Style::VALUE.at(Align::Center),
                pen.text,
            );
            add(rect, Role::Button);
            add(
                rect.with_min_x(room.left() - INSET * scale)
                    .with_max_x(room.left() + room.width() / 3.0),
                Role::Back,
            );
        }
        Kind::Field { text, caret } => {
            field(
                pen,
                labelled(pen, rect, label, LABEL_SHARE, is_lit),
                text,
                is_lit.then_some(*caret as usize),
            );
            add(rect, Role::Field);
        }
    }
}

fn panel(pen: &Pen, rect: Rect) {
    let (color, rounding) = (color32(pen.theme.panel), 1.6 * pen.rounding());
    if pen.theme.panel_image.is_empty() {
        let color = Color32::from_black_alpha(color.a() / 4);
        pen.painter.add(
            egui::Shadow { offset: [0, 8], blur: 28, spread: 0, color }.as_shape(rect, rounding),
        );
    }
    pen.plate(rect, color, &pen.theme.panel_image, rounding);
}

/// Returns the colour for what is written on it.
fn plate(pen: &Pen, rect: Rect, is_lit: bool) -> Color32 {
    let (fill, ink) =
        if is_lit { (pen.accent, pen.on_accent) } else { (color32(pen.theme.button), pen.text) };
    pen.plate(rect, fill, &pen.theme.button_image, pen.rounding());
    ink
}

/// A plate with a label on its left. Returns the room that is left for a value.
fn labelled(pen: &Pen, rect: Rect, label: &str, share: f32, is_lit: bool) -> Rect {
    plate(pen, rect, false);
    if is_lit {
        pen.painter.rect_stroke(
            rect,
            pen.rounding(),
            Stroke::new(3.0 * pen.scale, pen.accent),
            StrokeKind::Inside,
        );
    }
    let inner = rect.shrink2(vec2(INSET * pen.scale, 0.0));
    let written =
        pen.line(inner.split_left_right_at_fraction(share).0, label, Style::LABEL, pen.text);
    // Values line up, but for those of long labels.
    let least = if label.is_empty() { inner.left() } else { inner.left() + 0.3 * inner.width() };
    inner.with_min_x(least.max(written.right() + f32::from(!label.is_empty()) * INSET * pen.scale))
}

fn toggle(pen: &Pen, room: Rect, is_on: bool) {
    let size = vec2(52.0, 28.0) * pen.scale;
    let pill = Rect::from_center_size(room.right_center() - vec2(size.x / 2.0, 0.0), size);
    let (fill, knob) =
        if is_on { (pen.accent, pen.on_accent) } else { (pen.text.gamma_multiply(0.25), pen.text) };
    pen.painter.rect_filled(pill, size.y / 2.0, fill);
    let aside = (size.x - size.y) * (f32::from(is_on) - 0.5);
    pen.painter.circle_filled(pill.center() + vec2(aside, 0.0), 0.36 * size.y, knob);
}

/// Returns its track.
fn slider(pen: &Pen, room: Rect, share: f32, value: &str) -> Rect {
    let (rail, number) = room.split_left_right_at_x(room.right() - 56.0 * pen.scale);
    pen.line(number, value, Style::LABEL.at(Align::Max), pen.text);
    let track = Rect::from_center_size(
        rail.center(),
        vec2(rail.width() - 20.0 * pen.scale, 8.0 * pen.scale),
    );
    let knob = track.lerp_inside(vec2(share.clamp(0.0, 1.0), 0.5));
    pen.painter.rect_filled(track, track.height() / 2.0, pen.text.gamma_multiply(0.25));
    pen.painter.rect_filled(track.with_max_x(knob.x), track.height() / 2.0, pen.accent);
    pen.painter.circle_filled(knob, 11.0 * pen.scale, pen.accent);
    track
}

/// `caret` counts the letters after it. Text that is too long slides to keep it in view.
fn field(pen: &Pen, room: Rect, text: &str, caret: Option<usize>) {
    let galley = pen.paragraph(text, Style::VALUE, f32::INFINITY);
    let before = text.chars().count().saturating_sub(caret.unwrap_or(0));
    let along = galley.pos_from_cursor(CCursor::new(before)).left();
    let corner =
        room.left_center() - vec2((along + 3.0 - room.width()).max(0.0), galley.size().y / 2.0);
    let (painter, half) = (pen.painter.with_clip_rect(room.expand(2.0)), 14.0 * pen.scale);
    painter.hline(
        room.x_range(),
        room.center().y + half + 2.0,
        Stroke::new(1.5 * pen.scale, pen.text.gamma_multiply(0.25)),
    );
    painter.galley(corner, galley, pen.text);
    if caret.is_some() {
        let span = room.center().y - half..=room.center().y + half - 2.0;
        painter.vline(corner.x + along + 1.0, span, Stroke::new(2.5 * pen.scale, pen.accent));
    }
}

/// The whole text is laid out and then uncovered, so that no word jumps to the next line.
fn speech(pen: &Pen, rect: Rect, text: &str, letters: usize) {
    let galley = pen.paragraph(text, Style::SPEECH, rect.width());
    if letters >= text.chars().count() {
        return pen.painter.galley(rect.min, galley, pen.text);
    }
    let caret = galley.pos_from_cursor(CCursor::new(letters)).translate(rect.min.to_vec2());
    for part in [rect.with_max_y(caret.top()), caret.with_min_x(rect.left())] {
        pen.painter.with_clip_rect(part).galley(rect.min, galley.clone(), pen.text);
    }
}

/// Those of a list that scrolls. Each leads a page further.
fn arrows(pen: &Pen, tree: &Tree, list: usize, body: Rect) -> Vec<Hotspot> {
    let (entries, shown) = (&tree.children[list], tree.shown(list));
    if shown.len() == entries.len() {
        return Vec::new();
    }
    let strip = body.with_min_x(body.right() - (ARROWS_WIDTH - 4.0) * pen.scale);
    let (upper, lower) = strip.split_top_bottom_at_fraction(0.5);
    let page = shown.len().saturating_sub(1).max(1);
    let above = (shown.start > 0).then(|| shown.start.saturating_sub(page));
    let below = (shown.end < entries.len()).then(|| (shown.end + page).min(entries.len()) - 1);
    let half = |(rect, way, entry): (Rect, Vec2, Option<usize>)| {
        let ink = plate(pen, rect.shrink2(vec2(0.0, pen.scale)), false);
        arrow(pen, rect.center(), way, ink.gamma_multiply(if entry.is_some() { 1.0 } else { 0.2 }));
        Some(Hotspot { rect, id: tree.items[entries[entry?]].id, role: Role::Scroll })
    };
    [(upper, -Vec2::Y, above), (lower, Vec2::Y, below)].into_iter().filter_map(half).collect()
}

fn arrow(pen: &Pen, middle: egui::Pos2, way: Vec2, color: Color32) {
    let corners = [way * 5.0, way.rot90() * 8.0 - way * 5.0, way.rot90() * -8.0 - way * 5.0];
    let corners = corners.map(|corner| middle + corner * pen.scale);
    pen.painter.add(Shape::convex_polygon(corners.into(), color, Stroke::NONE));
}
