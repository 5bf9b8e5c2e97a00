use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use abi_stable::std_types::{ROption, RSlice, RVec};
use plugin_api::abi::{Collider, Contact, Detour, Host};
use plugin_api::wire::{self, Question};

use super::witness;
use crate::collision::World;

/// Gets the answer to a question about a file.
pub type Ask = Rc<dyn Fn(Question) -> Option<Vec<u8>>>;

/// What a game may ask of the host.
#[derive(Clone)]
pub struct Services {
    pub world: Rc<RefCell<World>>,
    /// The time spent on collision, since this was last taken.
    pub collision_time: Rc<Cell<Duration>>,
    ask: Ask,
}

impl Services {
    pub fn new(ask: Ask) -> Self {
        Self { world: Rc::default(), collision_time: Rc::default(), ask }
    }

    fn timed<T>(&self, work: impl FnOnce(&mut World) -> T) -> T {
        let began = Instant::now();
        let result = work(&mut self.world.borrow_mut());
        self.collision_time.update(|time| time + began.elapsed());
        result
    }
}

impl Host for Services {
    fn enter(&self, callback: u32) {
        witness::enter(callback);
    }

    fn store_colliders(&self, key: u64, colliders: RSlice<'_, Collider>) {
        self.timed(|world| world.store(key, &colliders));
    }

    fn set_colliders(&self, colliders: RSlice<'_, Collider>, groups: RSlice<'_, u64>) {
        self.timed(|world| world.set(&colliders, &groups));
    }

    fn contacts(&self) -> RVec<Contact> {
        self.timed(|world| world.contacts().into())
    }

    fn cast(&self, probe: Collider) -> ROption<Contact> {
        self.timed(|world| world.cast(&probe).into())
    }

    fn detours(&self) -> RVec<Detour> {
        self.timed(|world| world.detours().into())
    }

    fn request(&self, question: RSlice<'_, u8>) -> ROption<RVec<u8>> {
        let answer = wire::decode(&question).ok().and_then(|question| (self.ask)(question));
        answer.map(RVec::from).into()
    }
}
