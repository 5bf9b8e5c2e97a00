//! Reads gamepads: on a thread of its own, or by a timer in a page.

use std::collections::HashSet;
use std::time::Duration;

use cabinet_session::Button;
use cabinet_ui::{Nav, PadId};
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Event, EventType, GamepadId, Gilrs, GilrsBuilder};
use glam::Vec2;
use web_time::Instant;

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
    /// With whether it repeats a direction that is held.
    Step(PadId, Nav, bool),
    Notice(String),
}

struct Pads<F> {
    gilrs: Gilrs,
    tell: F,
    held: HashSet<(GamepadId, Button)>,
    /// The pad that holds a direction, that direction, and when it next steps.
    stepping: Option<(PadId, Nav, Instant)>,
}

/// Those that are connected.
pub fn pad_names() -> Result<Vec<String>, String> {
    let pads = Gilrs::new().map_err(|error| format!("gamepads cannot be read: {error}"))?;
    Ok(pads.gamepads().map(|(_, pad)| pad.name().into()).collect())
}

pub fn watch_pads(tell: impl Fn(PadEvent) + Send + 'static) {
    cfg_select! {
        target_family = "wasm" => {
            const POLL_MILLISECONDS: u32 = 16;
            let Some(mut pads) = Pads::open(tell) else { return };
            let poll = move || while pads.poll(|gilrs, _| gilrs.next_event()) {};
            gloo_timers::callback::Interval::new(POLL_MILLISECONDS, poll).forget();
        }
        _ => {
            std::thread::spawn(move || {
                let Some(mut pads) = Pads::open(tell) else { return };
                loop {
                    pads.poll(Gilrs::next_event_blocking);
                }
            });
        }
    }
}

impl<F: Fn(PadEvent)> Pads<F> {
    fn open(tell: F) -> Option<Self> {
        // Its default filters have a dead zone, which would come on top of the player's own.
        let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        let gilrs = builder.with_force_feedback(false).build();
        let gilrs = gilrs.inspect_err(|error| log::debug!("gamepads cannot be read: {error}"));
        Some(Self { gilrs: gilrs.ok()?, tell, held: HashSet::new(), stepping: None })
    }

    /// `next` is told how long it may wait for an event. Returns whether there was one.
    fn poll(&mut self, next: impl FnOnce(&mut Gilrs, Option<Duration>) -> Option<Event>) -> bool {
        let wait = self.stepping.map(|(.., due)| due.saturating_duration_since(Instant::now()));
        let event = next(&mut self.gilrs, wait);
        if let Some(event) = event.filter_ev(&axis_dpad_to_button, &mut self.gilrs) {
            self.gilrs.update(&event);
            self.take(event.id, event.event);
            self.steer(event.id);
        }
        if let Some((pad, step, due)) =
            self.stepping.as_mut().filter(|(.., due)| *due <= Instant::now())
        {
            (self.tell)(PadEvent::Step(*pad, *step, true));
            *due = Instant::now() + REPEAT.1;
        }
        event.is_some()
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
        let own = self.stepping.filter(|(holder, ..)| *holder == PadId::from(pad));
        let (tilt, before) = (self.stick(pad, 0), own.map(|(_, step, _)| step));
        let ways =
            [(Nav::Up, tilt.y), (Nav::Down, -tilt.y), (Nav::Left, -tilt.x), (Nav::Right, tilt.x)];
        let is_meant = |(step, tilt): &(Nav, f32)| {
            let least = if before == Some(*step) { STEP_TILTS.1 } else { STEP_TILTS.0 };
            *tilt > least
                || self.held.iter().any(|(holder, button)| {
                    *holder == pad && button.pad() == Some(&format!("{step:?}"))
                })
        };
        let step = ways.into_iter().find(is_meant).map(|(step, _)| step);
        if step != before {
            step.into_iter().for_each(|step| (self.tell)(PadEvent::Step(pad.into(), step, false)));
            self.stepping = step.map(|step| (pad.into(), step, Instant::now() + REPEAT.0));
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
