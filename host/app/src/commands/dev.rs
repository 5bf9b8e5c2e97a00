use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{mem, thread};

use cabinet_driver::{Command, Failure, Pace};
use cabinet_native::Launch;
use cabinet_ui::{Feed, Request, check_sounds};
use plugin_api::TICKS_PER_SECOND;
use serde_json::json;

use crate::cli::Dev;
use crate::games::{self, Origin};
use crate::home::Home;
use crate::playing::{EventFormat, RunConfig, watch_assets};
use crate::project::{Project, Recipient, watch_library, watch_project};
use crate::window::{self, Opening};
use crate::{output, platform};

pub fn dev(home: &Home, flags: &Dev) -> Result<(), Failure> {
    let origin = games::source(home, &flags.playing.game)?;
    if let Origin::Package(opened) = &origin {
        let cause = "a package has no code to swap; use `cabinet play`, or name its project";
        return Err(Failure::file("develop", &opened.file)(cause));
    }
    let mut config = RunConfig::new(&flags.playing, &origin)?;
    if flags.json {
        config.events = EventFormat::Json;
    }
    if let Origin::Project(project) = &origin {
        config.loops = project.scripts();
    }
    let launch = config.launch.clone();
    let watch = |feed: &Feed| watch(home.clone(), origin.clone(), launch.clone(), feed);
    if !flags.headless {
        return window::open(home, flags.playing.picture, Opening::Dev(config, &watch));
    }
    static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
    platform::on_interruption(|| IS_INTERRUPTED.store(true, Ordering::Relaxed));
    let (mut feed, run) = config.spawn(home, None, || {})?;
    watch(&feed);
    feed.pacer.end = flags.ticks;
    while !IS_INTERRUPTED.load(Ordering::Relaxed) && headless_frame(&mut feed) {
        thread::sleep(Duration::from_secs(1) / TICKS_PER_SECOND);
    }
    drop(feed);
    run.wait()
}

/// Starts the threads that send new code and new files to a game.
fn watch(home: Home, origin: Origin, launch: Launch, feed: &Feed) {
    watch_assets(feed);
    let (Origin::Project(Project { folder: path }) | Origin::Library { path, .. }) = origin.clone()
    else {
        return;
    };
    log::info!("watching {}", path.display());
    let requests = feed.requests.clone();
    let send =
        move |event| requests.unbounded_send(Request::Command(Command::Build(event))).is_ok();
    let recipient = Recipient { home, launch, send: Box::new(send) };
    thread::spawn(move || match &origin {
        Origin::Project(project) => watch_project(project, &recipient),
        _ => watch_library(&path, &recipient),
    });
}

/// Returns whether to go on.
fn headless_frame(feed: &mut Feed) -> bool {
    feed.collect();
    let effects = mem::take(&mut feed.latest.unread).sounds.into_iter().map(|sound| sound.file);
    check_sounds(&feed.assets, effects, feed.scenes().first());
    let info = feed.info();
    output::print_frame_status(|| json!({"game": {"tick": info.tick()}}));
    let has_ended = feed.pacer.end.is_some_and(|end| info.tick() >= end || info.progress.is_over);
    if info.is_misused() || has_ended && feed.is_idle() {
        return false;
    }
    feed.frame(if info.is_stopped() { Pace::Paused } else { Pace::Forward(1.0) }, &mut []);
    true
}
