//! Asks a game what is solid, and tells the host.

use std::rc::Rc;

use super::link::Link;
use super::physics::Stepped;
use crate::physics::World;
use crate::wire::Callback;
use crate::{Context, Game};

/// With the result of a step, this also gives the game's bodies their new values.
pub(crate) fn list_solids<G: Game>(
    game: &mut G,
    link: &Rc<Link>,
    stepped: Option<Stepped>,
) -> World<G::Tag> {
    let mut world = World::new(link, stepped);
    if link.has_physics.get() {
        link.enter(Callback::Physics);
        Game::physics(game, &mut world);
    }
    world
}

/// Adds the game's colliders to its solids, and makes them what casts meet.
pub(crate) fn send_colliders<G: Game>(game: &G, link: &Link, world: World<G::Tag>) {
    let mut out = world.into_colliders();
    link.enter(Callback::Colliders);
    game.colliders(&mut out);
    out.send();
}

impl Context {
    /// Lets casts meet a game's solids and colliders as they are now, for the rest of this call.
    /// Use it in `start`, or after a change of level, to put things on the ground.
    ///
    /// ```
    /// # use plugin_api::prelude::*;
    /// # fn start<G: Game<Tag = ()>>(mut game: G, ctx: &mut Context) -> G {
    /// ctx.load_world(&mut game);
    /// let ground = ctx.cast::<()>(Cast::ray(vec3(3.0, 50.0, 0.0), Vec3::NEG_Y, 100.0));
    /// # game }
    /// ```
    pub fn load_world<G: Game>(&self, game: &mut G) {
        // No callback is entered, which would hide an endless loop round this call.
        self.link.listed_tick.set(self.tick());
        let mut world = World::new(&self.link, None);
        Game::physics(game, &mut world);
        let mut out = world.into_colliders();
        game.colliders(&mut out);
        out.send();
    }
}
