//! A library in this process, called through the tables of `abi_stable`.

use std::path::Path;
use std::rc::Rc;

use abi_stable::std_types::ROption;
use cabinet_protocol::{Fault, Unfit};
use cabinet_runner::{HostServices, LoadedGame, ReadFile, Replies, Simulation};
use plugin_api::abi::{self, Input, PanicSink, PluginBox};
use plugin_api::wire::{Callback, Description};

use crate::{SystemClock, loader, witness};

pub fn open(library: &Path, read_file: ReadFile) -> Result<(Simulation, Description), Unfit> {
    witness::enter(Callback::Load as u32);
    let (module, description) = loader::open(library)?;
    witness::set_game(&description.id);
    let services = Rc::new(HostServices::new(&SystemClock, read_file, witness::note));
    let plugin = module.open()(abi::host_box(services.clone()), PanicSink(witness::on_panic));
    witness::leave();
    Ok((Simulation::new(Box::new(Plugin(plugin)), services), description))
}

struct Plugin(PluginBox);

// What the plugin allocated is copied, so that the plugin's allocator frees it.
impl LoadedGame for Plugin {
    fn call(&mut self, request: &[u8], state: &[u8]) -> Result<(Vec<u8>, Vec<u8>), Fault> {
        let answer = returned(self.0.call(request.into(), state.into()))?;
        Ok((answer.data.to_vec(), answer.list.to_vec()))
    }

    fn tick(&mut self, inputs: &[Input]) -> Result<Vec<u8>, Fault> {
        Ok(returned(self.0.tick(inputs.into()))?.to_vec())
    }

    fn autopilot(&mut self, player: u32) -> Result<Option<Input>, Fault> {
        Ok(returned(self.0.autopilot(player))?.into_option())
    }

    fn draw(&mut self, view: &[u8], replies: &mut dyn Replies) -> Result<(), Fault> {
        let answer = returned(self.0.draw(view.into()))?;
        replies.send_drawing(&answer.data, &answer.list);
        Ok(())
    }
}

/// Ends a call to the game, which gives nothing if it panicked.
fn returned<T>(result: ROption<T>) -> Result<T, Fault> {
    let result = result.into_option().ok_or_else(witness::take_panic);
    witness::leave();
    result
}
