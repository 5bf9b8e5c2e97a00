//! The developer overlay: time controls, tunables, the state, timings and the game's log.

mod graph;
mod inspector;
mod outlines;
mod transport;

use std::time::Duration;

use cabinet_driver::{Command, Pace};
use cabinet_session::Devices;
use egui::{Align2, RichText, ScrollArea, Slider, Ui, vec2};
use plugin_api::wire::Tunable;

use crate::Feed;
use crate::presenter::{Inspect, Request};
use crate::theme::{self, ACCENT, COOL, FAINT, GOOD, section};
use graph::Graph;
use inspector::Inspector;
use transport::Transport;

const GAP: f32 = 12.0;
const PADDING: i8 = 12;
const LEFT_WIDTH: f32 = 210.0;
const RIGHT_WIDTH: f32 = 330.0;
/// From the bottom of the screen to the top of the time controls.
const TRANSPORT_HEIGHT: f32 = 104.0;

#[derive(Default)]
pub struct Overlay {
    open: bool,
    show_colliders: bool,
    transport: Transport,
    inspector: Inspector,
    frame_times: Graph,
    tick_times: Graph,
    lags: Graph,
    frames: u64,
}

impl Overlay {
    pub fn is_open(&self) -> bool {
        self.open
    }

    /// Closing it returns to normal speed, as nothing else would show why the game stands still.
    pub fn toggle(&mut self, feed: &Feed) {
        self.open = !self.open;
        self.transport.play();
        self.request(feed);
    }

    pub fn pace(&self) -> Pace {
        self.transport.pace()
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        feed: &mut Feed,
        devices: &mut [Devices],
        frame_time: Option<Duration>,
    ) {
        if !self.open {
            return transport::loop_badge(ui, feed.info());
        }
        let screen = ui.max_rect();
        if let [scene] = feed.scenes() {
            outlines::paint(ui.painter(), screen, &scene.stage.eye, &feed.latest.wires);
        }
        if let Some(frame_time) = frame_time {
            self.frames += 1;
            self.frame_times.push(self.frames, frame_time.as_secs_f64() * 1000.0);
            self.tick_times.push(self.frames, feed.costs().tick.whole.as_secs_f64() * 1000.0);
            if let Some(lag) = feed.lag.latest {
                self.lags.push(self.frames, lag.as_secs_f64() * 1000.0);
            }
        }
        let inset = 2.0 * (GAP + f32::from(PADDING) + 1.0);
        let height = screen.height() - TRANSPORT_HEIGHT - inset;
        panel(ui, "timings", Align2::LEFT_TOP, vec2(LEFT_WIDTH, height), |ui| {
            self.timings(ui, feed)
        });
        panel(ui, "state", Align2::RIGHT_TOP, vec2(RIGHT_WIDTH, height), |ui| {
            tunables(ui, feed);
            self.inspector.show_tree(ui, feed);
        });
        let size = vec2(screen.width() - inset, TRANSPORT_HEIGHT);
        panel(ui, "transport", Align2::CENTER_BOTTOM, size, |ui| {
            self.transport.show(ui, feed, devices)
        });
    }

    fn timings(&mut self, ui: &mut Ui, feed: &Feed) {
        section(ui, "TIME, IN MS");
        self.frame_times.show(ui, "Frame", COOL, Some(0.0));
        self.tick_times.show(ui, "Tick", GOOD, Some(0.0));
        self.lags.show(ui, "Key to frame", ACCENT, Some(0.0));
        if ui.checkbox(&mut self.show_colliders, "Show colliders").changed() {
            self.request(feed);
        }
        self.inspector.show_plots(ui, feed);
        section(ui, "LOG");
        let lines = feed.log.lines();
        if lines.is_empty() {
            let hint = "What the game prints with println! or dbg! shows here.";
            ui.label(RichText::new(hint).color(FAINT));
        }
        let row_height = ui.text_style_height(&egui::TextStyle::Monospace);
        ui.spacing_mut().item_spacing.y = 1.0;
        let area = ScrollArea::both().max_height(ui.available_height().min(240.0));
        area.stick_to_bottom(true).show_rows(ui, row_height, lines.len(), |ui, rows| {
            for line in &lines[rows] {
                ui.add(egui::Label::new(RichText::new(line).monospace()).extend());
            }
        });
    }

    fn request(&self, feed: &Feed) {
        let colliders = self.open && self.show_colliders;
        feed.request(Request::Inspect(Inspect { state: self.open, colliders }));
    }
}

fn panel(ui: &Ui, name: &str, corner: Align2, most: egui::Vec2, contents: impl FnOnce(&mut Ui)) {
    let area = theme::area(name, corner, -corner.to_sign() * GAP);
    area.show(ui, |ui| theme::card(ui, PADDING, most, contents));
}

fn tunables(ui: &mut Ui, feed: &Feed) {
    let Some(scene) = feed.scenes().first().filter(|scene| !scene.tunables.is_empty()) else {
        return;
    };
    section(ui, "TUNABLES");
    ui.spacing_mut().slider_width = 120.0;
    ScrollArea::vertical().id_salt("tunables").max_height(160.0).show(ui, |ui| {
        for tunable in &scene.tunables {
            let mut value = tunable.value;
            ui.horizontal(|ui| {
                let slider = Slider::new(&mut value, tunable.min..=tunable.max);
                ui.add(slider.clamping(egui::SliderClamping::Edits).text(&tunable.name));
                if tunable.is_tuned() && ui.small_button("Reset").clicked() {
                    value = tunable.default;
                }
            });
            if value != tunable.value {
                feed.send(Command::Tune(Tunable { value, ..tunable.clone() }));
            }
        }
    });
    ui.add_space(4.0);
}
