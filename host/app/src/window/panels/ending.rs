use cabinet_render::bold;
use cabinet_sim::Difference;
use egui::{Align, Align2, FontId, Ui, vec2};
use plugin_api::Outcome;

use super::{Action, BUTTON, clock_time, offered};
use crate::director::Situation;
use crate::window::input::{HostAction, Nav};
use crate::window::menu::Menu;
use crate::window::preferences::Preferences;
use crate::window::theme::{ACCENT, BAD, FAINT, GOOD, PANEL, TEXT};

const STRIP_BUTTON: egui::Vec2 = vec2(160.0, BUTTON.y);

/// A strip along the bottom, which leaves the game's own last picture in view.
pub fn ending(
    ui: &mut Ui,
    situation: &Situation,
    preferences: &Preferences,
    developing: bool,
    menu: &mut Menu,
    steps: &[Nav],
) -> Option<Action> {
    let standing = situation.status.first();
    let (verdict, color) = match standing.outcome {
        _ if situation.difference.is_some() => ("The replay differs", ACCENT),
        Outcome::Won => ("You win!", GOOD),
        Outcome::Lost => ("Game over", BAD),
        Outcome::Playing => ("End of the replay", TEXT),
    };
    let strip = ui.max_rect().with_min_y(ui.max_rect().bottom() - 116.0);
    let painter = ui.painter();
    painter.rect_filled(strip, 0.0, PANEL.gamma_multiply(0.96));
    painter.rect_filled(strip.with_max_y(strip.top() + 3.0), 0.0, color);
    let verdict = painter.text(
        strip.left_center() + vec2(56.0, -13.0),
        Align2::LEFT_CENTER,
        verdict,
        bold(36.0),
        color,
    );
    if let Some(place) = situation.place {
        let words = if place == 1 {
            "★ Your best".into()
        } else {
            format!("Number {place} of your best")
        };
        painter.text(
            verdict.right_center() + vec2(20.0, 4.0),
            Align2::LEFT_CENTER,
            words,
            bold(19.0),
            ACCENT,
        );
    }
    let result = summary(situation, preferences);
    painter.text(
        strip.left_center() + vec2(56.0, 25.0),
        Align2::LEFT_CENTER,
        result,
        FontId::proportional(18.0),
        FAINT,
    );

    let next = (standing.outcome == Outcome::Won && situation.has_next_level)
        .then_some(("Next level", Action::NextLevel));
    let again =
        (if situation.replay_ended { "Watch again" } else { "Play again" }, Action::Restart);
    let items = offered(
        next.into_iter().chain([again, ("Launcher", Action::Launcher), ("Quit", Action::Quit)]),
        developing,
    );
    let row = Align2::RIGHT_CENTER.anchor_size(
        strip.right_center() - vec2(46.0, 0.0),
        vec2((STRIP_BUTTON.x + 10.0) * items.len() as f32, BUTTON.y),
    );
    menu.show(
        &mut ui.new_child(
            egui::UiBuilder::new().max_rect(row).layout(egui::Layout::left_to_right(Align::Center)),
        ),
        STRIP_BUTTON,
        &items,
        steps,
    )
}

fn summary(situation: &Situation, preferences: &Preferences) -> String {
    if let Some(Difference { tick, same_build, .. }) = situation.difference {
        let cause =
            if same_build { "the game is not deterministic" } else { "the game has changed" };
        return format!("From {} (tick {tick}) on, as {cause}", clock_time(tick));
    }
    let standing = situation.status.first();
    let way_back =
        preferences.hint(HostAction::Rewind).filter(|_| standing.outcome == Outcome::Lost);
    let parts = [
        Some(format!("Score {}", standing.score)),
        Some(clock_time(situation.status.tick)),
        situation.is_assisted.then(|| "assisted".into()),
        way_back.map(|button| format!("{button} rewinds")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("  ·  ")
}
