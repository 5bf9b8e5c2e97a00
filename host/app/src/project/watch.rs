//! Threads that send a new library whenever a project or a library file changes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use cabinet_sim::{Library, LoadError, Unfit};
use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::sources::Sources;
use super::{Diagnostic, Project};
use crate::failure::Failure;
use crate::home::Home;

/// Some file systems send no events, so files are looked at this often anyway.
const POLL: Duration = Duration::from_millis(500);
/// An editor's save is several events. It counts as done after this much quiet.
const SAVE_QUIET: Duration = Duration::from_millis(15);
const LIBRARY_QUIET: Duration = Duration::from_millis(1);

pub enum News {
    Building,
    Failed(Vec<Diagnostic>),
    Built(Built),
}

pub struct Built {
    pub library: Arc<Library>,
    /// When the change was first noticed, and when the library was whole.
    pub saved: Instant,
    pub written: Instant,
    pub build_time: Duration,
    pub warnings: Vec<Diagnostic>,
}

struct Folders {
    watcher: Option<RecommendedWatcher>,
    events: Receiver<Instant>,
    /// Keeps `events` open if there is no watcher.
    _sender: mpsc::Sender<Instant>,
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
                let _ = tell.send(Instant::now());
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
    fn wait(&self, quiet: Duration) -> Option<(Instant, Instant)> {
        let first = self.events.recv_timeout(POLL).ok()?;
        let more = std::iter::from_fn(|| self.events.recv_timeout(quiet).ok())
            .take_while(|time| *time < first + POLL);
        Some((first, more.last().unwrap_or(first)))
    }
}

/// Builds now and after each change, until `tell` returns false.
pub fn watch_project(home: Home, project: Project, tell: impl Fn(News) -> bool + Send + 'static) {
    thread::spawn(move || {
        let mut folders = Folders::new(|_| true);
        let (mut built_from, mut built_at) = (None::<Sources>, SystemTime::UNIX_EPOCH);
        let mut library: Option<PathBuf> = None;
        let mut saved = Instant::now();
        loop {
            let (mut sources, watched) = Sources::read(&project, library.as_deref());
            folders.watch(watched);
            if built_from.as_ref() != Some(&sources) {
                sources.redate_changes(built_from.get_or_insert_default(), built_at);
                tell(News::Building);
                let began = Instant::now();
                let result = project.build(None, library.is_none(), &[]);
                let written = Instant::now();
                built_at = SystemTime::now();
                library = result.as_ref().ok().map(|(path, _)| path.clone()).or(library);
                let copied =
                    result.and_then(|(path, warnings)| Ok((copy_built(&home, &path)?, warnings)));
                if !tell(copied.map_or_else(News::Failed, |(library, warnings)| {
                    News::Built(Built {
                        library,
                        saved,
                        written,
                        build_time: written - began,
                        warnings,
                    })
                })) {
                    return;
                }
                let (later, watched) = Sources::read(&project, library.as_deref());
                folders.watch(watched);
                sources.learn(later, &project.folder);
                built_from = Some(sources);
            }
            saved = folders.wait(SAVE_QUIET).map_or_else(Instant::now, |(first, _)| first);
        }
    });
}

/// Another host's cargo may be replacing the file at this moment.
fn copy_built(home: &Home, library: &Path) -> Result<Arc<Library>, Vec<Diagnostic>> {
    let began = Instant::now();
    loop {
        match home.copy(library) {
            Err(LoadError::Unfit(
                Unfit::Unreadable(_) | Unfit::Incomplete | Unfit::NotALibrary,
            )) if began.elapsed() < 4 * POLL => thread::sleep(SAVE_QUIET),
            copied => {
                return copied
                    .map_err(|error| vec![Diagnostic::plain(Failure::load(library, error))]);
            }
        }
    }
}

/// Sends the library now and whenever it is whole again, until `tell` returns false.
pub fn watch_library(home: Home, path: PathBuf, tell: impl Fn(News) -> bool + Send + 'static) {
    thread::spawn(move || {
        let path = std::path::absolute(&path).unwrap_or(path);
        let name = path.file_name().unwrap_or_default().to_owned();
        let mut folders = Folders::new(move |changed| changed.file_name() == Some(&name));
        let stamp = || fs::metadata(&path).ok().map(|file| (file.len(), file.modified().ok()));
        let (mut seen, mut sent_hash, mut problem) = (None, None, None);
        let mut burst = None;
        loop {
            folders.watch(path.parent().map(Into::into).into_iter().collect());
            let changed = std::mem::replace(&mut seen, stamp()) != seen;
            let news = if changed || burst.is_some() {
                let (saved, written) = burst.unwrap_or((Instant::now(), Instant::now()));
                let copied = home.copy(&path);
                problem = copied.as_ref().err().filter(|_| seen.is_some()).cloned();
                let new = copied
                    .ok()
                    .filter(|library| sent_hash.replace(library.hash) != Some(library.hash));
                new.map(|library| {
                    News::Built(Built {
                        library,
                        saved,
                        written,
                        build_time: Duration::ZERO,
                        warnings: Vec::new(),
                    })
                })
            } else {
                // It is not just half written: it has stayed this way.
                problem
                    .take()
                    .inspect(|_| sent_hash = None)
                    .map(|error| News::Failed(vec![Diagnostic::plain(Failure::load(&path, error))]))
            };
            if news.is_some_and(|news| !tell(news)) {
                return;
            }
            burst = folders.wait(LIBRARY_QUIET);
        }
    });
}
