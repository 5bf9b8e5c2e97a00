//! The shapes by which things touch. Creatures pass through each other, and only walls stop anything.

use plugin_api::prelude::*;

use crate::reef::{self, Kind};
use crate::sea::Sea;
use crate::{Thing, Undersea, bubble, jellyfish, starfish};

/// Rocks, and all else that stands still and is solid.
pub const WALLS: Layer = Layer::new(1);
const JAWS_RADIUS: f32 = 1.5;
/// A jellyfish that is further from the starfish than this cannot touch it.
const JELLYFISH_REACH: f32 = 10.0;

pub fn list(game: &Undersea, out: &mut Colliders<Thing>) {
    let me = &game.starfish;
    if let Some(campaign) = &game.campaign {
        // A ball slips through a wreck, where a box would catch.
        out.sphere(Thing::Starfish, me.body, me.radius());
        for (index, shark) in game.sharks.iter().enumerate().filter(|(_, it)| it.is_here()) {
            out.sphere(Thing::Jaws(index), shark.mouth(), JAWS_RADIUS).trigger();
        }
        campaign.colliders(out, game.round.ticks);
    } else {
        let (place, size) = bounding_box(out.assets().bounds(starfish::MODEL), me.pose());
        out.cuboid(Thing::Starfish, place, size);
    }

    let mut creature = |thing, model, pose: Body| {
        let (place, size) = bounding_box(out.assets().bounds(model), pose);
        out.cuboid(thing, place, size).trigger();
    };
    for (index, shark) in game.sharks.iter().enumerate().filter(|(_, it)| it.is_here()) {
        creature(Thing::Shark(index), shark.model(), shark.body);
    }
    for jellyfish in &game.jellyfish {
        if jellyfish.body.position.distance(me.body.position) < JELLYFISH_REACH {
            creature(Thing::Jellyfish(jellyfish.id()), jellyfish::MODEL, jellyfish.body);
        }
    }
    for (index, wanderer) in game.wanderers.iter().enumerate() {
        if wanderer.can_be_touched() {
            creature(Thing::Wanderer(index), wanderer.kind.model(), wanderer.body);
        }
    }
    for bubble in &game.bubbles {
        out.sphere(Thing::Bubble { born: bubble.born }, bubble.body, bubble::RADIUS).trigger();
    }
    let sea = game.sea(out.assets());
    out.cached(("walls", sea.key), |out| walls(out, &sea));
}

fn walls(out: &mut Colliders<Thing>, sea: &Sea) {
    for piece in reef::of(out.assets(), sea).iter() {
        let model = piece.kind.model();
        if piece.kind == Kind::Rock {
            let Bounds { min, max, .. } = out.assets().bounds(model);
            let bounds = Bounds::around([min * piece.scale, max * piece.scale]);
            let (place, size) = bounding_box(bounds, piece.place());
            out.cuboid(Thing::Rock, place, size).fixed().layer(WALLS);
        } else if piece.kind.is_solid() && sea.past_edge(piece.position) < 10.0 {
            out.model(Thing::Landmark, model, piece.place())
                .scale(piece.scale)
                .fixed()
                .layer(WALLS);
        }
    }
}

/// The middle and the size of a model's box, which turns with the model.
fn bounding_box(bounds: Bounds, pose: Body) -> (Body, Vec3) {
    (Body { position: pose.position + pose.orientation * bounds.center(), ..pose }, bounds.size())
}
