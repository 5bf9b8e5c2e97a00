//! Where each player points, in a game that has a pointer. A pad's stick moves it.

use std::time::Duration;

use cabinet_session::{Devices, STICK_KEYS};
use egui::{Stroke, Ui};
use glam::Vec2;
use plugin_api::wire::Description;

use crate::theme::{ACCENT, NIGHT};

/// Heights of the picture in a second, at a whole tilt.
const SPEED: f32 = 1.1;
const LONGEST_FRAME: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct PadPointers {
    /// For each seat, as shares of its pane. Absent until its stick is tilted.
    places: Vec<Option<Vec2>>,
    last_frame: Duration,
}

impl PadPointers {
    /// The right stick moves it, and so does the left unless the game has a use for that.
    pub fn follow(&mut self, game: &Description, seats: &[Devices], pane: Vec2, now: Duration) {
        let seconds =
            (now - std::mem::replace(&mut self.last_frame, now)).min(LONGEST_FRAME).as_secs_f32();
        self.places.resize(if game.pointer { seats.len() } else { 0 }, None);
        let is_on_left = |name: &String| STICK_KEYS[0].iter().any(|key| key.name() == name);
        let uses_left = game.sticks || game.controls.iter().flat_map(|it| &it.keys).any(is_on_left);
        for (place, Devices { sticks: [left, right], .. }) in self.places.iter_mut().zip(seats) {
            let tilt = (*left * f32::from(!uses_left) + *right * f32::from(!game.mouse_look))
                .clamp_length_max(1.0);
            if tilt != Vec2::ZERO {
                // A slight tilt is slower still, for aiming.
                let step =
                    tilt * tilt.length() * Vec2::new(pane.y / pane.x, -1.0) * SPEED * seconds;
                *place =
                    Some((place.unwrap_or(Vec2::splat(0.5)) + step).clamp(Vec2::ZERO, Vec2::ONE));
            }
        }
    }

    pub fn of(&self, seat: usize) -> Option<Vec2> {
        *self.places.get(seat)?
    }

    /// The mouse or a finger takes the first player's back.
    pub fn give_up_first(&mut self) {
        self.places.iter_mut().take(1).for_each(|place| *place = None);
    }

    pub fn paint(&self, ui: &Ui, panes: usize) {
        let panes = Vec::from_iter(crate::shape::panes(ui, panes));
        for (seat, (place, pane)) in self.places.iter().zip(panes.iter().cycle()).enumerate() {
            let Some(place) = place else { continue };
            let (painter, at) = (ui.painter(), pane.lerp_inside(egui::vec2(place.x, place.y)));
            painter.circle_stroke(at, 11.0, Stroke::new(6.0, NIGHT));
            painter.circle_stroke(at, 12.5, Stroke::new(3.0, ACCENT));
            painter.circle(at, 3.0, ACCENT, Stroke::new(1.5, NIGHT));
            if self.places.len() > panes.len() {
                let (beside, font) = (at + egui::vec2(16.0, 10.0), cabinet_render::bold(16.0));
                painter.text(beside, egui::Align2::LEFT_TOP, seat + 1, font, ACCENT);
            }
        }
    }
}
