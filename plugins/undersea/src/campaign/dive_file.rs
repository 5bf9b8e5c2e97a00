//! Reads a dive's file.

use std::rc::Rc;

use plugin_api::lines::{self, Line};
use plugin_api::prelude::*;

use super::dive::{Cue, Den, Dive, Goal, Par, Temper};
use super::placing::{clear, in_water, on_bed, swarm, thicket};
use super::{finds, hazards};
use crate::hud::Icon;
use crate::reef::{Kind, Piece};
use crate::round::ticks;
use crate::sea::Sea;
use crate::shark::Species;
use crate::{SAFE_TICKS, controls, place};

const KEYWORDS: [&str; 30] = [
    "sea",
    "goal",
    "time",
    "par",
    "story",
    "show",
    "hint",
    "start",
    "calm",
    "practice",
    "meal",
    "hunger",
    "temper",
    "shark",
    "hammerhead",
    "angler",
    "octopuses",
    "swarm",
    "baby",
    "clam",
    "lantern",
    "ring",
    "urchin",
    "mine",
    "vent",
    "thicket",
    "home",
    "prop",
    "clearing",
    "door",
];
const GOALS: [(&str, Goal); 10] = [
    ("catch", Goal::Catch),
    ("combos", Goal::Combos),
    ("rescue", Goal::Rescue),
    ("pearls", Goal::Pearls),
    ("devour", Goal::Devour),
    ("lanterns", Goal::Lanterns),
    ("rings", Goal::Rings),
    ("mines", Goal::Mines),
    ("survive", Goal::Survive),
    ("kraken", Goal::Kraken),
];
const PROPS: [(&str, Kind); 7] = [
    ("wreck", Kind::Wreck),
    ("anchor", Kind::Anchor),
    ("bones", Kind::Bones),
    ("arch", Kind::Arch),
    ("hoodoo", Kind::Hoodoo),
    ("column", Kind::Column),
    ("crag", Kind::Crag),
];
const MOST_SHARKS: usize = 12;
const MOST_JELLYFISH: usize = 120;
const MOST_EXHIBITS: usize = 3;
/// Of anything else.
const MOST: usize = 60;
/// Nothing grows so near to what a dive puts on the bed.
const ELBOW_ROOM: f32 = 7.0;

pub fn parse(text: &str) -> Result<Dive, String> {
    let mut dive = None;
    lines::read(text, |line| match (&mut dive, line.keyword()) {
        (None, "sea") => read_sea(line).map(|sea| dive = Some(empty(sea))),
        (None, _) => Err("the first line must be `sea`, as every place is measured from it".into()),
        (Some(_), "sea") => Err("a dive has only one `sea`".into()),
        (Some(dive), _) => read_line(dive, line),
    })?;
    let mut dive = dive.ok_or("it is empty; begin it with a line such as `sea reef 1 100 100`")?;
    if let Some(sea) = Rc::get_mut(&mut dive.sea) {
        sea.key = text.bytes().fold(0, |key, byte| Rng::new(key ^ u64::from(byte)).bits());
    }
    match shortage(&dive) {
        Some(what) => Err(format!("its goal cannot be met, as it has too few lines of {what}")),
        None => Ok(dive),
    }
}

fn read_sea(line: &mut Line) -> Result<Sea, String> {
    let place = line.choice("the place", &place::ALL)?;
    let seed = line.number("the bed's seed", 0..=9999)?;
    let size =
        vec2(line.number("the width", 30.0..=160.0)?, line.number("the length", 80.0..=1500.0)?);
    let stream = if line.has_more() { line.number("the stream's speed", 0.0..=24.0)? } else { 0.0 };
    if size.element_product() > 60_000.0 {
        return Err("the width times the length is 60000 at most".into());
    }
    Ok(Sea::new(seed, place, size, stream))
}

fn empty(sea: Sea) -> Dive {
    Dive {
        goal: Goal::Catch,
        needed: 1,
        limit_seconds: 180,
        par: Par::Seconds(60),
        story: String::new(),
        exhibits: Vec::new(),
        hints: Vec::new(),
        start: sea.on_bed(Vec3::ZERO) + Vec3::Y * 8.0,
        calm_ticks: SAFE_TICKS,
        practice_ticks: 0,
        meal: None,
        hunger_ticks: None,
        temper: Temper { sight: 26.0, speed: 11.0, signal_ticks: ticks(1.1) },
        dens: Vec::new(),
        octopuses: 0,
        berths: Vec::new(),
        finds: Vec::new(),
        hazards: Vec::new(),
        thickets: Vec::new(),
        home: sea.on_bed(Vec3::ZERO),
        doors: Vec::new(),
        sea: Rc::new(sea),
    }
}

fn read_line(dive: &mut Dive, line: &mut Line) -> Result<(), String> {
    let sea = Rc::get_mut(&mut dive.sea).ok_or("the sea is in use")?;
    let species = |name| match name {
        "hammerhead" => Species::Hammerhead,
        "angler" => Species::Angler,
        _ => Species::Reef,
    };
    match line.keyword() {
        "goal" => {
            dive.goal = line.choice("the goal", &GOALS)?;
            dive.needed = line.number("the goal's count", 1..=600)?;
        }
        "time" => dive.limit_seconds = line.number("the time in seconds", 20..=600)?,
        "par" => {
            let is_time = line.choice("the kind of par", &[("time", true), ("score", false)])?;
            let par = line.number("the par", 1..=99_999)?;
            dive.par = if is_time { Par::Seconds(par) } else { Par::Score(par) };
        }
        "story" => dive.story = words(line, 140)?,
        "show" => {
            let (icon, text) = (line.choice("the picture", &Icon::NAMED)?, words(line, 50)?);
            let (name, note) = text.split_once(": ").ok_or("write a name, a colon and a note")?;
            add(&mut dive.exhibits, (icon, name.into(), note.into()), MOST_EXHIBITS, "pictures")?;
        }
        "hint" => add(&mut dive.hints, (cue(line)?, hint(line)?), MOST, "hints")?,
        "start" => dive.start = clear(in_water(line, sea)?, ELBOW_ROOM, sea),
        "calm" => dive.calm_ticks = ticks(line.number("the calm in seconds", 15.0..=600.0)?),
        "practice" => dive.practice_ticks = ticks(line.number("the time in seconds", 0.0..=600.0)?),
        "meal" => dive.meal = Some(line.number("the number of catches", 1..=200)?),
        "hunger" => {
            dive.hunger_ticks = Some(ticks(line.number("the time in seconds", 5.0..=120.0)?))
        }
        "temper" => {
            dive.temper = Temper {
                sight: line.number("the sight", 10.0..=80.0)?,
                speed: line.number("the speed", 4.0..=20.0)?,
                signal_ticks: ticks(line.number("the signal in seconds", 0.5..=3.0)?),
            };
        }
        name @ ("shark" | "hammerhead" | "angler") => {
            let place = in_water(line, sea)?;
            let after =
                if line.has_more() { line.number("the count to wait for", 0..=600)? } else { 0 };
            add(
                &mut dive.dens,
                Den { species: species(name), place, after },
                MOST_SHARKS,
                "sharks",
            )?;
        }
        "octopuses" => dive.octopuses = line.number("the number", 0..=12)?,
        "swarm" => {
            for berth in swarm(line, sea)? {
                add(&mut dive.berths, berth, MOST_JELLYFISH, "jellyfish")?;
            }
        }
        "thicket" => add(&mut dive.thickets, thicket(line, sea)?, 12, "thickets")?,
        "home" => dive.home = clear(on_bed(line, sea)?, ELBOW_ROOM, sea),
        "prop" => {
            let (kind, place) = (line.choice("the prop", &PROPS)?, on_bed(line, sea)?);
            let yaw = line.number("the turn in degrees", -360.0..=360.0_f32)?.to_radians();
            let piece = Piece::upright(kind, place, yaw, line.number("the scale", 0.2..=3.0)?);
            add(&mut sea.landmarks, piece, 400, "props and plants")?;
        }
        "clearing" => {
            let circle = (on_bed(line, sea)?.xz(), line.number("the radius", 1.0..=80.0)?);
            add(&mut sea.clearings, circle, 200, "clearings")?;
        }
        "door" => add(&mut dive.doors, in_water(line, sea)?, 20, "doors")?,
        name => match (finds::Kind::named(name), hazards::Kind::named(name)) {
            (Some(kind), _) => {
                let find = (kind, clear(in_water(line, sea)?, ELBOW_ROOM, sea));
                add(&mut dive.finds, find, MOST, "things to find")?;
            }
            (_, Some(kind)) => {
                let hazard = (kind, clear(in_water(line, sea)?, ELBOW_ROOM, sea));
                add(&mut dive.hazards, hazard, MOST, "hazards")?;
            }
            _ => return Err(line.unknown(&KEYWORDS)),
        },
    }
    Ok(())
}

fn add<T>(list: &mut Vec<T>, item: T, most: usize, what: &str) -> Result<(), String> {
    list.push(item);
    if list.len() > most { Err(format!("a dive has {most} {what} at most")) } else { Ok(()) }
}

fn words(line: &mut Line, most: usize) -> Result<String, String> {
    let text = line.rest("the text")?;
    let length = text.chars().count();
    if length > most {
        Err(format!("the text has {length} letters, and only {most} fit"))
    } else {
        Ok(text)
    }
}

fn hint(line: &mut Line) -> Result<String, String> {
    let text = words(line, 110)?;
    let names = controls::NAMED.map(|(name, _)| name);
    if names.iter().fold(text.clone(), |rest, name| rest.replace(name, "")).contains('{') {
        return Err(format!("a hint can name only these controls: {}", names.join(" ")));
    }
    Ok(text)
}

fn cue(line: &mut Line) -> Result<Cue, String> {
    let cues = [
        ("count", None),
        ("stalked", Some(&Cue::Stalked)),
        ("signalled", Some(&Cue::Signalled)),
        ("giant", Some(&Cue::Giant)),
        ("dark", Some(&Cue::Dark)),
        ("leading", Some(&Cue::Leading)),
    ];
    Ok(match line.choice("the cue", &cues)? {
        Some(cue) => cue.clone(),
        None => Cue::Progress(
            line.number("the first count", 0..=600)?..=line.number("the last count", 0..=600)?,
        ),
    })
}

/// The kind of line that the goal needs more of.
fn shortage(dive: &Dive) -> Option<&'static str> {
    let lacks =
        |kind| dive.finds.iter().filter(|find| find.0 == kind).count() < dive.needed as usize;
    let has_mine = dive.hazards.iter().any(|hazard| hazard.0 == hazards::Kind::Mine);
    let has_shark = dive.dens.iter().any(|den| den.after == 0);
    match dive.goal {
        Goal::Rescue if lacks(finds::Kind::Baby) => Some("`baby`"),
        Goal::Pearls if lacks(finds::Kind::Clam) => Some("`clam`"),
        Goal::Lanterns if lacks(finds::Kind::Lantern) => Some("`lantern`"),
        Goal::Rings if lacks(finds::Kind::Ring) => Some("`ring`"),
        Goal::Mines if !has_mine => Some("`mine`"),
        Goal::Mines | Goal::Devour if !has_shark => Some("`shark`"),
        Goal::Devour | Goal::Kraken if dive.meal.is_none() => Some("`meal`"),
        Goal::Catch | Goal::Combos | Goal::Devour | Goal::Kraken if dive.berths.is_empty() => {
            Some("`swarm`")
        }
        _ => None,
    }
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    for (line, cause) in [
        ("shark 60 5 0", "X is a number from -50 to 50"),
        ("whale 1 2 3", "a line cannot begin with \"whale\""),
        ("hint giant Press {jump}", "a hint can name only these controls"),
        ("calm 3", "the calm in seconds is a number from 15"),
        ("sea ice 1 100 100", "a dive has only one `sea`"),
    ] {
        let error = parse(&format!("sea reef 1 100 100\n\n{line}")).err().unwrap();
        assert!(error.starts_with("line 3: ") && error.contains(cause), "{error}");
    }
    let crowd = format!("sea reef 1 100 100\n{}", "shark 0 9 0\n".repeat(13));
    assert_eq!(parse(&crowd).err().unwrap(), "line 14: a dive has 12 sharks at most");
    let hopeless = parse("sea reef 1 100 100\ngoal pearls 2\nclam 0 1 0").err().unwrap();
    assert!(hopeless.ends_with("too few lines of `clam`"), "{hopeless}");
}
