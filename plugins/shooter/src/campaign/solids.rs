//! What physics moves, and what stands in its way.

use plugin_api::physics::{Figure, World};
use plugin_api::prelude::*;

use super::fittings::{DOOR_SIZE, KEG_HEIGHT, KEG_RADIUS};
use crate::Crypt;
use crate::kinds::Kind;
use crate::level::{Level, PERSON};
use crate::site::{CREATURES, Thing};

/// Metres a second, each second. It is more than the real one, so that falls are brisk.
const GRAVITY: f32 = 26.0;
const KEG_KILOGRAMS: f32 = 12.0;
/// A boss walks as something smaller than it looks, so that it can follow a person's paths.
const BOSS: Figure = Figure::new(0.7, 2.4).step(0.45);

impl Crypt {
    /// Nothing is listed in classic or between floors. Nor is a sleeping monster, which costs
    /// nothing.
    pub fn list_solids(&mut self, world: &mut World<Thing>) {
        let Some(descent) = self.campaign.as_mut().filter(|it| it.landing.is_none()) else {
            return;
        };
        let level = Level::load(world.assets(), self.floor.number);
        world.gravity(Vec3::NEG_Y * GRAVITY);
        world.mesh(Thing::Stone, level.number, Vec3::ZERO, || level.solid_mesh());
        for (index, door) in descent.doors.iter().enumerate().filter(|(_, door)| !door.is_open) {
            world.cuboid(Thing::Door(index), &door.middle(), DOOR_SIZE);
        }
        for (index, keg) in descent.kegs.iter_mut().enumerate().filter(|(_, keg)| !keg.is_spent) {
            let solid = world.cylinder(Thing::Keg(index), &mut keg.body, KEG_RADIUS, KEG_HEIGHT);
            solid.mass(KEG_KILOGRAMS).bounce(0.25).damping(0.1, 0.4);
        }
        // A hero who is dashing or has fallen passes through other creatures.
        for hero in self.heroes.iter_mut().filter(|hero| !hero.has_left) {
            let is_ghost = hero.is_dashing() || !hero.is_standing();
            let Some(delver) = &mut hero.delver else { continue };
            let walker = world.walker(Thing::Creature, &mut delver.walker, PERSON).layer(CREATURES);
            if is_ghost {
                walker.ignore(CREATURES);
            }
        }
        for enemy in self.enemies.iter_mut().filter(|enemy| enemy.awake) {
            let (kind, Some(fighter)) = (enemy.kind, &mut enemy.fighter) else { continue };
            if kind == Kind::Bat {
                let radius = kind.build().height / 2.0;
                let ball = world.sphere(Thing::Creature, &mut fighter.walker.body, radius);
                let ball = ball.offset(Vec3::Y * radius).lock_rotation(Vec3::ONE).friction(0.0);
                ball.force(Vec3::Y * GRAVITY).layer(CREATURES);
            } else {
                let figure = if kind.is_boss() { BOSS } else { PERSON };
                world
                    .walker(Thing::Creature, &mut fighter.walker, figure)
                    .grip(40.0, 4.0)
                    .layer(CREATURES);
            }
        }
    }
}
