//! The maze's rules and its mirrors, checked on the real game. The walls are read from its scene.

use glam::{Vec2, Vec3, Vec3Swizzles};
use plugin_api::wire::{Figure, Finish, View};
use plugin_api::{Gaze, Key, Outcome, Shape};

use crate::seat::{Seat, difference};

const CELL: f32 = 3.6;
const SIDES: [Vec2; 4] = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
const POSITION: &str = "walker.position";
const SWITCH_KEYS: [Key; 5] = [Key::Y, Key::I, Key::U, Key::J, Key::K];
/// How far a power-up floats below the eye.
const POWER_UP_DROP: f32 = 0.4;

#[derive(Clone, Copy, PartialEq, Debug)]
enum Wall {
    Opaque,
    Mirror,
    Glass,
}

struct Maze {
    seat: Seat,
    walls: Vec<(Vec2, Wall)>,
    power_ups: Vec<Vec2>,
}

impl Maze {
    fn new(seed: u64) -> Self {
        let mut seat = Seat::new("maze", seed, &[]);
        let (scene, mut walls) = (seat.scene(), Vec::new());
        for batch in scene.cached.iter().flat_map(|group| &group.batches) {
            let wall = match (batch.style.finish, batch.shape) {
                (Finish::Mirror, _) => Wall::Mirror,
                (Finish::Glass, _) => Wall::Glass,
                (_, Some(Shape::Cube)) => Wall::Opaque,
                _ => continue,
            };
            walls.extend(batch.instances.iter().map(|it| (Vec3::from(it.position).xz(), wall)));
        }
        let shimmers = scene.loops.iter().filter(|sound| sound.file == "shimmer.ogg");
        Self {
            seat,
            walls,
            power_ups: shimmers.map(|sound| sound.position.unwrap().xz()).collect(),
        }
    }

    /// The first maze with a cell and a side of it that suit.
    fn find(
        cells: fn(&Self) -> Vec<Vec2>,
        suits: impl Fn(&Self, Vec2, Vec2) -> bool,
    ) -> (Seat, Vec2, Vec2) {
        let found = (0..200).map(Self::new).find_map(|maze| {
            let mut places =
                cells(&maze).into_iter().flat_map(|cell| SIDES.map(|side| (cell, side)));
            let (cell, side) = places.find(|(cell, side)| suits(&maze, *cell, *side))?;
            Some((maze.seat, cell, side))
        });
        found.unwrap()
    }

    fn all_cells(&self) -> Vec<Vec2> {
        (0..64).map(|n| (Vec2::new((n % 8) as f32, (n / 8) as f32) + 0.5) * CELL).collect()
    }

    fn cells_with_power_ups(&self) -> Vec<Vec2> {
        self.power_ups.clone()
    }

    fn wall(&self, cell: Vec2, side: Vec2) -> Option<Wall> {
        self.walls
            .iter()
            .find(|(middle, _)| middle.distance(cell + side * CELL / 2.0) < 0.1)
            .map(|(_, wall)| *wall)
    }
}

fn stand(seat: &mut Seat, place: Vec2, towards: Vec2, drop: f32) -> &mut Seat {
    seat.set(POSITION, place).set("walker.gaze", Gaze::along((towards - place).extend(-drop).xzy()))
}

/// How much of what is in the middle of the picture is a power-up.
fn power_up_seen(seat: &mut Seat) -> f32 {
    let [with, without] = [false, true].map(|taken| seat.set("powers.taken", [taken; 5]).picture());
    difference(&with, &without, 1)
}

#[test]
fn a_power_up_shows_in_a_mirror_and_in_a_mirrors_mirror() {
    let both = |maze: &Maze, cell, side: Vec2| {
        [side, -side].iter().all(|side| maze.wall(cell, *side) == Some(Wall::Mirror))
    };
    let (mut seat, cell, side) = Maze::find(Maze::cells_with_power_ups, both);
    // With its back to the power-up, and to one side, so that its own figure is not in the way.
    let place = cell + side * 0.6 + side.perp() * 1.15;
    for bounces in [1.0, 2.0] {
        stand(&mut seat, place, cell + side * CELL * bounces, POWER_UP_DROP);
        assert!(power_up_seen(seat.set("powers.on.3", false)) > 30.0, "{bounces}");
        assert_eq!(power_up_seen(seat.set("powers.on.3", true)), 0.0, "the mirrors are opaque");
    }
}

#[test]
fn a_power_up_shows_through_glass_but_cannot_be_taken_through_it() {
    let (mut seat, cell, side) = Maze::find(Maze::cells_with_power_ups, |maze, cell, side| {
        maze.wall(cell, side) == Some(Wall::Glass)
            && !maze.power_ups.iter().any(|other| other.distance(cell + side * CELL) < 0.1)
    });
    stand(&mut seat, cell + side * 2.45, cell, POWER_UP_DROP);
    assert_eq!(seat.tap(Key::E).heard("take.ogg"), 0);
    assert!(power_up_seen(&mut seat) > 30.0);
    assert_eq!(power_up_seen(seat.set("powers.on.4", true)), 0.0, "the glass is opaque");
}

#[test]
fn each_switch_changes_its_own_kind_of_wall_only() {
    for (wall, changed_by) in [
        (Wall::Opaque, [false; 4]),
        (Wall::Mirror, [false, true, true, false]),
        (Wall::Glass, [true, false, false, true]),
    ] {
        // Stone lies beyond it either way, so that it shows no other wall that changes.
        let (mut seat, cell, side) = Maze::find(Maze::all_cells, |maze, cell, side| {
            [maze.wall(cell, side), maze.wall(cell, -side), maze.wall(cell + side * CELL, side)]
                == [wall, Wall::Opaque, Wall::Opaque].map(Some)
        });
        stand(
            seat.set("powers.taken", [true; 5]),
            cell + side.perp() * 0.4,
            cell + side * CELL + side.perp() * -0.2,
            0.0,
        );
        let plain = seat.picture();
        let brightness =
            |picture: &image::RgbImage| difference(picture, &image::RgbImage::new(320, 180), 6);
        for (key, changes) in SWITCH_KEYS[1..].iter().zip(changed_by) {
            let switched = seat.tap(*key).picture();
            let change = difference(&plain, &switched, 6);
            assert!(
                if changes { change > 12.0 } else { change == 0.0 },
                "{key:?} changes {wall:?} by {change}"
            );
            assert!(!changes || *key != Key::I || brightness(&switched) < brightness(&plain));
            assert!(!changes || *key != Key::U || brightness(&switched) > brightness(&plain));
            assert_eq!(difference(&plain, &seat.wait(1).tap(*key).picture(), 6), 0.0);
        }
    }
}

#[test]
fn power_ups_unlock_the_switches_in_the_order_collected() {
    let Maze { mut seat, power_ups, .. } = Maze::new(1);
    assert_eq!(
        seat.point(POSITION).distance(power_ups[0]).round(),
        4.0,
        "the first is at the entrance"
    );
    for (taken, place) in power_ups.into_iter().rev().enumerate() {
        for (number, key) in SWITCH_KEYS.into_iter().enumerate() {
            assert_eq!(seat.tap(key).get(&format!("powers.on.{number}")), number < taken);
            seat.wait(1).tap(key);
        }
        assert_eq!(
            seat.set(POSITION, place).wait(1).tap(Key::E).heard("take.ogg"),
            taken as u64 + 1
        );
    }
    assert!(
        ["Y", "I", "U", "J", "K"].iter().all(|key| seat.words().lines().any(|line| line == *key))
    );
}

#[test]
fn the_bird_looks_round_from_a_fixed_point_and_cannot_walk() {
    let mut seat = Seat::new("maze", 0, &[]);
    let place = seat.hold(&[Key::W], 45).wait(60).tap(Key::E).tap(Key::Y).point(POSITION);
    let first = seat.scene().stage.eye;
    let later = seat.hold(&[Key::W, Key::ArrowLeft], 30).look(0.0, 20.0).scene().stage.eye;
    assert!(
        first.position.y > 20.0
            && later.position == first.position
            && later.rotation.angle_between(first.rotation) > 0.5
    );
    assert_eq!(seat.point(POSITION), place);
    seat.picture();
    assert!(seat.tap(Key::Y).scene().stage.eye.position.y < 2.0);
}

#[test]
fn the_bird_zooms_in_on_a_large_maze_and_has_a_key_to_its_walls() {
    let mut seat = Seat::new("maze", 0, &["width=64", "height=64"]);
    let words = seat.hold(&[Key::W], 45).wait(60).tap(Key::E).tap(Key::Y).words();
    assert!(["Stone", "Mirror", "Glass", "W\nNearer"].iter().all(|word| words.contains(word)));
    let whole = seat.picture();
    assert_eq!(seat.hold(&[Key::W], 120).number("zoom"), 5.5);
    assert!(difference(&whole, &seat.picture(), 60) > 10.0);
    assert_eq!(seat.wheel(-20.0).number("zoom"), 1.0);
}

#[test]
fn wasd_walks_and_the_mouse_and_the_arrows_look_with_pitch_clamped() {
    for (key, way) in
        [(Key::W, Vec2::X), (Key::S, Vec2::NEG_X), (Key::A, Vec2::NEG_Y), (Key::D, Vec2::Y)]
    {
        let mut seat = Seat::new("maze", 0, &[]);
        let start = seat.look(90.0, 0.0).point(POSITION);
        assert!(
            (seat.hold(&[key], 10).point(POSITION) - start).normalize().abs_diff_eq(way, 1e-3),
            "{key:?}"
        );
    }
    let mut seat = Seat::new("maze", 0, &[]);
    assert_eq!(seat.look(0.0, 170.0).number("walker.gaze.pitch_degrees"), 89.0);
    assert_eq!(
        seat.hold(&[Key::ArrowDown, Key::ArrowRight], 130).number("walker.gaze.pitch_degrees"),
        -89.0
    );
    assert!(seat.number("walker.gaze.yaw_degrees") > 90.0);
}

#[test]
fn every_kind_of_wall_stops_the_walker_with_a_knock_of_its_own() {
    for (wall, knock) in [(Wall::Opaque, "stone"), (Wall::Mirror, "mirror"), (Wall::Glass, "glass")]
    {
        let (mut seat, cell, side) =
            Maze::find(Maze::all_cells, |maze, cell, side| maze.wall(cell, side) == Some(wall));
        let stopped = stand(&mut seat, cell - side, cell, 0.0).hold(&[Key::W], 120).point(POSITION);
        assert!((1.0..CELL / 2.0).contains(&(stopped - cell).dot(side)), "{wall:?}");
        assert!(seat.heard(&format!("knock-{knock}.ogg")) == 1 && seat.heard("step.ogg") > 0);
        seat.scene();
    }
}

#[test]
fn the_laser_shines_while_its_key_or_button_is_held_and_ends_in_a_dot() {
    let mut seat = Seat::new("maze", 0, &[]);
    let dark = seat.look(90.0, 0.0).picture();
    for key in [Key::L, Key::MouseLeft] {
        assert!(difference(&dark, &seat.hold(&[key], 2).picture(), 30) > 2.0);
        assert_eq!(difference(&dark, &seat.wait(1).picture(), 30), 0.0);
    }
}

#[test]
fn the_autopilot_walks_out_of_20_of_20_mazes_and_a_quicker_walk_scores_more() {
    let mut results = Vec::new();
    for seed in 0..20 {
        let mut seat = Seat::new("maze", seed, &[]);
        assert_eq!(seat.autopilot(18_000).outcome(), Outcome::Won, "seed {seed}");
        results.push((seat.session.tick(), -seat.score()));
    }
    results.sort_unstable();
    assert!(
        results.is_sorted_by_key(|(_, score)| *score) && results[0].1 < results[19].1,
        "{results:?}"
    );
    assert_eq!(
        Seat::new("maze", 0, &["width=30", "height=3"]).autopilot(18_000).outcome(),
        Outcome::Won
    );
}

#[test]
fn a_hint_names_the_players_own_button() {
    let mut seat = Seat::new("maze", 0, &[]);
    assert!(seat.words().contains("\nL\n"));
    let view =
        View { labels: (0..15).map(|number| format!("b{number}")).collect(), ..View::default() };
    let hud = seat.scene_with(view).hud;
    assert!(
        hud.iter().any(|item| item.figure == Figure::Text("b8".into())),
        "the laser is control 8"
    );
}
