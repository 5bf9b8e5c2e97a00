//! Doors, gates and secret walls, and the kegs of powder.

use plugin_api::animation::{Ease, Eased};
use plugin_api::prelude::*;

use crate::level::{Level, Lock};
use crate::site::{Site, Thing};
use crate::tiles::{TILE, Tile, WALL_HEIGHT};
use crate::{Crypt, achievements};

/// A door fills its tile from side to side, in metres.
pub const DOOR_SIZE: Vec3 = vec3(TILE, WALL_HEIGHT, 0.3);
/// A door opens for its key from so many metres.
const KEY_REACH: f32 = 3.2;
pub const KEG_RADIUS: f32 = 0.42;
pub const KEG_HEIGHT: f32 = 1.1;
/// A keg that is shot goes off after the first, and one that is caught in a blast after the second.
const FUSE_TICKS: u32 = 40;
const CHAIN_TICKS: u32 = 22;
/// A shot's push on a keg for each point of its damage, in kilogram metres a second.
const IMPULSE_PER_DAMAGE: f32 = 2.0;
/// Metres a second, for a keg in the very middle of a blast.
const THROW_SPEED: f32 = 14.0;

#[derive(Serialize, Deserialize)]
pub struct Door {
    pub lock: Lock,
    pub tile: Tile,
    /// The middle of its foot, facing the side that is nearer to the start.
    pub sill: Body,
    pub is_open: bool,
    /// How far it is drawn open, from 0 to 1.
    pub lift: Eased<f32>,
}

#[derive(Serialize, Deserialize)]
pub struct Keg {
    pub body: Body,
    /// The ticks that are left, and who lit it.
    pub fuse: Option<(u32, usize)>,
    /// It stays in the list, so that the others keep their tags.
    pub is_spent: bool,
}

impl Door {
    pub(super) fn new(level: &Level, lock: Lock, tile: Tile) -> Self {
        let (front, is_open) =
            (lifted(level.front(tile).as_vec2(), 0.0), matches!(lock, Lock::Gate(_)));
        // A secret wall is flush with the wall beside it.
        let out = if lock == Lock::Secret { (TILE - DOOR_SIZE.z) / 2.0 } else { 0.0 };
        let sill = Body::at(level.ground(tile) + front * out).facing(front);
        Self { lock, tile, sill, is_open, lift: Eased::new(f32::from(is_open)) }
    }

    pub fn middle(&self) -> Body {
        self.sill.point(Vec3::Y * DOOR_SIZE.y / 2.0)
    }

    fn set_open(&mut self, ctx: &Context, is_open: bool) {
        if is_open != self.is_open {
            self.is_open = is_open;
            let (seconds, ease) = if is_open { (0.6, Ease::InOut) } else { (0.4, Ease::Bounce) };
            self.lift.to(ctx, f32::from(is_open), seconds, ease);
            let caption = if is_open { "A way opens" } else { "A gate slams" };
            ctx.play("door.ogg").caption(caption).at(self.middle());
        }
    }
}

impl Keg {
    pub(super) fn new(ground: Vec3) -> Self {
        Self { body: Body::at(ground + Vec3::Y * KEG_HEIGHT / 2.0), fuse: None, is_spent: false }
    }

    fn light(&mut self, ticks: u32, player: usize) {
        self.fuse = Some((self.fuse.map_or(ticks, |(left, _)| left.min(ticks)), player));
    }
}

impl Crypt {
    pub fn kegs(&self) -> impl Iterator<Item = &Keg> {
        self.campaign.iter().flat_map(|descent| &descent.kegs).filter(|keg| !keg.is_spent)
    }

    pub(super) fn work_doors(&mut self, ctx: &Context) {
        for index in 0..self.descent().doors.len() {
            let (fight, door) = (self.descent().fight, &self.descent().doors[index]);
            let (sill, lock, was_open) = (door.sill.position, door.lock, door.is_open);
            let is_near =
                self.standing().any(|hero| hero.feet().position.distance(sill) < KEY_REACH);
            let is_open = match lock {
                Lock::Key(key) => was_open || is_near && self.has_key(key),
                Lock::Secret => was_open,
                Lock::Gate(ambush) => fight.is_none_or(|(number, _)| number != ambush),
            };
            self.descent().doors[index].set_open(ctx, is_open);
        }
    }

    /// A shot has ended on something. It knocks a keg over and lights it, and breaks a secret wall.
    pub fn disturb(&mut self, ctx: &Context, thing: Thing, player: usize, point: Vec3, blow: Vec3) {
        let Some(descent) = &mut self.campaign else { return };
        match thing {
            Thing::Keg(index) => {
                if let Some(keg) = descent.kegs.get_mut(index).filter(|keg| !keg.is_spent) {
                    let impulse = (blow + Vec3::Y * blow.length() * 0.6) * IMPULSE_PER_DAMAGE;
                    // Aim assist hits the very middle, which would only slide it.
                    let rim = point.with_y(keg.body.position.y + KEG_HEIGHT / 2.0);
                    ctx.impulse(&mut keg.body, impulse.clamp_length_max(50.0), rim);
                    keg.body.velocity = keg.body.velocity.clamp_length_max(THROW_SPEED / 2.0);
                    keg.light(FUSE_TICKS, player);
                    ctx.play("fizzle.ogg").caption("A fuse hisses").at(point);
                }
            }
            Thing::Door(index) => {
                if let Some(door) =
                    descent.doors.get_mut(index).filter(|it| it.lock == Lock::Secret && !it.is_open)
                {
                    door.set_open(ctx, true);
                    self.traces.rubble.add(ctx, door.middle());
                    ctx.play("secret.ogg").caption("A secret is found");
                    descent.announce(ctx, "A secret!", "");
                }
            }
            Thing::Stone | Thing::Creature => {}
        }
    }

    /// A blast throws and lights kegs, and breaks secret walls. `share` says how hard it is at a
    /// point.
    pub fn shake_fittings(
        &mut self,
        ctx: &Context,
        player: usize,
        place: Vec3,
        share: impl Fn(Vec3) -> Option<f32>,
    ) {
        let Some(descent) = &mut self.campaign else { return };
        for keg in descent.kegs.iter_mut().filter(|keg| !keg.is_spent) {
            if let Some(share) = share(keg.body.position) {
                let way =
                    ((keg.body.position - place).normalize_or_zero() + Vec3::Y).normalize_or_zero();
                keg.body.velocity += way * share * THROW_SPEED;
                keg.body.spin += Vec3::Y.cross(way) * share * THROW_SPEED;
                keg.light(CHAIN_TICKS, player);
            }
        }
        let is_hit = |door: &Door| share(door.middle().point(Vec3::NEG_Z * 0.3).position).is_some();
        let hit: Vec<usize> =
            (0..descent.doors.len()).filter(|it| is_hit(&descent.doors[*it])).collect();
        for index in hit {
            self.disturb(ctx, Thing::Door(index), player, place, Vec3::ZERO);
        }
    }

    pub(super) fn burn_fuses(&mut self, ctx: &mut Context, site: &Site) {
        for index in 0..self.descent().kegs.len() {
            let keg = &mut self.descent().kegs[index];
            keg.is_spent |= keg.body.position.y < super::PIT_MOUTH;
            let (false, Some((ticks, player))) = (keg.is_spent, &mut keg.fuse) else { continue };
            *ticks = ticks.saturating_sub(1);
            if *ticks == 0 {
                keg.is_spent = true;
                let (player, place) = (*player, keg.body.position);
                self.blast(ctx, site, player, place);
                if self.enemies.iter().filter(|enemy| enemy.health <= 0.0).count() >= 3 {
                    ctx.award(achievements::POWDER);
                }
            }
        }
    }
}
