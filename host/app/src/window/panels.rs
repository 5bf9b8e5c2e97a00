//! What the host shows over a game: the pause menu, help, the end of a run, and a fault.

use cabinet_render::bold;
use cabinet_sim::Fault;
use egui::{Align, Align2, Area, Color32, FontId, Id, Order, RichText, ScrollArea, Ui, vec2};
use plugin_api::{Outcome, TICKS_PER_SECOND};

use super::keys::{self, Nav};
use super::menu::Menu;
use super::theme::{self, ACCENT, BAD, FAINT, GOOD, NIGHT, PANEL, TEXT, heading};
use crate::director::{Code, Situation};
use crate::failure::Failure;

const HINT_SECONDS: f32 = 5.0;
const BUTTON: egui::Vec2 = vec2(190.0, 46.0);

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Resume,
    Pause,
    Help,
    Restart,
    NextLevel,
    Launcher,
    Quit,
}

/// Minutes and seconds, to a tenth.
pub fn clock_time(tick: u64) -> String {
    let tenths = tick * 10 / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

fn dialog<T>(ui: &Ui, name: &str, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.painter().rect_filled(ui.max_rect(), 0.0, NIGHT.gamma_multiply(0.55));
    let area = Area::new(Id::unique(name))
        .order(Order::Foreground)
        .anchor(Align2::CENTER_CENTER, vec2(0.0, 0.0))
        .fade_in(false);
    let framed = |ui: &mut Ui| {
        theme::card(28).show(ui, |ui| {
            ui.set_width(width);
            ui.set_max_height(620.0);
            contents(ui)
        })
    };
    area.show(ui, framed).inner.inner
}

fn title(situation: &Situation) -> &str {
    situation.build.as_ref().map_or("Cabinet", |build| &build.description.title)
}

/// A project is not in the launcher, so there would be no way back to it.
fn offered(
    items: impl IntoIterator<Item = (&'static str, Action)>,
    developing: bool,
) -> Vec<(&'static str, Action)> {
    items.into_iter().filter(|(_, action)| !(developing && *action == Action::Launcher)).collect()
}

pub fn pause(
    ui: &Ui,
    situation: &Situation,
    developing: bool,
    menu: &mut Menu,
    steps: &[Nav],
) -> Option<Action> {
    dialog(ui, "pause", 320.0, |ui| {
        ui.label(heading("Paused", 36.0, TEXT));
        ui.label(
            RichText::new(format!("{}  ·  seed {}", title(situation), situation.setup.seed))
                .size(16.0)
                .color(FAINT),
        );
        ui.add_space(14.0);
        let items = [
            ("Resume", Action::Resume),
            ("Restart", Action::Restart),
            ("Back to the launcher", Action::Launcher),
            ("Controls", Action::Help),
            ("Quit", Action::Quit),
        ];
        menu.show(ui, vec2(320.0, BUTTON.y), &offered(items, developing), steps)
    })
}

/// Returns whether it was dismissed.
pub fn help(ui: &Ui, situation: &Situation, steps: &[Nav]) -> bool {
    let row = |ui: &mut Ui, keys: &[String], action: &str| {
        let (_, row) = ui.allocate_space(vec2(ui.available_width(), 32.0));
        let mut left = row.left_center();
        for key in keys {
            left.x += theme::keycap(ui.painter(), left, key) + 5.0;
        }
        left.x = (left.x + 8.0).max(row.left() + 150.0);
        ui.painter().text(left, Align2::LEFT_CENTER, action, FontId::proportional(16.0), TEXT);
    };
    let game = situation.build.as_ref().map(|build| build.description.clone()).unwrap_or_default();
    dialog(ui, "help", 860.0, |ui| {
        ui.label(heading(title(situation), 36.0, TEXT));
        ui.label(RichText::new(&game.about).size(16.0).color(FAINT));
        ui.add_space(14.0);
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(
                vec2(500.0, 420.0),
                egui::Layout::top_down(Align::LEFT),
                |ui| {
                    ui.label(heading("THE GAME", 13.0, ACCENT));
                    ScrollArea::vertical().auto_shrink([false, true]).show(ui, |ui| {
                        let pages: f32 = steps
                            .iter()
                            .map(|step| f32::from(*step == Nav::Up) - f32::from(*step == Nav::Down))
                            .sum();
                        ui.scroll_with_delta(vec2(0.0, 74.0 * pages));
                        if game.mouse_look {
                            row(ui, &["Mouse".into()], "Look around");
                        }
                        for control in &game.controls {
                            let keys: Vec<String> =
                                control.keys.iter().map(|key| keys::label(key)).collect();
                            row(
                                ui,
                                &keys,
                                &theme::capitalised(if control.help.is_empty() {
                                    &control.name
                                } else {
                                    &control.help
                                }),
                            );
                        }
                        if game.controls.is_empty() {
                            ui.label(
                                RichText::new("This game does not name its controls.").color(FAINT),
                            );
                        }
                    });
                },
            );
            ui.vertical(|ui| {
                ui.label(heading("EVERY GAME", 13.0, ACCENT));
                for (key, action) in [
                    ("Esc", "Pause"),
                    ("F1", "These controls"),
                    ("Backspace", "Hold to rewind"),
                    ("`", "Developer tools"),
                ] {
                    row(ui, &[key.into()], action);
                }
            });
        });
        ui.add_space(14.0);
        Menu::default().show(ui, BUTTON, &[("Close", ())], steps).is_some()
    })
}

/// A strip along the bottom, which leaves the game's own last picture in view.
pub fn ending(
    ui: &mut Ui,
    situation: &Situation,
    developing: bool,
    menu: &mut Menu,
    steps: &[Nav],
) -> Option<Action> {
    let standing = situation.status.first();
    let (verdict, color) = match standing.outcome {
        Outcome::Won => ("You win!", GOOD),
        Outcome::Lost => ("Game over", BAD),
        Outcome::Playing => ("End of the replay", TEXT),
    };
    let strip = ui.max_rect().with_min_y(ui.max_rect().bottom() - 116.0);
    let painter = ui.painter();
    painter.rect_filled(strip, 0.0, PANEL.gamma_multiply(0.96));
    painter.rect_filled(strip.with_max_y(strip.top() + 3.0), 0.0, color);
    painter.text(
        strip.left_center() + vec2(56.0, -13.0),
        Align2::LEFT_CENTER,
        verdict,
        bold(36.0),
        color,
    );
    let way_back = if standing.outcome == Outcome::Lost { "  ·  Backspace rewinds" } else { "" };
    let result =
        format!("Score {}  ·  {}{way_back}", standing.score, clock_time(situation.status.tick));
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
        vec2((BUTTON.x + 10.0) * items.len() as f32, BUTTON.y),
    );
    menu.show(
        &mut ui.new_child(
            egui::UiBuilder::new().max_rect(row).layout(egui::Layout::left_to_right(Align::Center)),
        ),
        BUTTON,
        &items,
        steps,
    )
}

pub fn failure(
    ui: &Ui,
    failure: &Failure,
    developing: bool,
    narrow: bool,
    menu: &mut Menu,
    steps: &[Nav],
) -> Option<Action> {
    dialog(ui, "failure", if narrow { 470.0 } else { 720.0 }, |ui| {
        ScrollArea::vertical().max_height(420.0).show(ui, |ui| match failure {
            Failure::Fault(fault) => describe(ui, fault, 26.0),
            other => {
                _ = ui.label(
                    RichText::new(theme::capitalised(&other.to_string())).size(18.0).color(BAD),
                )
            }
        });
        if let Failure::Fault(fault) = failure {
            let advice = if developing {
                "Save a fix and play goes on from there, or hold Backspace to rewind."
            } else {
                "Hold Backspace to rewind, and play on."
            };
            ui.add_space(10.0);
            let advice = if fault.tick > 0 {
                format!("Your game is kept at {}. {advice}", clock_time(fault.tick))
            } else {
                "The game did not get going.".into()
            };
            ui.label(RichText::new(advice).size(16.0).color(GOOD));
        }
        ui.add_space(14.0);
        // Nothing that loses the game is one stray key away.
        let items = [("Menu", Action::Pause)];
        ui.horizontal(|ui| menu.show(ui, BUTTON, &items, steps)).inner
    })
}

/// The cause, the line of source and the backtrace.
pub fn describe(ui: &mut Ui, fault: &Fault, size: f32) {
    const MAX_MESSAGE_CHARS: usize = 1500;
    ui.label(heading(
        theme::capitalised(&fault.summary).replacen('`', "", 1).replace('`', "()"),
        size,
        BAD,
    ));
    ui.label(
        RichText::new(fault.message.chars().take(MAX_MESSAGE_CHARS).collect::<String>())
            .size(size * 0.7),
    );
    let Some(location) = &fault.location else { return };
    ui.add_space(8.0);
    egui::Frame::new().fill(NIGHT).corner_radius(8).inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(location).monospace().color(ACCENT));
        if let Some(source) = &fault.source {
            ui.label(RichText::new(&**source).monospace().size(15.0));
        }
        for frame in &fault.backtrace {
            let place = frame
                .location()
                .map(|place| place.rsplit(['/', '\\']).next().unwrap_or_default().to_owned());
            ui.label(
                RichText::new(format!("in {}  {}", frame.function, place.unwrap_or_default()))
                    .monospace()
                    .color(FAINT),
            );
        }
    });
}

pub fn rewinding(ui: &Ui, situation: &Situation) {
    let (painter, screen) = (ui.painter(), ui.max_rect());
    let (tint, clear) = (Color32::from_rgb(40, 90, 200).gamma_multiply(0.4), Color32::TRANSPARENT);
    theme::gradient(painter, screen.with_max_x(screen.left() + 260.0), [tint, clear, tint, clear]);
    theme::gradient(painter, screen.with_min_x(screen.right() - 260.0), [clear, tint, clear, tint]);
    let pill =
        Align2::CENTER_CENTER.anchor_size(screen.center() + vec2(0.0, 190.0), vec2(190.0, 50.0));
    painter.rect_filled(pill, 25.0, PANEL.gamma_multiply(0.9));
    painter.text(
        pill.left_center() + vec2(26.0, 0.0),
        Align2::LEFT_CENTER,
        format!("◀◀  {}", clock_time(situation.status.tick)),
        bold(22.0),
        TEXT,
    );
}

pub fn away(ui: &Ui) {
    theme::badge(
        ui.painter(),
        ui.max_rect().center_bottom() - vec2(0.0, 130.0),
        "Waiting for you",
        "Click here to play on",
    );
}

pub fn first_hints(ui: &Ui, situation: &Situation, developing: bool) {
    let left = HINT_SECONDS - situation.status.tick as f32 / TICKS_PER_SECOND as f32;
    if left > 0.0 && situation.build.is_some() {
        let mut painter = ui.painter().clone();
        painter.set_opacity(left.min(1.0));
        let hints = [("F1", "Controls"), ("Esc", "Pause"), ("Backspace", "Rewind"), ("`", "Tools")];
        let (hints, width) = if developing { (&hints[..], 520.0) } else { (&hints[..3], 420.0) };
        let centre = ui.max_rect().center_bottom() - vec2(0.0, 34.0);
        painter.rect_filled(
            Align2::CENTER_CENTER.anchor_size(centre, vec2(width, 42.0)),
            21.0,
            NIGHT.gamma_multiply(0.7),
        );
        theme::hints(&painter, centre, Align::Center, hints);
    }
}

/// The backdrop until there is a scene.
pub fn waiting(ui: &Ui, situation: &Situation) {
    let (painter, screen) = (ui.painter(), ui.max_rect());
    theme::backdrop(painter, screen);
    if matches!(situation.code, Code::Building) && situation.build.is_none() {
        painter.text(
            screen.center(),
            Align2::CENTER_BOTTOM,
            "Building your game",
            bold(40.0),
            TEXT,
        );
        let patience =
            "The first build takes about a minute. After that, each takes about a second.";
        painter.text(
            screen.center() + vec2(0.0, 14.0),
            Align2::CENTER_TOP,
            patience,
            FontId::proportional(18.0),
            FAINT,
        );
    }
}
