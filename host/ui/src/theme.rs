//! Cabinet's own look. Sizes are in HUD units but on a phone, so menus scale with the window as games do.

use std::sync::Arc;

use cabinet_render::{bold, install_fonts};
use egui::epaint::{Mesh, Vertex};
use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, RichText, Stroke, StrokeKind, TextStyle, Ui, vec2,
};

pub const NIGHT: Color32 = Color32::from_rgb(9, 11, 24);
pub const PANEL: Color32 = Color32::from_rgb(19, 23, 43);
pub const RAISED: Color32 = Color32::from_rgb(38, 44, 74);
pub const TEXT: Color32 = Color32::from_rgb(240, 243, 255);
pub const FAINT: Color32 = Color32::from_rgb(158, 167, 200);
pub const ACCENT: Color32 = Color32::from_rgb(255, 196, 61);
pub const GOOD: Color32 = Color32::from_rgb(84, 222, 160);
pub const BAD: Color32 = Color32::from_rgb(255, 112, 112);
pub const COOL: Color32 = Color32::from_rgb(96, 186, 255);

pub fn install_theme(context: &egui::Context) {
    install_fonts(context);
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A slow hand, or one slow frame, must not turn a tap into nothing.
        options.input_options.max_click_duration = 10.0;
    });
    context.all_styles_mut(|style| {
        for (kind, size) in
            [(TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Small, 11.0)]
        {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(13.0));
        style.interaction.selectable_labels = false;
        style.spacing.button_padding = vec2(9.0, 3.0);
        style.spacing.item_spacing = vec2(8.0, 5.0);
        let visuals = &mut style.visuals;
        visuals.selection.bg_fill = ACCENT;
        visuals.selection.stroke.color = NIGHT;
        visuals.extreme_bg_color = NIGHT;
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = TEXT;
        widgets.noninteractive.bg_stroke.color = RAISED;
        let lit = RAISED.lerp_to_gamma(TEXT, 0.15);
        let states = [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active];
        for (widget, fill) in states.into_iter().zip([RAISED, lit, lit]) {
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
            widget.fg_stroke.color = TEXT;
            widget.corner_radius = 6.into();
            widget.bg_stroke = Stroke::NONE;
        }
    });
}

/// A layer that is in place from its first frame.
pub fn area(name: &str, anchor: Align2, offset: egui::Vec2) -> egui::Area {
    egui::Area::new(egui::Id::unique(name)).anchor(anchor, offset).fade_in(false)
}

/// A framed panel that is so wide, and at most so high.
pub fn card<T>(
    ui: &mut Ui,
    margin: i8,
    most: egui::Vec2,
    contents: impl FnOnce(&mut Ui) -> T,
) -> T {
    let frame = egui::Frame::new().fill(PANEL).stroke(Stroke::new(1.0, RAISED));
    let sized = |ui: &mut Ui| {
        ui.set_width(most.x);
        ui.set_max_height(most.y);
        contents(ui)
    };
    frame.corner_radius(14).inner_margin(margin).show(ui, sized).inner
}

pub fn heading(text: impl Into<String>, size: f32, color: Color32) -> RichText {
    RichText::new(text).font(bold(size)).color(color)
}

/// The title of a part of the overlay.
pub fn section(ui: &mut egui::Ui, title: &str) {
    ui.label(heading(title, 11.0, ACCENT));
}

pub fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

/// Colours are for the corners: top left, top right, bottom left, bottom right.
pub fn gradient(painter: &Painter, rect: Rect, colors: [Color32; 4]) {
    let corners = [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()];
    let vertices = (0..4).map(|index| Vertex::untextured(corners[index], colors[index])).collect();
    painter.add(Mesh { vertices, indices: vec![0, 1, 2, 2, 1, 3], ..Mesh::default() });
}

/// Fills the screen where there is no game to show.
pub fn backdrop(painter: &Painter, screen: Rect) {
    gradient(painter, screen, [NIGHT, Color32::from_rgb(46, 32, 92), NIGHT, PANEL]);
}

/// With no share, it shows that work of unknown length is going on. It asks for few frames, to leave that work the time.
pub fn progress_bar(ui: &Ui, bar: Rect, share: Option<f32>) {
    const SWEEP_SECONDS: f64 = 1.2;
    let phase = (ui.input(|input| input.time) / SWEEP_SECONDS).fract() as f32;
    let (start, end) = share.map_or((1.3 * phase - 0.3, 1.3 * phase), |share| (0.0, share));
    let [left, right] = [start, end].map(|share| bar.left() + share.clamp(0.0, 1.0) * bar.width());
    ui.painter().rect_filled(bar, 3.0, RAISED);
    ui.painter().rect_filled(bar.with_min_x(left).with_max_x(right), 3.0, ACCENT);
    ui.request_repaint_after(std::time::Duration::from_millis(80));
}

/// A word and a remark on a dark pill.
pub fn badge(painter: &Painter, centre: Pos2, word: &str, remark: &str) {
    let word = painter.layout_no_wrap(word.into(), bold(15.0), ACCENT);
    let remark = painter.layout_no_wrap(remark.into(), FontId::proportional(15.0), FAINT);
    let text = Rect::from_center_size(centre, word.size() + vec2(12.0 + remark.size().x, 0.0));
    painter.rect_filled(text.expand2(vec2(18.0, 8.0)), 17.0, PANEL.gamma_multiply(0.92));
    painter.galley(text.right_top() - vec2(remark.size().x, 0.0), remark, FAINT);
    painter.galley(text.min, word, ACCENT);
}

/// A key's cap, starting at the middle of its left edge. Returns its width.
pub fn keycap(painter: &Painter, left: Pos2, label: &str) -> f32 {
    let text = painter.layout_no_wrap(label.into(), bold(14.0), TEXT);
    let cap = Align2::LEFT_CENTER.anchor_size(left, vec2((text.size().x + 16.0).max(28.0), 26.0));
    painter.rect_filled(cap.translate(vec2(0.0, 2.0)), 6.0, NIGHT);
    painter.rect(cap, 6.0, RAISED, Stroke::new(1.0, TEXT.gamma_multiply(0.18)), StrokeKind::Inside);
    painter.galley(cap.center() - text.size() / 2.0, text, TEXT);
    cap.width()
}

/// A pad's button, which is rounder and of another colour, ending at the middle of its right edge.
pub fn pad_cap(painter: &Painter, right: Pos2, label: &str) {
    let text = painter.layout_no_wrap(label.into(), bold(13.0), COOL);
    let cap = Align2::RIGHT_CENTER.anchor_size(right, vec2((text.size().x + 15.0).max(24.0), 24.0));
    painter.rect(cap, 12.0, NIGHT, Stroke::new(1.5, COOL.gamma_multiply(0.6)), StrokeKind::Inside);
    painter.galley(cap.center() - text.size() / 2.0, text, COOL);
}

/// One line, cut short to fit, from the middle of its left edge.
pub fn fitted(painter: &Painter, left: Pos2, width: f32, text: &str, font: FontId, color: Color32) {
    let line = line(painter, width, text, font, color);
    painter.galley(left - vec2(0.0, line.size().y / 2.0), line, color);
}

/// The same, for the caller to place.
pub fn line(
    painter: &Painter,
    width: f32,
    text: &str,
    font: FontId,
    color: Color32,
) -> Arc<egui::Galley> {
    let mut job = egui::text::LayoutJob::simple_singleline(text.into(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width);
    painter.layout_job(job)
}

/// A row of keys and what they do, with tabs between keys that share a meaning. It is placed by the
/// middle of its left edge, its centre or its right. Returns its width.
pub fn hints(
    painter: &Painter,
    at: Pos2,
    align: egui::Align,
    hints: &[(impl AsRef<str>, &str)],
) -> f32 {
    let row = |painter: &Painter, mut left: Pos2| {
        for (keys, action) in hints {
            for key in keys.as_ref().split('\t') {
                left.x += keycap(painter, left, key) + 4.0;
            }
            let (at, font) = (left + vec2(4.0, 0.0), FontId::proportional(15.0));
            left.x = painter.text(at, Align2::LEFT_CENTER, action, font, TEXT).right() + 22.0;
        }
        left.x - 22.0
    };
    let mut measuring = painter.clone();
    measuring.set_invisible();
    let width = row(&measuring, Pos2::ZERO);
    row(painter, at - vec2(width * align.to_factor(), 0.0));
    width
}
