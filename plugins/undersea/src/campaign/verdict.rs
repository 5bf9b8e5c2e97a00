//! When a dive is over, and what it has earned.

use plugin_api::awards::Medal;
use plugin_api::prelude::*;

use super::Campaign;
use super::dive::{Dive, Goal, Par};
use super::vitals::HEARTS;
use crate::round::{Ending, Harm, Round};
use crate::{Undersea, achievements, finale};

const POINTS_PER_HEART: i64 = 200;
const POINTS_PER_SECOND_LEFT: i64 = 5;

/// The name under which a dive's quickest win is kept.
pub fn record_name(game: &Undersea) -> String {
    format!("dive {}", game.level.number)
}

impl Campaign {
    /// Whether no heart was lost, and whether par was met. Each raises the medal by one.
    pub fn feats(&self, dive: &Dive, round: &Round, score: i64) -> [bool; 2] {
        let meets_par = match dive.par {
            Par::Seconds(seconds) => round.ticks <= seconds * TICKS_PER_SECOND,
            Par::Score(points) => score >= i64::from(points),
        };
        [self.hearts.left == HEARTS, meets_par]
    }
}

pub fn medal(feats: [bool; 2]) -> Medal {
    match feats {
        [true, true] => Medal::Gold,
        [false, false] => Medal::Bronze,
        _ => Medal::Silver,
    }
}

/// Ends the dive, if it is over.
pub fn judge(game: &mut Undersea, ctx: &mut Context) {
    let (dive, record_name) = (Dive::load(ctx.assets(), game.level.number), record_name(game));
    let (Some(campaign), round) = (&mut game.campaign, &game.round) else { return };
    match dive.goal {
        Goal::Catch => campaign.progress = round.jellyfish,
        Goal::Survive => campaign.progress = round.ticks / TICKS_PER_SECOND,
        _ => {}
    }
    // A stream is swum to its end, whatever has been done on the way.
    let has_stream = dive.sea.stream > 0.0;
    let is_at_mouth = has_stream && game.starfish.body.position.z < 10.0 - dive.sea.reach.y;
    let ending = match campaign.harm.filter(|_| campaign.hearts.left == 0) {
        Some(Harm::Shark(by)) => Ending::Bitten { by },
        Some(harm) => Ending::Beaten(harm),
        None if campaign.progress >= dive.needed && (is_at_mouth || !has_stream) => {
            Ending::TargetMet
        }
        None if is_at_mouth => Ending::SweptAway,
        None if round.ticks_left() == 0 => Ending::TargetMissed,
        None => return,
    };
    if ending == Ending::TargetMet {
        let seconds_left = i64::from(round.ticks_left() / TICKS_PER_SECOND);
        ctx.add_score(
            POINTS_PER_HEART * i64::from(campaign.hearts.left)
                + POINTS_PER_SECOND_LEFT * seconds_left,
        );
        ctx.award(medal(campaign.feats(&dive, round, ctx.score())));
        ctx.keep(&record_name, &campaign.record_ticks.unwrap_or(u32::MAX).min(round.ticks));
        if dive.goal == Goal::Kraken {
            ctx.award(achievements::KRAKEN);
        }
    }
    finale::begin(game, ctx, ending);
}
