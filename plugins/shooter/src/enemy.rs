//! An enemy, and how it thinks on a classic floor. On the descent, `campaign::tactics` does that.

use std::f32::consts::TAU;
use std::rc::Rc;

use plugin_api::prelude::*;

use crate::campaign::Fighter;
use crate::dungeon::Dungeon;
use crate::hero::Hero;
use crate::kinds::Kind;
use crate::tiles::{self, TILES};

/// Each looks about and picks its way once in so many ticks, and they take turns.
const THINKING_TICKS: u64 = 6;
const SIGHT_METRES: f32 = 18.0;
const WANDER_SPEED: f32 = 0.8;
/// The share of the way to the wanted velocity that is made up in a tick.
const GRIP: f32 = 0.15;
/// A flanker runs this far off the straight line, until it is near or out of the hero's view.
const FLANK_RADIANS: f32 = 1.1;
const POUNCE_METRES: f32 = 2.5;
/// A caster keeps between these distances.
const CASTING_METRES: (f32, f32) = (6.0, 10.0);
pub const CAST_TICKS: u32 = 130;
/// For the last so many of those it stands with its hands raised.
pub const WIND_UP_TICKS: u32 = 36;
pub const FLINCH_TICKS: u32 = 8;

#[derive(Serialize, Deserialize)]
pub struct Enemy {
    pub id: u32,
    pub kind: Kind,
    pub position: Vec2,
    pub velocity: Vec2,
    pub health: f32,
    pub awake: bool,
    /// The velocity that it wants.
    intent: Vec2,
    pub has_clear_view: bool,
    /// How long a caster has been getting a fireball ready.
    pub cast_ticks: u32,
    pub flinch_ticks: u32,
    /// The player who last wounded it.
    pub attacker: usize,
    /// Only on the descent. Its walker then leads, and `position` and `velocity` follow.
    pub fighter: Option<Box<Fighter>>,
}

/// What enemies know of one hero in a tick.
pub struct Senses<'a> {
    pub dungeon: &'a Dungeon,
    pub hero: &'a Hero,
    pub routes_to_hero: Rc<Routes>,
    /// How many steps away the hero can be heard.
    pub noise_steps: u32,
    pub pace: f32,
}

impl Enemy {
    pub fn new(id: u32, kind: Kind, position: Vec2, toughness: f32) -> Self {
        Self {
            id,
            kind,
            position,
            velocity: Vec2::ZERO,
            health: kind.build().health * toughness,
            awake: false,
            intent: Vec2::ZERO,
            has_clear_view: false,
            cast_ticks: 0,
            flinch_ticks: 0,
            attacker: 0,
            fighter: None,
        }
    }

    pub fn feet(&self) -> Body {
        match &self.fighter {
            Some(fighter) => Place::body(&fighter.walker),
            None => Body::at(lifted(self.position, 0.0)).moving(lifted(self.velocity, 0.0)),
        }
    }

    pub fn middle(&self) -> Vec3 {
        self.feet().position + Vec3::Y * 0.55 * self.kind.build().height
    }

    pub fn head(&self) -> Vec3 {
        self.feet().position + Vec3::Y * 0.8 * self.kind.build().height
    }

    /// Whether it looks about in this tick.
    pub fn is_its_turn(&self, ctx: &Context) -> bool {
        (ctx.tick() + u64::from(self.id)).is_multiple_of(THINKING_TICKS)
    }

    pub fn wake(&mut self, ctx: &mut Context) {
        self.awake = true;
        let (cry, pitch) = (self.kind.voice().0, ctx.random(0.85..1.15));
        ctx.play(cry).caption("A monster wakes").pitch(pitch).at(self.middle()).reach(30.0);
    }

    /// The hero that it goes for: the nearest on foot.
    pub fn quarry<'s, 'a>(&self, all: &'s [Senses<'a>]) -> Option<&'s Senses<'a>> {
        match all {
            [only] => Some(only),
            _ => {
                all.iter().min_by_key(|senses| tiles::steps(&senses.routes_to_hero, self.position))
            }
        }
    }

    pub fn wound(&mut self, damage: f32, attacker: usize) {
        self.attacker = attacker;
        (self.health, self.awake, self.flinch_ticks) = (self.health - damage, true, FLINCH_TICKS);
    }

    /// Lives for a tick. Returns whether it throws a fireball.
    pub fn act(&mut self, ctx: &mut Context, senses: &Senses) -> bool {
        let is_its_turn = self.is_its_turn(ctx);
        if is_its_turn {
            let hero = senses.hero.position;
            self.has_clear_view = hero.distance(self.position) < SIGHT_METRES
                && senses.dungeon.map.is_clear(self.position, hero);
        }
        if !self.awake && self.notices(senses) {
            self.wake(ctx);
        }
        if is_its_turn {
            self.intent = if self.awake {
                self.hunt(senses) * self.kind.build().speed * senses.pace
            } else {
                self.wander(ctx.rng())
            };
        }
        let stands = self.flinch_ticks > 0 || self.cast_ticks + WIND_UP_TICKS > CAST_TICKS;
        self.flinch_ticks = self.flinch_ticks.saturating_sub(1);
        self.velocity = self.velocity.lerp(if stands { Vec2::ZERO } else { self.intent }, GRIP);
        self.position += self.velocity * ctx.dt();

        let casts = self.kind == Kind::Caster && self.awake && self.has_clear_view;
        self.cast_ticks = if casts { (self.cast_ticks + 1) % CAST_TICKS } else { 0 };
        casts && self.cast_ticks == 0
    }

    fn notices(&self, senses: &Senses) -> bool {
        self.has_clear_view
            || tiles::steps(&senses.routes_to_hero, self.position) < senses.noise_steps
    }

    fn wander(&self, rng: &mut Rng) -> Vec2 {
        let is_blocked = self.velocity.length() < WANDER_SPEED / 4.0;
        if rng.chance(if is_blocked { 0.2 } else { 0.04 }) {
            Vec2::from_angle(rng.range(0.0..TAU)) * WANDER_SPEED
        } else {
            self.intent
        }
    }

    /// The direction to go in.
    fn hunt(&self, Senses { dungeon, hero, routes_to_hero, .. }: &Senses) -> Vec2 {
        let (towards, distance) = (hero.position - self.position).normalize_and_length();
        if !self.has_clear_view {
            let next = tiles::next(routes_to_hero, TILES.at(self.position));
            return (TILES.center(next) - self.position).normalize_or_zero();
        }
        let side = if self.id.is_multiple_of(2) { 1.0 } else { -1.0 };
        let has_room = dungeon.rooms_at(self.position) == dungeon.rooms_at(hero.position);
        let is_watched = hero.ahead().dot(-towards) > 0.5;
        match self.kind {
            Kind::Flanker if has_room && is_watched && distance > POUNCE_METRES => {
                // Away from the line of fire, or to its own side if it is on that line.
                let side = (hero.ahead().perp_dot(towards) + 0.1 * side).signum();
                Vec2::from_angle(side * FLANK_RADIANS).rotate(towards)
            }
            Kind::Caster if distance < CASTING_METRES.0 => -towards,
            Kind::Caster if distance < CASTING_METRES.1 => towards.perp() * side * 0.3,
            _ => towards,
        }
    }
}
