//! The native front end: a window, its input devices, and the threads and files behind its screens.

mod catalogue;
mod event_loop;
mod events;
mod flat_out;
mod frames;
mod front_end;
mod installation;
mod keys;
mod mouse;
mod pads;
mod stall;
mod surface;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use cabinet_driver::Failure;
use cabinet_ui::{Feed, Splash};
use winit::event_loop::EventLoop;

use crate::cli::Picture;
use crate::home::Home;
use crate::platform;
use crate::playing::RunConfig;
use event_loop::{event_loop, window_failed};
use events::{App, Signal};
pub use flat_out::{Canvas, flat_out, try_window};
use frames::Frames;
use front_end::NativeFrontEnd;
use stall::StallWatch;

/// What the window shows first.
pub enum Opening<'a> {
    /// With a package to add, and to show.
    Launcher(Option<PathBuf>),
    /// With the game's title, if it must first be compiled.
    Play(RunConfig, Option<String>),
    /// The function starts a watcher that sends code to the feed.
    Dev(RunConfig, &'a dyn Fn(&Feed)),
}

/// It waits for a game only before the window opens, and after it has closed.
pub fn open(home: &Home, picture: Picture, opening: Opening<'_>) -> Result<(), Failure> {
    cabinet_native::keep_freed_memory();
    let event_loop = event_loop("`cabinet run` or `cabinet dev --headless`");
    let proxy = event_loop.as_ref().ok().map(EventLoop::create_proxy);
    let wake = move || _ = proxy.as_ref().map(|window| window.send_event(Signal::Wake));
    let front_end = Rc::new(NativeFrontEnd::new(home, Arc::new(wake)));
    let mut frames = Frames::new(front_end.clone(), picture);
    match opening {
        Opening::Launcher(package) => package.into_iter().for_each(|it| frames.screens.install(it)),
        Opening::Play(config, Some(title)) if event_loop.is_ok() => {
            let splash = Splash::new(title, catalogue::read_cover(config.launch.assets.folder()));
            frames.screens.play(front_end.play(config)?, false).splash = Some(splash);
        }
        Opening::Play(config, _) => {
            // A mistake in the command is worth hearing of, even where there is no display.
            let mut feed = front_end.play(config)?;
            if feed.receive(Duration::MAX) && feed.info().is_misused() {
                drop(feed);
                return front_end.run.close(true);
            }
            frames.screens.play(feed, false);
        }
        Opening::Dev(config, watch) => {
            event_loop.as_ref().map_err(Failure::clone)?;
            frames.screens.play(front_end.play(config).inspect(watch)?, true);
        }
    }
    let event_loop = event_loop?;
    let (interrupts, pads) = (event_loop.create_proxy(), event_loop.create_proxy());
    let run = front_end.run.clone();
    let stall = StallWatch::start(move |was_playing| run.close(was_playing));
    let interrupted = stall.clone();
    platform::on_interruption(move || {
        interrupted.leave();
        let _ = interrupts.send_event(Signal::Interrupt);
    });
    pads::watch_pads(move |event| _ = pads.send_event(Signal::Pad(event)));

    let mut app = App::new(frames, stall, front_end.run.clone());
    let ran = event_loop.run_app(&mut app).map_err(window_failed);
    app.close_game();
    app.failure.map_or(ran, Err)
}
