use std::cell::RefCell;
use std::rc::Rc;

use cabinet_driver::{Environment, Failure, Role, SavedLoop, Stats, Stored};
use cabinet_net::Endpoint;
use cabinet_protocol::Clock;
use cabinet_session::{Build, Recording};
use plugin_api::wire::{Description, Keepsakes};

use crate::program::CLOCK;

/// Keeps the last run that was stored, as a file would.
#[derive(Clone, Default)]
pub struct Storage(Rc<RefCell<Vec<u8>>>);

impl Storage {
    pub fn recording(&self) -> Option<Recording> {
        Recording::from_bytes(&self.0.borrow()).ok()
    }
}

impl Environment for Storage {
    fn clock(&self) -> &'static dyn Clock {
        CLOCK.with(|clock| *clock)
    }

    fn random(&self) -> u64 {
        0
    }

    fn connect(&mut self, _: &Role, _: &Build) -> Result<Endpoint, Failure> {
        Err(Failure::Reported)
    }

    fn begin_keeping(&mut self, _: &str) -> Stats {
        Stats::default()
    }

    fn load_keepsakes(&mut self, _: &str) -> Keepsakes {
        Keepsakes::new()
    }

    fn load_save(&mut self, _: &str, _: Option<u64>) -> Option<Recording> {
        self.recording()
    }

    fn store(&mut self, stored: Stored) {
        if let Stored::Latest(run) | Stored::Ended(run) = stored {
            self.0.replace(run.to_bytes());
        }
    }

    fn enter_result(&mut self, _: &Description, _: &Recording, _: bool) -> Option<usize> {
        None
    }

    fn write_recording(&mut self, _: &Recording) -> Result<(), Failure> {
        Ok(())
    }

    fn write_loop(&mut self, _: &SavedLoop) -> Result<String, Failure> {
        Ok(String::new())
    }
}
