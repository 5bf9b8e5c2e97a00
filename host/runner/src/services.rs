use std::cell::{Cell, RefCell};
use std::time::Duration;

use cabinet_protocol::Clock;
use cabinet_world::World;
use plugin_api::abi::{Collider, Contact, Detour, Services};
use plugin_api::wire::{self, Notice, Question};

/// Gets the answer to a question about a file.
pub type ReadFile = Box<dyn Fn(Question) -> Option<Vec<u8>>>;

/// What a game's time is going on, for whoever watches for a hang.
#[derive(Clone, Copy)]
pub enum Activity {
    /// A sandboxed game is called, most likely for this callback. It cannot be trusted to say when
    /// each begins, so all that it does until it has `Returned` counts as one.
    Called(u32),
    Returned,
    /// A module is being compiled, until it has `Returned`.
    Compiling,
    /// The `wire::Callback` with this number begins.
    Callback(u32),
    /// Within a callback, work that is done once begins or ends.
    Loading(bool),
    /// The host is finding which of so many colliders touch, until this comes with 0.
    Colliding(usize),
}

/// The host's answers to a game.
pub struct HostServices {
    pub(crate) clock: &'static dyn Clock,
    pub(crate) world: RefCell<World>,
    /// The time spent on collision, since this was last taken.
    pub(crate) collision_time: Cell<Duration>,
    read_file: ReadFile,
    on_activity: fn(Activity),
}

impl HostServices {
    pub fn new(clock: &'static dyn Clock, read_file: ReadFile, on_activity: fn(Activity)) -> Self {
        let (world, collision_time) = Default::default();
        Self { clock, world, collision_time, read_file, on_activity }
    }

    pub fn note(&self, activity: Activity) {
        (self.on_activity)(activity);
    }

    fn timed<T>(&self, work: impl FnOnce(&mut World) -> T) -> T {
        let began = self.clock.now();
        let result = work(&mut self.world.borrow_mut());
        self.collision_time.update(|time| time + self.clock.since(began));
        result
    }

    /// Work on pairs, whose number is the square of that of the colliders in one spot.
    fn paired<T>(&self, work: fn(&mut World) -> T) -> T {
        self.note(Activity::Colliding(self.world.borrow().count()));
        let result = self.timed(work);
        self.note(Activity::Colliding(0));
        result
    }
}

impl Services for HostServices {
    fn enter(&self, callback: u32) {
        self.note(Activity::Callback(callback));
    }

    fn store_colliders(&self, key: u64, colliders: &[Collider]) {
        self.timed(|world| world.store(key, colliders));
    }

    fn set_colliders(&self, colliders: &[Collider], groups: &[u64]) {
        self.timed(|world| world.set(colliders, groups));
    }

    fn contacts(&self) -> Vec<Contact> {
        self.paired(World::contacts)
    }

    fn cast(&self, probe: Collider) -> Option<Contact> {
        self.timed(|world| world.cast(&probe))
    }

    fn detours(&self) -> Vec<Detour> {
        self.paired(World::detours)
    }

    fn request(&self, question: &[u8]) -> Option<Vec<u8>> {
        if let Ok(Notice::Loading(begins)) = wire::decode(question) {
            self.note(Activity::Loading(begins));
            return None;
        }
        (self.read_file)(wire::decode(question).ok()?)
    }
}
