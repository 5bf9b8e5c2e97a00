//! All that a game sees.

pub mod animation;
mod assets;
pub mod awards;
mod body;
mod cache_key;
mod cast;
mod colliders;
mod context;
mod control;
pub(crate) mod draw;
mod game;
mod geometry;
mod ground;
mod growth;
mod hit;
mod info;
mod keepsake;
mod key;
mod layer;
pub mod lines;
pub(crate) mod link;
pub(crate) mod listing;
mod loading;
pub mod math;
pub mod menu;
mod node;
mod outcome;
pub mod physics;
mod pilot;
mod player;
mod pointer;
mod rng;
mod skeletons;
mod sound;

pub use assets::{Assets, Bounds};
pub use body::{Body, Place};
pub use cast::{Cast, Impact};
pub use colliders::{ColliderOptions, Colliders};
pub use context::{Context, TICKS_PER_SECOND};
pub use control::{Button, Control, Pad};
pub use draw::{
    Anchor, Bursts, Camera, Color, Effect, Emitter, Frame, Gaze, Light, Material, Mesh, Minimap,
    Object, Param, Particles, Shape, Sky, Spot, Texture, Vertex, Viewport, Widget,
};
pub use game::Game;
pub use ground::{Routes, Tiles, keep_clear, lifted};
pub use hit::Hit;
pub use info::{GameOption, Info};
pub use key::Key;
pub use layer::Layer;
pub use node::Node;
pub use outcome::Outcome;
pub use pilot::Pilot;
pub use player::Player;
pub use pointer::Pointer;
pub use rng::{Rng, Span};
pub use sound::Sound;
