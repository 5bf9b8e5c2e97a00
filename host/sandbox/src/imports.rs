//! All that a module can call, whichever engine runs it.

use std::mem;
use std::rc::Rc;

use bytemuck::Pod;
use cabinet_protocol::{MAX_MEMORY_BYTES, Unfit, cut_short, printable};
use cabinet_runner::HostServices;
use plugin_api::abi::exports::{IMPORTS, NO_ANSWER};
use plugin_api::abi::{Collider, Services};
use plugin_api::wire::{self, Callback, Panic};

use crate::memory::{check_range, records};
use crate::{Memory, Stop};

/// A mesh of several million triangles fits.
const MAX_REQUEST_BYTES: usize = 256 << 20;
/// The rest of a longer print is left out.
const MAX_PRINT_BYTES: u32 = 1 << 20;
const MAX_MESSAGE_LETTERS: usize = 4000;
const MAX_LOCATION_LETTERS: usize = 300;
const MAX_NAME_LETTERS: usize = 100;

/// What the host keeps for a running module. It has a method for each import, in which a list is
/// an address and a length in bytes.
pub struct Host {
    pub(crate) services: Rc<HostServices>,
    /// What `fetch` will give.
    pub(crate) parcel: Vec<u8>,
    pub(crate) callback: u32,
    printer: fn(&str),
}

/// Why a module that has this import cannot run.
pub fn unknown_import(module: &str, name: &str) -> Unfit {
    let name = cut_short(&format!("{module}::{name}"), MAX_NAME_LETTERS);
    if module == IMPORTS { Unfit::NeedsNewerHost } else { Unfit::WantsOut(name) }
}

impl Host {
    /// `printer` is given what the game prints.
    pub fn new(services: Rc<HostServices>, printer: fn(&str)) -> Self {
        Self { services, parcel: Vec::new(), callback: Callback::Load as u32, printer }
    }

    pub fn enter(&mut self, callback: u32) {
        if callback <= Callback::Physics as u32 {
            self.callback = callback;
            self.services.enter(callback);
        }
    }

    pub fn store_colliders(
        &self,
        memory: &(impl Memory + ?Sized),
        key: u64,
        [address, bytes]: [u32; 2],
    ) -> Result<(), Stop> {
        self.services.store_colliders(key, &records(memory, address, bytes)?);
        Ok(())
    }

    pub fn set_colliders(
        &self,
        memory: &(impl Memory + ?Sized),
        [address, bytes, groups, group_bytes]: [u32; 4],
    ) -> Result<(), Stop> {
        let groups = records(memory, groups, group_bytes)?;
        self.services.set_colliders(&records(memory, address, bytes)?, &groups);
        Ok(())
    }

    pub fn contacts(&mut self) -> Result<u32, Stop> {
        self.hand_over(&self.services.contacts())
    }

    pub fn cast(
        &mut self,
        memory: &(impl Memory + ?Sized),
        [address, bytes]: [u32; 2],
    ) -> Result<u32, Stop> {
        let [probe] = records::<Collider>(memory, address, bytes)?[..] else {
            return Err(Stop::Other("a cast takes one probe".into()));
        };
        self.hand_over(self.services.cast(probe).as_slice())
    }

    pub fn detours(&mut self) -> Result<u32, Stop> {
        self.hand_over(&self.services.detours())
    }

    pub fn request(
        &mut self,
        memory: &(impl Memory + ?Sized),
        [address, bytes]: [u32; 2],
    ) -> Result<u32, Stop> {
        let question = Some(check_range(memory, address, bytes)?);
        let question = question.filter(|range| range.len() <= MAX_REQUEST_BYTES);
        match question.and_then(|range| self.services.request(&memory.read(range))) {
            Some(answer) => self.hand_over(&answer),
            None => Ok(NO_ANSWER),
        }
    }

    pub fn fetch(
        &mut self,
        memory: &mut (impl Memory + ?Sized),
        [address, bytes]: [u32; 2],
    ) -> Result<(), Stop> {
        let (parcel, place) = (mem::take(&mut self.parcel), check_range(memory, address, bytes)?);
        if place.len() != parcel.len() {
            let there = parcel.len();
            return Err(Stop::Other(format!("it fetched {bytes} bytes, when there were {there}")));
        }
        memory.write(place.start, &parcel);
        Ok(())
    }

    pub fn print(
        &self,
        memory: &(impl Memory + ?Sized),
        [address, bytes]: [u32; 2],
    ) -> Result<(), Stop> {
        let text = records(memory, address, bytes.min(MAX_PRINT_BYTES))?;
        (self.printer)(&printable(&String::from_utf8_lossy(&text)));
        Ok(())
    }

    /// It always stops the module.
    pub fn panicked(
        &self,
        memory: &(impl Memory + ?Sized),
        [address, bytes]: [u32; 2],
    ) -> Result<(), Stop> {
        let Panic { message, location } =
            wire::decode(&records(memory, address, bytes)?).unwrap_or_default();
        Err(Stop::Panicked(Panic {
            message: cut_short(&message, MAX_MESSAGE_LETTERS),
            location: location.map(|location| cut_short(&location, MAX_LOCATION_LETTERS)),
        }))
    }

    /// Returns the length that the module is told.
    fn hand_over<T: Pod>(&mut self, list: &[T]) -> Result<u32, Stop> {
        if size_of_val(list) as u64 >= MAX_MEMORY_BYTES {
            return Err(Stop::OutOfMemory);
        }
        bytemuck::cast_slice::<T, u8>(list).clone_into(&mut self.parcel);
        Ok(self.parcel.len() as u32)
    }
}
