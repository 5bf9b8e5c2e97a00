use std::cell::RefCell;
use std::rc::Rc;

use cabinet_driver::{Environment, Failure, Role, SavedLoop, Stats, Stored};
use cabinet_net::Endpoint;
use cabinet_protocol::Clock;
use cabinet_session::{Build, Recording};
use cabinet_stored::{Profile, Slots, keepsakes, results, runs};
use plugin_api::wire::{Description, Keepsakes};

use crate::clock::PageClock;
use crate::page;

pub struct PageEnvironment {
    pub profile: Profile,
    pub keeping: Rc<RefCell<Keeping>>,
}

/// Where a run is stored, and its latest save that is not stored yet.
#[derive(Default)]
pub struct Keeping {
    slots: Slots,
    held: Option<Recording>,
}

impl Keeping {
    /// It needs no answer from the worker, which a page that is closing may never get.
    pub fn store_held(&mut self, profile: &Profile) {
        if let Some(save) = self.held.take() {
            self.slots.store(profile, Stored::Save(save));
        }
    }
}

impl Environment for PageEnvironment {
    fn clock(&self) -> &'static dyn Clock {
        &PageClock
    }

    fn random(&self) -> u64 {
        cabinet_protocol::hash(uuid::Uuid::new_v4().as_bytes())
    }

    fn connect(&mut self, _: &Role, _: &Build) -> Result<Endpoint, Failure> {
        Err(Failure::usage("a page has no network play"))
    }

    fn begin_keeping(&mut self, game: &str) -> Stats {
        self.keeping.borrow_mut().slots.begin(&self.profile, game)
    }

    fn load_keepsakes(&mut self, game: &str) -> Keepsakes {
        keepsakes::load(&self.profile, game)
    }

    fn load_save(&mut self, game: &str, identity: Option<u64>) -> Option<Recording> {
        runs::saved(&self.profile, game, identity)
            .inspect(|save| self.keeping.borrow_mut().slots.continue_from(save))
    }

    fn store(&mut self, stored: Stored) {
        let Keeping { slots, held } = &mut *self.keeping.borrow_mut();
        held.take_if(|_| matches!(stored, Stored::Save(_) | Stored::Ended(_)));
        slots.store(&self.profile, stored);
    }

    fn hold_save(&mut self, save: &dyn Fn() -> Recording) {
        self.keeping.borrow_mut().held = Some(save());
    }

    fn enter_result(&mut self, game: &Description, run: &Recording, won: bool) -> Option<usize> {
        results::enter(&self.profile, game, run, won)
    }

    fn write_recording(&mut self, run: &Recording) -> Result<(), Failure> {
        page::save_file(&format!("{}-{}.replay", run.game, run.setup.seed), &run.to_bytes());
        Ok(())
    }

    fn write_loop(&mut self, saved: &SavedLoop) -> Result<String, Failure> {
        let name = format!("loop-{:08x}", saved.start.hash() as u32);
        let (state, script) = (format!("{name}.state"), format!("{name}.play"));
        page::save_file(&state, &saved.start.state);
        page::save_file(&script, saved.script(&state).as_bytes());
        Ok(script)
    }
}
