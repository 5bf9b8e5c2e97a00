//! Monsters that rise out of the ground: in an ambush, at a summoner's call, or round a camper.

use std::f32::consts::TAU;

use plugin_api::prelude::*;

use super::tactics::{Fighter, Origin};
use crate::Crypt;
use crate::enemy::Enemy;
use crate::hero::ROOTED_TICKS;
use crate::kinds::Kind;
use crate::level::{Level, Lock};
use crate::site::Rays;
use crate::tiles::TILES;

/// One that is rising can be shot, but does nothing.
pub const RISING_TICKS: u32 = 50;
/// Nothing more is summoned while so many are awake.
const MOST_AWAKE: usize = 24;
/// The dead come for a hero who has kept to one spot for the first, and for all when nobody has
/// found a room or made a kill for the second. One comes in each of the third.
const CAMPING_TICKS: u32 = ROOTED_TICKS + 5 * TICKS_PER_SECOND;
const DAWDLING_TICKS: u32 = 90 * TICKS_PER_SECOND;
const STIRRING_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// Metres above the ground at which a bat starts.
const ROOST_HEIGHT: f32 = 1.6;

impl Crypt {
    pub(super) fn spawn(&mut self, kind: Kind, ground: Vec3, origin: Origin) {
        let (id, toughness) = (self.descent().next_id, self.floor.toughness);
        self.descent().next_id += 1;
        let feet = ground + Vec3::Y * if kind == Kind::Bat { ROOST_HEIGHT } else { 0.0 };
        let mut enemy = Enemy::new(id, kind, feet.xz(), toughness);
        enemy.awake = origin != Origin::Lair;
        enemy.fighter = Some(Box::new(Fighter::new(feet, origin)));
        self.enemies.push(enemy);
    }

    /// Raises a monster on open ground near a place, if there is any.
    pub(super) fn summon(
        &mut self,
        ctx: &mut Context,
        level: &Level,
        kind: Kind,
        near: Vec3,
        origin: Origin,
    ) {
        const TRIES: usize = 8;
        let eye = near + Vec3::Y;
        for _ in 0..TRIES {
            let way = Vec2::from_angle(ctx.random(0.0..TAU)) * ctx.random(2.0..5.0);
            let ground = level.ground(TILES.at(near.xz() + way));
            let is_free = level.cell_at(ground).is_firm() && ctx.sees(eye, ground + Vec3::Y);
            if is_free && self.enemies.iter().filter(|enemy| enemy.awake).count() < MOST_AWAKE {
                ctx.play("summon.ogg").caption("A monster rises").at(ground);
                return self.spawn(kind, ground, origin);
            }
        }
    }

    /// How many monsters of the ambush are up.
    pub fn ambushers(&self) -> usize {
        self.enemies.iter().filter(|enemy| enemy.is_ambusher()).count()
    }

    /// An ambush sends each wave when the last is dead. There is one at a time.
    pub(super) fn spring_ambushes(&mut self, ctx: &mut Context, level: &Level) {
        let fight = self.descent().fight;
        let next = match fight {
            Some(_) if self.ambushers() > 0 => return,
            Some((number, wave)) => (number, wave + 1),
            None => {
                let Some(number) = self.trip_ambush(level) else { return };
                (number, 0)
            }
        };
        let wave = level.ambushes.get(next.0).and_then(|ambush| ambush.waves.get(next.1));
        self.descent().fight = wave.map(|_| next);
        self.quiet_ticks = 0;
        let Some(wave) = wave else {
            ctx.play("secret.ogg").pitch(0.75);
            self.descent().announce(ctx, "The way is clear", "");
            // The next is sprung at once, or a hero who waits in the exit would slip past it.
            return self.spring_ambushes(ctx, level);
        };
        wave.iter().for_each(|(kind, tile)| self.spawn(*kind, level.ground(*tile), Origin::Ambush));
        if let Some(boss) = self.boss().map(|boss| boss.kind) {
            ctx.play("roar.ogg").caption("Something huge roars");
            self.descent().announce(ctx, boss.title().unwrap_or_default(), "");
        } else {
            ctx.play("ambush.ogg").caption("A bell tolls, and monsters rise");
            self.descent().announce(
                ctx,
                if next.1 == 0 { "Ambush!" } else { "More are coming" },
                "",
            );
        }
    }

    /// The ambush that a hero has just walked into. If it has gates, friends are brought inside.
    fn trip_ambush(&mut self, level: &Level) -> Option<usize> {
        let sprung = &self.campaign.as_ref()?.sprung;
        let mut waiting = level.ambushes.iter().enumerate().filter(|(it, _)| !sprung.contains(it));
        let (number, area, place) = waiting.find_map(|(number, ambush)| {
            let is_in =
                |feet: &Vec3| ambush.area.holds(feet.xz()) && level.cell_at(*feet).is_firm();
            Some((
                number,
                ambush.area,
                self.standing().map(|hero| hero.feet().position).find(is_in)?,
            ))
        })?;
        self.descent().sprung.push(number);
        if level.doors.iter().any(|(lock, _)| *lock == Lock::Gate(number)) {
            let outside = self.heroes.iter_mut().filter(|hero| !area.holds(hero.position));
            outside.filter_map(|hero| hero.delver.as_mut()).for_each(|delver| delver.put_at(place));
        }
        Some(number)
    }

    pub(super) fn stir_the_dead(&mut self, ctx: &mut Context, level: &Level) {
        let (ticks, is_dawdling) =
            (self.descent().ticks, self.quiet_ticks > DAWDLING_TICKS && self.boss().is_none());
        if !ticks.is_multiple_of(STIRRING_TICKS) || self.is_truce(level) {
            return;
        }
        let idlers =
            self.standing().filter(|hero| is_dawdling || hero.rooted_ticks > CAMPING_TICKS);
        for place in idlers.map(|hero| hero.feet().position).collect::<Vec<_>>() {
            let kind = *ctx.rng().pick(&[Kind::Flanker, Kind::Bat]);
            self.summon(ctx, level, kind, place, Origin::Stirred);
            self.descent().announce(
                ctx,
                "The dead stir",
                "They come for those who linger. Press on!",
            );
        }
    }
}
