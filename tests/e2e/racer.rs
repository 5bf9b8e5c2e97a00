//! The racer's rules, checked through the real binary and ordinary input.

use std::fmt::Write;

use plugin_api::Rng;
use plugin_api::glam::{Vec3, vec3};
use serde_json::Value;

use crate::harness::{Cabinet, plugin};

/// Long enough for a turn to die away completely.
const SETTLE_TICKS: u32 = 72;

/// An input script that is written one manoeuvre after another.
#[derive(Default)]
struct Flight {
    seed: u64,
    script: String,
    ticks: u32,
}

impl Flight {
    fn hold(&mut self, control: &str, ticks: u32) -> &mut Self {
        let (from, to) = (self.ticks, self.ticks + ticks);
        writeln!(self.script, "{from} hold {control}\n{to} release {control}").unwrap();
        self.coast(ticks)
    }

    fn coast(&mut self, ticks: u32) -> &mut Self {
        self.ticks += ticks;
        self
    }

    fn turn(&mut self, control: &str, ticks: u32) -> &mut Self {
        self.hold(control, ticks).coast(SETTLE_TICKS)
    }

    /// Moves ahead by 20 times the square of the burn's seconds, and ends at rest.
    fn hop(&mut self, ticks: u32) -> &mut Self {
        self.hold("thrust", ticks).hold("reverse", ticks)
    }

    fn hop_back(&mut self, ticks: u32) -> &mut Self {
        self.hold("reverse", ticks).hold("thrust", ticks)
    }

    fn ship_at(&self, tick: u32) -> Ship {
        Ship::of(&play(&self.script, self.seed, tick))
    }

    /// The ship at the end of the manoeuvres so far.
    fn ship(&self) -> Ship {
        self.ship_at(self.ticks)
    }
}

#[derive(Debug)]
struct Ship {
    position: Vec3,
    velocity: Vec3,
    hits: u64,
}

impl Ship {
    fn of(report: &Value) -> Self {
        let state = &report["state"];
        let vector = |name: &str| {
            Vec3::from([0, 1, 2].map(|axis| state["ship"][name][axis].as_f64().unwrap() as f32))
        };
        let hits = state["hits"].as_u64().unwrap();
        Self { position: vector("position"), velocity: vector("velocity"), hits }
    }

    /// The distance from the line that joins the centres of the bends. The lane is from 10 to 30.
    fn radius(&self) -> f32 {
        self.position.distance(vec3(0.0, 0.0, self.position.z.clamp(-90.0, 90.0)))
    }
}

fn play(script: &str, seed: u64, ticks: u32) -> Value {
    let args = ["--seed", &seed.to_string(), "--ticks", &ticks.to_string()];
    Cabinet::new().play(&plugin("racer"), script, &args)
}

fn autopilot(args: &[&str]) -> Value {
    Cabinet::new().run(&plugin("racer"), &[&["--autopilot", "--ticks", "36000"], args].concat())
}

/// Runs one of the game's own scripts to its last line. A failed `expect` fails the run.
fn check(script: &str) {
    let ticks = script.lines().filter_map(|line| line.split_whitespace().next()?.parse().ok());
    let last: u32 = ticks.max().unwrap();
    assert_eq!(play(script, 0, last)["ticks"], last);
}

#[test]
fn the_ship_keeps_its_velocity_while_turning() {
    check(include_str!("../../plugins/racer/tests/momentum.play"));
}

#[test]
fn the_brake_is_twice_the_thrust_and_ends_at_exactly_zero() {
    check(include_str!("../../plugins/racer/tests/brake.play"));

    let mut flight = Flight::default();
    flight.turn("left", 5).turn("climb", 7).hold("thrust", 41).hold("brake", 21);
    let stopped = flight.ship();
    assert_eq!((stopped.velocity, stopped.hits), (Vec3::ZERO, 0));
    assert_eq!(flight.hold("brake", 31).ship().position, stopped.position);
}

#[test]
fn the_camera_steps_once_a_press() {
    check(include_str!("../../plugins/racer/tests/cameras.play"));
}

#[test]
fn gates_count_only_in_order_and_forwards() {
    check(include_str!("../../plugins/racer/tests/gates.play"));
}

#[test]
fn a_wall_turns_the_ship_back() {
    check(include_str!("../../plugins/racer/tests/wall.play"));
}

#[test]
fn there_is_no_drag_and_no_top_speed() {
    let mut flight = Flight::default();
    let fast = flight.turn("climb", 90).hold("thrust", 3600).ship();
    assert!((fast.velocity.length() - 1200.0).abs() < 0.5, "{fast:?}");
    assert_eq!(flight.coast(600).ship().velocity, fast.velocity);
}

#[test]
fn a_hit_leaves_a_third_of_the_speed() {
    let mut flight = Flight::default();
    let before = flight.turn("right", 36).hold("thrust", 30).ship();
    assert_eq!(before.hits, 0);
    let mut later = (1..90).step_by(3).map(|ticks| flight.ship_at(flight.ticks + ticks));
    let after = later.find(|ship| ship.hits > 0).expect("the ship reaches the wall");
    assert_eq!(after.hits, 1);
    assert!((after.velocity.length() - before.velocity.length() / 3.0).abs() < 1e-4, "{after:?}");
}

/// The lane is too short for such speeds, so the ship hops over the wall, takes a run-up of
/// thousands of units, and rams the wall from outside.
#[test]
fn the_ship_neither_sticks_in_a_wall_nor_passes_through_at_hundreds_of_units_a_second() {
    for seed in 0..12 {
        let mut rng = Rng::new(seed);
        let mut flight = Flight { seed, ..Flight::default() };
        flight.turn("climb", 48).hop(54).turn("dive", 48).hop(rng.range(90..140));
        flight.turn("left", rng.range(26..=46)).hop_back(120);
        flight.turn("dive", 48).hop(54).turn("climb", 48);
        let run_up = rng.range(660..1500);
        flight.hop_back(run_up).hold("thrust", (run_up as f32 * 2_f32.sqrt()) as u32);

        let before = flight.ship();
        assert!(before.velocity.length() > 300.0 && before.hits == 0, "seed {seed}: {before:?}");
        let after = flight.coast(60).ship();
        assert!(after.hits > 0 && after.radius() > 30.0, "seed {seed}: {after:?}");
        assert!(after.position.x > 30.0, "seed {seed} went through: {after:?}");
        let free = flight.hold("reverse", 120).ship();
        assert!(free.position.x > after.position.x + 20.0, "seed {seed} is stuck: {free:?}");
    }
}

#[test]
fn a_ship_that_is_flown_wildly_stays_between_the_walls() {
    for seed in 0..6 {
        let mut rng = Rng::new(seed);
        let mut flight = Flight { seed, ..Flight::default() };
        for _ in 0..60 {
            flight.hold("thrust", rng.range(60..300)).hold("left", rng.range(1..144));
        }
        let ship = flight.ship();
        // The ship's centre can reach a little way into the notch between two asteroids.
        assert!(ship.hits > 60 && (9.0..31.0).contains(&ship.radius()), "seed {seed}: {ship:?}");
    }
}

#[test]
fn the_autopilot_wins_three_laps_without_a_hit() {
    for seed in 0..5 {
        let report = autopilot(&["--seed", &seed.to_string()]);
        assert_eq!(report["outcome"], "won", "seed {seed}");
        assert_eq!(report["state"]["race"]["gates"], 30);
        assert_eq!(report["state"]["race"]["lap_ticks"].as_array().unwrap().len(), 3);
        assert_eq!(report["state"]["hits"], 0);
    }
}

#[test]
fn the_laps_option_sets_the_length_of_the_race_and_its_time_earns_a_bonus() {
    let report = autopilot(&["--set", "laps=1"]);
    assert_eq!(report["outcome"], "won");
    assert_eq!(report["state"]["race"]["gates"], 10);
    let seconds = report["state"]["race"]["lap_ticks"][0].as_f64().unwrap() / 60.0;
    assert!((report["score"].as_f64().unwrap() - (1000.0 + 30_000.0 / seconds)).abs() <= 1.0);
}
