//! The header by which a host finds a native plugin, and checks its layout.
//!
//! A game holds its header in a static. One that is made from `ModuleRef` brings in some 600
//! functions that describe the tables' types, and the game would compile them again on every edit.
//! So it is made from a stand-in, whose layout is a static of this crate.

#![allow(unsafe_code)]

use abi_stable::abi_stability::GetStaticEquivalent_;
use abi_stable::library::{self, CheckTypeLayout, LibHeader, RootModule, RootModuleResult};
use abi_stable::pointer_trait::{GetPointerKind, PK_Reference};
use abi_stable::prefix_type::PrefixRefTrait;
use abi_stable::sabi_types::VersionStrings;
use abi_stable::type_layout::TypeLayout;
use abi_stable::{StableAbi, declare_root_module_statics};

use super::abi::ModuleRef;

static LAYOUT: TypeLayout = *<ModuleRef as StableAbi>::LAYOUT;

#[repr(transparent)]
#[derive(Clone, Copy)]
struct StandIn(ModuleRef);

// SAFETY: it has no lifetimes.
unsafe impl GetStaticEquivalent_ for StandIn {
    type StaticEquivalent = Self;
}

// SAFETY: it is a `ModuleRef` and nothing more, so all that is true of that is true of it.
unsafe impl StableAbi for StandIn {
    type IsNonZeroType = <ModuleRef as StableAbi>::IsNonZeroType;
    const LAYOUT: &'static TypeLayout = &LAYOUT;
}

// SAFETY: as above.
unsafe impl GetPointerKind for StandIn {
    type PtrTarget = <ModuleRef as GetPointerKind>::PtrTarget;
    type Kind = PK_Reference;
}

// SAFETY: as above.
unsafe impl PrefixRefTrait for StandIn {
    type PrefixFields = <ModuleRef as PrefixRefTrait>::PrefixFields;
}

impl RootModule for StandIn {
    declare_root_module_statics! {StandIn}
    const BASE_NAME: &'static str = ModuleRef::BASE_NAME;
    const NAME: &'static str = ModuleRef::NAME;
    const VERSION_STRINGS: VersionStrings = ModuleRef::VERSION_STRINGS;
}

/// The header of a plugin.
///
/// # Safety
///
/// `load` must return what [`load_module`] does.
pub const unsafe fn header(load: extern "C" fn() -> RootModuleResult) -> LibHeader {
    // SAFETY: `load` returns a `ModuleRef`, which has the stand-in's layout.
    unsafe { LibHeader::from_constructor::<StandIn>(load, CheckTypeLayout::Yes) }
}

/// Makes a plugin's module, and lets no panic out.
#[inline(never)]
pub fn load_module(make: fn() -> ModuleRef) -> RootModuleResult {
    library::__call_root_module_loader(make)
}
