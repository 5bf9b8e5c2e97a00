//! Opens a game in this process. A native one is called through the tables of `abi_stable`.

use std::fs;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use abi_stable::std_types::ROption;
use cabinet_protocol::{Fault, LoadError, Unfit};
use cabinet_runner::{Activity, HostServices, LoadedGame, ReadFile, Replies, Simulation};
use cabinet_sandbox::Compiled;
use plugin_api::abi::{self, Input, PanicSink, PluginBox};
use plugin_api::wire::{Callback, Description};

use crate::{SystemClock, loader, witness};

/// A library that comes with a place for its `compiled` code is a module, and runs in the sandbox.
pub fn open(
    library: &Path,
    compiled: Option<&Path>,
    read_file: ReadFile,
) -> Result<(Simulation, Description), LoadError> {
    let services = Rc::new(HostServices::new(&SystemClock, read_file, witness::note));
    let Some(cache) = compiled else { return Ok(open_native(library, services)?) };
    let source = fs::read(library).map_err(|error| Unfit::Unreadable(error.to_string()))?;
    services.note(Activity::Compiling);
    let module = Compiled::open(source, cache).map(Arc::new);
    services.note(Activity::Returned);
    let module = module?;
    let _ = witness::MODULE.set(module.clone());
    module.start(services)
}

fn open_native(
    library: &Path,
    services: Rc<HostServices>,
) -> Result<(Simulation, Description), Unfit> {
    witness::enter(Callback::Load as u32);
    let (module, description) = loader::open(library)?;
    witness::set_game(&description.id);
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
