//! Passes [`Services`] through the `Host` table, in both directions.

use std::rc::Rc;

use abi_stable::sabi_trait::TD_Opaque;
use abi_stable::std_types::{ROption, RSlice, RVec};

use super::Services;
use super::abi::{Host, HostBox};
use super::records::{Collider, Contact, Detour};

/// The table that a host hands to a plugin.
pub fn host_box(services: Rc<dyn Services>) -> HostBox {
    HostBox::from_value(Table(services), TD_Opaque)
}

struct Table(Rc<dyn Services>);

impl Host for Table {
    fn enter(&self, callback: u32) {
        self.0.enter(callback);
    }

    fn store_colliders(&self, key: u64, colliders: RSlice<'_, Collider>) {
        self.0.store_colliders(key, &colliders);
    }

    fn set_colliders(&self, colliders: RSlice<'_, Collider>, groups: RSlice<'_, u64>) {
        self.0.set_colliders(&colliders, &groups);
    }

    fn contacts(&self) -> RVec<Contact> {
        self.0.contacts().into()
    }

    fn cast(&self, probe: Collider) -> ROption<Contact> {
        self.0.cast(probe).into()
    }

    fn detours(&self) -> RVec<Detour> {
        self.0.detours().into()
    }

    fn request(&self, question: RSlice<'_, u8>) -> ROption<RVec<u8>> {
        self.0.request(&question).map(RVec::from).into()
    }
}

// What the host allocated is copied, so that the host's allocator frees it.
impl Services for HostBox {
    fn enter(&self, callback: u32) {
        HostBox::enter(self, callback);
    }

    fn store_colliders(&self, key: u64, colliders: &[Collider]) {
        HostBox::store_colliders(self, key, colliders.into());
    }

    fn set_colliders(&self, colliders: &[Collider], groups: &[u64]) {
        HostBox::set_colliders(self, colliders.into(), groups.into());
    }

    fn contacts(&self) -> Vec<Contact> {
        HostBox::contacts(self).to_vec()
    }

    fn cast(&self, probe: Collider) -> Option<Contact> {
        HostBox::cast(self, probe).into_option()
    }

    fn detours(&self) -> Vec<Detour> {
        HostBox::detours(self).to_vec()
    }

    fn request(&self, question: &[u8]) -> Option<Vec<u8>> {
        HostBox::request(self, question.into()).into_option().map(|answer| answer.to_vec())
    }
}
