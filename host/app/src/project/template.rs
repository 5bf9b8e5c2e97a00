//! The files of a new project. They come from inside this executable, so no checkout is needed.

use std::path::Path;
use std::{fs, io};

use cabinet_ui::capitalised;
use toml_edit::{DocumentMut, Table, value};

use super::API_FOLDER;
use crate::bundled::Bundled;
use crate::output;

pub(super) const API: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/plugin_api.rs"));
const MANIFEST: &str = include_str!("../../template/Cargo.toml.in");
const LOCK: &str = include_str!("../../template/Cargo.lock.in");
/// Stands for the project's name in the files above.
const PLACEHOLDER: &str = "my-game";
/// Names that cargo or the compiler would refuse, or confuse with their own.
const RESERVED: &str = "abstract alloc as async aux await become box break build con const continue core crate deps do dyn else \
    enum examples extern false final fn for gen if impl in incremental let loop macro match mod move mut nul override priv prn \
    proc-macro pub ref return self static std struct super test trait true try type typeof unsafe unsized use virtual where while yield";

/// The game that a new project starts as.
#[derive(clap::ValueEnum, Clone, Copy, Debug, Default)]
pub enum Template {
    /// A block that collects coins
    #[default]
    Starter,
    /// A fox with a sword, two levels, a title menu and a dialogue
    Platformer,
    /// A car, a bridge, a gate and a stack to knock down
    Physics,
    /// A brick breaker in 2D
    Bricks,
    /// A board game for two
    Board,
}

/// Pairs each file's name in a project with its bytes in the checkout.
macro_rules! embedded {
    ($($to:literal <- $from:literal: [$($name:literal),*]),*) => {
        &[$($((concat!($to, $name), include_bytes!(concat!("../../../../", $from, $name))),)*)*]
    };
}

impl Template {
    /// The source of its game, and its other files.
    fn contents(self) -> (&'static str, &'static [(&'static str, &'static [u8])]) {
        match self {
            Self::Starter => (
                include_str!("../../../../plugins/starter/src/lib.rs"),
                embedded!["assets/" <- "assets/starter/": ["coin.ogg"], "tests/" <- "plugins/starter/tests/": ["first-coin.play"]],
            ),
            Self::Platformer => (
                include_str!("../../../../examples/platformer.rs"),
                embedded![
                    "assets/" <- "assets/examples/": ["hero.glb", "guard.glb", "elder.glb", "sword.glb", "gem.glb", "ring.glb", "meadow.glb", "keep.glb"],
                    "assets/" <- "assets/examples/": ["cobbles.jpg", "crate.jpg", "masonry.jpg", "heart.png"],
                    "assets/" <- "assets/examples/": ["chime.wav", "isles.ogg", "jump.ogg", "step.ogg", "swish.ogg", "thud.ogg"]
                ],
            ),
            Self::Physics => (
                include_str!("../../../../examples/physics.rs"),
                embedded!["assets/" <- "assets/examples/": ["bricks.jpg", "cobbles.jpg", "crate.jpg", "thud.ogg"]],
            ),
            Self::Bricks => (
                include_str!("../../../../examples/bricks.rs"),
                embedded!["assets/" <- "assets/examples/": ["bricks.jpg", "chime.wav", "coin.png", "heart.png"]],
            ),
            Self::Board => (
                include_str!("../../../../examples/board.rs"),
                embedded!["assets/" <- "assets/examples/": ["chime.wav"]],
            ),
        }
    }
}

/// Every file of a project that is named after this folder name.
pub fn files(folder_name: &str, template: Template) -> Vec<(String, Vec<u8>)> {
    let name = package_name(folder_name);
    // Debug formatting makes a Rust string literal of any name.
    let title = format!("Info::new({:?})", title(folder_name));
    let (source, others) = template.contents();
    let game = source.replace("Starter", "MyGame");
    let (before, after) = game.split_once("Info::new(").expect("each template has a title");
    let game = format!("{before}{title}{}", after.split_once(')').map_or(after, |(_, rest)| rest));
    let own = [
        ("Cargo.toml", MANIFEST.replace(PLACEHOLDER, &name)),
        ("Cargo.lock", lock(&name)),
        (".gitignore", "/target\n".into()),
        ("rustfmt.toml", include_str!("../../../../rustfmt.toml").into()),
        ("src/lib.rs", game),
        ("assets/README.md", include_str!("../../template/assets.md").into()),
    ];
    let api = API.iter().map(|(file, bytes)| (format!("{API_FOLDER}/{file}"), bytes.to_vec()));
    let others = others.iter().map(|(file, bytes)| (file.to_string(), bytes.to_vec()));
    let own = own.into_iter().map(|(file, text)| (file.into(), text.into_bytes()));
    own.chain(others).chain(api).collect()
}

/// Leaves files that are already right alone, so that cargo does not build them again.
pub fn write_api(folder: &Path) -> io::Result<()> {
    let mut changed = API.iter().filter(|(file, bytes)| !has(folder, file, bytes));
    changed.try_for_each(|(file, bytes)| output::update(&folder.join(file), bytes))
}

pub fn is_our_api(folder: &Path) -> bool {
    API.iter().all(|(file, bytes)| has(folder, file, bytes))
}

/// Git may have changed the line ends.
fn has(folder: &Path, file: &str, bytes: &[u8]) -> bool {
    let is_kept = |byte: &&u8| **byte != b'\r';
    fs::read(folder.join(file))
        .is_ok_and(|present| present.iter().filter(is_kept).eq(bytes.iter().filter(is_kept)))
}

fn title(folder_name: &str) -> String {
    let words = folder_name.split([' ', '-', '_']).filter(|word| !word.is_empty());
    words.map(capitalised).collect::<Vec<String>>().join(" ")
}

fn package_name(folder_name: &str) -> String {
    let plain = deunicode::deunicode(folder_name).to_lowercase();
    let words = plain.split(|letter: char| !letter.is_ascii_alphanumeric());
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    let locked = format!("name = \"{name}\"");
    if name.is_empty() || name == PLACEHOLDER {
        PLACEHOLDER.into()
    } else if name.starts_with(|letter: char| letter.is_ascii_digit()) {
        format!("game-{name}")
    } else if RESERVED.split_whitespace().any(|word| word == name)
        || Bundled::named(Path::new(&name)).is_some()
        || LOCK.replace('_', "-").contains(&locked)
    {
        format!("{name}-game")
    } else {
        name
    }
}

/// Cargo keeps packages in order of name, and would rewrite a file that did not.
pub fn lock(name: &str) -> String {
    let mut lock: DocumentMut = LOCK.parse().expect("the template's lock file is TOML");
    let packages = lock["package"].as_array_of_tables_mut().expect("a lock file lists packages");
    let mut sorted: Vec<Table> = packages.iter().cloned().collect();
    for package in sorted.iter_mut().filter(|package| package["name"].as_str() == Some(PLACEHOLDER))
    {
        package["name"] = value(name);
    }
    sorted.sort_by_key(|package| package["name"].as_str().map(String::from));
    sorted.iter_mut().for_each(|package| package.set_position(None));
    *packages = sorted.into_iter().collect();
    lock.to_string()
}

#[test]
fn any_folder_name_gives_a_package_name_that_cargo_takes() {
    for (folder, package) in [
        ("Mön Jeu d'été", "mon-jeu-d-ete"),
        ("2048", "game-2048"),
        ("loop", "loop-game"),
        ("Maze", "maze-game"),
        ("Serde_Core", "serde-core-game"),
        ("\"; panic!() //", "panic"),
        ("...", "my-game"),
    ] {
        assert_eq!(package_name(folder), package);
    }
}
