use cabinet_render::bold;
use cabinet_sim::Difference;
use egui::{Align, Align2, FontId, Ui, vec2};
use plugin_api::Outcome;
use plugin_api::wire::Standing;

use super::{Action, BUTTON, Setting, clock_time, offered};
use crate::director::Situation;
use crate::window::input::HostAction;
use crate::window::menu::Menu;
use crate::window::preferences::Preferences;
use crate::window::theme::{ACCENT, BAD, FAINT, GOOD, PANEL, TEXT};

const STRIP_BUTTON: egui::Vec2 = vec2(160.0, BUTTON.y);

/// A strip along the bottom, which leaves the game's own last picture in view.
pub fn ending(ui: &mut Ui, setting: Setting, menu: &mut Menu) -> Option<Action> {
    let Setting { situation, preferences, developing, steps } = setting;
    let has_won = |player: &u32| situation.status.of(*player as usize).outcome == Outcome::Won;
    let winners: Vec<String> =
        situation.viewers.clone().filter(has_won).map(|player| (player + 1).to_string()).collect();
    let outcome = if winners.is_empty() { standing(situation).outcome } else { Outcome::Won };
    let some_win = match &winners[..] {
        [one] => format!("Player {one} wins!"),
        several => format!("Players {} win!", several.join(", ")),
    };
    let (verdict, color) = match outcome {
        _ if situation.difference.is_some() => ("The replay differs", ACCENT),
        Outcome::Won if winners.len() < situation.viewers.len() => (&*some_win, GOOD),
        Outcome::Won => ("You win!", GOOD),
        Outcome::Lost => ("Game over", BAD),
        _ => ("End of the replay", TEXT),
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

    let next = (outcome == Outcome::Won && situation.has_next_level)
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

/// That of the first player at this computer.
fn standing(situation: &Situation) -> Standing {
    situation.status.of(situation.viewers.start as usize)
}

fn summary(situation: &Situation, preferences: &Preferences) -> String {
    if let Some(Difference { tick, same_build, .. }) = situation.difference {
        let cause =
            if same_build { "the game is not deterministic" } else { "the game has changed" };
        return format!("From {} (tick {tick}) on, as {cause}", clock_time(tick));
    }
    let scores = situation
        .viewers
        .clone()
        .map(|player| situation.status.of(player as usize).score.to_string());
    let way_back = preferences
        .hint(HostAction::Rewind)
        .filter(|_| standing(situation).outcome == Outcome::Lost && situation.network.is_none());
    let parts = [
        Some(format!("Score {}", scores.collect::<Vec<_>>().join(" / "))),
        Some(clock_time(situation.status.tick)),
        situation.is_assisted.then(|| "assisted".into()),
        way_back.map(|button| format!("{button} rewinds")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("  ·  ")
}
