//! What lies or moves in the lane. Each follows from the time alone, so none is in the state.

use std::f32::consts::TAU;

use plugin_api::math::{cos, tan};
use plugin_api::prelude::*;

use super::{Piece, PieceKind, Shortcut};
use crate::circuit::{HALF_WIDTH, Lane};

/// A row of tumblers comes from this far to one side of the lane, and goes as far to the other.
pub const TUMBLER_REACH: f32 = 75.0;
const TUMBLERS_IN_ROW: u8 = 6;
const TUMBLER_SPEED: f32 = 9.0;
/// A door's blades turn about a hub that is this high above the lane.
pub const HUB_HEIGHT: f32 = 11.0;
pub const BLADE_LENGTH: f32 = 17.0;
const BLADES: u8 = 5;
const BLADE_RADIANS_PER_SECOND: f32 = 0.42;
/// A flare smoulders, then burns, and then rests for what is left of its cycle.
const FLARE_CYCLE_SECONDS: f32 = 4.5;
const FLARE_WARNING_SECONDS: f32 = 1.2;
const FLARE_BURNING_SECONDS: f32 = 1.8;
/// The width and thickness of a girder or a blade are its own. This is its depth along the lane.
const PLATE_DEPTH: f32 = 1.4;
const GIRDER_HEIGHT: f32 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HazardKind {
    Rock,
    Crystal,
    Tumbler,
    Girder,
    Blade,
    Flare,
    /// It does no harm: a ship that flies through it is boosted.
    Hoop,
}

#[derive(Clone, Copy, Debug)]
pub struct Hazard {
    pub kind: HazardKind,
    pub along: f32,
    pub is_on_shortcut: bool,
    /// The middle of the road beside it.
    pub road: Body,
    /// Where one that stays is. For one that moves, the way that it goes: -1 or 1.
    across: f32,
    /// Half of its width.
    pub radius: f32,
    /// How far into its cycle it starts, from 0 to 1.
    pub phase: f32,
}

/// The part of the lane's width that a hazard fills.
#[derive(Clone, Copy)]
pub struct Span {
    pub middle: f32,
    pub half: f32,
}

impl Span {
    /// From its edge to a place across the lane. It is below zero inside it.
    pub fn gap_to(self, across: f32) -> f32 {
        (across - self.middle).abs() - self.half
    }
}

impl Hazard {
    pub fn new(kind: HazardKind, lane: &Lane, along: f32, across: f32, radius: f32) -> Self {
        let road = lane.centre(along);
        Self { kind, along, is_on_shortcut: false, road, across, radius, phase: 0.0 }
    }

    /// What it fills at this time, if it is in the lane at all.
    pub fn span(&self, seconds: f32) -> Option<Span> {
        let span = match self.kind {
            HazardKind::Tumbler => Span { middle: self.tumbled(seconds), half: self.radius },
            HazardKind::Blade => {
                let angle = self.blade_angle(seconds);
                if cos(angle) * (BLADE_LENGTH + self.radius) < HUB_HEIGHT {
                    return None;
                }
                Span { middle: HUB_HEIGHT * tan(angle), half: self.radius / cos(angle) }
            }
            HazardKind::Flare if !(0.0..1.0).contains(&self.burnt(seconds)) => return None,
            _ => Span { middle: self.across, half: self.radius },
        };
        (span.middle.abs() - span.half < HALF_WIDTH).then_some(span)
    }

    /// Where it is at this time.
    pub fn place(&self, seconds: f32) -> Body {
        let at = |right: f32| self.road.position + self.road.right() * right;
        match self.kind {
            HazardKind::Tumbler => Body { position: at(self.tumbled(seconds)), ..self.road },
            HazardKind::Blade => {
                let orientation =
                    self.road.orientation * Quat::from_rotation_z(self.blade_angle(seconds));
                let hub = at(0.0) + self.road.up() * HUB_HEIGHT;
                let position = hub + orientation * Vec3::NEG_Y * BLADE_LENGTH / 2.0;
                Body { position, orientation, ..self.road }
            }
            _ => Body { position: at(self.across), ..self.road },
        }
    }

    /// The box of a girder or a blade.
    pub fn size(&self) -> Vec3 {
        let height = if self.kind == HazardKind::Blade { BLADE_LENGTH } else { GIRDER_HEIGHT };
        vec3(2.0 * self.radius, height, PLATE_DEPTH)
    }

    /// How much of a flare's fire is spent. It is from -1 to 0 while it smoulders, and over 1 at rest.
    pub fn burnt(&self, seconds: f32) -> f32 {
        let lit = (seconds / FLARE_CYCLE_SECONDS + self.phase).fract() * FLARE_CYCLE_SECONDS
            - FLARE_WARNING_SECONDS;
        lit / if lit < 0.0 { FLARE_WARNING_SECONDS } else { FLARE_BURNING_SECONDS }
    }

    pub fn add_collider<T: Copy + 'static>(&self, out: &mut Colliders<T>, tag: T, seconds: f32) {
        if self.span(seconds).is_none() {
            return;
        }
        let place = self.place(seconds);
        let collider = match self.kind {
            HazardKind::Girder | HazardKind::Blade => out.cuboid(tag, place, self.size()),
            HazardKind::Flare => out.cylinder(tag, place, self.radius, GIRDER_HEIGHT).trigger(),
            HazardKind::Hoop => out.sphere(tag, place, self.radius).trigger(),
            _ => out.sphere(tag, place, self.radius),
        };
        collider.fixed();
    }

    fn tumbled(&self, seconds: f32) -> f32 {
        let share = (self.phase + seconds * TUMBLER_SPEED / (2.0 * TUMBLER_REACH)).fract();
        self.across * TUMBLER_REACH * (2.0 * share - 1.0)
    }

    /// From straight down, towards the right.
    fn blade_angle(&self, seconds: f32) -> f32 {
        TAU * self.phase + self.across * BLADE_RADIANS_PER_SECOND * seconds
    }
}

/// The hazards of a set piece, in order along the lane.
pub fn of_piece(piece: &Piece, lane: &Lane, rng: &mut Rng) -> Vec<Hazard> {
    let spacing = match piece.kind {
        PieceKind::Tumblers => 44.0,
        PieceKind::Wreck => 58.0,
        PieceKind::Doors => 95.0,
        PieceKind::Hoops => 75.0,
        PieceKind::Flares => 46.0,
        _ => return Vec::new(),
    };
    let (mut hazards, mut side) = (Vec::new(), *rng.pick(&[-1.0, 1.0]));
    for (row, along) in piece.spots(spacing).enumerate() {
        side = -side;
        let (one, phase) =
            (|kind, at, radius| Hazard::new(kind, lane, along, at, radius), rng.range(0.0..1.0));
        // So many alike, spread evenly over one cycle.
        let cycle = |hazard: Hazard, count: u8| {
            (0..count)
                .map(move |n| Hazard { phase: phase + f32::from(n) / f32::from(count), ..hazard })
        };
        match piece.kind {
            PieceKind::Tumblers => {
                let tumbler = one(HazardKind::Tumbler, side, rng.range(2.3..3.1));
                hazards.extend(cycle(tumbler, TUMBLERS_IN_ROW));
            }
            PieceKind::Doors => hazards.extend(cycle(one(HazardKind::Blade, side, 3.0), BLADES)),
            PieceKind::Wreck if row == 0 => {}
            PieceKind::Wreck if row % 3 == 0 => hazards.push(one(HazardKind::Girder, 0.0, 1.8)),
            PieceKind::Wreck => hazards.push(one(HazardKind::Girder, 6.0 * side, 4.2)),
            PieceKind::Hoops => {
                hazards.push(one(HazardKind::Hoop, side * rng.range(2.0..4.5), 1.9))
            }
            // Three abreast, of which at most two burn at once.
            _ => {
                let flares = cycle(one(HazardKind::Flare, 0.0, 3.0), 3).zip([-6.8, 0.0, 6.8]);
                hazards.extend(
                    flares.map(|(flare, across)| Hazard { across: across * side, ..flare }),
                );
            }
        }
    }
    hazards
}

/// Crystals that jut from either side in turn, and leave room at both mouths.
pub fn of_shortcut(shortcut: &Shortcut, lane: &Lane, rng: &mut Rng) -> Vec<Hazard> {
    const MOUTH: f32 = 80.0;
    const SPACING: f32 = 42.0;
    let count = ((shortcut.length - 2.0 * MOUTH) / SPACING) as i32;
    let mut side = *rng.pick(&[-1.0, 1.0]);
    let crystal = |number: i32| {
        side = -side;
        let distance = MOUTH + SPACING * number as f32;
        let along = shortcut.along(distance);
        let crystal =
            Hazard::new(HazardKind::Crystal, lane, along, side * rng.range(3.7..4.3), 2.9);
        Hazard { is_on_shortcut: true, road: shortcut.centre(distance), ..crystal }
    };
    (0..=count).map(crystal).collect()
}
