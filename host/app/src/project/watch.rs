//! Loops that send a new library whenever a project or a library file changes.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use cabinet_driver::{BuildEvent, Built, Diagnostic, Failure};
use cabinet_native::{Launch, SystemClock};
use cabinet_protocol::{Clock, LoadError};
use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::sources::Sources;
use super::{Build, BuildKind, Project};
use crate::home::Home;

/// Some file systems send no events, so files are looked at this often anyway.
const POLL: Duration = Duration::from_millis(500);
/// An editor's save is several events, and a build begins after this much quiet. A slower save ends
/// while the compiler is starting, and at worst it is built once more.
const SAVE_QUIET: Duration = Duration::from_millis(3);
const LIBRARY_QUIET: Duration = Duration::from_millis(1);

struct Folders {
    watcher: Option<RecommendedWatcher>,
    events: Receiver<Duration>,
    /// Keeps `events` open if there is no watcher.
    _sender: mpsc::Sender<Duration>,
}

impl Folders {
    fn new(wanted: impl Fn(&Path) -> bool + Send + 'static) -> Self {
        let (sender, events) = mpsc::channel();
        let tell = sender.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let is_write = |kind| {
                !matches!(kind, EventKind::Access(_))
                    || kind == EventKind::Access(AccessKind::Close(AccessMode::Write))
            };
            if event.is_ok_and(|event| {
                is_write(event.kind) && event.paths.iter().any(|path| wanted(path))
            }) {
                let _ = tell.send(SystemClock.now());
            }
        });
        let watcher = watcher.inspect_err(|error| {
            log::warn!("saves will be noticed late, as files cannot be watched: {error}")
        });
        Self { watcher: watcher.ok(), events, _sender: sender }
    }

    /// Watching a folder again costs little, and finds one that was deleted and made anew.
    fn watch(&mut self, folders: BTreeSet<PathBuf>) {
        if let Some(watcher) = &mut self.watcher {
            folders
                .iter()
                .for_each(|folder| _ = watcher.watch(folder, RecursiveMode::NonRecursive));
        }
    }

    /// The times of the first and last of a burst of events, or nothing when it is time to poll.
    fn wait(&self, quiet: Duration) -> Option<(Duration, Duration)> {
        let first = self.events.recv_timeout(POLL).ok()?;
        let more = std::iter::from_fn(|| self.events.recv_timeout(quiet).ok())
            .take_while(|time| *time < first + POLL);
        Some((first, more.last().unwrap_or(first)))
    }
}

/// Where a watcher's builds go.
pub struct Recipient {
    pub home: Home,
    pub launch: Launch,
    /// Returns whether anyone is still listening.
    pub send: Box<dyn Fn(BuildEvent) -> bool + Send>,
}

/// Builds now and after each change, as long as anyone is listening.
pub fn watch_project(project: &Project, Recipient { home, launch, send }: &Recipient) {
    let mut folders = Folders::new(|_| true);
    let mut built_from = None::<Sources>;
    let mut library: Option<PathBuf> = None;
    let mut shortcut = None;
    let mut saved = SystemClock.now();
    // A game in the host's own process is there for a debugger, which wants its variables.
    let kind = if launch.in_process { BuildKind::Debug } else { BuildKind::Quick };
    loop {
        let (mut sources, watched) = Sources::read(project, library.as_deref());
        folders.watch(watched);
        if built_from.as_ref() != Some(&sources) {
            send(BuildEvent::Began);
            let began = SystemClock.now();
            let build = Build { kind, is_talkative: library.is_none(), ..Build::new(home) };
            let result = project.build(&build, &mut shortcut);
            let written = SystemClock.now();
            let built = result.map(|(copy, warnings)| {
                library = Some(copy.source.clone());
                let program = launch.program(copy);
                Built { program, saved, written, build_time: written - began, warnings }
            });
            if !send(built.map_or_else(BuildEvent::Failed, BuildEvent::Built)) {
                return;
            }
            let (later, watched) = Sources::read(project, library.as_deref());
            folders.watch(watched);
            sources.learn(later, &project.folder);
            built_from = Some(sources);
        }
        saved = folders.wait(SAVE_QUIET).map_or_else(|| SystemClock.now(), |(first, _)| first);
    }
}

fn load_errors(library: &Path, error: LoadError) -> Vec<Diagnostic> {
    vec![Diagnostic::plain(Failure::load(library, error))]
}

/// Sends the library now and whenever it is whole again, as long as anyone is listening.
pub fn watch_library(path: &Path, Recipient { home, launch, send }: &Recipient) {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let name = path.file_name().unwrap_or_default().to_owned();
    let mut folders = Folders::new(move |changed| changed.file_name() == Some(&name));
    let stamp = || fs::metadata(&path).ok().map(|file| (file.len(), file.modified().ok()));
    let (mut seen, mut sent_hash, mut problem, mut burst) = (None, None, None, None);
    loop {
        folders.watch(path.parent().map(Into::into).into_iter().collect());
        let has_changed = std::mem::replace(&mut seen, stamp()) != seen;
        let mut event = None;
        if has_changed || burst.is_some() {
            let (saved, written) = burst.unwrap_or((SystemClock.now(), SystemClock.now()));
            let copied = home.copy(&path);
            problem = copied.as_ref().err().filter(|_| seen.is_some()).cloned();
            if let Ok(library) = copied
                && sent_hash.replace(library.hash) != Some(library.hash)
            {
                let (program, (build_time, warnings)) =
                    (launch.program(library), Default::default());
                event = Some(BuildEvent::Built(Built {
                    program,
                    saved,
                    written,
                    build_time,
                    warnings,
                }));
            }
        } else if let Some(error) = problem.take() {
            // It is not just half written: it has stayed this way.
            sent_hash = None;
            event = Some(BuildEvent::Failed(load_errors(&path, error)));
        }
        if event.is_some_and(|event| !send(event)) {
            return;
        }
        burst = folders.wait(LIBRARY_QUIET);
    }
}
