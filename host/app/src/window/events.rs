//! Takes the system's events to the screens, and paces the frames.

use std::collections::HashSet;
use std::time::Instant;

use glam::Vec2;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::PhysicalKey;
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::window::WindowId;

use super::input::{self, Mouse, PadEvent};
use super::screens::Screens;
use super::surface::Surface;
use crate::failure::Failure;
use crate::stored::settings::Dial;

const PIXELS_PER_NOTCH: f32 = 50.0;

pub enum Signal {
    News,
    Pad(PadEvent),
    Interrupt,
}

pub struct App {
    pub screens: Screens,
    pub surface: Option<Surface>,
    pub next_frame: Option<Instant>,
    /// X11 does not mark the first repeat of a key that was held as the focus came.
    pub keys_down: HashSet<PhysicalKey>,
    pub mouse: Mouse,
    pub frames: u64,
    pub failure: Option<Failure>,
}

impl App {
    fn frame(&mut self, event_loop: &ActiveEventLoop) {
        let Some(surface) = &mut self.surface else { return };
        let began = Instant::now();
        self.frames += 1;
        match self.screens.frame(surface) {
            Ok(Some(wait)) => {
                self.next_frame = began
                    .checked_add(wait.max(surface.frame_interval()))
                    .filter(|_| surface.is_visible());
            }
            Ok(None) => event_loop.exit(),
            Err(failure) => self.fail(event_loop, failure),
        }
    }

    /// Asks for a frame, but no sooner than the display can show one.
    fn refresh(&mut self) {
        if let Some(surface) = &self.surface {
            let soonest = surface.earliest_frame();
            self.next_frame = Some(self.next_frame.map_or(soonest, |planned| planned.min(soonest)));
        }
    }

    fn has_focus(&self) -> bool {
        self.surface.as_ref().is_some_and(Surface::has_focus)
    }

    /// A press does not count if a text field has taken it, or the key was down as the focus came.
    fn key(&mut self, event: &KeyEvent, counts: bool) {
        let is_down = event.state.is_pressed();
        let repeat = is_down && !self.keys_down.insert(event.physical_key) || event.repeat;
        self.keys_down.retain(|key| is_down || *key != event.physical_key);
        let PhysicalKey::Code(code) = event.physical_key else { return };
        let Some(button) = input::key_button(code) else { return };
        if let Some(letter) =
            event.key_without_modifiers().to_text().and_then(|text| text.parse().ok())
        {
            self.screens.preferences.labels.learn(button, letter);
        }
        match (is_down, counts) {
            (true, true) => self.screens.press(button, None, repeat),
            (true, false) => {}
            (false, _) => self.screens.release(button, None),
        }
    }

    /// Pads report to every program, whichever has the focus.
    fn pad(&mut self, event: PadEvent) {
        let has_focus = self.has_focus();
        match (event, &mut self.screens.play) {
            (PadEvent::Button(pad, button, true), _) if has_focus => {
                self.screens.press(button, Some(pad), false)
            }
            (PadEvent::Button(pad, button, _), _) => self.screens.release(button, Some(pad)),
            (PadEvent::Gone(pad), Some(play)) => play.seats.free(pad),
            (PadEvent::Stick(pad, side, tilt), Some(play)) => {
                let dead_zone = self.screens.preferences.settings.share(Dial::DeadZone);
                play.seats.tilt(pad, side, input::beyond_dead_zone(tilt, dead_zone));
            }
            (PadEvent::Step(step), _) if has_focus => {
                self.screens.preferences.uses_pad = true;
                self.screens.step(step);
            }
            (PadEvent::News(news), _) => self.screens.say(news),
            _ => {}
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, failure: Failure) {
        self.failure = Some(failure);
        event_loop.exit();
    }
}

impl ApplicationHandler<Signal> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.surface.is_none() {
            match Surface::open(event_loop, self.screens.picture) {
                Ok(surface) => self.surface = Some(surface),
                Err(failure) => self.fail(event_loop, failure),
            }
            self.refresh();
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, signal: Signal) {
        match signal {
            Signal::Interrupt => event_loop.exit(),
            Signal::Pad(event) => self.pad(event),
            Signal::News if self.screens.play.as_mut().is_some_and(|play| !play.feed.collect()) => {
                return;
            }
            Signal::News => {}
        }
        self.refresh();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(surface) = &mut self.surface else { return };
        let had_focus = surface.has_focus();
        let taken = surface.offer(&event) && !self.screens.is_listening();
        match (event, &mut self.screens.play) {
            (WindowEvent::RedrawRequested, _) => return self.frame(event_loop),
            (WindowEvent::CloseRequested | WindowEvent::Destroyed, _) => event_loop.exit(),
            (WindowEvent::KeyboardInput { event, is_synthetic, .. }, _) => {
                self.key(&event, !taken && !is_synthetic)
            }
            (WindowEvent::MouseInput { state, button, .. }, _) => match input::mouse_button(button)
            {
                Some(button) if state.is_pressed() && !taken => {
                    self.screens.press(button, None, false)
                }
                Some(button) => self.screens.release(button, None),
                None => {}
            },
            (WindowEvent::MouseWheel { delta, .. }, _) if !taken => {
                self.screens.scrolled(match delta {
                    MouseScrollDelta::LineDelta(_, notches) => notches,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
                })
            }
            (WindowEvent::DroppedFile(file), _) => self.screens.dropped(&file),
            // Some systems say that a new window has no focus, which is not the player leaving.
            (WindowEvent::Focused(focused), play) if focused != had_focus => {
                play.iter_mut().for_each(|play| play.set_focus(focused));
                self.keys_down.retain(|_| focused);
                self.screens.preferences.refresh();
            }
            _ => {}
        }
        self.refresh();
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        let DeviceEvent::MouseMotion { delta: (x, y) } = event else { return };
        let report = Vec2::new(x as f32, y as f32);
        if self.surface.as_ref().is_some_and(Surface::echoes_motion) && self.mouse.is_echo(report) {
            return;
        }
        let counts =
            self.mouse.motion(report) * self.screens.preferences.settings.share(Dial::Sensitivity);
        let has_focus = self.has_focus();
        if let Some(play) = self.screens.play.as_mut().filter(|_| has_focus) {
            play.mouse_moved(counts);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(surface) = &self.surface
            && self.next_frame.take_if(|due| *due <= Instant::now()).is_some()
        {
            surface.request_frame();
        }
        event_loop
            .set_control_flow(self.next_frame.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// The GL context must go while the display is still connected.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.surface = None;
    }
}
