//! The window: its events, its frames, and which screen it shows.

mod flat_out;
mod keys;
mod launcher;
mod menu;
mod notices;
mod overlay;
mod panels;
mod play;
mod sound;
mod surface;
mod theme;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use glam::Vec2;
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::{DeviceEvent, DeviceId, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::keyboard::PhysicalKey;
use winit::window::WindowId;

use crate::cli::Picture;
use crate::director::{Brief, Ending, Feed};
use crate::failure::Failure;
use crate::home::Home;
pub use flat_out::flat_out;
use keys::Nav;
use launcher::{Launcher, Pick};
use play::{Leave, Play};
use surface::Surface;

const PIXELS_PER_NOTCH: f32 = 50.0;

/// What the window shows first.
pub enum Opening<'a> {
    Launcher,
    Play(Brief),
    /// The function starts a watcher that sends code to the feed.
    Dev(Brief, &'a dyn Fn(&Feed)),
}

enum Signal {
    News,
    Interrupt,
}

/// Lets another thread ask for a frame.
#[derive(Clone)]
struct Waker(Option<EventLoopProxy<Signal>>);

impl Waker {
    fn wake(&self) {
        let _ = self.0.as_ref().map(|window| window.send_event(Signal::News));
    }
}

struct App {
    home: Home,
    picture: Picture,
    waker: Waker,
    surface: Option<Surface>,
    /// The launcher is shown while no game is played.
    launcher: Option<Launcher>,
    play: Option<Play>,
    /// Games that were left, and may still be saving their recordings.
    endings: Vec<Ending>,
    next_frame: Option<Instant>,
    was_moving: bool,
    /// X11 does not mark the first repeat of a key that was held as the focus came.
    keys_down: HashSet<PhysicalKey>,
    failure: Option<Failure>,
}

pub fn open(home: &Home, picture: Picture, opening: Opening<'_>) -> Result<(), Failure> {
    let event_loop = EventLoop::with_user_event().build();
    let event_loop =
        event_loop.map_err(|error| no_window(error, "`cabinet run` or `cabinet dev --headless`"));
    let waker = Waker(event_loop.as_ref().ok().map(EventLoop::create_proxy));
    let play = match opening {
        Opening::Launcher => None,
        Opening::Play(brief) => {
            // A mistake in the command is worth hearing of, even where there is no display.
            let mut play = start(home, brief, &waker, false)?;
            play.feed.settle();
            if play.feed.situation.is_misused() {
                return play.feed.end().wait();
            }
            Some(play)
        }
        Opening::Dev(brief, watch) => {
            event_loop.as_ref().map_err(Failure::clone)?;
            Some(start(home, brief, &waker, true).inspect(|play| watch(&play.feed))?)
        }
    };
    let event_loop = event_loop?;
    let interrupts = event_loop.create_proxy();
    let _ = ctrlc::set_handler(move || _ = interrupts.send_event(Signal::Interrupt));

    let mut app = App {
        home: home.clone(),
        picture,
        waker,
        surface: None,
        launcher: None,
        play,
        endings: Vec::new(),
        next_frame: None,
        was_moving: false,
        keys_down: HashSet::new(),
        failure: None,
    };
    let ran = event_loop.run_app(&mut app).map_err(window_failed);
    app.endings.into_iter().for_each(report);
    let ended = app.play.map_or(Ok(()), |play| play.feed.end().wait());
    app.failure.map_or(ran, Err).and(ended)
}

fn window_failed(error: EventLoopError) -> Failure {
    Failure::Usage(format!("the window failed: {error}"))
}

fn no_window(error: EventLoopError, instead: &str) -> Failure {
    // winit's message begins with a place in its own source.
    let error = error.to_string();
    let cause = error
        .split_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(&*error, |(_, cause)| cause);
    Failure::Usage(format!("cannot open a window: {cause}\n  with no display, use {instead}"))
}

fn start(home: &Home, brief: Brief, waker: &Waker, developing: bool) -> Result<Play, Failure> {
    let (launch, waker) = (brief.launch.clone(), waker.clone());
    Ok(Play::new(Feed::start(home, brief, move || waker.wake())?, launch, developing))
}

/// A game that was left no longer decides the exit status.
fn report(ending: Ending) {
    match ending.wait() {
        Ok(()) | Err(Failure::Reported) => {}
        Err(failure) => log::warn!("{failure}"),
    }
}

impl App {
    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Failure> {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let began = Instant::now();
        self.endings.extract_if(.., |ending| ending.is_done()).for_each(report);
        let (mut leave, mut pick) = (None, None);
        let (moving, repaint) = if let Some(play) = &mut self.play {
            surface.pointer().into_iter().for_each(|(pixel, size)| play.point(pixel, size));
            play.feed.resize(surface.hud_size());
            let moving = play.advance();
            // The wait for an event is no frame time.
            let frame_time = (moving && self.was_moving).then(|| surface.frame_time());
            let layout = surface.lay_out(|ui| leave = leave.take().or(play.show(ui, frame_time)));
            surface.set_title(
                play.feed.situation.build.as_ref().map(|build| build.description.title.as_str()),
            );
            surface.capture_mouse(play.wants_mouse());
            let repaint = surface.paint(play.feed.scene.as_ref(), layout, moving)?;
            play.feed.warnings.extend(surface.take_warnings());
            (moving, if play.feed.warnings.is_empty() { repaint } else { Duration::ZERO })
        } else {
            let launcher =
                self.launcher.get_or_insert_with(|| Launcher::new(&self.home, &self.waker));
            let moving =
                launcher.advance(surface.context(), surface.has_focus(), surface.hud_size());
            let layout = surface.lay_out(|ui| pick = pick.take().or(launcher.show(ui)));
            surface.set_title(None);
            surface.capture_mouse(false);
            (moving, surface.paint(launcher.scene(), layout, moving)?)
        };
        self.was_moving = moving;
        let changing = moving || leave.is_some() || pick.is_some();
        let wait =
            if changing { surface.frame_interval() } else { repaint.max(surface.frame_interval()) };
        self.next_frame = began.checked_add(wait).filter(|_| surface.is_visible());

        match (leave, pick) {
            (Some(Leave::Quit), _) | (_, Some(Pick::Quit)) => event_loop.exit(),
            (Some(Leave::Launcher), _) => {
                self.endings.extend(self.play.take().map(|play| play.feed.end()))
            }
            (_, Some(Pick::Play(brief))) => {
                self.play = Some(start(&self.home, *brief, &self.waker, false)?)
            }
            (None, None) => {}
        }
        Ok(())
    }

    /// Asks for a frame, but no sooner than the display can show one.
    fn refresh(&mut self) {
        if let Some(surface) = &self.surface {
            let soonest = surface.earliest_frame();
            self.next_frame = Some(self.next_frame.map_or(soonest, |planned| planned.min(soonest)));
        }
    }

    fn key(&mut self, event: &KeyEvent, repeat: bool) {
        let PhysicalKey::Code(code) = event.physical_key else { return };
        let down = event.state.is_pressed();
        match (&mut self.play, &mut self.launcher) {
            (Some(play), _) => play.key(code, down, repeat),
            (None, Some(launcher)) if down => {
                launcher.steps.extend(
                    keys::nav(code)
                        .filter(|step| !repeat || !matches!(step, Nav::Confirm | Nav::Back)),
                );
            }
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
            match Surface::open(event_loop, self.picture) {
                Ok(surface) => self.surface = Some(surface),
                Err(failure) => self.fail(event_loop, failure),
            }
            self.refresh();
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, signal: Signal) {
        match signal {
            Signal::Interrupt => event_loop.exit(),
            Signal::News if self.play.as_mut().is_none_or(|play| play.feed.collect()) => {
                self.refresh()
            }
            Signal::News => {}
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(surface) = &mut self.surface else { return };
        let had_focus = surface.has_focus();
        let taken = surface.offer(&event);
        let repeat = match &event {
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => {
                !self.keys_down.insert(event.physical_key) || event.repeat
            }
            WindowEvent::KeyboardInput { event, .. } => {
                self.keys_down.remove(&event.physical_key);
                false
            }
            WindowEvent::Focused(false) => {
                self.keys_down.clear();
                false
            }
            _ => false,
        };
        match (&event, &mut self.play) {
            (WindowEvent::RedrawRequested, _) => {
                return self
                    .frame(event_loop)
                    .unwrap_or_else(|failure| self.fail(event_loop, failure));
            }
            (WindowEvent::CloseRequested | WindowEvent::Destroyed, _) => event_loop.exit(),
            // A key that is already down when the window gains focus comes as a synthetic press.
            (WindowEvent::KeyboardInput { event, is_synthetic, .. }, _)
                if !event.state.is_pressed() || !(taken || *is_synthetic) =>
            {
                self.key(event, repeat)
            }
            (WindowEvent::MouseInput { state, button, .. }, Some(play))
                if !(taken && state.is_pressed()) =>
            {
                keys::mouse_key(*button)
                    .into_iter()
                    .for_each(|key| play.button(key, state.is_pressed()));
            }
            (WindowEvent::MouseWheel { delta, .. }, Some(play)) if !taken => {
                play.scrolled(match delta {
                    MouseScrollDelta::LineDelta(_, notches) => *notches,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
                })
            }
            // Some systems say that a new window has no focus, which is not the player leaving.
            (WindowEvent::Focused(focused), Some(play)) if *focused != had_focus => {
                play.set_focus(*focused)
            }
            _ => {}
        }
        self.refresh();
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta: (x, y) }, Some(play)) = (event, &mut self.play)
            && self.surface.as_ref().is_some_and(Surface::has_focus)
        {
            play.mouse_moved(Vec2::new(x as f32, y as f32));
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
        (self.launcher, self.surface) = (None, None);
    }
}
