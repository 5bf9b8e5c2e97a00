//! The autopilot's plan in a dive.

use plugin_api::prelude::*;

use super::{Plan, Skill};
use crate::campaign::dive::Goal;
use crate::campaign::errand::nearest;
use crate::campaign::kraken::{self, Kraken};
use crate::campaign::{Campaign, Dive, finds, hazards};
use crate::colliders::WALLS;
use crate::round::seconds;
use crate::shark::{Mood, Shark};
use crate::{Thing, Undersea, bubble, controls, sea};

/// It keeps so far from a lunge's lane, from where an arm falls, and from a hazard.
const LANE_BERTH: f32 = 7.0;
const HAZARD_BERTH: f32 = 7.0;
/// As bait, it waits so far behind a mine.
const BAIT_DISTANCE: f32 = 7.5;

pub fn plan(
    game: &Undersea,
    campaign: &Campaign,
    dive: &Dive,
    skill: &Skill,
    pilot: &mut Pilot,
) -> Plan {
    let me = &game.starfish.body;
    if dive.goal == Goal::Lanterns && !game.switches.headlight {
        pilot.tap(controls::HEADLIGHT);
    }
    // Each signal has a reaction time of its own.
    let (least, spread) = skill.reaction_ticks;
    let heeds = |age: u32| {
        let began = u64::from(game.round.ticks.saturating_sub(age));
        age >= least + (Rng::new(began).bits() % u64::from(spread)) as u32
    };
    let strikers = || {
        game.sharks.iter().filter(|shark| match shark.mood {
            Mood::Signal => heeds(shark.mood_ticks),
            Mood::Lunge => heeds(shark.mood_ticks + dive.temper.signal_ticks),
            _ => false,
        })
    };
    let lunges: Vec3 = strikers().map(|shark| leave_lane(me, shark, dive)).sum();
    let blows =
        campaign.kraken.as_ref().map_or(Vec3::ZERO, |kraken| avoid_kraken(me, kraken, heeds));
    let (goal, braking) = goal(game, campaign, dive);
    let seen = round_walls(me.position, goal, dive, pilot);

    let is_giant = campaign.growth.is_giant();
    let can_daze =
        campaign.kraken.as_ref().is_some_and(|kraken| kraken.mood != kraken::Mood::Dazed);
    let is_threatened =
        dive.goal != Goal::Mines && strikers().any(|shark| shark.mood == Mood::Signal);
    let is_far = seen.distance(me.position) > if is_giant { 14.0 } else { 30.0 };
    Plan {
        goal: seen,
        braking: if seen == goal { braking } else { 0.0 },
        fear: lunges + blows + avoid_hazards(me, campaign, dive),
        turbo: dive.sea.stream == 0.0 && (is_far || (lunges + blows).length() > 1.0),
        fire: bubble::mark(game).is_some()
            && (is_threatened || is_giant && (can_daze || dive.goal == Goal::Devour)),
    }
}

/// Where to go, and within what distance of it to slow down.
fn goal(game: &Undersea, campaign: &Campaign, dive: &Dive) -> (Vec3, f32) {
    let (me, sea) = (&game.starfish.body, &dive.sea);
    let errand = campaign.errand(game, dive).map(|(_, place)| place);
    let place = errand.unwrap_or(dive.start);
    match dive.goal {
        _ if sea.stream > 0.0 => {
            // It lines up with the next ring as it would be with no bends between them.
            let ring = errand.unwrap_or(me.position.with_x(sea.middle(me.position.z)));
            let x = ring.x - sea.middle(ring.z) + sea.middle(me.position.z);
            (vec3(x, ring.y, me.position.z - 7.0), 0.0)
        }
        Goal::Pearls => {
            let pearls = campaign.finds.iter().filter(|find| find.counts && find.is_wanted());
            let pearl = nearest(me.position, pearls.map(|find| find.position));
            (pearl.unwrap_or(place) + Vec3::Y * 2.0, 6.0)
        }
        Goal::Lanterns => (place, 1.5 * finds::BEAM_REACH),
        Goal::Mines => {
            let hunters = game.sharks.iter().filter(|shark| shark.mood == Mood::Stalk);
            let others = game.sharks.iter().filter(|shark| shark.is_here());
            let first = |sharks: &mut dyn Iterator<Item = &Shark>| {
                nearest(place, sharks.map(|it| it.body.position))
            };
            let shark =
                first(&mut { hunters }).or_else(|| first(&mut { others })).unwrap_or(Vec3::ZERO);
            (place + (place - shark).normalize_or(Vec3::X) * BAIT_DISTANCE, 5.0)
        }
        // In a swarm it prefers what is ahead, and so keeps its speed.
        _ if errand == game.nearest_jellyfish() => {
            let ahead = me.position + game.starfish.glide * 0.4;
            (nearest(ahead, game.jellyfish.iter().map(|it| it.body.position)).unwrap_or(place), 0.0)
        }
        _ => (place, 0.0),
    }
}

/// The goal if nothing is in the way, or else a door that leads to it, or else a way over the top.
fn round_walls(here: Vec3, goal: Vec3, dive: &Dive, pilot: &Pilot) -> Vec3 {
    let is_clear = |from: Vec3, to: Vec3| {
        let ray = Cast::ray(from, (to - from).normalize_or(Vec3::Y), from.distance(to));
        pilot.cast::<Thing>(ray.sphere(0.8).only(WALLS)).is_none()
    };
    if is_clear(here, goal) {
        return goal;
    }
    // The way through each door grows by one door at a time, until none is any shorter.
    let doors = &dive.doors;
    let mut lengths: Vec<f32> = doors
        .iter()
        .map(|door| if is_clear(*door, goal) { door.distance(goal) } else { f32::MAX })
        .collect();
    let links = pilot.assets().memo(("doors", dive.sea.key), || {
        let pairs = (0..doors.len()).flat_map(|a| (0..doors.len()).map(move |b| (a, b)));
        pairs.filter(|(a, b)| a != b && is_clear(doors[*a], doors[*b])).collect::<Vec<_>>()
    });
    for (a, b) in links.iter().cycle().take(3 * links.len()) {
        lengths[*a] = lengths[*a].min(lengths[*b] + doors[*a].distance(doors[*b]));
    }
    let open = doors.iter().zip(lengths).filter(|(door, length)| {
        *length < f32::MAX && door.distance(here) > 2.0 && is_clear(here, **door)
    });
    let best = open
        .map(|(door, length)| (*door, length + door.distance(here)))
        .min_by(|a, b| a.1.total_cmp(&b.1));
    let onward = (goal - here).normalize_or_zero() * 10.0;
    let sidesteps =
        [0.5, -0.5, 1.0, -1.0, 1.6, -1.6].map(|turn| here + Quat::from_rotation_y(turn) * onward);
    (best.map(|(door, _)| door))
        .or_else(|| is_clear(here, here + onward).then_some(goal))
        .or_else(|| sidesteps.into_iter().find(|step| is_clear(here, *step)))
        .unwrap_or(here + onward + Vec3::Y * 10.0)
}

/// A push straight out of a line, which grows as the line is neared.
fn off_line(offset: Vec3, otherwise: Vec3, berth: f32) -> Vec3 {
    (offset + 0.5 * otherwise).normalize_or(otherwise)
        * 5.0
        * (1.0 - offset.length() / berth).max(0.0)
}

/// Up or down is the quickest way out, as it needs no turn.
fn leave_lane(me: &Body, shark: &Shark, dive: &Dive) -> Vec3 {
    let wait = if shark.mood == Mood::Signal {
        dive.temper.signal_ticks.saturating_sub(shark.mood_ticks)
    } else {
        0
    };
    let then = me.position + me.velocity * (seconds(wait) + 0.2);
    let offset = (then - shark.aim).reject_from_normalized(shark.lane);
    let to_open_water = Vec3::Y * (sea::DEPTH / 2.0 - shark.aim.y).signum();
    off_line(offset, 4.0 * to_open_water, LANE_BERTH + 3.0)
}

fn avoid_kraken(me: &Body, kraken: &Kraken, heeds: impl Fn(u32) -> bool) -> Vec3 {
    let soon = me.position + me.velocity * 0.35 - kraken.body.position;
    let blows = kraken.arms.iter().filter_map(|arm| arm.blow);
    let blows =
        blows.filter(|blow| heeds(blow.ticks) && !blow.has_landed() && soon.dot(blow.way) > 0.0);
    let arms = blows.map(|blow| {
        let side = blow.way.cross(Vec3::Y);
        off_line(side * soon.dot(side), Vec3::ZERO, LANE_BERTH + 1.0)
    });
    let ink = kraken.ink.iter().filter_map(|ink| {
        let (apart, way) = (me.position - ink.position, ink.velocity.normalize_or_zero());
        let offset = (apart + me.velocity * 0.3).reject_from_normalized(way);
        (0.0..22.0).contains(&apart.dot(way)).then(|| off_line(offset, Vec3::Y * 3.0, LANE_BERTH))
    });
    arms.chain(ink).sum()
}

fn avoid_hazards(me: &Body, campaign: &Campaign, dive: &Dive) -> Vec3 {
    let threats = campaign.hazards.iter().filter(|it| it.is_live() || it.is_simmering());
    let push = |hazard: &hazards::Hazard| {
        let apart = me.position - hazard.nearest(me.position);
        // It looks further ahead in a stream, and aims off the line of its own travel.
        let foresight = if dive.sea.stream > 0.0 { 0.9 } else { 0.4 };
        let soonest =
            (-apart.dot(me.velocity) / me.velocity.length_squared().max(1.0)).clamp(0.0, foresight);
        let berth = HAZARD_BERTH + if hazard.kind == hazards::Kind::Vent { 2.5 } else { -1.0 };
        off_line(apart + me.velocity * soonest, me.right(), berth)
    };
    threats.map(push).sum()
}
