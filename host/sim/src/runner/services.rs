use std::cell::RefCell;
use std::rc::Rc;

use abi_stable::std_types::{ROption, RSlice, RVec};
use plugin_api::abi::{Collider, Contact, Detour, Host};

use super::witness;
use crate::collision::World;

/// What a game may ask of the host.
pub struct Services(pub Rc<RefCell<World>>);

impl Host for Services {
    fn enter(&self, callback: u32) {
        witness::enter(callback);
    }

    fn store_colliders(&self, key: u64, colliders: RSlice<'_, Collider>) {
        self.0.borrow_mut().store(key, &colliders);
    }

    fn set_colliders(&self, colliders: RSlice<'_, Collider>, groups: RSlice<'_, u64>) {
        self.0.borrow_mut().set(&colliders, &groups);
    }

    fn contacts(&self) -> RVec<Contact> {
        self.0.borrow_mut().contacts().into()
    }

    fn cast(&self, probe: Collider) -> ROption<Contact> {
        self.0.borrow_mut().cast(&probe).into()
    }

    fn detours(&self) -> RVec<Detour> {
        self.0.borrow_mut().detours().into()
    }
}
