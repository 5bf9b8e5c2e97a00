//! What the host shows over a game or the launcher.

mod badges;
mod confirm;
mod controls;
mod ending;
mod fault;
mod install;
mod network;
mod packages;
mod pause;
mod prompt;
mod rebinding;
mod replay;
mod settings;
mod together;

use cabinet_driver::RunInfo;
use egui::emath::TSTransform;
use egui::{Align2, Order, Ui, vec2};
use plugin_api::TICKS_PER_SECOND;

use crate::input::{HostAction, Nav};
use crate::preferences::Preferences;
use crate::shape::Shape;
use crate::theme::{self, NIGHT};
pub use badges::{away, countdown, first_hints, rewinding, waiting};
pub use confirm::Confirm;
pub use controls::Controls;
pub use ending::ending;
pub use fault::{describe, failure};
pub use install::{Install, NATIVE_CODE};
pub use network::{lobby, other_players};
pub use packages::Packages;
pub use pause::pause;
pub use prompt::Prompt;
pub use replay::ReplayBar;
pub use settings::SettingsPanel;
pub use together::Together;

const BUTTON: egui::Vec2 = vec2(190.0, 46.0);

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Resume,
    Restart,
    NextLevel,
    SaveReplay,
    /// Asks for the name on the result.
    Sign,
    ShareKeyboard(bool),
    Settings,
    Host(HostAction),
    Launcher,
    Quit,
}

/// What a panel over a game goes by.
#[derive(Clone, Copy)]
pub struct PanelInput<'a> {
    pub info: &'a RunInfo,
    pub preferences: &'a Preferences,
    /// Whether new code may arrive.
    pub developing: bool,
    pub steps: &'a [Nav],
    pub shares_keyboard: bool,
    /// Whether the game's picture shows a time of its own.
    pub has_own_clock: bool,
    /// The player's.
    pub name: &'a str,
}

/// Minutes and seconds, to a tenth.
pub fn clock_time(tick: u64) -> String {
    let tenths = tick * 10 / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

/// One that is larger than the screen, as on a phone, is shrunk to fit. A screen reader says its name.
pub fn dialog<T>(ui: &Ui, name: &str, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.painter().rect_filled(ui.max_rect(), 0.0, NIGHT.gamma_multiply(0.55));
    let area = theme::area(name, Align2::CENTER_CENTER, egui::Vec2::ZERO).order(Order::Foreground);
    let (screen, margin) = (ui.max_rect(), Shape::of(ui).pick(28, 20, 20));
    let area =
        area.constrain_to(screen.expand(1000.0)).role(egui::Role::Dialog).accessible_name(name);
    let shown = area.show(ui, |ui| {
        theme::card(ui, margin, vec2(width, screen.height().max(720.0) - 100.0), contents)
    });
    let fit = (screen.shrink(6.0).size() / shown.response.rect.size()).min_elem().min(1.0);
    let about_middle = TSTransform::new(screen.center().to_vec2() * (1.0 - fit), fit);
    ui.set_transform_layer(shown.response.layer_id, about_middle);
    shown.inner
}

/// Lays rows out one below the other or, where the screen is low, two abreast.
fn rows<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    if Shape::of(ui) == Shape::Low { ui.horizontal_wrapped(contents).inner } else { contents(ui) }
}

/// The width of a dialog that has [`rows`] of this width.
fn width_for_rows(ui: &Ui, row: f32) -> f32 {
    if Shape::of(ui) == Shape::Low { 2.0 * row + 10.0 } else { row }
}

fn title(info: &RunInfo) -> &str {
    info.build.as_ref().map_or("Cabinet", |build| &build.description.title)
}

/// Those that this front end can do. A project is not in the launcher, so there would be no way back to it.
fn offered(
    items: impl IntoIterator<Item = (&'static str, Action)>,
    input: PanelInput,
) -> Vec<(&'static str, Action)> {
    let abilities = input.preferences.front_end.abilities();
    let offer = |(label, action)| match action {
        Action::Launcher if input.developing => None,
        Action::Quit if !abilities.quits => None,
        Action::SaveReplay if !abilities.downloads_replays => None,
        Action::Launcher if input.preferences.front_end.standalone_title().is_some() => {
            Some(("Main menu", action))
        }
        _ => Some((label, action)),
    };
    items.into_iter().filter_map(offer).collect()
}
