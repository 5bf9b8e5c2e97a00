//! News that appears over a game or the launcher: builds, compiler errors, swaps and warnings.

use std::mem::take;
use std::time::{Duration, Instant};

use cabinet_sim::{StartChange, tree};
use egui::{Align2, Area, Id, Order, RichText, Ui, vec2};

use super::panels;
use super::theme::{self, ACCENT, BAD, FAINT, GOOD, TEXT, heading};
use crate::director::{Code, Command, Feed, SWAPPED, Situation};
use crate::failure::Failure;
use crate::project::Diagnostic;

const SHORT_NOTICE: Duration = Duration::from_millis(1500);
const PER_LETTER: Duration = Duration::from_millis(50);
const LONG_NOTICE: Duration = Duration::from_secs(12);
const WIDTH: f32 = 620.0;
const MAX_NOTICES: usize = 3;
const MAX_ERROR_LINES: usize = 14;
const MAX_LISTED: usize = 5;

#[derive(Default)]
pub struct Notices {
    /// Each with the time at which it goes.
    shown: Vec<(String, Instant)>,
    warnings: Vec<(String, Instant)>,
    reloads: u64,
}

impl Notices {
    pub fn say(&mut self, notice: String) {
        let time = if notice.contains('\n') {
            LONG_NOTICE
        } else {
            SHORT_NOTICE + PER_LETTER * notice.len().min(200) as u32
        };
        self.shown.retain(|(old, _)| old.lines().next() != notice.lines().next());
        self.shown.push((notice, Instant::now() + time));
    }

    pub fn warn(&mut self, warnings: Vec<String>) {
        self.warnings.extend(warnings.into_iter().map(|it| (it, Instant::now() + LONG_NOTICE)));
    }

    pub fn show(&mut self, ui: &Ui, mut feed: Option<&mut Feed>, beside_overlay: bool) {
        let (now, nothing) = (Instant::now(), Situation::default());
        let (notices, new_warnings) = feed
            .as_mut()
            .map(|it| (take(&mut it.notices), take(&mut it.warnings)))
            .unwrap_or_default();
        let (feed, situation) =
            (feed.as_deref(), feed.as_deref().map_or(&nothing, |feed| &feed.situation));
        notices.into_iter().for_each(|notice| self.say(notice));
        self.shown.drain(..self.shown.len().saturating_sub(MAX_NOTICES));
        // Good news is out of date once the next build begins or the game stops.
        let superseded = !matches!(situation.code, Code::Current) || situation.failure.is_some();
        self.shown
            .retain(|(notice, until)| *until > now && !(superseded && notice.starts_with(SWAPPED)));
        // A file that is still wrong after a change is warned of again.
        let reloaded = std::mem::replace(&mut self.reloads, situation.reloads) != self.reloads;
        self.warnings.retain(|(_, until)| *until > now && !reloaded);
        self.warn(new_warnings);
        for (_, until) in self.shown.iter().chain(self.warnings.first()) {
            ui.request_repaint_after(*until - now);
        }

        let shift = vec2(if beside_overlay { -60.0 } else { 0.0 }, 16.0);
        let area = Area::new(Id::unique("notices"))
            .order(Order::Tooltip)
            .anchor(Align2::CENTER_TOP, shift)
            .fade_in(false);
        area.interactable(!situation.start_changes.is_empty()).show(ui, |ui| {
            ui.set_width(WIDTH + 30.0);
            ui.set_max_height(600.0);
            match &situation.code {
                Code::Current => {}
                Code::Building => pill(ui, "Building…", ACCENT),
                Code::Broken(errors) => {
                    wide(ui, |ui| compiler_errors(ui, errors, situation.build.is_some()))
                }
                Code::Refused(failure) => wide(ui, |ui| {
                    ui.label(heading("THE NEW CODE IS NOT USED", 12.0, FAINT));
                    match failure {
                        Failure::Fault(fault) => panels::describe(ui, fault, 20.0),
                        other => _ = ui.label(RichText::new(other.to_string()).color(BAD)),
                    }
                }),
            }
            for (notice, _) in &self.shown {
                match notice.split_once('\n') {
                    None => pill(ui, notice, GOOD),
                    Some((first, rest)) => wide(ui, |ui| {
                        ui.label(heading(first, 16.0, TEXT));
                        ui.label(rest);
                    }),
                }
            }
            if !self.warnings.is_empty() {
                wide(ui, |ui| warnings(ui, &self.warnings));
            }
            if !situation.start_changes.is_empty() {
                wide(ui, |ui| {
                    if let Some((apply, feed)) = offer(ui, &situation.start_changes).zip(feed) {
                        feed.send(Command::SettleStartChanges { apply });
                    }
                });
            }
        });
    }
}

fn pill(ui: &mut Ui, text: &str, color: egui::Color32) {
    let galley = ui.painter().layout(text.into(), cabinet_render::bold(15.0), color, WIDTH);
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), galley.size().y + 16.0));
    let text = Align2::CENTER_CENTER.anchor_size(row.center(), galley.size());
    ui.painter().rect_filled(
        text.expand2(vec2(16.0, 8.0)),
        17.0,
        theme::PANEL.gamma_multiply(0.94),
    );
    ui.painter().galley(text.min, galley, color);
}

fn wide(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    theme::card(14).show(ui, |ui| {
        ui.set_width(WIDTH);
        contents(ui);
    });
}

/// The first error in full, and a line for each of the next.
fn compiler_errors(ui: &mut Ui, errors: &[Diagnostic], playing: bool) {
    let Some((first, rest)) = errors.split_first() else { return };
    ui.label(heading(
        if playing {
            "THE BUILD FAILED, SO THE OLD CODE PLAYS ON"
        } else {
            "THE BUILD FAILED. SAVE A FIX, AND THE GAME STARTS"
        },
        12.0,
        FAINT,
    ));
    ui.label(heading(first.headline(), 16.0, BAD));
    let detail = first
        .rendered
        .lines()
        .skip(1)
        .filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with("-->"));
    ui.spacing_mut().item_spacing.y = 1.0;
    detail.take(MAX_ERROR_LINES).for_each(|line| detail_line(ui, line));
    for error in rest.iter().take(MAX_LISTED) {
        ui.add(egui::Label::new(RichText::new(error.headline()).color(BAD)).truncate());
    }
}

/// The first in full, and a line for each of the next.
fn warnings(ui: &mut Ui, warnings: &[(String, Instant)]) {
    for (index, (warning, _)) in warnings.iter().take(MAX_LISTED).enumerate() {
        let mut lines = warning.lines();
        ui.label(heading(lines.next().unwrap_or_default(), 14.0, ACCENT));
        lines
            .take(if index == 0 { MAX_ERROR_LINES } else { 0 })
            .for_each(|line| detail_line(ui, line));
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
    ui.label(heading(
        "start() now sets these differently, but this game has already started",
        16.0,
        ACCENT,
    ));
    for change in changes.iter().take(MAX_LISTED) {
        ui.label(
            RichText::new(format!("{} = {}", change.path, tree::show(Some(&change.value))))
                .monospace(),
        );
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
