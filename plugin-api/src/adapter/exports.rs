//! The adapter of a WebAssembly module, behind the calls of [`crate::abi::exports`].

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::rc::Rc;
use std::{fmt, panic};

use bytemuck::Pod;

use super::imports::{self, Imports, fetch};
use super::typed::{Factory, Typed};
use super::{Adapter, description};
use crate::Game;
use crate::wire::{self, Description, Panic};

/// The address and the length of each of two results.
pub type Results = *const [usize; 4];

/// The last results, and what holds their memory.
type Kept = ([usize; 4], Option<Box<dyn std::any::Any>>);

thread_local! {
    static ADAPTER: RefCell<Option<Adapter>> = const { RefCell::new(None) };
    static KEPT: RefCell<Kept> = const { RefCell::new(([0; 4], None)) };
}

pub fn open<G: Game>(id: &str) -> Results {
    open_erased(Typed::<G>::FACTORY, &description::<G>(id))
}

fn open_erased(factory: Factory, description: &Description) -> Results {
    panic::set_hook(Box::new(|panic| imports::panicked(&wire::encode(&Panic::from(panic)))));
    ADAPTER.set(Some(Adapter::of(factory, Rc::new(Imports))));
    keep(wire::encode(description), Vec::<u8>::new())
}

fn keep<A: Pod, B: Pod>(first: Vec<A>, second: Vec<B>) -> Results {
    let places = [
        first.as_ptr().expose_provenance(),
        size_of_val(&first[..]),
        second.as_ptr().expose_provenance(),
        size_of_val(&second[..]),
    ];
    KEPT.with_borrow_mut(|kept| {
        *kept = (places, Some(Box::new((first, second))));
        &raw const kept.0
    })
}

fn answer<A: Pod, B: Pod>(call: impl FnOnce(&mut Adapter) -> (Vec<A>, Vec<B>)) -> Results {
    // A large drawing's memory is free for the next.
    KEPT.take();
    let (first, second) = ADAPTER.with_borrow_mut(|adapter| {
        call(adapter.as_mut().expect("the host opens a game before it calls one"))
    });
    keep(first, second)
}

#[unsafe(no_mangle)]
extern "C" fn cabinet_call(request_bytes: usize, state_bytes: usize) -> Results {
    let arguments: Vec<u8> = fetch(request_bytes + state_bytes);
    let (request, state) = arguments.split_at(request_bytes);
    answer(|adapter| adapter.call(request, state))
}

#[unsafe(no_mangle)]
extern "C" fn cabinet_tick(input_bytes: usize, _: usize) -> Results {
    answer(|adapter| (adapter.tick(&fetch(input_bytes)), Vec::<u8>::new()))
}

#[unsafe(no_mangle)]
extern "C" fn cabinet_autopilot(player_bytes: usize, _: usize) -> Results {
    let player = fetch(player_bytes)[0];
    answer(|adapter| (Vec::from_iter(adapter.autopilot(player)), Vec::<u8>::new()))
}

#[unsafe(no_mangle)]
extern "C" fn cabinet_draw(view_bytes: usize, _: usize) -> Results {
    answer(|adapter| adapter.draw(&fetch(view_bytes)))
}

/// It has the signature of the function that `print!` calls, which on this target prints nothing.
#[unsafe(no_mangle)]
fn cabinet_print(text: fmt::Arguments<'_>) {
    imports::print(&text.to_string());
}
