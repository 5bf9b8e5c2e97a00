//! The adapter of a WebAssembly module, behind the calls of [`crate::abi::exports`].
//!
//! `export_game!` exports them, since the host for a page has this crate in it too.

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

pub fn call(request_bytes: usize, state_bytes: usize) -> Results {
    let arguments: Vec<u8> = fetch(request_bytes + state_bytes);
    let (request, state) = arguments.split_at(request_bytes);
    answer(|adapter| adapter.call(request, state))
}

pub fn tick(input_bytes: usize) -> Results {
    answer(|adapter| (adapter.tick(&fetch(input_bytes)), Vec::<u8>::new()))
}

pub fn autopilot(player_bytes: usize) -> Results {
    let player = fetch(player_bytes)[0];
    answer(|adapter| (Vec::from_iter(adapter.autopilot(player)), Vec::<u8>::new()))
}

pub fn draw(view_bytes: usize) -> Results {
    answer(|adapter| adapter.draw(&fetch(view_bytes)))
}

pub fn print(text: fmt::Arguments<'_>) {
    imports::print(&text.to_string());
}
