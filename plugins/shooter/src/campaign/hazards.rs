//! What hurts and cannot be shot: shocks, eruptions and the forge's vents.

use plugin_api::prelude::*;

use super::Perk;
use crate::Crypt;
use crate::level::Level;
use crate::tiles::{TILES, Tile};

/// A shock spreads at so many metres a second, is so wide, and dies out at this radius.
const SHOCK_SPEED: f32 = 9.0;
const SHOCK_WIDTH: f32 = 0.5;
const SHOCK_REACH: f32 = 20.0;
pub const ERUPTION_RADIUS: f32 = 2.2;
pub const ERUPTION_TICKS: u32 = 70;
/// Each of these deals so many times the floor's damage.
const STRENGTH: f32 = 1.6;
/// A vent's round, the last part of it in which it burns, and the part before in which it smokes.
const VENT_TICKS: u32 = 200;
const BURNING_TICKS: u32 = 70;
const SMOKING_TICKS: u32 = 45;
/// To a monster, in each tick.
const VENT_DAMAGE: f32 = 2.0;

#[derive(Serialize, Deserialize, Clone, Copy)]
pub enum Hazard {
    /// A ring that spreads over the ground. Dash through it, or stand higher.
    Shock { middle: Vec3, radius: f32 },
    /// A mark on the ground, which bursts into fire when its ticks are up.
    Eruption { middle: Vec3, ticks: u32 },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vent {
    Cold,
    Smoking,
    Burning,
}

impl Vent {
    /// What the one on a tile is doing, so many ticks into the floor. Neighbours burn together.
    pub fn at(tile: Tile, ticks: u32) -> Self {
        let lead = (tile / 4).element_sum().unsigned_abs() * VENT_TICKS / 3;
        match VENT_TICKS - (ticks + lead) % VENT_TICKS {
            left if left <= BURNING_TICKS => Self::Burning,
            left if left <= BURNING_TICKS + SMOKING_TICKS => Self::Smoking,
            _ => Self::Cold,
        }
    }
}

impl Hazard {
    /// Lives for a tick. Returns whether it goes on.
    fn advance(&mut self, dt: f32) -> bool {
        match self {
            Self::Shock { radius, .. } => {
                *radius += SHOCK_SPEED * dt;
                *radius < SHOCK_REACH
            }
            Self::Eruption { ticks, .. } => {
                *ticks = ticks.saturating_sub(1);
                *ticks > 0
            }
        }
    }

    /// Its middle, if it hurts someone who stands here.
    fn catches(&self, feet: Vec3) -> Option<Vec3> {
        match *self {
            Self::Shock { middle, radius } => {
                let gap = (feet.xz().distance(middle.xz()) - radius).abs();
                (gap < SHOCK_WIDTH && (feet.y - middle.y).abs() < 0.6).then_some(middle)
            }
            Self::Eruption { middle, ticks } => {
                (ticks == 0 && feet.distance(middle) < ERUPTION_RADIUS).then_some(middle)
            }
        }
    }
}

impl Crypt {
    /// Marks the ground for so many eruptions along each hero's way.
    pub(super) fn mark_heroes(&mut self, ctx: &Context, level: &Level, count: u8) {
        let marks = self.standing().flat_map(|hero| {
            (0..count).map(|number| {
                let place =
                    hero.feet().position + lifted(hero.velocity * 0.6 * f32::from(number), 0.0);
                let middle =
                    if number == 0 { place } else { place.with_y(level.cell_at(place).floor) };
                Hazard::Eruption { middle, ticks: ERUPTION_TICKS + 8 * u32::from(number) }
            })
        });
        let marks: Vec<Hazard> = marks.collect();
        self.descent().hazards.extend(marks);
        ctx.play("cast.ogg").caption("The ground glows").pitch(0.5);
    }

    pub(super) fn work_hazards(&mut self, ctx: &mut Context, level: &Level) {
        let (ticks, damage) = (self.descent().ticks, self.floor.damage * STRENGTH);
        if level
            .cinder_seconds
            .is_some_and(|seconds| ticks.is_multiple_of(seconds * TICKS_PER_SECOND))
        {
            self.mark_heroes(ctx, level, 1);
        }
        for mut hazard in std::mem::take(&mut self.descent().hazards) {
            let goes_on = hazard.advance(ctx.dt());
            for hero in self.heroes.iter_mut().filter(|hero| hero.is_standing()) {
                if let Some(middle) = hazard.catches(hero.feet().position) {
                    hero.take_blow(ctx, damage, middle.xz());
                }
            }
            if goes_on {
                self.descent().hazards.push(hazard);
            } else if let Hazard::Eruption { middle, .. } = hazard {
                self.traces.blasts.add(ctx, middle + Vec3::Y * 0.5);
                ctx.play("blast.ogg").caption("Fire erupts").pitch(1.3).volume(0.7).at(middle);
            }
        }

        let burns = |point: Vec2| {
            let tile = TILES.at(point);
            level.vents.contains(&tile) && Vent::at(tile, ticks) == Vent::Burning
        };
        for hero in self.heroes.iter_mut().filter(|it| it.is_standing() && burns(it.position)) {
            if !hero.has(Perk::Fireproof) {
                hero.take_blow(ctx, self.floor.damage, hero.position);
            }
        }
        for enemy in self.enemies.iter_mut().filter(|it| it.awake && burns(it.position)) {
            enemy.health -= VENT_DAMAGE;
        }
    }
}
