use std::cell::{Cell, RefCell};
use std::time::Duration;

use cabinet_protocol::{Ask, Clock, Wire};
use cabinet_world::{Listed, Physics, World};
use plugin_api::abi::physics::{Lists, Message, Verb};
use plugin_api::abi::{Collider, Contact, Detour, Services};
use plugin_api::wire::{self, Notice};

use crate::levels::{Levels, ReadFile};

/// No file has so long a name.
const MAX_QUESTION_BYTES: usize = 8 << 10;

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
    world: RefCell<World>,
    pub(crate) physics: RefCell<Physics>,
    levels: RefCell<Levels>,
    /// The time spent on collision, since this was last taken.
    pub(crate) collision_time: Cell<Duration>,
    on_activity: fn(Activity),
}

impl HostServices {
    pub fn new(clock: &'static dyn Clock, read_file: ReadFile, on_activity: fn(Activity)) -> Self {
        let (world, physics, collision_time) = Default::default();
        let levels = RefCell::new(Levels::new(read_file));
        Self { clock, world, physics, levels, collision_time, on_activity }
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
    fn paired<T>(&self, count: Option<usize>, work: impl FnOnce(&mut World) -> T) -> T {
        self.note(Activity::Colliding(count.unwrap_or_else(|| self.world.borrow().count())));
        let result = self.timed(work);
        self.note(Activity::Colliding(0));
        result
    }

    pub(crate) fn outline(&self, eye: [f32; 3]) -> Vec<Wire> {
        let (world, levels) = (&mut self.world.borrow_mut(), self.levels.borrow());
        cabinet_world::outline(world, &self.physics.borrow(), levels.grounds(), eye.into())
    }

    fn carry_out(&self, verb: Verb, mut lists: Lists<'_>) -> Option<Vec<u8>> {
        let (answer, mut levels) = (Message::default(), self.levels.borrow_mut());
        match verb {
            Verb::Touches => return Some(answer.with(&self.paired(None, World::touches)).0),
            Verb::Step => {
                let (listed, mut physics) = (Listed::read(lists)?, self.physics.borrow_mut());
                let count = Some(listed.count());
                return Some(
                    self.paired(count, |it| physics.step(listed, &mut it.forms)).to_bytes(),
                );
            }
            Verb::Impulse => {
                let motion = cabinet_world::strike(lists, &mut self.world.borrow_mut().forms)?;
                return Some(answer.with(&[motion]).0);
            }
            Verb::Search => return Some(answer.with(&self.timed(|_| levels.search(lists))?).0),
            Verb::Geometry => levels.define_geometry(lists, &mut self.world.borrow_mut().forms),
            Verb::Ground => levels.define_ground(lists),
            Verb::Warning => levels.warn(&lists.text()),
        }
        None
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
        self.paired(None, World::contacts)
    }

    fn cast(&self, probe: Collider) -> Option<Contact> {
        self.timed(|world| world.cast(&probe))
    }

    fn detours(&self) -> Vec<Detour> {
        self.paired(None, World::detours)
    }

    fn request(&self, question: &[u8]) -> Option<Vec<u8>> {
        if let Some((verb, lists)) = Verb::of(question) {
            return self.carry_out(verb, lists);
        }
        let question = Some(question).filter(|it| it.len() <= MAX_QUESTION_BYTES)?;
        if let Ok(Notice::Loading(begins)) = wire::decode(question) {
            self.note(Activity::Loading(begins));
            return None;
        }
        (self.levels.borrow().read_file)(Ask::File(wire::decode(question).ok()?))
    }
}
