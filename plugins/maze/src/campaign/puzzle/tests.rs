use std::collections::{BTreeSet, VecDeque};

use super::*;
use crate::campaign::room::EXIT;
use crate::hue::Hue;

const PARS: [u32; 20] = [1, 2, 3, 3, 5, 3, 4, 4, 6, 9, 3, 4, 6, 6, 11, 4, 6, 6, 10, 13];

fn text_of(level: usize) -> String {
    let file = format!("{}/../../assets/maze/rooms/{level:02}.room", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(file).unwrap()
}

/// A room of two rows of cells, with the way out and the way in at the left.
fn two_rows(upper: &str, lower: &str) -> String {
    let more = upper.split(' ').count() / 2;
    let across =
        |first: &str, rest: &str| format!("+ {first} +{}", format!(" {rest} +").repeat(more));
    let [top, middle, bottom] = [("X", "-"), (".", "."), ("@", "-")].map(|(a, b)| across(a, b));
    format!("oil 9\nplan {top}\nplan | {upper} |\nplan {middle}\nplan | {lower} |\nplan {bottom}")
}

/// The light on each receiver at the start, in reading order, and the doors that are open.
fn first_light(upper: &str, lower: &str) -> (Vec<&'static str>, Doors) {
    let room = room_file::parse(&two_rows(upper, lower)).unwrap();
    let light = Light::of(&room, Layout::default());
    (room.receivers().map(|(piece, ..)| light.on_pieces[piece].name()).collect(), light.doors)
}

/// A search that shares nothing with the solver's: forwards, and by cells in place of zones.
fn fewest_moves(room: &Room) -> Option<u32> {
    let mut queue = VecDeque::from([(Layout::default(), room.maze.porch, 0)]);
    let mut tried = BTreeSet::new();
    while let Some((layout, cell, count)) = queue.pop_front() {
        let doors = Light::of(room, layout).doors;
        let routes = room.routes_to(cell, doors);
        if doors.is_open(EXIT) && routes.steps(room.maze.terrace + IVec2::Y).is_some() {
            return Some(count);
        }
        for next in room.moves(layout).into_iter().filter(|it| routes.steps(it.cell).is_some()) {
            if tried.insert((next.result.0, next.cell.to_array())) {
                queue.push_back((next.result, next.cell, count + 1));
            }
        }
    }
    None
}

#[test]
fn every_room_is_solved_in_its_par_and_no_shorter_way_exists() {
    for (level, par) in (1..).zip(PARS) {
        let text = text_of(level);
        assert!(text.starts_with(&format!("# {}\n", NAMES[level - 1])), "room {level}");
        let Puzzle { room, solver, par: found } = Puzzle::parse(&text).unwrap();
        assert_eq!((found, fewest_moves(&room)), (par, Some(par)), "room {level}");
        assert_eq!(room.heading.wing as usize, (level - 1) / 5);

        let (mut layout, mut cell) = (Layout::default(), room.maze.porch);
        for _ in 0..par {
            let next = solver.best(&room, layout, cell).unwrap();
            (layout, cell) = (next.result, next.cell);
        }
        assert!(Light::of(&room, layout).doors.is_open(EXIT), "room {level}");
    }
}

#[test]
fn no_run_of_wrong_moves_leaves_a_room_without_a_solution() {
    for level in [4, 10, 15, 20] {
        let Puzzle { room, solver, .. } = Puzzle::parse(&text_of(level)).unwrap();
        let (mut layout, mut cell, mut rng) = (Layout::default(), room.maze.porch, Rng::new(1));
        for _ in 0..400 {
            let next = *rng.pick(&solver.choices(&room, layout, cell));
            (layout, cell) = (next.result, next.cell);
            assert!(solver.moves_left(layout, cell).is_some(), "room {level}");
        }
    }
}

/// Without the thing that a room is about, its par would be another.
#[test]
fn a_rooms_idea_is_needed_to_solve_it() {
    for (level, idea, without) in [
        (4, " 1 + :", " . + :"),
        (6, "Xr", "X"),
        (7, "Xg", "X"),
        (11, "%", ""),
        (12, " m", " |"),
        (14, " z ", " *1 "),
        (19, " ? ", " . "),
    ] {
        let edit = |line: &str| match line.starts_with("plan") {
            true => line.replace(idea, without) + "\n",
            false => format!("{line}\n"),
        };
        let room = room_file::parse(&text_of(level).lines().map(edit).collect::<String>()).unwrap();
        assert_ne!(fewest_moves(&room), Some(PARS[level - 1]), "room {level}");
    }
}

#[test]
fn glass_keeps_its_own_primaries_and_beams_that_meet_add_up() {
    assert_eq!(first_light("> : . : X", ". . . . .").0, ["white"]);
    assert_eq!(first_light("> rg . gb X", ". . . . .").0, ["green"]);
    assert_eq!(first_light("> r . b X", ". . . . .").0, ["no"]);
    assert_eq!(first_light(">r . X . <g", ". . . . .").0, ["yellow"]);
}

#[test]
fn a_coloured_receiver_wants_its_hue_exactly() {
    let opens = |upper| first_light(upper, ". . .").1.is_open(EXIT);
    assert!(opens(">r . Xr") && opens(">r . X") && !opens("> . Xr") && !opens(">r . Xrg"));
}

#[test]
fn a_mirror_turns_all_a_splitter_half_and_a_prism_one_colour() {
    let beyond_and_aside = |piece: &str| first_light(&format!("> . {piece} . X"), ". . X . .").0;
    assert_eq!(beyond_and_aside("\\"), ["no", "white"]);
    assert_eq!(beyond_and_aside("/"), ["no", "no"]);
    assert_eq!(beyond_and_aside("\\%"), ["white", "white"]);
    assert_eq!(beyond_and_aside("\\b"), ["yellow", "blue"]);
}

#[test]
fn a_mirror_in_a_wall_sends_a_beam_back_even_between_two() {
    assert_eq!(first_light("> . /% m .", ". . X . .").0, ["white"]);
    assert_eq!(first_light(". m /% m .", "X . ^ . .").0, ["no"]);
}

#[test]
fn a_door_lets_light_through_only_while_it_is_open() {
    assert_eq!(first_light("> 1 X", "> . 1").0, ["white", "white"]);
    assert_eq!(first_light("> 1 X", "> | 1").0, ["no", "no"]);
    assert_eq!(first_light("> 1 1", "X . .").0, ["no", "no"], "it cannot open itself");
}

#[test]
fn a_sleeper_in_the_light_keeps_the_way_out_shut() {
    assert!(first_light("> . X", "> | z").1.is_open(EXIT));
    assert!(!first_light("> . X", "> . z").1.is_open(EXIT));
}

#[test]
fn two_mirrors_on_a_rail_cannot_pass_and_a_fixed_one_cannot_move() {
    let room = room_file::parse(&two_rows("/ = \\ = .", "X . /! . .")).unwrap();
    let moves = room.moves(Layout::default());
    assert_eq!(Vec::from_iter(moves.iter().map(|it| (it.piece, it.step))), [(1, IVec2::X)]);
}

#[test]
fn a_bad_room_is_refused_with_its_line_and_its_cause() {
    let good = two_rows("> . \\", ". . X");
    let many = [["/"; 9].join(" . "), ["/"; 8].join(" . ") + " . X"];
    for (text, error) in [
        (good.replace('>', "q"), "line 3: a cell cannot be \"q\""),
        (good.replace('>', "é"), "line 3: a cell cannot be \"é\""),
        (good.replace("> .", "> w"), "line 3: an edge cannot be \"w\""),
        (good.replace("> .", ">"), "line 3: this row has 4 signs, and the first 5"),
        (good.replace("> .", "> 2"), "line 3: no receiver opens this door"),
        (good.replace(". \\", "= ~"), "line 3: a rail or a door needs floor on both sides"),
        (good.replace('@', "-"), "line 6: a plan has one way in"),
        (good.replace("+ X", "+ -"), "line 2: a plan has one way out"),
        (good.replace("+ X", "- X"), "line 2: a corner is \"+\""),
        (good.replace("oil 9", "oil 99"), "line 1: the oil is a whole number from 1 to 48"),
        (good.replace("oil 9", ""), "there is no `oil` line"),
        (good.replace('>', "<"), "no moves lead from the way in"),
        (good.clone() + "\nplan | . . . |", "a plan has an odd number of rows"),
        ("oil 9".into(), "a plan has an odd number of rows"),
        (two_rows(&["."; 19].join(" "), "."), "line 2: a room has at most 9 cells"),
        (two_rows(&many[0], &many[1]), "line 5: the mirrors can be set in more than 8192 ways"),
        (text_of(5).replace("oil 16", "oil 4"), "the room takes 5 moves"),
    ] {
        let found = Puzzle::parse(&text).err().unwrap_or_default();
        assert!(found.starts_with(error), "{found}\n{text}");
    }
    assert_eq!(Puzzle::parse(&good.to_uppercase()).unwrap().par, 0);
    assert_eq!(Hue::from_letters("br").map(Hue::name), Some("magenta"));
}
