//! What a game draws, made whole and safe to hand to a driver.
//!
//! A game sends its cached groups and resources once, and names its files. A [`Composer`] keeps
//! the first and loads the second, so that each [`Scene`] stands alone. It leaves out whatever is
//! malformed or over a limit.

mod aabb;
mod batch;
mod composer;
mod group;
mod menus;
mod panes;
mod posing;
mod rehearsal;
mod resources;
mod shader;
pub mod shapes;
mod sorting;
mod stage;
mod template;
mod text;

use std::collections::HashMap;
use std::sync::Arc;

use cabinet_media::{Cubemap, Font, Image, Light};
use plugin_api::Color;
use plugin_api::wire::{HudItem, ShownMenus, Sound, Stage, Tunable, Viewport};

pub use aabb::Aabb;
pub use batch::{Batch, Poses};
pub use composer::Composer;
pub use group::{Contents, Group, Item, Node, around, scale_of};
pub use menus::menu_file_key;
pub use panes::{hud_scale, hud_size, pane_size, panes};
pub use shader::{Shader, ShaderSource, SourceFile};

/// One frame's picture. Every number in it is finite, but for those of the HUD, the menus and the loops.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// The same for all the scenes that one runner draws, and for no others.
    pub run: u64,
    pub stage: Stage,
    /// Seconds of play.
    pub time: f32,
    pub skybox: Option<Arc<Cubemap>>,
    /// The game's own, and then those of its models.
    pub lights: Vec<Light>,
    /// This frame's own objects.
    pub objects: Group,
    pub cached: Vec<Arc<Group>>,
    pub viewports: Vec<Viewport>,
    pub effects: Vec<Arc<Shader>>,
    pub hud: Vec<HudItem>,
    /// How many HUD units the game was told are on screen, unless that is the usual number.
    pub hud_size: Option<glam::Vec2>,
    pub menus: Option<ShownMenus>,
    /// It covers the HUD and the menus.
    pub veil: Option<Color>,
    pub frees_mouse: bool,
    /// Whether the game shows the time itself as it ends.
    pub has_own_clock: bool,
    /// What the HUD's items name by key, and what the menus name.
    pub hud_images: HashMap<u64, Arc<Image>>,
    pub hud_fonts: HashMap<u64, Arc<Font>>,
    /// The system's, for letters that the others lack.
    pub fallback_fonts: Vec<Arc<Font>>,
    pub loops: Vec<Sound>,
    pub tunables: Vec<Tunable>,
    /// The first thing that had to be left out or replaced. The store warns of files.
    pub problem: Option<&'static str>,
}

impl Scene {
    /// Pixels for each of its HUD's units, in a pane of this size.
    pub fn hud_scale(&self, pixels: glam::Vec2) -> f32 {
        hud_scale(pixels) / self.hud_size.map_or(1.0, hud_scale)
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.cached.iter().map(|group| &**group).chain([&self.objects])
    }

    pub fn batches(&self) -> impl Iterator<Item = &Batch> {
        self.groups().flat_map(|group| &group.batches)
    }
}
