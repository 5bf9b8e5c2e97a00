//! Plays by adding up a pull towards a goal and pushes away from what is harmful.

mod dive;

use plugin_api::math::{powi, sin};
use plugin_api::prelude::*;

use crate::round::seconds;
use crate::sea::Sea;
use crate::shark::Shark;
use crate::starfish::{Orders, TOP_SPEED};
use crate::wanderer::Kind;
use crate::{Undersea, bubble, controls, level, sea};

/// It leaves the card up for so long, as a greeting.
const READING_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;
/// The distances at which things begin to push.
const SHARK_BERTH: f32 = 19.0;
const OCTOPUS_BERTH: f32 = 9.0;
const EDGE_BERTH: f32 = 10.0;
/// Prey that is lower than this will be among the rocks before it can be reached.
const LOWEST_PREY: f32 = 4.0;
/// With nothing to catch, it circles here.
const PATROL_RADIUS: f32 = 28.0;
const PATROL_HEIGHT: f32 = 13.0;

/// How well a pilot plays.
struct Skill {
    /// A signal goes unheeded for so long, and for up to so much longer.
    reaction_ticks: (u32, u32),
    /// How far its steering strays, as a share of a full turn of the stick.
    shake: f32,
    /// It remembers the turbo and the bubble for this share of the time.
    recall: f32,
}

const GOOD: Skill = Skill { reaction_ticks: (12, 1), shake: 0.0, recall: 1.0 };
const CLUMSY: Skill = Skill { reaction_ticks: (40, 55), shake: 0.55, recall: 0.3 };

/// What a pilot wants in this tick.
struct Plan {
    goal: Vec3,
    /// It slows down within this distance of the goal, to stay there.
    braking: f32,
    /// The sum of the pushes.
    fear: Vec3,
    turbo: bool,
    fire: bool,
}

pub fn play(game: &Undersea, pilot: &mut Pilot) {
    if game.round.shows_card() {
        let has_read = pilot.tick() >= READING_TICKS.into();
        return controls::press(pilot, Orders { turbo: has_read, ..Orders::default() });
    }
    let skill = if pilot.option(level::PILOT) == 0 { &GOOD } else { &CLUMSY };
    let plan = match game.dive(pilot.assets()) {
        Some((campaign, dive)) => dive::plan(game, campaign, &dive, skill, pilot),
        None => classic_plan(game, &game.sea(pilot.assets())),
    };
    let mut orders = steer(game, &plan);
    let time = seconds(game.round.ticks) + (game.level.seed % 100) as f32;
    orders.turn =
        (orders.turn + skill.shake * (sin(1.9 * time) + 0.5 * sin(4.3 * time))).clamp(-1.0, 1.0);
    orders.climb = (orders.climb + skill.shake * sin(1.3 * time)).clamp(-1.0, 1.0);
    if (time / 7.0).fract() >= skill.recall {
        orders.turbo = false;
        orders.fire = false;
    }
    controls::press(pilot, orders);
}

fn steer(game: &Undersea, plan: &Plan) -> Orders {
    let (me, glide) = (&game.starfish.body, game.starfish.glide);
    let to_goal = plan.goal - me.position;
    let pull = to_goal.normalize_or_zero() * (to_goal.length() / plan.braking.max(0.01)).min(1.0);
    let wish = (pull + plan.fear + shun(game)).clamp_length_max(1.0);

    // Aiming past the wish cancels the sideways glide that would carry it wide.
    let push = (wish * 1.5 - glide / TOP_SPEED * 0.5).clamp_length_max(1.0);
    let bearing = sea::bearing(me, me.position + if wish.length() < 0.5 { to_goal } else { push });
    let ahead = 1.3 * push.dot(me.forward());
    Orders {
        // Backing up is for escapes; otherwise it is better to watch going forwards.
        ahead: ahead.clamp(if plan.fear.length() > 1.0 { -1.0 } else { 0.0 }, 1.0),
        turn: (2.2 * bearing).clamp(-1.0, 1.0),
        climb: (2.0 * push.y).clamp(-1.0, 1.0),
        turbo: plan.turbo && glide.normalize_or_zero().dot(wish.normalize_or_zero()) > 0.92,
        fire: plan.fire,
    }
}

fn classic_plan(game: &Undersea, sea: &Sea) -> Plan {
    let me = &game.starfish.body;
    let goal = prey(game, sea).unwrap_or_else(|| patrol(me.position));
    let fear: Vec3 = game.sharks.iter().map(|shark| dodge(me, shark)).sum();
    let is_far_and_safe = goal.distance(me.position) > 38.0 && game.danger < 0.3;
    Plan {
        goal,
        braking: 0.0,
        fear: fear + keep_off_edge(me, sea, fear.length()),
        turbo: is_far_and_safe || game.danger > 0.8 && fear.length() > 0.5,
        fire: bubble::mark(game).is_some_and(|shark| shark.position.distance(me.position) < 23.0),
    }
}

/// Where the prey that is least trouble will be by the time that it is reached.
fn prey(game: &Undersea, sea: &Sea) -> Option<Vec3> {
    const BARRACUDA_TROUBLE: f32 = 28.0;
    let me = &game.starfish.body;
    let fish = game.wanderers.iter().filter(|it| it.kind == Kind::Barracuda && it.can_be_touched());
    let all = (game.jellyfish.iter().map(|jellyfish| (&jellyfish.body, 0.0)))
        .chain(fish.map(|fish| (&fish.body, BARRACUDA_TROUBLE)));
    let rated = all.map(|(body, trouble)| {
        let distance = body.position.distance(me.position);
        let place = sea.within_edge(body.position + body.velocity * distance / TOP_SPEED);
        let guarded: f32 = game.sharks.iter().map(|shark| powi(shark.threat(place), 2)).sum();
        let turning = sea::bearing(me, place).abs();
        (place, trouble + distance + 6.0 * turning + 25.0 * guarded + 0.8 * place.y)
    });
    let best = rated.filter(|(place, _)| place.y > LOWEST_PREY).min_by(|a, b| a.1.total_cmp(&b.1));
    best.map(|(place, _)| place)
}

fn patrol(here: Vec3) -> Vec3 {
    let outward = here.with_y(0.0).normalize_or(Vec3::NEG_Z);
    (Quat::from_rotation_y(0.7) * outward * PATROL_RADIUS).with_y(PATROL_HEIGHT)
}

/// Away from where a shark is about to be, and off its line, as it turns badly.
fn dodge(me: &Body, shark: &Shark) -> Vec3 {
    const FORESIGHT_SECONDS: f32 = 0.5;
    let closing = (me.velocity * 0.5 - shark.body.velocity) * FORESIGHT_SECONDS;
    let apart = me.position - shark.body.position;
    let berth =
        if shark.stun_ticks > TICKS_PER_SECOND / 2 { 0.7 * SHARK_BERTH } else { SHARK_BERTH };
    let nearness = (1.0 - apart.length().min((apart + closing).length()) / berth).max(0.0);
    let aside = apart.reject_from_normalized(shark.body.forward()).normalize_or(Vec3::Y);
    (apart.normalize_or_zero() + 0.6 * aside) * 5.0 * nearness * nearness
}

/// Away from the octopuses.
fn shun(game: &Undersea) -> Vec3 {
    (game.wanderers.iter().filter(|it| it.kind == Kind::Octopus))
        .map(|octopus| game.starfish.body.position - octopus.body.position)
        .map(|apart| {
            apart.normalize_or_zero() * 3.0 * (1.0 - apart.length() / OCTOPUS_BERTH).max(0.0)
        })
        .sum()
}

/// Inwards, and the more so when afraid, since a corner is a trap.
fn keep_off_edge(me: &Body, sea: &Sea, fear: f32) -> Vec3 {
    let high = lifted(sea.reach, sea::DEPTH) - EDGE_BERTH;
    let low = (-high).with_y(sea::HIGHEST_BED);
    (me.position.clamp(low, high) - me.position) / EDGE_BERTH * (0.2 + fear)
}
