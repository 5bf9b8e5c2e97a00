//! What a game built with a later plugin-api says of itself, if it needs something new.

use plugin_api::abi_stable::std_types::RVec;
use plugin_api::prelude::*;
use plugin_api::wire::{self, Description, FEATURE_LEVEL};

#[derive(Serialize, Deserialize)]
struct Newer;

impl Game for Newer {
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self
    }
    fn update(&mut self, _: &mut Context) {}
    fn draw(&self, _: &mut Frame) {}
}

extern "C" fn describe() -> RVec<u8> {
    wire::encode(&Description { feature_level: FEATURE_LEVEL + 1, ..Description::default() }).into()
}

plugin_api::export_module!(plugin_api::adapter::module::<Newer>(describe));
