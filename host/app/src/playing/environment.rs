use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use cabinet_driver::{Environment, Failure, Role, SavedLoop, Stats, Stored};
use cabinet_native::SystemClock;
use cabinet_net::{Endpoint, Terms};
use cabinet_protocol::{Clock, PORTABLE};
use cabinet_session::{Build, Recording};
use cabinet_stored::{Profile, Slots, keepsakes, results, runs};
use plugin_api::wire::{Description, Keepsakes};

use super::{address, socket};
use crate::bundled::Bundled;
use crate::home::Home;
use crate::memory::MemoryLimit;
use crate::output;

/// Files that systems leave in any folder that is looked at. So do hidden ones.
const LITTER: [&str; 2] = ["thumbs.db", "desktop.ini"];

pub struct NativeEnvironment {
    home: Home,
    assets: PathBuf,
    record: PathBuf,
    loops: PathBuf,
    /// The save to continue, in place of the game's own.
    pub chosen_save: Option<Recording>,
    /// Present if the game is a module.
    pub sandboxed: Option<MemoryLimit>,
    slots: Arc<Mutex<Slots>>,
    /// The thread of the last write, which waits for the one before, and the socket's thread.
    writer: Option<JoinHandle<()>>,
    reader: Option<JoinHandle<()>>,
}

fn lock(slots: &Mutex<Slots>) -> MutexGuard<'_, Slots> {
    slots.lock().unwrap_or_else(PoisonError::into_inner)
}

impl NativeEnvironment {
    pub fn new(home: &Home, assets: PathBuf, record: &Option<PathBuf>, loops: &Path) -> Self {
        let (record, loops) = (record.clone().unwrap_or_default(), loops.into());
        let (chosen_save, sandboxed, slots, writer, reader) = Default::default();
        Self {
            home: home.clone(),
            assets,
            record,
            loops,
            chosen_save,
            sandboxed,
            slots,
            writer,
            reader,
        }
    }

    /// The profile, once all is written.
    fn settled_profile(&mut self) -> &Profile {
        self.writer.take().map(JoinHandle::join);
        &self.home.profile
    }
}

impl Environment for NativeEnvironment {
    fn clock(&self) -> &'static dyn Clock {
        &SystemClock
    }

    fn random(&self) -> u64 {
        cabinet_protocol::hash(uuid::Uuid::new_v4().as_bytes())
    }

    fn connect(&mut self, role: &Role, build: &Build) -> Result<Endpoint, Failure> {
        self.reader.take().map(JoinHandle::join);
        let (link, address, reader) = socket::open(role)?;
        self.reader = Some(reader);
        let bundled = Bundled::named(build.description.id.as_ref()).filter(|game| {
            game.locate(&self.home).is_ok_and(|(library, _)| library == build.program.path())
        });
        let (assets, source) = (hash_folder(&self.assets), bundled.map(|game| game.source_hash));
        let machine =
            if self.sandboxed.is_some() { PORTABLE.into() } else { cabinet_native::machine() };
        let terms = Terms::new(build, machine, assets, source);
        let public_addresses = address::reachable_at(address);
        Ok(Endpoint { link, address, public_addresses, terms, secret: self.random() })
    }

    fn begin_keeping(&mut self, game: &str) -> Stats {
        // Any module may call itself by a bundled game's id, and must not get that game's saves.
        if self.sandboxed.is_some()
            && self.home.standalone.is_none()
            && Bundled::named(game.as_ref()).is_some()
        {
            self.home.profile = self.home.profile.apart("exported");
        }
        lock(&self.slots).begin(&self.home.profile, game)
    }

    fn load_keepsakes(&mut self, game: &str) -> Keepsakes {
        keepsakes::load(self.settled_profile(), game)
    }

    fn load_save(&mut self, game: &str, identity: Option<u64>) -> Option<Recording> {
        let save = self
            .chosen_save
            .take()
            .or_else(|| runs::saved(self.settled_profile(), game, identity))?;
        lock(&self.slots).continue_from(&save);
        Some(save)
    }

    fn store(&mut self, stored: Stored) {
        let (profile, slots, earlier) =
            (self.home.profile.clone(), self.slots.clone(), self.writer.take());
        self.writer = Some(thread::spawn(move || {
            earlier.map(JoinHandle::join);
            lock(&slots).store(&profile, stored);
        }));
    }

    fn enter_result(&mut self, game: &Description, run: &Recording, won: bool) -> Option<usize> {
        results::enter(self.settled_profile(), game, run, won)
    }

    fn write_recording(&mut self, run: &Recording) -> Result<(), Failure> {
        output::write(&self.record, &run.to_bytes())
    }

    fn write_loop(&mut self, saved: &SavedLoop) -> Result<String, Failure> {
        fs::create_dir_all(&self.loops).map_err(Failure::file("write", &self.loops))?;
        let file = |number: u32, ending: &str| self.loops.join(format!("loop-{number}.{ending}"));
        let is_free = |&number: &u32| ["play", "state"].iter().all(|it| !file(number, it).exists());
        let number = (1..).find(is_free).unwrap_or_default();
        let script = saved.script(&format!("loop-{number}.state"));
        output::write(&file(number, "state"), &saved.start.state)?;
        output::write(&file(number, "play"), script.as_bytes())?;
        Ok(file(number, "play").display().to_string())
    }
}

impl Drop for NativeEnvironment {
    fn drop(&mut self) {
        self.settled_profile();
    }
}

fn hash_folder(folder: &Path) -> u64 {
    let counts = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        entry.depth() == 0 || !name.starts_with('.') && !LITTER.contains(&&*name)
    };
    let entries = walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let entries = entries.into_iter().filter_entry(counts).flatten();
    let mut listing = Vec::new();
    for file in entries.filter(|entry| entry.file_type().is_file()) {
        let name = file.path().strip_prefix(folder).unwrap_or(file.path());
        let bytes = fs::read(file.path()).unwrap_or_default();
        listing.extend(name.to_string_lossy().replace(MAIN_SEPARATOR, "/").bytes());
        listing.extend(cabinet_protocol::hash(&bytes).to_le_bytes());
    }
    cabinet_protocol::hash(&listing)
}
