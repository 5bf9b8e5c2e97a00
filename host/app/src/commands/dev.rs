use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use plugin_api::TICKS_PER_SECOND;

use super::play::brief;
use crate::checks::check_sounds;
use crate::cli::Dev;
use crate::director::{Brief, Command, Events, Feed, Pace, watch_assets};
use crate::failure::Failure;
use crate::games::{self, Origin};
use crate::home::Home;
use crate::project::{News, watch_library, watch_project};
use crate::window::{self, Opening};

pub fn dev(home: &Home, flags: &Dev) -> Result<(), Failure> {
    let origin = games::source(home, &flags.playing.game)?;
    let mut brief = Brief {
        events: if flags.json { Events::Json } else { Events::Words },
        ..brief(&flags.playing, &origin)?
    };
    if let Origin::Project(project) = &origin {
        brief.scripts = project.scripts();
    }
    let assets = brief.launch.assets.clone();
    let watch = |feed: &Feed| {
        watch_assets(&assets, feed.sender());
        let commands = feed.sender();
        let tell = move |news: News| commands.send(Command::News(news)).is_ok();
        let (Origin::Project(crate::project::Project { folder: path })
        | Origin::Library { path, .. }) = &origin;
        log::info!("watching {}", path.display());
        match origin.clone() {
            Origin::Project(project) => watch_project(home.clone(), project, tell),
            Origin::Library { path, .. } => watch_library(home.clone(), path, tell),
        }
    };
    if !flags.headless {
        return window::open(home, flags.playing.picture, Opening::Dev(brief, &watch));
    }

    let interrupted = Arc::new(AtomicBool::new(false));
    let interrupt = interrupted.clone();
    let _ = ctrlc::set_handler(move || interrupt.store(true, Ordering::Relaxed));
    let mut feed = Feed::start(home, brief, || {})?;
    watch(&feed);
    while !interrupted.load(Ordering::Relaxed) {
        feed.collect();
        feed.notices.clear();
        feed.warnings.clear();
        let effects = feed.sounds.drain(..).map(|sound| sound.file);
        check_sounds(&assets, effects, feed.scenes.first());
        let situation = &feed.situation;
        let left =
            flags.ticks.map_or(u64::MAX, |ticks| ticks.saturating_sub(situation.status.tick));
        let stopped =
            situation.failure.is_some() || situation.status.is_over() || situation.replay_ended;
        if situation.is_misused()
            || flags.ticks.is_some() && feed.is_idle() && (left == 0 || situation.status.is_over())
        {
            break;
        }
        feed.frame(if stopped { Pace::Paused } else { Pace::Forward(1.0) }, &mut [], left);
        thread::sleep(Duration::from_secs(1) / TICKS_PER_SECOND);
    }
    feed.end().wait()
}
