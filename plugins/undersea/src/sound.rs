//! What is heard, apart from the plain effects that `lib.rs` plays itself.

use plugin_api::math::exp2;
use plugin_api::prelude::*;

use crate::Undersea;
use crate::round::{Ending, HURRY_SECONDS, Prize, Round};
use crate::sea::Sea;
use crate::starfish::TOP_SPEED;

/// Each catch rings the next of these semitones, so a run of them makes a tune.
const CHIME_STEPS: [f32; 5] = [0.0, 2.0, 4.0, 7.0, 9.0];

pub fn loops(frame: &Frame, game: &Undersea, sea: &Sea) {
    frame.sound("sea", "ambience.ogg");
    if game.round.ending.is_some() {
        return;
    }
    // The music gives way to the warning, which grows louder and quicker as a shark closes in.
    let is_giant = game.campaign.as_ref().is_some_and(|campaign| campaign.growth.is_giant());
    let music = if is_giant { "music-hunt.ogg" } else { sea.place.music };
    frame.music(music).volume(0.7 - 0.5 * game.danger);
    if game.danger > 0.01 {
        frame
            .sound("warning", "warning.ogg")
            .caption("A shark is near")
            .volume(game.danger)
            .pitch(0.85 + 0.6 * game.danger);
    }
    let pace = (game.starfish.glide.length() / TOP_SPEED).min(1.5);
    frame.sound("wake", "wake.ogg").volume(0.6 * pace).pitch(0.8 + 0.3 * pace);
}

/// `nth` counts the jellyfish of a run, from 1.
pub fn prize(ctx: &Context, prize: Prize, nth: u32) {
    let step = CHIME_STEPS[nth.saturating_sub(1) as usize % CHIME_STEPS.len()];
    match prize {
        Prize::Jellyfish => ctx.play("chime.ogg").pitch(exp2(step / 12.0)),
        Prize::Barracuda => ctx.play("barracuda.ogg"),
        Prize::Octopus => ctx.play("ink.ogg"),
    };
}

pub fn count_down(ctx: &Context, round: &Round) {
    let left = round.ticks_left();
    if left.is_multiple_of(TICKS_PER_SECOND)
        && (1..=HURRY_SECONDS).contains(&(left / TICKS_PER_SECOND))
    {
        ctx.play("second.ogg").caption("The clock ticks");
    }
}

pub fn ending(ctx: &Context, ending: Ending) {
    ctx.play(match ending {
        Ending::TargetMet => "won.ogg",
        Ending::TargetMissed | Ending::Beaten(_) | Ending::SweptAway => "lost.ogg",
        Ending::Bitten { .. } => "bite.ogg",
    });
}
