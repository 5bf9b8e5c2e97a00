//! What harms by standing in the way: urchins, mines, and vents that erupt.

use plugin_api::prelude::*;

use crate::{Thing, sea};

pub const VENT_RADIUS: f32 = 3.6;
/// A shark that lunges this near to a mine sets it off.
pub const FUSE_DISTANCE: f32 = 5.5;
/// Of an urchin or a mine.
const RADIUS: f32 = 2.0;
/// A vent simmers, then erupts, then rests until its cycle is over.
const SIMMER_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;
const ERUPTION_TICKS: u32 = 2 * TICKS_PER_SECOND;
pub const VENT_CYCLE_TICKS: u32 = 7 * TICKS_PER_SECOND;
/// A mine that has gone off is replaced after this.
pub const SPENT_TICKS: u32 = 20 * TICKS_PER_SECOND;
const EARSHOT: f32 = 30.0;

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq)]
pub enum Kind {
    Urchin,
    Mine,
    Vent,
}

#[derive(Serialize, Deserialize)]
pub struct Hazard {
    pub kind: Kind,
    pub position: Vec3,
    /// For a vent, how far it is through its cycle. For a mine, how much longer it is gone.
    pub ticks: u32,
}

impl Kind {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "urchin" => Some(Self::Urchin),
            "mine" => Some(Self::Mine),
            "vent" => Some(Self::Vent),
            _ => None,
        }
    }
}

impl Hazard {
    pub fn new(kind: Kind, position: Vec3, rng: &mut Rng) -> Self {
        let ticks =
            if kind == Kind::Vent { rng.range(0..VENT_CYCLE_TICKS as i32) as u32 } else { 0 };
        Self { kind, position, ticks }
    }

    pub fn is_simmering(&self) -> bool {
        self.kind == Kind::Vent && self.ticks < SIMMER_TICKS
    }

    /// Whether it harms at this moment.
    pub fn is_live(&self) -> bool {
        match self.kind {
            Kind::Vent => (SIMMER_TICKS..SIMMER_TICKS + ERUPTION_TICKS).contains(&self.ticks),
            _ => self.ticks == 0,
        }
    }

    /// From 0 to 1 and back, over a vent's eruption.
    pub fn force(&self) -> f32 {
        let share = (self.ticks as f32 - SIMMER_TICKS as f32) / ERUPTION_TICKS as f32;
        sea::ease(12.0 * share + 0.5) * sea::ease(8.0 * (1.1 - share))
    }

    /// Its nearest point to a place. A vent's plume reaches the surface.
    pub fn nearest(&self, place: Vec3) -> Vec3 {
        if self.kind == Kind::Vent { self.position.with_y(place.y) } else { self.position }
    }

    pub fn update(&mut self, ctx: &Context, starfish: Vec3) {
        if self.kind != Kind::Vent {
            self.ticks = self.ticks.saturating_sub(1);
            return;
        }
        self.ticks = (self.ticks + 1) % VENT_CYCLE_TICKS;
        let place = self.nearest(starfish);
        match self.ticks {
            _ if place.distance(starfish) > EARSHOT => {}
            0 => _ = ctx.play("simmer.ogg").caption("A vent simmers").at(place).reach(EARSHOT),
            SIMMER_TICKS => _ = ctx.play("erupt.ogg").at(place).reach(EARSHOT),
            _ => {}
        }
    }

    pub fn collider(&self, out: &mut Colliders<Thing>, thing: Thing) {
        match self.kind {
            _ if !self.is_live() => {}
            Kind::Vent => {
                let middle = self.position.with_y(sea::DEPTH / 2.0);
                out.capsule(thing, middle, VENT_RADIUS, sea::DEPTH + 4.0 * VENT_RADIUS).trigger();
            }
            _ => _ = out.sphere(thing, self.position, RADIUS).trigger(),
        }
    }
}
