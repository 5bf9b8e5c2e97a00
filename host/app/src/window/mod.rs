//! The window: opening it, its frames, and which screen it shows.

mod events;
mod flat_out;
mod input;
mod launcher;
mod menu;
mod notices;
mod overlay;
mod panels;
mod play;
mod preferences;
mod screens;
mod sound;
mod surface;
mod theme;

use std::collections::HashSet;
use std::time::Instant;

use winit::error::EventLoopError;
use winit::event_loop::{EventLoop, EventLoopProxy};

use crate::cli::Picture;
use crate::director::{Brief, Feed};
use crate::failure::Failure;
use crate::home::Home;
use crate::platform;
use events::{App, Signal};
pub use flat_out::{flat_out, try_window};
use play::Play;
use screens::Screens;

/// What the window shows first.
pub enum Opening<'a> {
    Launcher,
    Play(Brief),
    /// The function starts a watcher that sends code to the feed.
    Dev(Brief, &'a dyn Fn(&Feed)),
}

/// What a screen asks of the window.
enum Request {
    Play(Box<Brief>),
    /// Asks how a game that takes up to so many players is to be shared.
    Together(Box<Brief>, u32),
    Launcher,
    Settings,
    /// A screenshot of the game, with no menu over it.
    Portrait,
    Quit,
}

/// Lets another thread ask for a frame.
#[derive(Clone)]
struct Waker(Option<EventLoopProxy<Signal>>);

impl Waker {
    fn wake(&self) {
        let _ = self.0.as_ref().map(|window| window.send_event(Signal::News));
    }
}

pub fn open(home: &Home, picture: Picture, opening: Opening<'_>) -> Result<(), Failure> {
    let asked = Instant::now();
    cabinet_sim::keep_freed_memory();
    let event_loop = event_loop("`cabinet run` or `cabinet dev --headless`");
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
    let (interrupts, pads) = (event_loop.create_proxy(), event_loop.create_proxy());
    let _ = ctrlc::set_handler(move || _ = interrupts.send_event(Signal::Interrupt));
    input::watch_pads(move |event| _ = pads.send_event(Signal::Pad(event)));

    let mut app = App {
        screens: Screens::new(home, picture, waker, play),
        surface: None,
        next_frame: None,
        keys_down: HashSet::new(),
        mouse: input::Mouse::default(),
        frames: 0,
        failure: None,
    };
    let opened = Instant::now();
    app.screens.asked = Some(asked);
    let ran = event_loop.run_app(&mut app).map_err(window_failed);
    log::debug!("drew {} frames in {} ms", app.frames, opened.elapsed().as_millis());
    let ended = app.screens.close();
    app.failure.map_or(ran, Err).and(ended)
}

/// `instead` is what would work with no display.
fn event_loop<T>(instead: &str) -> Result<EventLoop<T>, Failure> {
    if let Some(missing) = platform::missing_libraries() {
        return Err(Failure::Usage(format!("cannot open a window: {missing}")));
    }
    EventLoop::with_user_event().build().map_err(|error| {
        // winit's message begins with a place in its own source.
        let error = error.to_string();
        let cause = error
            .split_once(".rs:")
            .and_then(|(_, rest)| rest.split_once(": "))
            .map_or(&*error, |(_, cause)| cause);
        Failure::Usage(format!("cannot open a window: {cause}\n  with no display, use {instead}"))
    })
}

fn window_failed(error: EventLoopError) -> Failure {
    Failure::Usage(format!("the window failed: {error}"))
}

fn start(home: &Home, brief: Brief, waker: &Waker, developing: bool) -> Result<Play, Failure> {
    let (launch, waker) = (brief.launch.clone(), waker.clone());
    Ok(Play::new(Feed::start(home, brief, move || waker.wake())?, launch, developing))
}
