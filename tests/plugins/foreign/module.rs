// A root module of Cabinet's name but of another layout. The including file gives `VERSION`.

use abi_stable::library::RootModule;
use abi_stable::prefix_type::PrefixTypeTrait;
use abi_stable::sabi_types::VersionStrings;
use abi_stable::{StableAbi, declare_root_module_statics, export_root_module};

#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = ModuleRef)))]
pub struct Module {
    #[sabi(last_prefix_field)]
    pub describe: u64,
}

impl RootModule for ModuleRef {
    declare_root_module_statics! {ModuleRef}
    const BASE_NAME: &'static str = "cabinet_game";
    const NAME: &'static str = "cabinet_game";
    const VERSION_STRINGS: VersionStrings = VersionStrings::new(VERSION);
}

#[export_root_module]
pub fn module() -> ModuleRef {
    Module { describe: 0 }.leak_into_prefix()
}
