//! Files from real exporters, against values from other tools. They are not part of the project:
//! `CABINET_TEST_ASSETS` names the folder that holds `asset-corpus` and `asset-forms`.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use cabinet_media::{Image, Model, Store};

use crate::damage::assert_survives_damage;
use crate::sandbox::Sandbox;

/// The cells of a line of `expected.tsv` that are not empty, by column.
struct Row {
    cells: HashMap<String, String>,
    folder: PathBuf,
}

fn rows(set: &str) -> Vec<Row> {
    let Some(sets) = std::env::var_os("CABINET_TEST_ASSETS") else {
        eprintln!("skipped: CABINET_TEST_ASSETS is not set");
        return Vec::new();
    };
    let folder = PathBuf::from(sets).join(set);
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let (columns, lines) = table.split_once('\n').unwrap();
    let row = |line: &str| {
        let cells = columns.trim().split('\t').zip(line.split('\t')).filter(|it| !it.1.is_empty());
        let cells = cells.map(|(column, cell)| (column.to_owned(), cell.to_owned())).collect();
        Row { cells, folder: folder.clone() }
    };
    let rows: Vec<_> = lines.lines().map(row).collect();
    assert!(!rows.is_empty());
    rows
}

impl Row {
    /// What follows these words in the note, up to the end of the clause.
    fn noted(&self, words: &str) -> Option<&str> {
        self.cells["note"].split_once(words)?.1.split(';').next()
    }

    /// How the file differs from what is expected of it.
    fn misses(&self) -> Vec<String> {
        let (name, store) = (&self.cells["path"], Store::new(self.folder.clone()));
        let mut check = Check { row: self, misses: Vec::new() };
        let loaded = match self.cells["kind"].as_str() {
            "model" | "refused" => store.model(name).map(|model| check.model(&model)),
            "image" => store.image(name).map(|image| check.image(&image)),
            "sound" => {
                store.sound(name).map(|it| check.column("seconds", it.seconds().into(), 1e-4))
            }
            other => panic!("unknown kind {other}"),
        };
        let (warnings, is_refused) = (store.take_warnings(), self.cells["kind"] == "refused");
        let expected_warnings = usize::from(is_refused || self.noted("is missing").is_some());
        let mut named =
            self.noted("the message names ").into_iter().flat_map(|it| it.split(" and "));
        let is_named =
            named.all(|it| warnings.concat().contains(it.trim_start_matches("the number ")));
        if loaded.is_none() != is_refused || warnings.len() != expected_warnings || !is_named {
            check.misses.push(format!("{name}: loaded {}, with {warnings:?}", loaded.is_some()));
        }
        check.misses
    }
}

struct Check<'a> {
    row: &'a Row,
    misses: Vec<String>,
}

impl Check<'_> {
    fn number(&mut self, what: &str, actual: f64, expected: Option<&str>, tolerance: f64) {
        let Some(expected) = expected.map(|it| it.parse::<f64>().unwrap()) else { return };
        if actual.is_nan() || (actual - expected).abs() > tolerance {
            self.misses
                .push(format!("{}: {what} is {actual}, not {expected}", self.row.cells["path"]));
        }
    }

    fn column(&mut self, column: &str, actual: f64, tolerance: f64) {
        self.number(column, actual, self.row.cells.get(column).map(String::as_str), tolerance);
    }

    fn model(&mut self, model: &Model) {
        self.column("triangles", model.triangles().count() as f64, 0.0);
        self.column("textures", model.textures().len() as f64, 0.0);
        self.column("area", model.area(), 1e-4);
        let area = self.row.noted("surface area ").and_then(|words| words.split(' ').next());
        self.number("area", model.area(), area, 1e-4);
        for (end, corner) in [("min", model.bounds().min), ("max", model.bounds().max)] {
            for (axis, at) in "xyz".chars().zip(corner.to_array().map(f64::from)) {
                self.column(&format!("{end}_{axis}"), at, 1e-5 * at.abs().max(1.0));
            }
        }
        let clips = model.animations().map(|(name, _)| name).collect::<Vec<_>>().join(", ");
        if clips != self.row.noted("animations: ").unwrap_or_default() {
            self.misses.push(format!("{}: the animations are {clips}", self.row.cells["path"]));
        }
    }

    fn image(&mut self, image: &Image) {
        self.column("width", image.width().into(), 0.0);
        self.column("height", image.height().into(), 0.0);
        let (top, bottom) = image.pixels().split_at((image.height() / 2 * image.width()) as usize);
        for (half, pixels) in [("top half ", top), ("bottom half ", bottom)] {
            let means = self.row.noted(half).into_iter().flat_map(|it| it.split([' ', ',']));
            for (channel, expected) in means.take(4).enumerate() {
                let sum: f64 = pixels.iter().map(|pixel| f64::from(pixel[channel])).sum();
                self.number(half, sum / pixels.len() as f64, Some(expected), 1.0);
            }
        }
    }
}

#[test]
fn files_from_real_exporters_give_their_expected_values() {
    let rows = ["asset-corpus", "asset-forms"].into_iter().flat_map(rows);
    let misses: Vec<String> = rows.flat_map(|row| row.misses()).collect();
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn damaged_files_from_real_exporters_never_panic() {
    const LARGEST_BYTES: usize = 70_000;
    for row in rows("asset-corpus") {
        let (name, sandbox) = (&row.cells["path"], Sandbox::new());
        let good = fs::read(row.folder.join(name)).unwrap();
        if good.len() <= LARGEST_BYTES && !name.ends_with(".gltf") {
            assert_survives_damage(&sandbox, name, name, &good, 20);
        }
    }
}
