//! Rigid bodies, joints, walkers, cars and paths: `use plugin_api::physics::*;`.
//!
//! A game lists what is solid in [`Game::physics`](crate::Game::physics), and the host moves it
//! after each `update`. The game's own [`Body`](crate::Body) values are the truth: change one, and
//! physics goes on from there. What is no longer listed is gone.
//!
//! ```
//! use plugin_api::physics::*;
//! use plugin_api::prelude::*;
//!
//! # #[derive(Clone, Copy)] enum Thing { Level, Hero, Crate }
//! # struct MyGame { hero: Walker, crates: Vec<Body> }
//! # impl MyGame {
//! fn physics(&mut self, world: &mut World<Thing>) {
//!     world.model(Thing::Level, "level.glb", Vec3::ZERO);
//!     world.walker(Thing::Hero, &mut self.hero, Figure::new(0.4, 1.8));
//!     for body in &mut self.crates {
//!         world.cube(Thing::Crate, body, 1.0).mass(4.0);
//!     }
//! }
//! # }
//! ```

mod car;
mod impulse;
mod joint;
mod list;
mod paths;
mod solid;
mod walker;
mod world;

pub use car::{Car, CarOptions};
pub use joint::{JointEnd, JointOptions};
pub(crate) use list::Stepped;
pub use paths::Paths;
pub use solid::{Seat, SolidOptions};
pub use walker::{Figure, Walker, WalkerOptions};
pub use world::World;
