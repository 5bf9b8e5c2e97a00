//! Damages what Cabinet parses itself. Whatever it is given, it must answer or refuse, and never panic.
//!
//! `CABINET_FUZZ=N` runs N times as many rounds. Each round is its own seed.

use std::env;
use std::io::{Cursor, Read, Write};
use std::sync::Arc;

use cabinet_media::Store;
use cabinet_native::block_on;
use cabinet_render::{Graphics, Headless, Quality};
use cabinet_scene::Composer;
use cabinet_session::{Recording, Script, Session};
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use glam::UVec2;
use plugin_api::wire::{self, View};
use plugin_api::{Key, Rng};
use rmpv::Value;

use crate::bare::Bare;
use crate::harness::{Cabinet, checkout, plugin};
use crate::seat::Seat;

const WORDS: [&str; 24] = [
    "",
    " ",
    "\n",
    "\r",
    "\\\n",
    "\0",
    "\"",
    "#",
    "/",
    "//",
    ".",
    "..",
    "=",
    "é",
    "\u{feff}",
    "0",
    "-1",
    "nan",
    "inf",
    "1e39",
    "4294967295",
    "4294967296",
    "18446744073709551615",
    "-9223372036854775808",
];

/// Runs rounds that say whether their input was accepted. Damage that is always or never refused
/// would reach little of the code.
fn fuzz(rounds: u64, mut round: impl FnMut(&mut Rng) -> bool) {
    let rounds = rounds * env::var("CABINET_FUZZ").map_or(1, |times| times.parse().unwrap());
    let accepted = (0..rounds)
        .inspect(|seed| println!("seed {seed}"))
        .filter(|seed| round(&mut Rng::new(*seed)))
        .count() as u64;
    assert!(0 < accepted && accepted < rounds, "{accepted} of {rounds} were accepted");
}

fn below(rng: &mut Rng, length: usize) -> usize {
    (rng.bits() % length.max(1) as u64) as usize
}

fn damage_bytes(rng: &mut Rng, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let at = below(rng, bytes.len());
    let end = bytes.len().min(at + rng.range(1..9) as usize);
    match rng.range(0..4) {
        0 => bytes.truncate(at),
        1 => bytes[at..end].fill(*rng.pick(&[0, 0x7f, 0xff])),
        2 => bytes[at..end].fill_with(|| rng.bits() as u8),
        _ => drop(bytes.drain(at..end)),
    }
    bytes
}

/// Replaces some words, with others of the text or with odd ones.
fn damage_text(rng: &mut Rng, text: &str) -> String {
    let marks = [' ', '\n', '/', '.', '=', ':', '"'];
    let pieces =
        text.split_inclusive(marks).map(|it| it.split_at(it.trim_end_matches(marks).len()));
    let mut pieces: Vec<(&str, &str)> = pieces.collect();
    for _ in 0..rng.range(1..4) {
        let word = if rng.chance(0.7) { *rng.pick(&WORDS) } else { rng.pick(&pieces).0 };
        let at = below(rng, pieces.len());
        pieces[at].0 = word;
    }
    pieces.into_iter().flat_map(|(word, mark)| [word, mark]).collect()
}

/// Changes one part of a message, and leaves it well formed.
fn damage_value(rng: &mut Rng, value: &mut Value) {
    match value {
        Value::Map(fields) if !fields.is_empty() => {
            let at = below(rng, fields.len());
            if rng.chance(0.05) {
                drop(fields.remove(at))
            } else {
                damage_value(rng, &mut fields[at].1)
            }
        }
        Value::Array(items) if !items.is_empty() => {
            let at = below(rng, items.len());
            match rng.range(0..12) {
                0 => drop(items.remove(at)),
                1 => items.push(items[at].clone()),
                _ => damage_value(rng, &mut items[at]),
            }
        }
        Value::Binary(bytes) => *bytes = damage_bytes(rng, bytes),
        Value::String(_) => *value = (*rng.pick(&WORDS)).into(),
        Value::Boolean(flag) => *flag = !*flag,
        Value::F32(number) => {
            *number = *rng.pick(&[f32::NAN, f32::INFINITY, -1.0, 0.0, 1e30, 1e-30])
        }
        _ => *value = (*rng.pick(&[0, 1, 2, 5, 61, 70_000, u32::MAX.into(), u64::MAX])).into(),
    }
}

fn damage_message(rng: &mut Rng, bytes: &[u8]) -> Vec<u8> {
    let (mut value, mut bytes) = (rmpv::decode::read_value(&mut &*bytes).unwrap(), Vec::new());
    (0..rng.range(1..4)).for_each(|_| damage_value(rng, &mut value));
    rmpv::encode::write_value(&mut bytes, &value).unwrap();
    bytes
}

fn drained(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn scripts() {
    let sound = "seed 7\nset laps=1\nplayers 2\n0 hold thrust\n9 release key:W # now\n\
        3 player 2 tap camera\n4 look 1.5 -2\n5 wheel 1\n6 stick left 0.5 1\n\
        7 point 10 20 0 1 2 0 0 -1\n8 expect score >= 0\n8 expect outcome == playing\n\
        9 expect state.views.0 == \"Side\"\n9 expect state.views.len < 9\n";
    let mut seat = Seat::new("racer", 0, &[]).for_players(2);
    let mut state = seat.snapshot();
    state.tick = 9;
    fuzz(2000, |rng| {
        let game = &seat.session.build().description;
        let run = Script::parse(&damage_text(rng, sound)).and_then(|script| script.fit(game, 2));
        run.map(|mut run| run.check_state(&state, true, 0)).is_ok()
    });
}

#[test]
fn replays_and_saves() {
    let (cabinet, mut seat) = (Cabinet::new(), Seat::new("probe", 0, &[]));
    seat.hold(&[Key::W], 70).set("lives", 9).hold(&[Key::D], 20).wait(50);
    let sound = seat.recording().to_bytes();
    let (head, body) = sound.split_at(b"Cabinet replay\n\x01".len());
    let body = drained(ZlibDecoder::new(body));
    fuzz(40, |rng| {
        let body = damage_message(rng, &body);
        let bytes = [head, &drained(ZlibEncoder::new(&body[..], Compression::fast()))].concat();
        let Ok(recording) = Recording::from_bytes(&bytes) else { return false };
        cabinet.write("damaged.replay", bytes);
        let ran = cabinet.call(&["run", &plugin("probe"), "--replay=damaged.replay"]);
        assert!((0..=2).contains(&ran.status) && !ran.stderr.contains("host/"), "{ran:?}");
        if let Ok((mut session, _)) = block_on(Session::resume(seat.runner(), &recording)) {
            block_on(session.seek(rng.bits() % 150));
            block_on(session.recording());
        }
        true
    });
}

#[test]
fn packages() {
    let cabinet = Cabinet::new();
    let sound = format!(
        "format = 1\nid = \"probe\"\ntitle = \"A B\"\nplatform = {:?}\nlibrary = \"game.so\"\n",
        cabinet_native::machine()
    );
    fuzz(60, |rng| {
        let (mut zip, part) = (zip::ZipWriter::new(Cursor::new(Vec::new())), rng.range(0..3));
        let mut damaged =
            |text: &str, at| if at == part { damage_text(rng, text) } else { text.into() };
        let (manifest, name) = (damaged(&sound, 0), damaged("assets/deep/er/a.txt", 1));
        for (name, text) in [("cabinet.toml", &*manifest), ("game.so", "text"), (&name, "text")] {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        let bytes = zip.finish().unwrap().into_inner();
        cabinet.write("a.cabinet", if part == 2 { damage_bytes(rng, &bytes) } else { bytes });
        let ran = cabinet.call(&["install", "a.cabinet", "--yes"]).failure(2, "error:");
        for file in walkdir::WalkDir::new(cabinet.path("")).into_iter().flatten() {
            let name = file.file_name();
            assert!(file.path().is_dir() || name == "lock" || name == "a.cabinet", "{file:?}");
        }
        // Its library is tried last.
        ran.stderr.contains("not a library")
    });
}

#[test]
fn drawings() {
    let examples = ["hud", "sprites", "models", "generated", "outdoors", "surfaces", "mirrors"];
    let sound = examples.map(|name| Bare::start(plugin(name), &[]).draw(&View::default()));
    let (store, mut gpu) = (
        Arc::new(Store::new(checkout("assets/examples"))),
        Headless::open(Graphics::Auto).unwrap(),
    );
    fuzz(50, |rng| {
        let (drawing, objects) = rng.pick(&sound);
        let Ok(drawing) = wire::decode(&damage_message(rng, drawing)) else { return false };
        let mut objects = objects.clone();
        let at = below(rng, objects.len());
        match rng.range(0..3) {
            0 => objects.truncate(at),
            1 => objects[at].look = rng.bits() as u32,
            _ => {}
        }
        let scene = Composer::new(store.clone()).compose(drawing, objects);
        gpu.screenshot(&[scene], UVec2::new(64, 36), Quality::Low).unwrap();
        true
    });
}

#[test]
fn obj_and_mtl_files() {
    let model = "mtllib a.mtl\no thing\nv 0 0 0\nv 1 0 0 1 0 0\nv 1 1 0\nv 0.5 0.2 0\nv 0 1 0\n\
        vt 0 1\nvn 0 0 1\nusemtl red\ns 1\nf 1/1/1 2/1/1 3/1/1 4/1/1 5/1/1\ng b\nf -1//1 -2//1 -3//1\nl 1 2\n";
    let materials =
        "newmtl red\nKd 1 0 0\nKe 0.1\nNs 40\nd 0.5\nmap_Kd -s 2 2 1 -clamp on a b.png\n";
    let cabinet = Cabinet::new();
    fuzz(1500, |rng| {
        cabinet.write("a.obj", damage_text(rng, model));
        cabinet.write("a.mtl", damage_text(rng, materials));
        let store = Store::new(cabinet.path(""));
        let (model, warnings) = (store.model("a.obj"), store.take_warnings().concat());
        // That is how the store reports a panic.
        assert!(!warnings.contains("stopped its decoder"), "{warnings}");
        assert!(model.is_some() || !warnings.is_empty());
        model.is_some()
    });
}
