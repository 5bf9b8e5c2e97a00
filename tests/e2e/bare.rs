//! A plugin in the test's own process, called through the ABI by a host that has no services.

use std::path::Path;

use plugin_api::abi::{
    Collider, Contact, Detour, Host, HostBox, Input, Instance, ModuleRef, PanicSink, PluginBox,
};
use plugin_api::abi_stable::library::lib_header_from_path;
use plugin_api::abi_stable::sabi_trait::TD_Opaque;
use plugin_api::abi_stable::std_types::{ROption, RSlice, RVec};
use plugin_api::wire::{self, Request, Setup};
use serde::Serialize;

struct Idle;

impl Host for Idle {
    fn enter(&self, _: u32) {}
    fn store_colliders(&self, _: u64, _: RSlice<'_, Collider>) {}
    fn set_colliders(&self, _: RSlice<'_, Collider>, _: RSlice<'_, u64>) {}
    fn contacts(&self) -> RVec<Contact> {
        RVec::new()
    }
    fn cast(&self, _: Collider) -> ROption<Contact> {
        ROption::RNone
    }
    fn detours(&self) -> RVec<Detour> {
        RVec::new()
    }
    fn request(&self, _: RSlice<'_, u8>) -> ROption<RVec<u8>> {
        ROption::RNone
    }
}

pub struct Bare(PluginBox);

impl Bare {
    pub fn open(library: impl AsRef<Path>) -> Self {
        extern "C" fn on_panic(panic: RSlice<'_, u8>) {
            eprintln!("{:?}", wire::decode::<wire::Panic>(&panic));
        }
        let header = lib_header_from_path(library.as_ref()).unwrap();
        let module: ModuleRef = header.check_layout().unwrap();
        Self(module.open()(HostBox::from_value(Idle, TD_Opaque), PanicSink(on_panic)))
    }

    pub fn start(library: impl AsRef<Path>, options: &[(&str, i32)]) -> Self {
        let options = options.iter().map(|(name, value)| (name.to_string(), *value)).collect();
        let mut bare = Self::open(library);
        bare.call(&Request::Start(Setup { players: 1, options, ..Setup::default() }));
        bare
    }

    /// Returns an encoded `Response`.
    pub fn call(&mut self, request: &impl Serialize) -> Vec<u8> {
        self.0.call(wire::encode(request)[..].into(), RSlice::EMPTY).unwrap().data.into()
    }

    /// Returns an encoded `Ticked`, unless the game panicked.
    pub fn tick(&mut self) -> Option<Vec<u8>> {
        self.0.tick([Input::default()][..].into()).into_option().map(Vec::from)
    }

    /// Returns an encoded `Drawing`, and its objects.
    pub fn draw(&mut self, view: &impl Serialize) -> (Vec<u8>, Vec<Instance>) {
        let answer = self.0.draw(wire::encode(view)[..].into()).unwrap();
        (answer.data.into(), answer.list.to_vec())
    }
}
