//! Says that a replay is one, and pauses it, changes its speed and moves through it.

use std::ops::Range;
use std::time::Duration;

use cabinet_driver::{Command, Pace};
use cabinet_render::bold;
use egui::{Align, Align2, FontId, Rect, Role, Sense, Stroke, Ui, pos2, vec2};
use plugin_api::TICKS_PER_SECOND;

use super::clock_time;
use crate::access::describe;
use crate::input::{Device, Nav};
use crate::menu::button;
use crate::shape::Shape;
use crate::theme::{self, ACCENT, FAINT, NIGHT, PANEL, RAISED, TEXT};
use crate::{Feed, room};

const SPEEDS: [f32; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];
const USUAL: usize = 2;
const JUMP_TICKS: u64 = 5 * TICKS_PER_SECOND as u64;
/// The bar goes once it has been left alone for this long.
const IDLE: Duration = Duration::from_secs(4);
/// A drag asks for the next tick once the last has come, or after this long.
const PATIENCE: Duration = Duration::from_millis(500);

pub struct ReplayBar {
    is_paused: bool,
    is_dragged: bool,
    speed: usize,
    last_used: Option<Duration>,
    /// The tick that is to be gone to, and the one that was last asked for, with the time.
    wanted: Option<u64>,
    asked: Option<(u64, Duration)>,
}

impl Default for ReplayBar {
    fn default() -> Self {
        Self {
            is_paused: false,
            is_dragged: false,
            speed: USUAL,
            last_used: None,
            wanted: None,
            asked: None,
        }
    }
}

impl ReplayBar {
    pub fn pace(&self) -> Pace {
        let waits = self.is_paused || self.is_dragged || self.wanted.is_some();
        if waits { Pace::Paused } else { Pace::Forward(SPEEDS[self.speed]) }
    }

    pub fn show(&mut self, ui: &Ui, feed: &Feed, steps: &[Nav], device: Device) {
        let Some(ticks) = feed.info().history.replay.clone() else { return };
        let (now, tick, has_ended) =
            (feed.clock.now(), feed.info().tick(), feed.info().is_stopped());
        self.asked.take_if(|(asked, since)| *asked == tick || now - *since > PATIENCE);
        let place = self.wanted.or(self.asked.map(|(tick, _)| tick)).unwrap_or(tick);
        steps.iter().for_each(|step| self.take(*step, self.wanted.unwrap_or(place), &ticks));
        let is_used =
            !steps.is_empty() || ui.input(|it| it.pointer.is_moving() || it.pointer.any_down());
        let last_used = *self.last_used.insert(self.last_used.filter(|_| !is_used).unwrap_or(now));

        if self.is_paused || has_ended || now - last_used < IDLE {
            let rise = if has_ended { Shape::of(ui).pick(128.0, 112.0, 196.0) } else { 16.0 };
            let size = vec2((ui.max_rect().width() - 32.0).min(900.0), 60.0);
            let bar = Align2::CENTER_BOTTOM
                .anchor_size(ui.max_rect().center_bottom() - vec2(0.0, rise), size);
            self.bar(ui, bar, place, &ticks, !has_ended);
            if !has_ended && device != Device::Touch {
                hints(ui, bar, device);
            }
        } else {
            let wanted = [Align2::CENTER_BOTTOM, Align2::LEFT_BOTTOM, Align2::CENTER_TOP];
            let rect = room::find(ui, "replay", vec2(96.0, 30.0), ui.max_rect(), &wanted);
            ui.painter().rect_filled(rect, 15.0, PANEL.gamma_multiply(0.92));
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, "REPLAY", bold(15.0), ACCENT);
        }
        if let Some(wanted) = self.wanted.take_if(|_| self.asked.is_none()).filter(|it| *it != tick)
        {
            feed.send(Command::Seek(wanted));
            self.asked = Some((wanted, now));
        }
        if self.wanted.is_some() || is_used {
            ui.request_repaint();
        }
    }

    fn take(&mut self, step: Nav, tick: u64, ticks: &Range<u64>) {
        match step {
            Nav::Confirm => self.is_paused = !self.is_paused,
            Nav::Up => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Nav::Down => self.speed = self.speed.saturating_sub(1),
            Nav::Left => self.wanted = Some(tick.saturating_sub(JUMP_TICKS).max(ticks.start)),
            Nav::Right => self.wanted = Some((tick + JUMP_TICKS).min(ticks.end)),
            _ => {}
        }
    }

    fn bar(&mut self, ui: &Ui, bar: Rect, tick: u64, ticks: &Range<u64>, has_focus: bool) {
        let (painter, inner) = (ui.painter(), bar.shrink(9.0));
        painter.rect_filled(bar, 14.0, PANEL.gamma_multiply(0.94));
        let toggle = inner.with_max_x(inner.left() + 84.0);
        self.is_paused ^=
            button(ui, toggle, if self.is_paused { "Play" } else { "Pause" }, has_focus).clicked();
        let speed = inner.with_min_x(inner.right() - 76.0);
        if button(ui, speed, &format!("{}×", SPEEDS[self.speed]), false).clicked() {
            self.speed = (self.speed + 1) % SPEEDS.len();
        }

        let track = bar.with_min_x(toggle.right() + 8.0).with_max_x(speed.left() - 8.0);
        let rail = Rect::from_center_size(
            track.center() + vec2(0.0, 10.0),
            vec2(track.width() - 24.0, 8.0),
        );
        let time = format!("{} / {}", clock_time(tick), clock_time(ticks.end));
        painter.text(
            rail.left_top() - vec2(0.0, 9.0),
            Align2::LEFT_BOTTOM,
            "REPLAY",
            bold(14.0),
            ACCENT,
        );
        painter.text(
            rail.right_top() - vec2(0.0, 9.0),
            Align2::RIGHT_BOTTOM,
            time,
            FontId::proportional(14.0),
            FAINT,
        );
        let length = (ticks.end - ticks.start).max(1) as f32;
        let x = rail.left()
            + rail.width() * (tick.saturating_sub(ticks.start) as f32 / length).min(1.0);
        painter.rect_filled(rail, 4.0, RAISED);
        painter.rect_filled(rail.with_max_x(x), 4.0, ACCENT);
        painter.circle(pos2(x, rail.center().y), 9.0, TEXT, Stroke::new(2.0, NIGHT));

        let response = ui.interact(track, ui.scope_id().with("replay"), Sense::CLICK | Sense::DRAG);
        describe(&response, Role::Slider, "Place in the replay", false);
        let share = response
            .interact_pointer_pos()
            .map(|at| ((at.x - rail.left()) / rail.width()).clamp(0.0, 1.0));
        self.is_dragged = response.is_pointer_button_down_on();
        self.wanted =
            share.map(|share| ticks.start + (share * length).round() as u64).or(self.wanted);
    }
}

fn hints(ui: &Ui, bar: Rect, device: Device) {
    let hints = [(Nav::Confirm, "Pause"), (Nav::Left, "5 seconds"), (Nav::Up, "Speed")];
    let hints = hints.map(|(step, words)| (device.label(step), words));
    let (painter, middle) = (ui.painter(), bar.center_top() - vec2(0.0, 28.0));
    let pill = painter.add(egui::Shape::Noop);
    let size = vec2(theme::hints(painter, middle, Align::Center, &hints) + 40.0, 40.0);
    painter.set(
        pill,
        egui::Shape::rect_filled(
            Rect::from_center_size(middle, size),
            20.0,
            NIGHT.gamma_multiply(0.7),
        ),
    );
}
