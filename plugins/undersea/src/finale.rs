//! An ending is acted out for a moment, before the run is won or lost and the picture stands still.

use plugin_api::math::sin;
use plugin_api::prelude::*;

use crate::round::{Ending, seconds, ticks};
use crate::sea::Sea;
use crate::shark::{self, Mood};
use crate::starfish::Orders;
use crate::{Undersea, sound};

pub const SECONDS: f32 = 2.2;
/// The kraken takes so much longer to fall.
const KRAKEN_SECONDS: f32 = 4.0;
/// Units a second, at which a shark carries the starfish off.
const CARRYING_SPEED: f32 = 5.0;

pub fn begin(game: &mut Undersea, ctx: &mut Context, ending: Ending) {
    game.round.ending = Some(ending);
    sound::ending(ctx, ending);
    game.round.finale_ticks = ticks(match (&game.campaign, ending) {
        (None, Ending::TargetMet | Ending::TargetMissed) => 0.0,
        (Some(campaign), Ending::TargetMet) if campaign.kraken.is_some() => {
            SECONDS + KRAKEN_SECONDS
        }
        _ => SECONDS,
    });
    for shark in game.sharks.iter_mut().filter(|shark| shark.is_here()) {
        shark.begin(Mood::Retreat);
    }
    conclude(game, ctx, ending);
}

pub fn play(game: &mut Undersea, ctx: &mut Context, sea: &Sea, ending: Ending) {
    let (dt, left) = (ctx.dt(), game.round.finale_ticks);
    let starfish = &mut game.starfish;
    for (index, shark) in game.sharks.iter_mut().enumerate() {
        let mut onward = shark.body.position + shark.body.forward().with_y(0.0) * 10.0;
        if ending == (Ending::Bitten { by: index }) {
            // It shakes its catch from side to side.
            shark.stun_ticks = 0;
            shark.body.spin.y = 2.2 * sin(16.0 * seconds(left));
            shark.beat_tail(12.0 * dt);
            let jaws = shark.body.point(vec3(0.0, -0.6, -4.0)).position;
            starfish.body.position = starfish.body.position.lerp(jaws, 0.4);
        } else {
            onward += shark.body.position - starfish.body.position;
        }
        shark.mood_ticks += 1;
        shark.swim(onward, CARRYING_SPEED, 1.0, dt);
        shark.body.position = sea.submerge(shark.body.position, shark::CLEARANCE);
    }
    starfish.recharge();
    starfish.size = starfish.size.lerp(1.0, 4.0 * dt);
    match ending {
        Ending::Bitten { by } => starfish.body.velocity = game.sharks[by].body.velocity,
        Ending::TargetMet => starfish.swim(Orders::default(), Vec3::ZERO, sea, dt),
        _ => starfish.swim(Orders { climb: -0.3, ..Orders::default() }, Vec3::ZERO, sea, dt),
    }
    if left.is_multiple_of(TICKS_PER_SECOND / 3) && left > TICKS_PER_SECOND / 2 {
        let place = starfish.body.position + game.rng.direction() * 1.5;
        match ending {
            Ending::TargetMet => game.sparkles.add(ctx, place),
            Ending::Bitten { .. } if left > TICKS_PER_SECOND => game.pops.add(ctx, place),
            _ => {}
        }
    }
    if let Some(kraken) = game.campaign.as_mut().and_then(|campaign| campaign.kraken.as_mut()) {
        kraken.rest(ctx);
    }
    game.bubbles.clear();
    game.round.finale_ticks = left.saturating_sub(1);
    conclude(game, ctx, ending);
}

fn conclude(game: &Undersea, ctx: &mut Context, ending: Ending) {
    if game.round.finale_ticks == 0 {
        if ending == Ending::TargetMet { ctx.win() } else { ctx.lose() }
    }
}
