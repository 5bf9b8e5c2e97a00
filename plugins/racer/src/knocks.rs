//! What happens when a ship touches something.

use plugin_api::prelude::*;

use crate::boost::Feat;
use crate::course::HazardKind;
use crate::{Racer, Thing, ship, sound, stunts};

impl Racer {
    /// `index` is the ship's.
    pub(crate) fn knock(&mut self, ctx: &mut Context, index: usize, hit: &Hit<Thing>) {
        let (circuit, ship) = (self.track.circuit(ctx.assets()), &mut self.ships[index]);
        let (file, force) = match hit.other {
            Thing::Asteroid => ("hit.ogg", Some(ship.crash(hit))),
            // A scrape has a sound of its own, for as long as it lasts.
            Thing::Wall => (
                "bump.ogg",
                Some(stunts::graze(ship, hit, &circuit)).filter(|it| *it > ship::SCRAPE),
            ),
            Thing::Ship(other) => ("bump.ogg", self.jostle([index, other], hit)),
            Thing::Hazard(number) => {
                let Some(course) = &circuit.course else { return };
                let hazard = &course.hazards[number];
                let file = match hazard.kind {
                    HazardKind::Hoop => return stunts::cheer(ctx, index, ship, Feat::Hoop),
                    HazardKind::Flare => "burn.ogg",
                    _ => "hit.ogg",
                };
                (file, stunts::crash(ship, hit, hazard, self.seconds))
            }
        };
        let Some(force) = force else { return };
        sound::knock(ctx, file, hit.point, force);
        if force > ship::SCRAPE {
            self.sparks.add_along(ctx, hit.point, hit.normal);
        }
    }

    /// Each contact comes from both sides, and the two must exchange speed only once. So only one side has a force.
    fn jostle(&mut self, [index, other]: [usize; 2], hit: &Hit<Thing>) -> Option<f32> {
        let level = hit.normal.with_y(0.0).normalize_or_zero();
        let (normal, escape, bounciness) = match self.campaign {
            // On a course ships race side by side, so a touch must not hold them up.
            Some(_) => (level, level * hit.depth / 2.0, 0.0),
            None => (hit.normal, hit.escape, ship::BUMP_BOUNCINESS),
        };
        let [a, b] = self.ships.get_disjoint_mut([index, other]).ok()?;
        a.body.position += escape;
        (index < other).then(|| ship::bump(a, b, normal, bounciness))
    }
}
