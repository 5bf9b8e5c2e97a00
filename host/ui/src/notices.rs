//! News that appears over a game or the launcher: builds, compiler errors, swaps and warnings.

use std::mem::take;
use std::time::Duration;

use cabinet_driver::{CodeStatus, Command, Diagnostic, Failure, RunInfo, SWAPPED};
use cabinet_protocol::Clock;
use cabinet_session::{StartChange, tree};
use egui::{Align2, Order, RichText, Ui, vec2};

use crate::access::announce;
use crate::theme::{self, ACCENT, BAD, FAINT, GOOD, TEXT, heading};
use crate::{Feed, panels, room};

const SHORT_NOTICE: Duration = Duration::from_millis(1500);
const PER_LETTER: Duration = Duration::from_millis(50);
const LONG_NOTICE: Duration = Duration::from_secs(12);
const WIDTH: f32 = 620.0;
const MAX_HEIGHT: f32 = 600.0;
const MAX_NOTICES: usize = 3;
const MAX_ERROR_LINES: usize = 14;
const MAX_LISTED: usize = 5;

/// What they are shown over.
#[derive(Clone, Copy)]
pub enum Under {
    Game,
    Overlay,
    Menu,
}

pub struct Notices {
    clock: &'static dyn Clock,
    /// Each with the time at which it goes.
    shown: Vec<(String, Duration)>,
    warnings: Vec<(String, Duration)>,
    reloads: u64,
    /// That of all of them, in the last frame.
    size: egui::Vec2,
}

impl Notices {
    pub fn new(clock: &'static dyn Clock) -> Self {
        Self { clock, shown: Vec::new(), warnings: Vec::new(), reloads: 0, size: egui::Vec2::ZERO }
    }

    pub fn say(&mut self, notice: String) {
        let reading_time = SHORT_NOTICE + PER_LETTER * notice.len().min(200) as u32;
        let time = if notice.contains('\n') { LONG_NOTICE } else { reading_time };
        self.shown.retain(|(old, _)| old.lines().next() != notice.lines().next());
        self.shown.push((notice, self.clock.now() + time));
    }

    pub fn warn(&mut self, warnings: Vec<String>) {
        self.warnings.retain(|(old, _)| !warnings.contains(old));
        self.warnings.extend(warnings.into_iter().map(|it| (it, self.clock.now() + LONG_NOTICE)));
    }

    pub fn show(&mut self, ui: &Ui, mut feed: Option<&mut Feed>, under: Under) {
        let (now, nothing) = (self.clock.now(), RunInfo::default());
        let mut new_warnings = Vec::new();
        if let Some(feed) = &mut feed {
            new_warnings = take(&mut feed.latest.unread.warnings);
            feed.latest.unread.notices.drain(..).for_each(|notice| self.say(notice));
        }
        let feed = feed.as_deref();
        let info = feed.map_or(&nothing, Feed::info);
        self.shown.drain(..self.shown.len().saturating_sub(MAX_NOTICES));
        // Good news is out of date once the next build begins or the game stops.
        let superseded = !matches!(info.code, CodeStatus::Current) || info.failure.is_some();
        self.shown
            .retain(|(notice, until)| *until > now && !(superseded && notice.starts_with(SWAPPED)));
        // A file that is still wrong after a change is warned of again.
        let reloaded = std::mem::replace(&mut self.reloads, info.reloads) != self.reloads;
        self.warnings.retain(|(_, until)| *until > now && !reloaded);
        self.warn(new_warnings);
        for (_, until) in self.shown.iter().chain(self.warnings.first()) {
            ui.request_repaint_after(*until - now);
        }

        // Over a game they go where its HUD is not. How much room that takes is known from the last frame.
        let (screen, is_measured) = (ui.max_rect(), self.size != egui::Vec2::ZERO);
        let shift = match under {
            Under::Game if is_measured => {
                let wanted = [
                    Align2::CENTER_TOP,
                    Align2::CENTER_BOTTOM,
                    Align2::LEFT_TOP,
                    Align2::RIGHT_TOP,
                ];
                room::find(ui, "notices", self.size, screen, &wanted).center_top()
                    - screen.center_top()
            }
            Under::Overlay => vec2(-60.0, 16.0),
            _ => vec2(0.0, 8.0),
        };
        let area = theme::area("notices", Align2::CENTER_TOP, shift)
            .order(Order::Tooltip)
            .constrain(false);
        let mut widest = 0.0_f32;
        let shown = area.interactable(!info.start_changes.is_empty()).show(ui, |ui| {
            ui.set_opacity(f32::from(is_measured));
            ui.set_width(width(ui) + 30.0);
            ui.set_max_height(MAX_HEIGHT);
            match &info.code {
                CodeStatus::Current => {}
                CodeStatus::Building => widest = pill(ui, "Building…", ACCENT),
                CodeStatus::Broken(errors) => {
                    wide(ui, |ui| compiler_errors(ui, errors, info.build.is_some()))
                }
                CodeStatus::Refused(failure) => wide(ui, |ui| {
                    ui.label(heading("THE NEW CODE IS NOT USED", 12.0, FAINT));
                    match failure {
                        Failure::Fault(fault) => panels::describe(ui, fault, 20.0),
                        other => _ = ui.label(RichText::new(other.to_string()).color(BAD)),
                    }
                }),
            }
            for (notice, _) in &self.shown {
                announce(ui, notice);
                match notice.split_once('\n') {
                    None => {
                        widest = widest.max(pill(
                            ui,
                            notice,
                            if notice.starts_with('★') { ACCENT } else { GOOD },
                        ))
                    }
                    Some((first, rest)) => wide(ui, |ui| {
                        ui.label(heading(first, 16.0, TEXT));
                        ui.label(rest);
                    }),
                }
            }
            if !self.warnings.is_empty() {
                wide(ui, |ui| warnings(ui, &self.warnings));
            }
            if !info.start_changes.is_empty() {
                wide(ui, |ui| {
                    if let Some((apply, feed)) = offer(ui, &info.start_changes).zip(feed) {
                        feed.send(Command::SettleStartChanges(apply));
                    }
                });
            }
            ui.min_rect().size()
        });
        let has_cards = !matches!(info.code, CodeStatus::Current | CodeStatus::Building)
            || !self.warnings.is_empty()
            || !info.start_changes.is_empty()
            || self.shown.iter().any(|(notice, _)| notice.contains('\n'));
        let size = if has_cards {
            shown.inner
        } else {
            vec2(widest, shown.inner.y * f32::from(widest > 0.0))
        };
        if std::mem::replace(&mut self.size, size.round()) != self.size {
            ui.request_repaint();
        }
    }
}

fn width(ui: &Ui) -> f32 {
    WIDTH.min(ui.content_rect().width() - 50.0)
}

/// Returns its width.
fn pill(ui: &mut Ui, text: &str, color: egui::Color32) -> f32 {
    let galley = ui.painter().layout(text.into(), cabinet_render::bold(15.0), color, width(ui));
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), galley.size().y + 16.0));
    let text = Align2::CENTER_CENTER.anchor_size(row.center(), galley.size());
    let fill = theme::PANEL.gamma_multiply(0.94);
    ui.painter().rect_filled(text.expand2(vec2(16.0, 8.0)), 17.0, fill);
    ui.painter().galley(text.min, galley, color);
    text.width() + 32.0
}

fn wide(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    theme::card(ui, 14, vec2(width(ui), MAX_HEIGHT), contents);
}

/// The first error in full, and a line for each of the next.
fn compiler_errors(ui: &mut Ui, errors: &[Diagnostic], playing: bool) {
    let Some((first, rest)) = errors.split_first() else { return };
    let outlook =
        if playing { ", SO THE OLD CODE PLAYS ON" } else { ". SAVE A FIX, AND THE GAME STARTS" };
    ui.label(heading(format!("THE BUILD FAILED{outlook}"), 12.0, FAINT));
    ui.label(heading(first.headline(), 16.0, BAD));
    let is_detail = |line: &&str| !line.trim().is_empty() && !line.trim().starts_with("-->");
    let detail = first.rendered.lines().skip(1).filter(is_detail);
    ui.spacing_mut().item_spacing.y = 1.0;
    detail.take(MAX_ERROR_LINES).for_each(|line| detail_line(ui, line));
    for error in rest.iter().take(MAX_LISTED) {
        ui.add(egui::Label::new(RichText::new(error.headline()).color(BAD)).truncate());
    }
}

/// The first in full, and a line for each of the next.
fn warnings(ui: &mut Ui, warnings: &[(String, Duration)]) {
    for (index, (warning, _)) in warnings.iter().take(MAX_LISTED).enumerate() {
        announce(ui, warning);
        let mut lines = warning.lines();
        ui.label(heading(lines.next().unwrap_or_default(), 14.0, ACCENT));
        if index == 0 {
            lines.take(MAX_ERROR_LINES).for_each(|line| detail_line(ui, line));
        }
    }
    if warnings.len() > MAX_LISTED {
        ui.label(format!("and {} more, in the terminal", warnings.len() - MAX_LISTED));
    }
}

fn detail_line(ui: &mut Ui, line: &str) {
    ui.add(egui::Label::new(RichText::new(line).monospace().size(12.0)).truncate());
}

/// Returns whether to apply the changes, once that is decided.
fn offer(ui: &mut Ui, changes: &[StartChange]) -> Option<bool> {
    let title = "start() now sets these differently, but this game has already started";
    ui.label(heading(title, 16.0, ACCENT));
    for StartChange { path, value } in changes.iter().take(MAX_LISTED) {
        ui.label(RichText::new(format!("{path} = {}", tree::show(Some(value)))).monospace());
    }
    if changes.len() > MAX_LISTED {
        ui.label(format!("and {} more", changes.len() - MAX_LISTED));
    }
    let buttons = |ui: &mut Ui| {
        [("Apply to this game (F9)", true), ("Leave it", false)]
            .map(|(label, apply)| ui.button(label).clicked().then_some(apply))
    };
    ui.horizontal(buttons).inner.into_iter().flatten().next()
}
