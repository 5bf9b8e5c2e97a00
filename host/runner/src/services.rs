use std::cell::{Cell, RefCell};
use std::time::Duration;

use cabinet_protocol::Clock;
use cabinet_world::World;
use plugin_api::abi::{Collider, Contact, Detour, Services};
use plugin_api::wire::{self, Question};

/// Gets the answer to a question about a file.
pub type ReadFile = Box<dyn Fn(Question) -> Option<Vec<u8>>>;

/// The host's answers to a game.
pub struct HostServices {
    pub(crate) clock: &'static dyn Clock,
    pub(crate) world: RefCell<World>,
    /// The time spent on collision, since this was last taken.
    pub(crate) collision_time: Cell<Duration>,
    read_file: ReadFile,
    on_callback: fn(u32),
}

impl HostServices {
    /// `on_callback` is told of each of the game's callbacks as it begins.
    pub fn new(clock: &'static dyn Clock, read_file: ReadFile, on_callback: fn(u32)) -> Self {
        let (world, collision_time) = Default::default();
        Self { clock, world, collision_time, read_file, on_callback }
    }

    fn timed<T>(&self, work: impl FnOnce(&mut World) -> T) -> T {
        let began = self.clock.now();
        let result = work(&mut self.world.borrow_mut());
        self.collision_time.update(|time| time + self.clock.since(began));
        result
    }
}

impl Services for HostServices {
    fn enter(&self, callback: u32) {
        (self.on_callback)(callback);
    }

    fn store_colliders(&self, key: u64, colliders: &[Collider]) {
        self.timed(|world| world.store(key, colliders));
    }

    fn set_colliders(&self, colliders: &[Collider], groups: &[u64]) {
        self.timed(|world| world.set(colliders, groups));
    }

    fn contacts(&self) -> Vec<Contact> {
        self.timed(World::contacts)
    }

    fn cast(&self, probe: Collider) -> Option<Contact> {
        self.timed(|world| world.cast(&probe))
    }

    fn detours(&self) -> Vec<Detour> {
        self.timed(World::detours)
    }

    fn request(&self, question: &[u8]) -> Option<Vec<u8>> {
        (self.read_file)(wire::decode(question).ok()?)
    }
}
