//! All that a module can call. Each address and length from it is checked here.

use std::io::{self, Write};
use std::mem;
use std::rc::Rc;

use bytemuck::Pod;
use cabinet_protocol::{MAX_MEMORY_BYTES, cut_short, printable};
use cabinet_runner::HostServices;
use plugin_api::abi::exports::{IMPORTS, NO_ANSWER};
use plugin_api::abi::{Collider, Services};
use plugin_api::wire::{self, Callback, Panic};
use wasmtime::{Caller, Engine, Linker, Memory, ResourceLimiter, Result, bail};

const MAX_TABLE_ENTRIES: usize = 1_000_000;
const MAX_QUESTION_BYTES: usize = 8 << 10;
/// The rest of a longer print is left out.
const MAX_PRINT_BYTES: usize = 1 << 20;
const MAX_MESSAGE_LETTERS: usize = 4000;
const MAX_LOCATION_LETTERS: usize = 300;

/// What the host keeps for a running module.
pub struct Host {
    pub services: Rc<HostServices>,
    /// Absent while the module is being set up.
    pub memory: Option<Memory>,
    /// What `fetch` will give.
    pub parcel: Vec<u8>,
    pub callback: u32,
    pub panic: Option<Panic>,
    pub limiter: Limiter,
}

#[derive(Default)]
pub struct Limiter {
    /// Whether the module has asked for more memory than it may have, in the present call.
    pub has_refused: bool,
}

impl Host {
    /// Returns the length that the module is told.
    fn hand_over<T: Pod>(&mut self, list: &[T]) -> Result<u32> {
        if size_of_val(list) as u64 >= MAX_MEMORY_BYTES {
            self.limiter.has_refused = true;
            bail!("an answer would not fit");
        }
        bytemuck::cast_slice::<T, u8>(list).clone_into(&mut self.parcel);
        Ok(self.parcel.len() as u32)
    }
}

impl ResourceLimiter for Limiter {
    fn memory_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> Result<bool> {
        let fits = desired as u64 <= MAX_MEMORY_BYTES;
        self.has_refused |= !fits;
        Ok(fits)
    }

    fn table_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> Result<bool> {
        Ok(desired <= MAX_TABLE_ENTRIES)
    }

    fn tables(&self) -> usize {
        1
    }
}

/// So many bytes of a module's memory.
pub fn slice(memory: &[u8], address: u32, bytes: u32) -> Result<&[u8]> {
    match memory.get(address as usize..).and_then(|rest| rest.get(..bytes as usize)) {
        Some(slice) => Ok(slice),
        None => bail!("it named {bytes} bytes at {address:#x}, which lie outside its memory"),
    }
}

/// The records that lie there.
pub fn records<T: Pod>(memory: &[u8], address: u32, bytes: u32) -> Result<&[T]> {
    match slice(memory, address, bytes)? {
        [] => Ok(&[]),
        list => match bytemuck::try_cast_slice(list) {
            Ok(records) => Ok(records),
            Err(_) => bail!("it named {bytes} bytes at {address:#x}, which are not whole records"),
        },
    }
}

type Call<'a> = Caller<'a, Host>;

fn parts<'a>(call: &'a mut Call<'_>) -> Result<(&'a mut [u8], &'a mut Host)> {
    match call.data().memory {
        Some(memory) => Ok(memory.data_and_store_mut(call)),
        None => bail!("it called the host before it was opened"),
    }
}

pub fn linker(engine: &Engine) -> Result<Linker<Host>> {
    let mut linker = Linker::new(engine);
    linker
        .func_wrap(IMPORTS, "enter", enter)?
        .func_wrap(IMPORTS, "store_colliders", store_colliders)?
        .func_wrap(IMPORTS, "set_colliders", set_colliders)?
        .func_wrap(IMPORTS, "contacts", contacts)?
        .func_wrap(IMPORTS, "cast", cast)?
        .func_wrap(IMPORTS, "detours", detours)?
        .func_wrap(IMPORTS, "request", request)?
        .func_wrap(IMPORTS, "fetch", fetch)?
        .func_wrap(IMPORTS, "print", print)?
        .func_wrap(IMPORTS, "panicked", panicked)?;
    Ok(linker)
}

fn enter(mut call: Call<'_>, callback: u32) {
    if callback <= Callback::Drop as u32 {
        call.data_mut().callback = callback;
        call.data().services.enter(callback);
    }
}

fn store_colliders(mut call: Call<'_>, key: u64, address: u32, bytes: u32) -> Result<()> {
    let (memory, host) = parts(&mut call)?;
    host.services.store_colliders(key, records(memory, address, bytes)?);
    Ok(())
}

fn set_colliders(
    mut call: Call<'_>,
    address: u32,
    bytes: u32,
    groups: u32,
    group_bytes: u32,
) -> Result<()> {
    let (memory, host) = parts(&mut call)?;
    let groups = records(memory, groups, group_bytes)?;
    host.services.set_colliders(records(memory, address, bytes)?, groups);
    Ok(())
}

fn contacts(mut call: Call<'_>) -> Result<u32> {
    let contacts = call.data().services.contacts();
    call.data_mut().hand_over(&contacts)
}

fn cast(mut call: Call<'_>, address: u32, bytes: u32) -> Result<u32> {
    let (memory, host) = parts(&mut call)?;
    let [probe] = records::<Collider>(memory, address, bytes)? else {
        bail!("a cast takes one probe");
    };
    let contact = host.services.cast(*probe);
    host.hand_over(contact.as_slice())
}

fn detours(mut call: Call<'_>) -> Result<u32> {
    let detours = call.data().services.detours();
    call.data_mut().hand_over(&detours)
}

fn request(mut call: Call<'_>, address: u32, bytes: u32) -> Result<u32> {
    let (memory, host) = parts(&mut call)?;
    // No file has so long a name.
    let question = Some(slice(memory, address, bytes)?).filter(|it| it.len() <= MAX_QUESTION_BYTES);
    match question.and_then(|question| host.services.request(question)) {
        Some(answer) => host.hand_over(&answer),
        None => Ok(NO_ANSWER),
    }
}

fn fetch(mut call: Call<'_>, address: u32, bytes: u32) -> Result<()> {
    let (memory, host) = parts(&mut call)?;
    let parcel = mem::take(&mut host.parcel);
    if slice(memory, address, bytes)?.len() != parcel.len() {
        bail!("it fetched {bytes} bytes, when there were {}", parcel.len());
    }
    memory[address as usize..][..parcel.len()].copy_from_slice(&parcel);
    Ok(())
}

fn print(mut call: Call<'_>, address: u32, bytes: u32) -> Result<()> {
    let text = slice(parts(&mut call)?.0, address, bytes.min(MAX_PRINT_BYTES as u32))?;
    let _ = io::stderr().write_all(printable(&String::from_utf8_lossy(text)).as_bytes());
    Ok(())
}

fn panicked(mut call: Call<'_>, address: u32, bytes: u32) -> Result<()> {
    let (memory, host) = parts(&mut call)?;
    let Panic { message, location } =
        wire::decode(slice(memory, address, bytes)?).unwrap_or_default();
    host.panic = Some(Panic {
        message: cut_short(&message, MAX_MESSAGE_LETTERS),
        location: location.map(|location| cut_short(&location, MAX_LOCATION_LETTERS)),
    });
    bail!("it panicked")
}
