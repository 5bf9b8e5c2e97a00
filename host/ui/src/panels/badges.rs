//! What says how things stand, and needs no answer.

use cabinet_driver::{CodeStatus, RunInfo};
use cabinet_render::bold;
use egui::{Align, Align2, Color32, FontId, Ui, vec2};
use plugin_api::TICKS_PER_SECOND;

use super::{PanelInput, clock_time};
use crate::input::{Device, HostAction};
use crate::room;
use crate::theme::{self, FAINT, NIGHT, PANEL, TEXT};

const HINT_SECONDS: f32 = 5.0;

pub fn rewinding(ui: &Ui, info: &RunInfo) {
    let (painter, screen) = (ui.painter(), ui.max_rect());
    let (tint, clear) = (Color32::from_rgb(40, 90, 200).gamma_multiply(0.4), Color32::TRANSPARENT);
    theme::gradient(painter, screen.with_max_x(screen.left() + 260.0), [tint, clear, tint, clear]);
    theme::gradient(painter, screen.with_min_x(screen.right() - 260.0), [clear, tint, clear, tint]);
    let pill =
        Align2::CENTER_CENTER.anchor_size(screen.center() + vec2(0.0, 190.0), vec2(190.0, 50.0));
    painter.rect_filled(pill, 25.0, PANEL.gamma_multiply(0.9));
    let time = format!("◀◀  {}", clock_time(info.tick()));
    painter.text(pill.left_center() + vec2(26.0, 0.0), Align2::LEFT_CENTER, time, bold(22.0), TEXT);
}

pub fn away(ui: &Ui) {
    let centre = ui.max_rect().center_bottom() - vec2(0.0, 130.0);
    theme::badge(ui.painter(), centre, "Waiting for you", "Click here to play on");
}

/// The number counts down to the moment at which a continued game goes on.
pub fn countdown(ui: &Ui, number: u32) {
    let (painter, middle) = (ui.painter(), ui.max_rect().center());
    painter.circle_filled(middle, 74.0, NIGHT.gamma_multiply(0.75));
    painter.text(middle - vec2(0.0, 12.0), Align2::CENTER_CENTER, number, bold(76.0), TEXT);
    painter.text(
        middle + vec2(0.0, 42.0),
        Align2::CENTER_CENTER,
        "Get ready",
        bold(16.0),
        theme::ACCENT,
    );
    crate::access::announce(ui, "Get ready");
}

pub fn first_hints(ui: &Ui, PanelInput { info, preferences, developing, .. }: PanelInput) {
    let left = HINT_SECONDS - info.tick() as f32 / TICKS_PER_SECOND as f32;
    if left > 0.0 && info.build.is_some() && preferences.device != Device::Touch {
        let mut painter = ui.painter().clone();
        painter.set_opacity(left.min(1.0));
        let actions = [
            (HostAction::Controls, "Controls"),
            (HostAction::Pause, if info.network.is_some() { "Menu" } else { "Pause" }),
            (HostAction::Rewind, "Rewind"),
        ];
        let actions = actions.into_iter().chain(developing.then_some((HostAction::Tools, "Tools")));
        let actions = actions.filter(|(it, _)| *it != HostAction::Rewind || info.network.is_none());
        let hints: Vec<_> = actions
            .filter_map(|(action, words)| Some((preferences.hint(action)?, words)))
            .collect();
        let mut measuring = painter.clone();
        measuring.set_invisible();
        let size =
            vec2(theme::hints(&measuring, egui::Pos2::ZERO, Align::Center, &hints) + 44.0, 42.0);
        let rect = room::find(
            ui,
            "hints",
            size,
            ui.max_rect(),
            &[Align2::CENTER_BOTTOM, Align2::LEFT_BOTTOM, Align2::CENTER_TOP],
        );
        painter.rect_filled(rect, 21.0, NIGHT.gamma_multiply(0.7));
        theme::hints(&painter, rect.center(), Align::Center, &hints);
    }
}

/// The backdrop until there is a scene.
pub fn waiting(ui: &Ui, info: &RunInfo) {
    let (painter, screen) = (ui.painter(), ui.max_rect());
    theme::backdrop(painter, screen);
    if matches!(info.code, CodeStatus::Building) && info.build.is_none() {
        let centre = screen.center();
        painter.text(centre, Align2::CENTER_BOTTOM, "Building your game", bold(40.0), TEXT);
        let patience =
            "The first build takes about a minute. After that, each takes about a second.";
        let font = FontId::proportional(18.0);
        painter.text(centre + vec2(0.0, 14.0), Align2::CENTER_TOP, patience, font, FAINT);
    }
}
