//! rapier's contacts are a little soft. At a bullet's speed that is enough to pass a thin wall.

use glam::Vec3;
use plugin_api::abi::physics::{Motion, Rigid};

use super::listed::Listed;
use super::solver::TICK_SECONDS;
use super::touches::Meeting;
use crate::index::Index;

/// Takes back what a small, fast body has sunk into the thing that stopped it.
pub fn keep_out(meetings: &[Meeting], listed: &Listed, index: &Index, motions: &mut [Motion]) {
    /// No slower body sinks far enough to matter.
    const FAST: f32 = 20.0;
    let is_fast = |body: &Rigid| Vec3::from(body.motion.velocity).length() > FAST / 2.0;
    if !listed.bodies.iter().any(is_fast) {
        return;
    }
    for meeting in meetings {
        let [a, b] = meeting.solids.map(|solid| listed.solids[solid as usize].body as usize);
        let velocity = |body: usize| Vec3::from(listed.bodies[body].motion.velocity);
        let closing = (velocity(b) - velocity(a)).dot(meeting.normal);
        if closing < FAST || meeting.impulse == 0.0 {
            continue;
        }
        let radii =
            meeting.solids.map(|solid| index.get(solid).bounds().half_extents().max_element());
        let (body, radius, outwards) = match radii[0] < radii[1] {
            true => (a, radii[0], meeting.normal),
            false => (b, radii[1], -meeting.normal),
        };
        let moved = |body: usize| {
            Vec3::from(motions[body].position) - Vec3::from(listed.bodies[body].motion.position)
        };
        let sunk = meeting.depth + (moved(b) - moved(a)).dot(meeting.normal);
        if listed.bodies[body].kind == Rigid::LOOSE
            && sunk > 0.0
            && closing * TICK_SECONDS > 2.0 * radius
        {
            motions[body].position = (Vec3::from(motions[body].position) + outwards * sunk).into();
        }
    }
}
