//! The desktop's front end: the threads and files behind a window's screens.

mod catalogue;
mod flat_out;
mod front_end;
mod installation;
mod shell;
mod stall;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use cabinet_driver::Failure;
use cabinet_ui::{Feed, Screens, Splash};
use cabinet_window::{App, Signal, event_loop, watch_pads, window_failed};
use winit::event_loop::EventLoop;

use crate::cli::Picture;
use crate::home::Home;
use crate::platform;
use crate::playing::RunConfig;
pub use flat_out::{Canvas, flat_out, try_window};
use front_end::NativeFrontEnd;
use shell::NativeShell;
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
    let mut screens = Screens::new(front_end.clone());
    match opening {
        Opening::Launcher(package) => package.into_iter().for_each(|it| screens.install(it)),
        Opening::Play(config, Some(title)) if event_loop.is_ok() => {
            let cover = catalogue::read_cover(config.launch.assets.folder());
            let splash = Splash { title, cover, progress: None };
            screens.play(front_end.play(config)?, false).splash = Some(splash);
        }
        Opening::Play(config, _) => {
            // A mistake in the command is worth hearing of, even where there is no display.
            let mut feed = front_end.play(config)?;
            if feed.receive(Duration::MAX) && feed.info().is_misused() {
                drop(feed);
                return front_end.run.close(true);
            }
            screens.play(feed, false);
        }
        Opening::Dev(config, watch) => {
            event_loop.as_ref().map_err(Failure::clone)?;
            screens.play(front_end.play(config).inspect(watch)?, true);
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
    watch_pads(move |event| _ = pads.send_event(Signal::Pad(event)));

    let mut options = picture.window_options();
    if let Some((_, module)) = &home.standalone {
        options.icon = catalogue::read_cover(&module.with_file_name("assets"));
    }
    let shell = NativeShell { profile: home.profile.clone(), stall, run: front_end.run.clone() };
    let mut app = App::new(screens, options, Box::new(shell), event_loop.create_proxy());
    let ran = event_loop.run_app(&mut app).map_err(window_failed);
    app.close().and(ran)
}
