//! Takes the system's events to the screens, and paces the frames.

use std::collections::HashSet;

use cabinet_driver::Failure;
use cabinet_ui::{Device, Dial, Screens, beyond_dead_zone};
use glam::Vec2;
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{
    DeviceEvent, DeviceId, Ime, KeyEvent, MouseScrollDelta, Touch, TouchPhase, WindowEvent,
};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};
use winit::window::WindowId;

use crate::frames::Frames;
use crate::keys::{key_button, mouse_button};
use crate::mouse::Mouse;
use crate::pads::PadEvent;
use crate::{Shell, Signal, Surface, WindowOptions, platform};

const PIXELS_PER_NOTCH: f32 = 50.0;

pub struct App {
    frames: Frames,
    surface: Option<Surface>,
    shell: Box<dyn Shell>,
    signals: EventLoopProxy<Signal>,
    next_frame: Option<Instant>,
    /// X11 does not mark the first repeat of a key that was held as the focus came.
    keys_down: HashSet<PhysicalKey>,
    modifiers: ModifiersState,
    mouse: Mouse,
    /// How often the Pause key or a pad's button was let go. It tells a test that its input is in.
    marks: u64,
    failure: Option<Failure>,
}

impl App {
    pub fn new(
        screens: Screens,
        options: WindowOptions,
        shell: Box<dyn Shell>,
        signals: EventLoopProxy<Signal>,
    ) -> Self {
        let (surface, next_frame, keys_down, modifiers, mouse, failure) = Default::default();
        let frames = Frames::new(screens, options);
        Self {
            frames,
            surface,
            shell,
            signals,
            next_frame,
            keys_down,
            modifiers,
            mouse,
            marks: 0,
            failure,
        }
    }

    /// Leaves the game, and waits until it is stored. Returns how it all ended.
    pub fn close(&mut self) -> Result<(), Failure> {
        let was_playing = self.frames.screens.play.take().is_some();
        self.shell.close(was_playing, self.failure.take())
    }

    /// The keyboard's layout may have changed while another window had the focus.
    fn read_key_labels(&mut self) {
        for (code, letter) in platform::key_labels() {
            if let Some(button) = key_button(code) {
                self.frames.screens.preferences.labels.learn(button, letter);
            }
        }
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) {
        let Some(surface) = &mut self.surface else { return };
        let began = Instant::now();
        self.shell.begin_drawing(self.frames.screens.play.as_ref().map(|play| &play.feed));
        let drawn = self.frames.draw(surface, &*self.shell);
        self.shell.end_drawing();
        self.shell.on_focus(surface.focus.as_ref().map_or("", |it| &it.name));
        self.shell.on_frame(&self.frames.screens, &|| {
            let mut status = self.frames.screens.status();
            status["marks"] = self.marks.into();
            status["words"] = self.frames.words.status(surface.context().content_rect());
            status["focus"] = surface.focus.as_ref().map(|it| it.name.as_str()).into();
            status["has_focus"] = surface.has_focus().into();
            status
        });
        match drawn {
            Ok(Some(wait)) => {
                let due = began.checked_add(wait.max(surface.frame_interval()));
                self.next_frame = due.filter(|_| surface.is_visible());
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
        if is_down && counts && self.type_with(event) {
            return;
        }
        let PhysicalKey::Code(code) = event.physical_key else { return };
        self.marks += u64::from(code == KeyCode::Pause && !is_down);
        let Some(button) = key_button(code) else { return };
        if let Some(letter) = platform::plain_letter(event) {
            self.frames.screens.preferences.labels.learn(button, letter);
        }
        match (is_down, counts) {
            (true, true) => self.frames.screens.press(button, None, repeat),
            (true, false) => {}
            (false, _) => self.frames.screens.release(button, None),
        }
    }

    /// Gives a game's field what a key types, before the key itself. Returns whether it was Paste.
    fn type_with(&mut self, event: &KeyEvent) -> bool {
        let (Some(play), Some(surface)) = (&mut self.frames.screens.play, &mut self.surface) else {
            return false;
        };
        // Windows reports AltGr, which types, as Ctrl with Alt.
        let modifiers = self.modifiers;
        let is_shortcut = modifiers.super_key() || modifiers.control_key() && !modifiers.alt_key();
        let is_v = match platform::plain_letter(event).filter(char::is_ascii_alphabetic) {
            Some(letter) => letter.eq_ignore_ascii_case(&'v'),
            None => event.physical_key == KeyCode::KeyV,
        };
        let pastes = is_shortcut && is_v && play.is_typing();
        if pastes {
            play.type_text(&surface.clipboard_text());
        } else if !is_shortcut
            && let Some(text) = event.text.as_ref().filter(|it| !it.contains(char::is_control))
        {
            play.type_text(text);
        }
        pastes
    }

    /// Pads report to every program, whichever has the focus.
    fn pad(&mut self, event: PadEvent) {
        let has_focus = self.has_focus();
        self.marks += u64::from(matches!(event, PadEvent::Button(.., false)));
        let screens = &mut self.frames.screens;
        match (event, &mut screens.play) {
            (PadEvent::Button(pad, button, true), _) if has_focus => {
                screens.press(button, Some(pad), false)
            }
            (PadEvent::Button(pad, button, _), _) => screens.release(button, Some(pad)),
            (PadEvent::Gone(pad), Some(play)) => play.seats.free(pad),
            (PadEvent::Stick(pad, side, tilt), Some(play)) => {
                let dead_zone = screens.preferences.settings.share(Dial::DeadZone);
                play.seats.tilt(pad, side, beyond_dead_zone(tilt, dead_zone));
            }
            (PadEvent::Step(pad, step, repeat), _) if has_focus => {
                screens.preferences.device = Device::Pad;
                screens.step(step, pad, repeat);
            }
            (PadEvent::Notice(news), _) => screens.say(news),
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
            match Surface::open(event_loop, &self.frames.options, Some(self.signals.clone())) {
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
            Signal::Reader(event) => {
                if let Some(surface) = &mut self.surface {
                    surface.serve_reader(event);
                }
            }
            // A frame has taken in the news already.
            Signal::Wake
                if self.frames.screens.play.as_mut().is_some_and(|it| !it.feed.collect()) =>
            {
                return;
            }
            Signal::Wake => {}
        }
        self.refresh();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(surface) = self.surface.as_mut().filter(|it| it.is_window(id)) else { return };
        let had_focus = surface.has_focus();
        let screens = &mut self.frames.screens;
        let taken = surface.offer(&event) && !screens.is_listening();
        match (event, &mut screens.play) {
            (WindowEvent::RedrawRequested, _) => return self.frame(event_loop),
            (WindowEvent::CloseRequested | WindowEvent::Destroyed, _) => event_loop.exit(),
            (WindowEvent::KeyboardInput { event, is_synthetic, .. }, _) => {
                self.key(&event, !taken && !is_synthetic)
            }
            (WindowEvent::ModifiersChanged(modifiers), _) => self.modifiers = modifiers.state(),
            (WindowEvent::Ime(Ime::Commit(text)), Some(play)) if !taken => play.type_text(&text),
            (WindowEvent::CursorMoved { position, .. }, Some(play)) => {
                let at = egui::pos2(position.x as f32, position.y as f32);
                play.cursor_moved(at / surface.context().pixels_per_point());
            }
            (WindowEvent::MouseInput { state, button, .. }, _) => match mouse_button(button) {
                Some(button) if state.is_pressed() && !taken => screens.press(button, None, false),
                Some(button) => screens.release(button, None),
                None => {}
            },
            (WindowEvent::MouseWheel { delta, .. }, _) if !taken => screens.scrolled(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches,
                MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
            }),
            (WindowEvent::Touch(Touch { id, phase, location, .. }), _) => {
                let at = egui::pos2(location.x as f32, location.y as f32);
                screens.touch(id, touch_phase(phase), at / surface.context().pixels_per_point());
            }
            (WindowEvent::DroppedFile(file), _) => screens.install(file),
            // Some systems say that a new window has no focus, which is not the player leaving.
            (WindowEvent::Focused(focused), play) if focused != had_focus => {
                play.iter_mut().for_each(|play| play.set_focus(focused));
                self.keys_down.retain(|_| focused);
                screens.preferences.refresh();
                self.read_key_labels();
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
        let counts = self.mouse.motion(report)
            * self.frames.screens.preferences.settings.share(Dial::Sensitivity);
        // A browser reports a finger's motion here too.
        let is_mouse = self.has_focus() && self.frames.screens.preferences.device != Device::Touch;
        if let Some(play) = self.frames.screens.play.as_mut().filter(|_| is_mouse) {
            play.mouse_moved(counts);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(surface) = &mut self.surface
            && self.next_frame.take_if(|due| *due <= Instant::now()).is_some()
        {
            surface.request_frame();
        }
        event_loop
            .set_control_flow(self.next_frame.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// The GL context must go while the display is still connected. That waits for the GPU.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.shell.begin_closing();
        self.shell.begin_drawing(self.frames.screens.play.as_ref().map(|play| &play.feed));
        self.surface = None;
        self.shell.end_drawing();
        // After Cmd+Q on macOS, the process ends as soon as this returns.
        self.failure = self.close().err();
    }
}

fn touch_phase(phase: TouchPhase) -> egui::TouchPhase {
    match phase {
        TouchPhase::Started => egui::TouchPhase::Start,
        TouchPhase::Moved => egui::TouchPhase::Move,
        TouchPhase::Ended => egui::TouchPhase::End,
        TouchPhase::Cancelled => egui::TouchPhase::Cancel,
    }
}
