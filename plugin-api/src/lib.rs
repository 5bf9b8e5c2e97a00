//! Everything a Cabinet game sees.
//!
//! A game is a struct that can be saved, with three functions: [`Game::start`] makes it,
//! [`Game::update`] moves it on by a sixtieth of a second, and [`Game::draw`] describes it.
//! Hot swap, rewind, replay and crash recovery follow from that, with no code in the game.
//!
//! ```
//! use plugin_api::prelude::*;
//!
//! #[derive(Serialize, Deserialize)]
//! struct Slider {
//!     block: Body,
//! }
//!
//! impl Game for Slider {
//!     type Tag = ();
//!
//!     fn start(_: &mut Context) -> Self {
//!         Self { block: Body::default() }
//!     }
//!     fn update(&mut self, ctx: &mut Context) {
//!         self.block.velocity.x = 5.0 * ctx.axis(Key::A, Key::D);
//!         self.block.step(ctx.dt());
//!     }
//!     fn draw(&self, frame: &mut Frame) {
//!         frame.cube(&self.block, 1.0).color(Color::BLUE);
//!     }
//! }
//!
//! export_game!(Slider);
//! ```
//!
//! All that these pages show is kept working in every later release. Structs and enums may gain
//! fields and variants, and [`Game`] may gain functions that have defaults.
//!
//! X is right, Y is up, and forward is -Z. Angles are radians unless a name says degrees.

// The crate has four parts. A game sees only the first.
mod api;
// What crosses between a game and the host.
mod boundary;
// Presents a `Game` to the host.
#[doc(hidden)]
pub mod adapter;
// Saves a game, restores it, and carries it over into changed types.
#[doc(hidden)]
pub mod state;

#[doc(hidden)]
pub mod abi {
    pub use crate::boundary::records::*;
    pub use crate::boundary::{Services, exports, physics, skeleton};
    #[cfg(not(target_family = "wasm"))]
    pub use crate::boundary::{abi::*, header::*, host_box::host_box};
}
// `export_game!` names it.
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use abi_stable;
#[doc(hidden)]
pub use boundary::wire;

pub use api::*;
pub use glam;

/// The one import that a game needs: `use plugin_api::prelude::*;`.
pub mod prelude {
    pub use crate::{
        Anchor, Assets, Body, Bounds, Bursts, Camera, Cast, Colliders, Color, Context, Control,
        Frame, Game, GameOption, Gaze, Hit, Impact, Info, Key, Layer, Material, Mesh, Outcome, Pad,
        Particles, Pilot, Place, Player, Rng, Routes, Shape, Sky, Spot, TICKS_PER_SECOND, Texture,
        Tiles, export_game, keep_clear, lifted,
    };
    pub use glam::{FloatExt, IVec2, Quat, Vec2, Vec3, Vec3Swizzles, ivec2, vec2, vec3};
    pub use serde::{Deserialize, Serialize};
}

/// Makes a [`Game`] loadable. Write it once, at the end of `lib.rs`.
#[cfg(target_family = "wasm")]
#[collapse_debuginfo(no)]
#[macro_export]
macro_rules! export_game {
    ($game:ty) => {
        #[unsafe(no_mangle)]
        extern "C" fn cabinet_open(_: usize, _: usize) -> $crate::adapter::Results {
            $crate::adapter::open::<$game>(env!("CARGO_PKG_NAME"))
        }
        #[unsafe(no_mangle)]
        extern "C" fn cabinet_call(request: usize, state: usize) -> $crate::adapter::Results {
            $crate::adapter::call(request, state)
        }
        #[unsafe(no_mangle)]
        extern "C" fn cabinet_tick(inputs: usize, _: usize) -> $crate::adapter::Results {
            $crate::adapter::tick(inputs)
        }
        #[unsafe(no_mangle)]
        extern "C" fn cabinet_autopilot(player: usize, _: usize) -> $crate::adapter::Results {
            $crate::adapter::autopilot(player)
        }
        #[unsafe(no_mangle)]
        extern "C" fn cabinet_draw(view: usize, _: usize) -> $crate::adapter::Results {
            $crate::adapter::draw(view)
        }
        // It has the signature of the function that `print!` calls, which here prints nothing.
        #[unsafe(no_mangle)]
        fn cabinet_print(text: ::std::fmt::Arguments<'_>) {
            $crate::adapter::print(text)
        }
    };
}

/// Makes a [`Game`] loadable. Write it once, at the end of `lib.rs`.
#[cfg(not(target_family = "wasm"))]
#[macro_export]
macro_rules! export_game {
    ($game:ty) => {
        $crate::export_module!($crate::adapter::module::<$game>({
            extern "C" fn describe() -> $crate::abi_stable::std_types::RVec<u8> {
                $crate::adapter::describe::<$game>(env!("CARGO_PKG_NAME"))
            }
            describe
        }));
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! export_module {
    ($module:expr) => {
        // This is what `abi_stable::export_root_module` writes. That needs this crate to be called
        // `abi_stable` in the game, and the compiler's errors would then call it so too.
        const _: () = {
            use $crate::abi_stable::library::{LibHeader, RootModuleResult};

            extern "C" fn load() -> RootModuleResult {
                $crate::abi::load_module(cabinet_module)
            }

            // `Cargo.toml` pins abi_stable exactly, as this name is not part of its interface.
            #[unsafe(export_name = "_1as_0lib_1header_0root_bmodule_bloader")]
            // SAFETY: `load` returns what `load_module` does.
            static HEADER: LibHeader = unsafe { $crate::abi::header(load) };
        };

        fn cabinet_module() -> $crate::abi::ModuleRef {
            $module
        }
    };
}
