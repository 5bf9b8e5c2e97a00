//! Compiled into each plugin: presents a [`Game`] to the host through the ABI.
//!
//! Only `Typed` is generic over the game. The rest is compiled once, with this crate, which
//! keeps a game's rebuild short.

mod link;
mod panics;
mod run;
mod typed;

use std::hash::{DefaultHasher, Hash, Hasher};

use abi_stable::prefix_type::PrefixTypeTrait;
use abi_stable::std_types::RVec;

use crate::abi::{HostBox, Module, ModuleRef, PanicSink, PluginBox};
use crate::{Game, Info, wire};
pub(crate) use link::Link;
use typed::{Factory, Typed};

pub fn module<G: Game>(describe: extern "C" fn() -> RVec<u8>) -> ModuleRef {
    extern "C" fn open<G: Game>(host: HostBox, sink: PanicSink) -> PluginBox {
        run::open(Typed::<G>::FACTORY, host, sink)
    }
    leak(Module { describe, open: open::<G> })
}

pub fn describe<G: Game>(id: &str) -> RVec<u8> {
    encode_description(&G::INFO, id)
}

fn leak(module: Module) -> ModuleRef {
    module.leak_into_prefix()
}

fn encode_description(info: &Info, id: &str) -> RVec<u8> {
    wire::encode(&info.describe(id)).into()
}

/// Cache keys last only as long as one build runs, so the hash need not be stable.
pub(crate) fn hash_key(key: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    hasher.finish()
}
