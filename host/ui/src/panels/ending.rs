use cabinet_driver::{Progress, RunInfo};
use cabinet_render::bold;
use cabinet_session::Difference;
use egui::{Align, Align2, FontId, Pos2, Role, Sense, Ui, vec2};
use plugin_api::Outcome;
use plugin_api::wire::Standing;

use super::{Action, BUTTON, PanelInput, clock_time, offered};
use crate::access::{announce, describe};
use crate::input::{Device, HostAction, Nav};
use crate::menu::Menu;
use crate::shape::Shape;
use crate::theme::{self, ACCENT, BAD, FAINT, GOOD, PANEL, TEXT};

const STRIP_BUTTON: egui::Vec2 = vec2(160.0, BUTTON.y);

/// A strip along the bottom, which leaves the game's own last picture in view.
pub fn ending(ui: &mut Ui, input: PanelInput, menu: &mut Menu) -> Option<Action> {
    let PanelInput { info, steps, .. } = input;
    let has_won = |player: &u32| info.progress.status.of(*player as usize).outcome == Outcome::Won;
    let winners = info.progress.viewers.clone().filter(has_won);
    let winners: Vec<String> = winners.map(|player| (player + 1).to_string()).collect();
    let outcome = if winners.is_empty() { standing(info).outcome } else { Outcome::Won };
    let some_win = match &winners[..] {
        [one] => format!("Player {one} wins!"),
        several => format!("Players {} win!", several.join(", ")),
    };
    let (verdict, color) = match outcome {
        _ if info.history.difference.is_some() => ("The replay differs", ACCENT),
        Outcome::Won if winners.len() < info.progress.viewers.len() => (&*some_win, GOOD),
        Outcome::Won => ("You win!", GOOD),
        Outcome::Lost => ("Game over", BAD),
        _ => ("End of the replay", TEXT),
    };
    let shape = Shape::of(ui);
    let strip = ui.max_rect().with_min_y(ui.max_rect().bottom() - shape.pick(116.0, 100.0, 184.0));
    // On a narrow screen the buttons are below the words.
    let (words, buttons) =
        shape.pick((strip, strip), (strip, strip), strip.split_top_bottom_at_fraction(0.58));
    let painter = ui.painter();
    painter.rect_filled(strip, 0.0, PANEL.gamma_multiply(0.96));
    painter.rect_filled(strip.with_max_y(strip.top() + 3.0), 0.0, color);
    let left = words.left_center() + vec2(shape.pick(56.0, 32.0, 24.0), 0.0);
    announce(ui, &format!("{verdict} {}", summary(input)));
    let verdict =
        painter.text(left - vec2(0.0, 13.0), Align2::LEFT_CENTER, verdict, bold(36.0), color);
    let signs = info.progress.place.is_some_and(|place| {
        let beside = verdict.right_center() + vec2(20.0, 4.0);
        let above = strip.left_top() + vec2(left.x, -26.0);
        standing_among_best(ui, input, place, beside, above) || steps.contains(&Nav::Other)
    });
    let (result, font) = (summary(input), FontId::proportional(18.0));
    painter.text(left + vec2(0.0, 25.0), Align2::LEFT_CENTER, result, font, FAINT);

    let next = (outcome == Outcome::Won && info.progress.has_next_level)
        .then_some(("Next level", Action::NextLevel));
    let again =
        (if info.history.replay_ended { "Watch again" } else { "Play again" }, Action::Restart);
    let others = [
        again,
        ("Launcher", Action::Launcher),
        ("Save replay", Action::SaveReplay),
        ("Quit", Action::Quit),
    ];
    let items = offered(next.into_iter().chain(others), input);
    let (count, inset) = (items.len() as f32, shape.pick(46.0, 14.0, 14.0));
    let shared = (strip.width() - 38.0) / count - 10.0;
    let button = shape.pick(STRIP_BUTTON, vec2(128.0, 54.0), vec2(shared, 54.0));
    let size = vec2((button.x + 10.0) * count, button.y);
    let row = Align2::RIGHT_CENTER.anchor_size(buttons.right_center() - vec2(inset, 0.0), size);
    let row =
        egui::UiBuilder::new().max_rect(row).layout(egui::Layout::left_to_right(Align::Center));
    menu.show(&mut ui.new_child(row), button, &items, steps).or(signs.then_some(Action::Sign))
}

/// Says its place beside the verdict, and above that whose it is. Returns whether the name was clicked.
fn standing_among_best(
    ui: &Ui,
    input: PanelInput,
    place: usize,
    beside: Pos2,
    above: Pos2,
) -> bool {
    let words = match (place, input.info.progress.is_daily) {
        (1, false) => "★ Your best".into(),
        (1, true) => "★ Best today".into(),
        _ => format!("Number {place}"),
    };
    let painter = ui.painter();
    painter.text(beside, Align2::LEFT_CENTER, words, bold(19.0), ACCENT);
    let words = if input.name.is_empty() {
        "Add your name".into()
    } else {
        format!("Played by {}", input.name)
    };
    let (device, pill) = (input.preferences.device, painter.add(egui::Shape::Noop));
    let key = if device == Device::Touch { "Tap" } else { device.label(Nav::Other) };
    let width = theme::hints(painter, above + vec2(8.0, 0.0), Align::LEFT, &[(key, &*words)]);
    let rect = Align2::LEFT_CENTER.anchor_size(above, vec2(width + 24.0, 40.0));
    painter.set(pill, egui::Shape::rect_filled(rect, 11.0, PANEL.gamma_multiply(0.96)));
    let response = ui.interact(rect, ui.scope_id().with("sign"), Sense::CLICK);
    describe(&response, Role::Button, &words, false);
    response.clicked()
}

/// That of the first player at this computer.
fn standing(info: &RunInfo) -> Standing {
    info.progress.status.of(info.progress.viewers.start as usize)
}

fn summary(PanelInput { info, preferences, has_own_clock, .. }: PanelInput) -> String {
    if let Some(Difference { tick, same_build, .. }) = info.history.difference {
        let cause =
            if same_build { "the game is not deterministic" } else { "the game has changed" };
        return format!("From {} (tick {tick}) on, as {cause}", clock_time(tick));
    }
    let Progress { viewers, status, .. } = &info.progress;
    let scores = viewers.clone().map(|player| status.of(player as usize).score.to_string());
    let way_back = preferences.hint(HostAction::Rewind).filter(|_| {
        standing(info).outcome == Outcome::Lost
            && info.network.is_none()
            && info.history.replay.is_none()
    });
    let parts = [
        Some(format!("Score {}", scores.collect::<Vec<_>>().join(" / "))),
        (!has_own_clock).then(|| clock_time(info.tick())),
        info.progress.is_assisted.then(|| "assisted".into()),
        way_back.map(|button| format!("{button} rewinds")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("  ·  ")
}
