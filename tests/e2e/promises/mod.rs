//! What earlier releases made still works. `tests/frozen/README.md` says what is kept of each.

mod release_1_0;
mod release_1_1;

use std::fs::{self, File};
use std::path::Path;

use cabinet_session::{Recording, tree};
use serde_json::{Value, json};

use crate::harness::{Cabinet, checkout};
use crate::seat::Seat;

fn frozen(file: &str) -> String {
    checkout("tests/frozen").join(file).display().to_string()
}

fn unzip(archive: &str, folder: &Path) {
    zip::ZipArchive::new(File::open(frozen(archive)).unwrap()).unwrap().extract(folder).unwrap();
}

fn assert_kept(old: &Value, new: &Value, place: &str) {
    match old {
        Value::Object(fields) => fields
            .iter()
            .for_each(|(name, it)| assert_kept(it, &new[name], &format!("{place}.{name}"))),
        Value::Array(items) => (0..)
            .zip(items)
            .for_each(|(at, it)| assert_kept(it, &new[at], &format!("{place}.{at}"))),
        _ => assert_eq!(old, new, "{place}"),
    }
}

/// Goes on from `GAME.save`, which must still have every value that `GAME.json` has.
fn continued(game: &str, cabinet: &Cabinet) -> Seat {
    let read = |ending| fs::read(cabinet.path(&format!("{game}.{ending}"))).unwrap();
    let old: Value = serde_json::from_slice(&read("json")).unwrap();
    let mut seat =
        Seat::new(game, 0, &[]).continuing(&Recording::from_bytes(&read("save")).unwrap());
    assert_eq!(json!([seat.session.tick(), seat.score()]), json!([old["ticks"], old["score"]]));
    let state = tree::to_json(&seat.snapshot().parts().unwrap().game);
    // Reading JSON may round a number's last digit, so both go through it.
    assert_kept(&old["state"], &serde_json::from_str(&state.to_string()).unwrap(), game);
    seat.scene();
    seat
}

/// Else a game could list every field or variant, and would stop compiling when one is added.
#[test]
fn no_public_type_lets_a_game_name_all_of_its_parts() {
    let hidden = ["adapter", "boundary", "state"];
    let files = walkdir::WalkDir::new(checkout("plugin-api/src")).into_iter();
    let files = files.filter_entry(|file| !hidden.iter().any(|name| file.file_name() == *name));
    let mut open = Vec::new();
    for file in files.flatten().filter(|file| file.path().is_file()) {
        let source = fs::read_to_string(file.path()).unwrap();
        let lines: Vec<&str> = source.lines().map(str::trim).collect();
        for (at, line) in lines.iter().enumerate() {
            let body = lines[at + 1..].iter().take_while(|line| **line != "}");
            let mut fields = body.filter(|line| !line.starts_with(['/', '#']));
            let is_open = line.starts_with("pub enum")
                || line.starts_with("pub struct")
                    && line.ends_with('{')
                    && fields.all(|it| it.starts_with("pub ") && !it.contains("MoreToCome"));
            if is_open {
                open.push((line.to_string(), lines[at - 1] == "#[non_exhaustive]"));
            }
        }
    }
    assert!(open.len() > 10 && open.iter().all(|(_, can_grow)| *can_grow), "{open:#?}");
}
