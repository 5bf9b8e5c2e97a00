//! Pause, step, slow motion, the timeline and the loop.

use cabinet_driver::{Command, History, Pace, RunInfo};
use cabinet_session::Devices;
use egui::{Align, Layout, Rect, RichText, Sense, Stroke, Ui, pos2, vec2};

use crate::Feed;
use crate::panels::clock_time;
use crate::theme::{self, ACCENT, COOL, GOOD, NIGHT, RAISED, TEXT};

const SPEEDS: [(f32, &str); 4] = [(0.1, "0.1×"), (0.25, "0.25×"), (0.5, "0.5×"), (1.0, "1×")];
/// With no start marked, a loop is this many ticks long.
const USUAL_LOOP_TICKS: u64 = 180;

pub struct Transport {
    paused: bool,
    speed: f32,
    loop_start: Option<u64>,
    /// The tick last asked for in a drag.
    scrubbed: Option<u64>,
}

impl Default for Transport {
    fn default() -> Self {
        Self { paused: false, speed: 1.0, loop_start: None, scrubbed: None }
    }
}

impl Transport {
    pub fn play(&mut self) {
        self.paused = false;
        self.speed = 1.0;
    }

    pub fn pace(&self) -> Pace {
        if self.paused { Pace::Paused } else { Pace::Forward(self.speed) }
    }

    pub fn show(&mut self, ui: &mut Ui, feed: &mut Feed, devices: &mut [Devices]) {
        let tick = feed.info().tick();
        ui.horizontal(|ui| {
            if ui.button("◀ Step").clicked() {
                self.paused = true;
                feed.send(Command::Seek(tick.saturating_sub(1)));
            }
            let toggle = egui::Button::new(if self.paused { "Play" } else { "Pause" });
            self.paused ^= ui.add(toggle.selected(self.paused).min_size(vec2(66.0, 0.0))).clicked();
            if ui.button("Step ▶").clicked() {
                self.paused = true;
                feed.frame(Pace::Step, devices);
            }
            ui.separator();
            for (speed, label) in SPEEDS {
                ui.selectable_value(&mut self.speed, speed, label);
            }
            ui.separator();
            self.loop_buttons(ui, feed);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let time = format!("{}  ·  tick {tick}", clock_time(tick));
                ui.label(RichText::new(time).monospace());
            });
        });
        self.timeline(ui, feed);
    }

    fn loop_buttons(&mut self, ui: &mut Ui, feed: &Feed) {
        let tick = feed.info().tick();
        if feed.info().history.looping.is_some() {
            if ui.add(egui::Button::new("Stop looping").selected(true)).clicked() {
                feed.send(Command::Loop(None));
            }
            if ui.button("Save as a script").clicked() {
                feed.send(Command::SaveLoop);
            }
            return;
        }
        if ui.button("Mark loop start").clicked() {
            self.loop_start = Some(tick);
        }
        let marked = self.loop_start.filter(|start| *start < tick);
        let label = marked.map_or("Loop the last 3 seconds", |_| "Loop from the mark to here");
        if ui.button(label).clicked() {
            let start = marked.unwrap_or(tick.saturating_sub(USUAL_LOOP_TICKS));
            feed.send(Command::Loop(Some(start..tick)));
            self.paused = false;
            self.loop_start = None;
        }
    }

    fn timeline(&mut self, ui: &mut Ui, feed: &Feed) {
        let (History { past, edits, looping, .. }, now) =
            (&feed.info().history, feed.info().tick());
        let first = past.start;
        let last = past.end.max(looping.as_ref().map_or(0, |range| range.end)).max(first + 1);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::CLICK | Sense::DRAG);
        let rail = rect.shrink2(vec2(8.0, 11.0));
        let x = |tick: u64| {
            rail.left()
                + rail.width() * (tick.clamp(first, last) - first) as f32 / (last - first) as f32
        };

        let painter = ui.painter();
        painter.rect_filled(rail, 5.0, RAISED);
        painter.rect_filled(rail.with_max_x(x(now)), 5.0, COOL.gamma_multiply(0.7));
        if let Some(range) = looping.clone().or(self.loop_start.map(|start| start..start.max(now)))
        {
            let across = x(range.start) - 1.0..=x(range.end) + 1.0;
            let band = Rect::from_x_y_ranges(across, rail.expand(5.0).y_range());
            painter.rect_filled(band, 4.0, ACCENT.gamma_multiply(0.5));
        }
        let mut marks: Vec<f32> = edits.iter().map(|tick| x(*tick).round()).collect();
        marks.dedup();
        for mark in marks {
            painter.vline(mark, rail.expand(6.0).y_range(), Stroke::new(2.0, GOOD));
        }
        painter.circle(pos2(x(now), rail.center().y), 8.0, TEXT, Stroke::new(2.0, NIGHT));

        let pointed = response
            .interact_pointer_pos()
            .map(|pointer| ((pointer.x - rail.left()) / rail.width()).clamp(0.0, 1.0));
        let wanted =
            pointed.map(|fraction| first + (fraction * (last - first) as f32).round() as u64);
        if let Some(tick) = wanted.filter(|_| wanted != self.scrubbed) {
            self.paused = true;
            feed.send(Command::Seek(tick));
        }
        self.scrubbed = wanted;
    }
}

/// Says why the keys do nothing, while the overlay is closed.
pub fn loop_badge(ui: &Ui, info: &RunInfo) {
    if info.history.looping.is_some() {
        let centre = ui.max_rect().center_bottom() - vec2(0.0, 130.0);
        theme::badge(ui.painter(), centre, "Looping", "Backspace takes over from here");
    }
}
