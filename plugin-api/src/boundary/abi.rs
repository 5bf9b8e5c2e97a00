//! The three tables of calls between the host and a native plugin.
//!
//! They are frozen: `abi_stable` refuses a plugin as soon as one differs.

// `abi_stable`'s macros write unsafe code, and impls inside constants.
#![allow(unsafe_code, non_local_definitions)]

use abi_stable::library::RootModule;
use abi_stable::sabi_types::VersionStrings;
use abi_stable::std_types::{RBox, ROption, RSlice, RVec};
use abi_stable::{StableAbi, declare_root_module_statics, package_version_strings, sabi_trait};

use super::records::{Collider, Contact, Detour, Input, Instance};

/// What a plugin exports.
#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = ModuleRef)))]
pub struct Module {
    /// Returns a `wire::Description`.
    pub describe: extern "C" fn() -> RVec<u8>,
    /// The second argument is given a `wire::Panic` as each panic begins, on any thread.
    #[sabi(last_prefix_field)]
    pub open: extern "C" fn(HostBox, PanicSink) -> PluginBox,
}

impl RootModule for ModuleRef {
    declare_root_module_statics! {ModuleRef}
    const BASE_NAME: &'static str = "cabinet_game";
    const NAME: &'static str = "cabinet_game";
    const VERSION_STRINGS: VersionStrings = package_version_strings!();
}

#[repr(transparent)]
#[derive(StableAbi, Clone, Copy)]
pub struct PanicSink(pub extern "C" fn(RSlice<'_, u8>));

/// A game, as the host drives it. `RNone` means that the call panicked.
#[sabi_trait]
pub trait Plugin {
    /// Takes a `wire::Request` and a state; returns a `wire::Response` and a state.
    fn call(&mut self, request: RSlice<'_, u8>, state: RSlice<'_, u8>) -> ROption<Answer<u8>>;
    /// Takes one input for each player; returns a `wire::Ticked`.
    fn tick(&mut self, inputs: RSlice<'_, Input>) -> ROption<RVec<u8>>;
    /// Returns the autopilot's input, if the game has one.
    fn autopilot(&mut self, player: u32) -> ROption<ROption<Input>>;
    /// Takes a `wire::View`; returns a `wire::Drawing` and its objects.
    #[sabi(last_prefix_field)]
    fn draw(&mut self, view: RSlice<'_, u8>) -> ROption<Answer<Instance>>;
}
pub type PluginBox = Plugin_TO<'static, RBox<()>>;

/// [`Services`](super::Services), in types that have a stable layout.
#[sabi_trait]
pub trait Host {
    fn enter(&self, callback: u32);
    fn store_colliders(&self, key: u64, colliders: RSlice<'_, Collider>);
    fn set_colliders(&self, colliders: RSlice<'_, Collider>, groups: RSlice<'_, u64>);
    fn contacts(&self) -> RVec<Contact>;
    fn cast(&self, probe: Collider) -> ROption<Contact>;
    fn detours(&self) -> RVec<Detour>;
    #[sabi(last_prefix_field)]
    fn request(&self, question: RSlice<'_, u8>) -> ROption<RVec<u8>>;
}
pub type HostBox = Host_TO<'static, RBox<()>>;

/// Named data, and a list too long to cross that way.
#[repr(C)]
#[derive(StableAbi)]
pub struct Answer<T> {
    pub data: RVec<u8>,
    pub list: RVec<T>,
}
