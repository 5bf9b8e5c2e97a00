//! The rules of a campaign's course: what earns boost, what a jump and a gust do, and what a hit costs.

use plugin_api::math::atan2;
use plugin_api::prelude::*;

use crate::boost::{self, Feat, RACING_SPEED};
use crate::circuit::{Circuit, HALF_WIDTH};
use crate::course::{Course, Hazard, HazardKind, PieceKind, SHORTCUT_HALF_WIDTH};
use crate::handling::Handling;
use crate::helm::{Lift, Orders};
use crate::ship::{self, Ship};
use crate::sound;

/// A ship that passes a hazard with less room than this has had a near miss.
pub const NEAR_MISS_GAP: f32 = 2.0;
/// A drift counts once the nose points this far into the bend.
const LEAST_SLIP_DEGREES: f32 = 5.0;
/// The share by which a moon raises the top speed, at its surface.
const SLING_HASTE: f32 = 0.55;
/// Climbing and diving move a ship this far from the middle of the lane, and tilt it so much.
const TRIM_HEIGHT: f32 = 1.2;
const TRIM_DEGREES: f32 = 5.0;
/// The assist closes this many times its distance from that height in a second, up to a speed.
const HEIGHT_KEEPING: (f32, f32) = (6.0, 25.0);
/// A ramp throws a ship upwards at this speed, and it falls back at the next each second.
const LEAP_SPEED: f32 = 19.0;
const GRAVITY: f32 = 30.0;
/// A ship can still land from this far below the lane, and has fallen at the next.
const LEDGE_DEPTH: f32 = 2.4;
const FALLEN_DEPTH: f32 = 26.0;
/// One that has fallen is put down so far beyond the gap.
const BEYOND_GAP: f32 = 6.0;
/// One that has left the track, or missed a gate, is put back after this long.
const ASTRAY_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;
/// After a hit a ship has no grip for this long, and is thrown aside at this speed.
const DAZED_TICKS: u32 = 24;
const KICK_SPEED: f32 = 13.0;
/// One that a hazard holds below this speed is wedged. It slips through, until so long after it is clear.
const WEDGED_SPEED: f32 = 5.0;
const SLIPPING_TICKS: u32 = 3;
/// A wall takes this share of the speed with which a ship comes at it, and the next in each tick of touching.
const WALL_TOLL: f32 = 0.7;
const WALL_FRICTION: f32 = 0.03;
/// Each touch of a wall turns the nose by this share of the way to lie along it.
const WALL_STEERING: f32 = 0.12;

/// Flies one ship for a tick.
pub fn fly(
    ctx: &Context,
    ships: &mut [Ship],
    index: usize,
    mut orders: Orders,
    circuit: &Circuit,
    course: &Course,
) {
    let has_leader = ships.iter().any(|it| boost::is_in_slipstream(&ships[index].body, &it.body));
    let (ship, dt) = (&mut ships[index], ctx.dt());

    ship.scraping = None;
    ship.slipping_ticks = ship.slipping_ticks.saturating_sub(1);
    let is_astray =
        ship.race.has_missed_gate(circuit) || ship.race.is_off_track(ship.body.position, circuit);
    ship.astray_ticks = if is_astray && !ship.is_aloft { ship.astray_ticks + 1 } else { 0 };
    if ship.astray_ticks > ASTRAY_TICKS {
        ship.helm.assist = true;
        return ship.go_back(ctx, index, circuit);
    }

    let cells = ship.boost.charge as u32;
    if orders.boost && ship.boost.fire(ship.craft) {
        sound::boost(ctx, ship);
    }
    if has_near_miss(ship, course, ctx.time()) {
        cheer(ctx, index, ship, Feat::NearMiss);
    }
    ship.boost.update(orders.drift && is_drifting_round_bend(ship, circuit), has_leader, dt);
    if ship.boost.charge as u32 > cells {
        sound::cell(ctx, index, ship.boost.charge as u32);
    }
    // Both keep the engine on, so that one thumb can work them.
    if orders.drift || ship.boost.is_burning() {
        orders.thrust = 1.0;
    }

    let lift = match leap(ctx, index, ship, circuit, course) {
        Some(lift) => Some(lift),
        None => {
            ship.helm.assist.then(|| follow(&ship.race.road(circuit), &ship.body, orders.turn.y))
        }
    };
    let mut handling = handling(ship, course, orders.drift);
    if ship.dazed_ticks > 0 {
        ship.dazed_ticks -= 1;
        handling.grip /= 10.0;
    }
    ship.helm.fly(&mut ship.body, orders, &handling, lift, dt);
    // A gust moves the ship's course, as the assist knows nothing of it.
    ship.body.position += course.wind(ship.race.along) * dt;
}

/// How a ship flies just now.
pub fn handling(ship: &Ship, course: &Course, is_drifting: bool) -> Handling {
    let mut plain = ship.craft.handling();
    plain.top_speed *= 1.0 - ship.handicap;
    let sling = course.sling(ship.race.along, ship.body.position);
    let slung = if is_drifting { plain.drifting() } else { plain }.hastened(SLING_HASTE * sling);
    // The moon's pull does the turning that the extra speed needs.
    ship.boost.apply(Handling { grip: slung.grip * (1.0 + SLING_HASTE * sling), ..slung })
}

/// Keeps a ship at the height of the road, with its nose along the slope.
fn follow(road: &Body, ship: &Body, trim: f32) -> Lift {
    let rise = road.forward().xz() * road.forward().y / road.forward().xz().length_squared();
    let (eagerness, most) = HEIGHT_KEEPING;
    let too_low = road.position.y + TRIM_HEIGHT * trim - ship.position.y;
    let slope = rise.dot(ship.forward().xz().normalize_or_zero());
    Lift {
        speed: rise.dot(ship.velocity.xz()) + (eagerness * too_low).clamp(-most, most),
        pitch_degrees: atan2(slope, 1.0).to_degrees() + TRIM_DEGREES * trim,
    }
}

/// Takes off, flies, lands or falls. Returns the lift of a ship that is in the air.
fn leap(
    ctx: &Context,
    index: usize,
    ship: &mut Ship,
    circuit: &Circuit,
    course: &Course,
) -> Option<Lift> {
    let gap = course.piece_at(PieceKind::Jump, ship.race.along);
    let depth = ship.race.road(circuit).position.y - ship.body.position.y;
    if !ship.is_aloft {
        gap?;
        ship.is_aloft = true;
        ship.body.velocity.y = LEAP_SPEED;
        sound::leap(ctx, ship);
    } else if depth > FALLEN_DEPTH {
        let along = gap.map_or(ship.race.along, |gap| gap.to + BEYOND_GAP);
        ship.put_down(ctx, index, circuit.lane.centre(along));
        return None;
    } else if gap.is_none() && ship.body.velocity.y < 0.0 && (-0.3..LEDGE_DEPTH).contains(&depth) {
        ship.is_aloft = false;
        ship.helm.jolt = ship.helm.jolt.max(0.25);
        cheer(ctx, index, ship, Feat::Landing);
        return None;
    }
    let speed = ship.body.velocity.y - GRAVITY * ctx.dt();
    let pitch = atan2(speed, ship.body.velocity.xz().length().max(RACING_SPEED));
    Some(Lift { speed, pitch_degrees: 0.6 * pitch.to_degrees() })
}

fn is_drifting_round_bend(ship: &Ship, circuit: &Circuit) -> bool {
    const LEEWAY: f32 = 15.0;
    let slip = ship.helm.slip_degrees(&ship.body);
    let turns_into = |step: &f32| {
        let along = ship.race.along + step;
        circuit.lane.is_bend(along) && slip * circuit.lane.bend(along).signum() > LEAST_SLIP_DEGREES
    };
    ship.helm.assist
        && !ship.race.is_on_shortcut
        && ship.body.velocity.length() > RACING_SPEED
        && [-LEEWAY, 0.0, LEEWAY].iter().any(turns_into)
}

/// Whether it has just passed close by a hazard, unharmed.
fn has_near_miss(ship: &Ship, course: &Course, seconds: f32) -> bool {
    let Some(before) = ship.wake.get(1).filter(|_| ship.dazed_ticks == 0) else { return false };
    let is_shaved = |hazard: &Hazard| {
        let [from, to] = [*before, ship.body.position].map(|at| at - hazard.road.position);
        let gap = || Some(hazard.span(seconds)?.gap_to(to.dot(hazard.road.right())) - ship::RADIUS);
        to.length() < 1.5 * HALF_WIDTH
            && hazard.kind != HazardKind::Hoop
            && from.dot(hazard.road.forward()) < 0.0
            && to.dot(hazard.road.forward()) >= 0.0
            && gap().is_some_and(|gap| gap < NEAR_MISS_GAP)
    };
    ship.body.velocity.length() > RACING_SPEED && course.hazards.iter().any(is_shaved)
}

pub fn cheer(ctx: &Context, index: usize, ship: &mut Ship, feat: Feat) {
    if ship.boost.reward(feat) {
        sound::feat(ctx, index, feat);
    }
}

/// Slides along a wall, or the moon. Returns the force, from 0 to 1.
pub fn graze<T>(ship: &mut Ship, hit: &Hit<T>, circuit: &Circuit) -> f32 {
    let (closing, speed) = (-ship.body.velocity.dot(hit.normal), ship.body.velocity.length());
    ship.body.slide(hit);
    ship.scraping = Some(hit.normal);
    let left = speed * (1.0 - WALL_FRICTION) - WALL_TOLL * closing.max(0.0);
    ship.body.velocity = ship.body.velocity.clamp_length_max(left.max(0.0));
    if ship.body.forward().dot(hit.normal) < 0.0 {
        let turn = ship.helm.nose.turn_needed(ship.race.road(circuit).forward());
        ship.helm.nose.turn(Vec2::X * turn.x * WALL_STEERING);
    }
    ship.feel(closing)
}

/// Loses speed, and is thrown towards the open side. Returns the force, or none if that hit does not count.
pub fn crash<T>(ship: &mut Ship, hit: &Hit<T>, hazard: &Hazard, seconds: f32) -> Option<f32> {
    let (speed, was_dazed) = (ship.body.velocity.length(), ship.dazed_ticks > 0);
    let (right, span) = (hazard.road.right(), hazard.span(seconds)?);
    if speed < WEDGED_SPEED || ship.slipping_ticks > 0 {
        ship.slipping_ticks = SLIPPING_TICKS;
        return None;
    }
    if hazard.kind != HazardKind::Flare {
        ship.body.slide(hit);
    }
    if was_dazed {
        return None;
    }
    let nearer = ((ship.body.position - hazard.road.position).dot(right) - span.middle).signum();
    let half_width = if hazard.is_on_shortcut { SHORTCUT_HALF_WIDTH } else { HALF_WIDTH };
    let has_room = nearer * span.middle + span.half < half_width - 3.0 * ship::RADIUS;
    let kick = right * KICK_SPEED * if has_room { nearer } else { -nearer };
    ship.body.velocity = hazard.road.forward() * speed * ship.craft.specs().toughness + kick;
    ship.dazed_ticks = DAZED_TICKS;
    ship.boost.ticks_left = 0;
    Some(ship.feel(speed / 2.0))
}
