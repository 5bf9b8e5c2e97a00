//! Reads gamepads on a thread of its own.

use std::collections::HashSet;
use std::thread;
use std::time::{Duration, Instant};

use cabinet_session::Button;
use cabinet_ui::{Nav, PadId};
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, EventType, GamepadId, Gilrs, GilrsBuilder};
use glam::Vec2;

/// A direction that is held steps through a menu after the first time, and then at the second.
const REPEAT: (Duration, Duration) = (Duration::from_millis(380), Duration::from_millis(90));
/// A stick starts to step at the first tilt, and stops below the second.
const STEP_TILTS: (f32, f32) = (0.6, 0.4);
const STICKS: [[Axis; 2]; 2] =
    [[Axis::LeftStickX, Axis::LeftStickY], [Axis::RightStickX, Axis::RightStickY]];

#[derive(Debug)]
pub enum PadEvent {
    Button(PadId, Button, bool),
    /// Side 0 is the left one.
    Stick(PadId, usize, Vec2),
    Gone(PadId),
    Step(Nav),
    Notice(String),
}

struct Pads<F> {
    gilrs: Gilrs,
    tell: F,
    held: HashSet<(GamepadId, Button)>,
    /// The direction that is held, and when it next steps.
    stepping: Option<(Nav, Instant)>,
}

pub fn watch_pads(tell: impl Fn(PadEvent) + Send + 'static) {
    // Its default filters have a dead zone, which would come on top of the player's own.
    let builder = || GilrsBuilder::new().with_default_filters(false).set_update_state(false);
    thread::spawn(move || match builder().with_force_feedback(false).build() {
        Ok(gilrs) => Pads { gilrs, tell, held: HashSet::new(), stepping: None }.run(),
        Err(error) => log::debug!("gamepads cannot be read: {error}"),
    });
}

/// Nothing within the dead zone, and rising evenly from its edge to a whole tilt.
pub fn beyond_dead_zone(tilt: Vec2, dead_zone: f32) -> Vec2 {
    tilt.normalize_or_zero() * ((tilt.length() - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
}

impl<F: Fn(PadEvent)> Pads<F> {
    fn run(mut self) {
        loop {
            let wait = self.stepping.map(|(_, due)| due.saturating_duration_since(Instant::now()));
            let event = self.gilrs.next_event_blocking(wait);
            if let Some(event) = event.filter_ev(&axis_dpad_to_button, &mut self.gilrs) {
                self.gilrs.update(&event);
                self.take(event.id, event.event);
                self.steer(event.id);
            }
            if let Some((step, due)) =
                self.stepping.as_mut().filter(|(_, due)| *due <= Instant::now())
            {
                (self.tell)(PadEvent::Step(*step));
                *due = Instant::now() + REPEAT.1;
            }
        }
    }

    fn take(&mut self, pad: GamepadId, event: EventType) {
        let name = || self.gilrs.gamepad(pad).name().to_owned();
        match event {
            EventType::ButtonPressed(button, _) if let Some(button) = ours(button) => {
                self.held.insert((pad, button));
                (self.tell)(PadEvent::Button(pad.into(), button, true));
            }
            EventType::ButtonReleased(button, _) if let Some(button) = ours(button) => {
                self.held.remove(&(pad, button));
                (self.tell)(PadEvent::Button(pad.into(), button, false));
            }
            EventType::AxisChanged(axis, ..)
                if let Some(side) = STICKS.iter().position(|it| it.contains(&axis)) =>
            {
                (self.tell)(PadEvent::Stick(pad.into(), side, self.stick(pad, side)));
            }
            EventType::Connected => {
                (self.tell)(PadEvent::Notice(format!("{} is connected", name())))
            }
            EventType::Disconnected => {
                (self.tell)(PadEvent::Notice(format!("{} is unplugged", name())));
                let released = self.held.extract_if(|(holder, _)| *holder == pad);
                released.for_each(|(_, button)| {
                    (self.tell)(PadEvent::Button(pad.into(), button, false))
                });
                (0..STICKS.len())
                    .for_each(|side| (self.tell)(PadEvent::Stick(pad.into(), side, Vec2::ZERO)));
                (self.tell)(PadEvent::Gone(pad.into()));
            }
            _ => {}
        }
    }

    fn stick(&self, pad: GamepadId, side: usize) -> Vec2 {
        let pad = self.gilrs.connected_gamepad(pad);
        pad.map_or(Vec2::ZERO, |pad| STICKS[side].map(|axis| pad.value(axis)).into())
    }

    /// Makes steps of the direction pad and the left stick.
    fn steer(&mut self, pad: GamepadId) {
        let (tilt, before) = (self.stick(pad, 0), self.stepping.map(|(step, _)| step));
        let ways =
            [(Nav::Up, tilt.y), (Nav::Down, -tilt.y), (Nav::Left, -tilt.x), (Nav::Right, tilt.x)];
        let is_meant = |(step, tilt): &(Nav, f32)| {
            let least = if before == Some(*step) { STEP_TILTS.1 } else { STEP_TILTS.0 };
            *tilt > least
                || self.held.iter().any(|(_, button)| button.pad() == Some(&format!("{step:?}")))
        };
        let step = ways.into_iter().find(is_meant).map(|(step, _)| step);
        if step != before {
            step.into_iter().for_each(|step| (self.tell)(PadEvent::Step(step)));
            self.stepping = step.map(|step| (step, Instant::now() + REPEAT.0));
        }
    }
}

fn ours(button: gilrs::Button) -> Option<Button> {
    use gilrs::Button::*;
    let name = match button {
        LeftTrigger => "LeftBumper".into(),
        RightTrigger => "RightBumper".into(),
        LeftTrigger2 => "LeftTrigger".into(),
        RightTrigger2 => "RightTrigger".into(),
        other => format!("{other:?}").replace("DPad", "").replace("Thumb", "Stick"),
    };
    Button::named(&format!("pad:{name}"))
}

#[test]
fn the_dead_zone_is_round_and_leaves_the_whole_range() {
    let lengths =
        [0.19, 0.6, 1.0].map(|tilt| beyond_dead_zone(Vec2::new(0.6, 0.8) * tilt, 0.2).length());
    assert!(glam::Vec3::from(lengths).abs_diff_eq([0.0, 0.5, 1.0].into(), 1e-5));
}
