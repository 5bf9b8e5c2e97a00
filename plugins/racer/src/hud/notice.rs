//! What the player most needs to be told, if anything.

use plugin_api::prelude::*;

use super::clock;
use crate::circuit::{Circuit, GATE_RADIUS};
use crate::computer::tactics::speed_limit;
use crate::controls::{ASSIST, BRAKE, CLIMB, DIVE, RESET, THRUST};
use crate::ship::Ship;

const LAP_NOTICE_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// The call to brake comes this many seconds before it is too late.
const REACTION_SECONDS: f32 = 0.3;
/// A ship that is slower than this with its engine on, so long after a gate, may be stuck.
const STANDSTILL: f32 = 4.0;
const STUCK_TICKS: u32 = 6 * TICKS_PER_SECOND;

pub fn warning(
    label: impl Fn(Control) -> String,
    ship: &Ship,
    circuit: &Circuit,
) -> Option<String> {
    let Ship { race, body, helm, .. } = ship;
    let (centre, speed) = (race.road(circuit), body.velocity.length());
    let height = body.position.y - centre.position.y;
    let limit = speed_limit(ship, circuit, race.along + REACTION_SECONDS * speed);
    let is_parting =
        circuit.course.as_ref().and_then(|it| it.shortcut.as_ref()).is_some_and(|it| {
            race.is_on_shortcut || (it.from - 80.0..it.from + 60.0).contains(&race.along)
        });
    Some(match () {
        _ if ship.is_aloft => {
            return (height < -GATE_RADIUS / 2.0).then(|| "Too slow for the jump".into());
        }
        _ if race.has_missed_gate(circuit) => {
            format!("Gate missed: {} takes you back", label(RESET))
        }
        _ if race.is_off_track(body.position, circuit) => {
            format!("Off the track: {} takes you back", label(RESET))
        }
        _ if body.velocity.dot(centre.forward()) < -8.0
            && body.forward().dot(centre.forward()) < 0.0 =>
        {
            "Wrong way".into()
        }
        _ if circuit.course.is_some() && !helm.assist => {
            format!("{} turns the assist on", label(ASSIST))
        }
        _ if height > GATE_RADIUS - 3.0 => format!("Too high: {} dives", label(DIVE)),
        _ if height < 3.0 - GATE_RADIUS => format!("Too low: {} climbs", label(CLIMB)),
        _ if helm.felt_speed < 2.0 * STANDSTILL
            && helm.burn > 0.99
            && race.gate_ticks > STUCK_TICKS =>
        {
            format!("Stuck? {} takes you back", label(RESET))
        }
        _ if speed > 1.25 * limit && !is_parting => format!("Brake!  {}", label(BRAKE)),
        _ => return None,
    })
}

pub fn news(label: impl Fn(Control) -> String, ship: &Ship, laps: usize) -> Option<String> {
    let Ship { race, body, helm, .. } = ship;
    if body.velocity.length() < STANDSTILL && helm.burn.abs() < 0.1 {
        return Some(format!("Hold {} to thrust", label(THRUST)));
    }
    let last = race.lap_ticks.last().filter(|_| race.ticks < LAP_NOTICE_TICKS)?;
    let next = if race.lap_ticks.len() + 1 == laps { "   Final lap!" } else { "" };
    Some(format!("Lap {} in {}{next}", race.lap_ticks.len(), clock(*last)))
}

#[test]
fn a_ship_in_the_lane_is_warned_only_if_it_is_too_fast_for_what_is_coming() {
    for circuit in crate::circuit::samples(2) {
        for (across, speed, expected) in
            [(-8.0, 20.0, vec![]), (8.0, 20.0, vec![]), (0.0, 70.0, vec!["Brake!  X"])]
        {
            let (mut ship, mut said) = (Ship::on_grid(&circuit, 0, 1), Vec::new());
            ship.race = crate::race::Race::new(circuit.lane.point(0.0, across));
            for along in circuit.lane.steps().skip(1) {
                let centre = circuit.lane.centre(along);
                ship.body = Body {
                    position: circuit.lane.point(along, across),
                    velocity: centre.forward() * speed,
                    ..centre
                };
                while ship.race.follow(ship.body.position, &circuit, 1).is_some() {}
                said.extend(warning(|_| "X".into(), &ship, &circuit));
            }
            said.dedup();
            assert_eq!(said, expected, "{}", circuit.name);
        }
    }
}
