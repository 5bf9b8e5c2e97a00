//! The runner in a Web Worker. It reads the game's files from the package itself, as it cannot
//! wait for the page.

mod instance;
mod outbox;

use std::cell::{LazyCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use cabinet_media::{Readings, Store};
use cabinet_protocol::{LoadError, Reply};
use cabinet_runner::{HostServices, ReadFile, Replies, Simulation};
use js_sys::{Uint8Array, WebAssembly};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileReaderSync};

use crate::clock::PageClock;
use crate::package::Files;
use outbox::ToPage;

thread_local! {
    static SIMULATION: RefCell<Option<Simulation>> = const { RefCell::new(None) };
}

#[wasm_bindgen(js_name = openGame)]
pub fn open_game(module: &WebAssembly::Module, package: Blob) {
    std::panic::set_hook(Box::new(|panic| outbox::give_up(&panic.to_string())));
    let services = Rc::new(HostServices::new(&PageClock, file_reader(package), outbox::note));
    match instance::start(module, services) {
        Ok((simulation, description)) => {
            SIMULATION.set(Some(simulation));
            ToPage.send(Reply::Loaded(Ok(description)));
            ToPage.send(Reply::Done);
        }
        Err(LoadError::Unfit(unfit)) => {
            ToPage.send(Reply::Loaded(Err(unfit)));
            ToPage.send(Reply::Done);
        }
        Err(LoadError::Fault(fault)) => ToPage.send(Reply::Failed(*fault)),
        Err(LoadError::Spawn(cause)) => outbox::give_up(&cause),
    }
    outbox::flush();
}

#[wasm_bindgen(js_name = runBatch)]
pub fn run_batch(batch: &[u8]) -> Result<(), JsError> {
    let batch = rmp_serde::from_slice(batch)?;
    SIMULATION.with_borrow_mut(|it| it.as_mut().map(|it| it.run(batch, &mut ToPage)));
    outbox::flush();
    Ok(())
}

/// The package is opened only if the game asks for a file.
fn file_reader(package: Blob) -> ReadFile {
    let opened = LazyCell::new(move || {
        let files = Files::default();
        let bytes = FileReaderSync::new().and_then(|it| it.read_as_array_buffer(&package)).ok()?;
        files.open(Uint8Array::new(&bytes).to_vec()).ok()?;
        let assets = Arc::new(Store::of_archive(Arc::new(files)));
        Some((Readings::new(assets.clone()), assets))
    });
    Box::new(move |question| {
        let read = || match &*opened {
            Some((readings, assets)) => {
                let answer = readings.answer(question.clone());
                outbox::note_files(readings.hashes(), assets.take_warnings());
                answer
            }
            None => {
                outbox::give_up("its package cannot be read");
                None
            }
        };
        // The time that a file takes to read is not the game's.
        let known = LazyCell::get(&opened).and_then(|it| it.as_ref()?.0.known(&question));
        known.unwrap_or_else(|| outbox::while_reading(read))
    })
}
