//! The host, as a WebAssembly module reaches it.

#![allow(unsafe_code)]

use bytemuck::Pod;

use crate::abi::exports::NO_ANSWER;
use crate::abi::{Collider, Contact, Detour, Services};

mod raw {
    // The host checks each address that it is given, and writes only in `fetch`.
    #[link(wasm_import_module = "cabinet")]
    unsafe extern "C" {
        pub safe fn enter(callback: u32);
        pub safe fn store_colliders(key: u64, colliders: *const u8, bytes: usize);
        pub safe fn set_colliders(
            colliders: *const u8,
            bytes: usize,
            groups: *const u8,
            group_bytes: usize,
        );
        pub safe fn contacts() -> u32;
        pub safe fn cast(probe: *const u8, bytes: usize) -> u32;
        pub safe fn detours() -> u32;
        pub safe fn request(question: *const u8, bytes: usize) -> u32;
        pub safe fn print(text: *const u8, bytes: usize);
        pub safe fn panicked(report: *const u8, bytes: usize);
        pub fn fetch(room: *mut u8, bytes: usize);
    }
}

/// Takes what the host has kept, which is so many bytes.
pub fn fetch<T: Pod>(bytes: usize) -> Vec<T> {
    let mut list = vec![T::zeroed(); bytes / size_of::<T>()];
    if !list.is_empty() {
        // SAFETY: the host writes only so many bytes, and any bytes are a valid `Pod`.
        unsafe { raw::fetch(list.as_mut_ptr().cast(), size_of_val(&list[..])) };
    }
    list
}

pub fn print(text: &str) {
    raw::print(text.as_ptr(), text.len());
}

/// Takes a `wire::Panic`. The host ends the call there.
pub fn panicked(report: &[u8]) {
    raw::panicked(report.as_ptr(), report.len());
}

pub struct Imports;

impl Services for Imports {
    fn enter(&self, callback: u32) {
        raw::enter(callback);
    }

    fn store_colliders(&self, key: u64, colliders: &[Collider]) {
        raw::store_colliders(key, colliders.as_ptr().cast(), size_of_val(colliders));
    }

    fn set_colliders(&self, colliders: &[Collider], groups: &[u64]) {
        let (bytes, group_bytes) = (size_of_val(colliders), size_of_val(groups));
        raw::set_colliders(colliders.as_ptr().cast(), bytes, groups.as_ptr().cast(), group_bytes);
    }

    fn contacts(&self) -> Vec<Contact> {
        fetch(raw::contacts() as usize)
    }

    fn cast(&self, probe: Collider) -> Option<Contact> {
        fetch(raw::cast((&raw const probe).cast(), size_of::<Collider>()) as usize).pop()
    }

    fn detours(&self) -> Vec<Detour> {
        fetch(raw::detours() as usize)
    }

    fn request(&self, question: &[u8]) -> Option<Vec<u8>> {
        let bytes = raw::request(question.as_ptr(), question.len());
        (bytes != NO_ANSWER).then(|| fetch(bytes as usize))
    }
}
