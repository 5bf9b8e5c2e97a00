//! The code in the tutorials and the reference pages, read from the pages themselves.
//!
//! In a tutorial, a block's info string says what to do with it, and the last `code span` before
//! it says where. So the test follows the same words as the reader.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use crate::exported::with_module_rust;
use crate::harness::{Ran, checkout};
use crate::project::Project;

/// What the cheat sheet's fragments take for granted.
const FRAGMENT_PARAMETERS: &str = "ctx: &mut Context, frame: &mut Frame, pilot: &mut Pilot, \
    out: &mut Colliders<Thing>, hit: Hit<Thing>, place: Vec3";

const PHYSICS_PARAMETERS: &str = ", world: &mut World<Thing>, hero: &mut Walker, car: &mut Car, \
    body: &mut Body, ball: &mut Body, door: &mut Body";

const CHARACTER_PARAMETERS: &str =
    ", pose: &mut Pose, hero: &Walker, timer: &mut Timer, world: &mut World<Thing>";
const MENU_PARAMETERS: &str =
    ", menu: Menu, game: &mut Hopper, talk: &mut Dialogue, fade: &mut Fade<u32>";

/// The API's files that no game can reach.
const HOST_SIDE: [&str; 5] =
    ["link.rs", "cache.rs", "geometry.rs", "animation/layer.rs", "board.rs"];

struct Block<'a> {
    info: &'a str,
    /// The beginning of a line of the source, or the name of a file.
    target: &'a str,
    code: &'a str,
}

fn page(name: &str) -> String {
    fs::read_to_string(checkout("docs").join(name)).unwrap()
}

fn blocks(markdown: &str) -> Vec<Block<'_>> {
    let parts: Vec<&str> = markdown.split("```").collect();
    let blocks = parts.chunks_exact(2).map(|pair| {
        let (info, code) = pair[1].split_once('\n').unwrap();
        Block { info, target: pair[0].rsplit('`').nth(1).unwrap_or_default(), code }
    });
    blocks.collect()
}

/// Puts the code after its target or in place of it. A line that opens a `{` stands for its block.
fn edit(project: &Project, block: &Block) {
    let source = project.read("src/lib.rs");
    let mut lines: Vec<String> = source.lines().map(String::from).collect();
    let found: Vec<usize> =
        (0..lines.len()).filter(|at| lines[*at].trim_start().starts_with(block.target)).collect();
    let [first] = found[..] else {
        panic!("{} lines begin with {:?} in:\n{source}", found.len(), block.target);
    };
    let indent = " ".repeat(lines[first].len() - lines[first].trim_start().len());
    let mut end = first + 1;
    if lines[first].ends_with('{') {
        end += lines[end..].iter().position(|line| *line == format!("{indent}}}")).unwrap() + 1;
    }
    let start = if block.info == "rust after" { end } else { first };
    lines.splice(start..end, block.code.lines().map(|line| format!("{indent}{line}")));
    project.write("src/lib.rs", &(lines.join("\n") + "\n"));
}

#[track_caller]
fn assert_builds(project: &Project, what: &str) {
    let build = Ran::of(&mut project.cargo(&["build"]));
    assert_eq!(build.status, 0, "{what} does not compile:\n{}", build.stderr);
}

#[test]
fn the_tutorial_leads_step_by_step_to_a_game_that_can_be_won_and_lost() {
    let (tutorial, project) = (page("tutorial.md"), Project::new("coin-rush"));
    let (mut bug, mut message) = (None, None);
    for step in tutorial.split("\n## ") {
        let title = step.lines().next().unwrap();
        for block in blocks(step) {
            match block.info {
                "rust after" | "rust replace" => edit(&project, &block),
                "rust fix" => {
                    assert_builds(&project, title);
                    let source = project.read("src/lib.rs");
                    let faulty = source.lines().find(|line| line.contains(block.target));
                    bug = faulty.map(|line| (block.code.trim(), line.trim().to_owned()));
                    edit(&project, &block);
                }
                "text panic" => message = Some(block.code.trim()),
                "text create" => project.write(block.target, block.code),
                "sh" => {}
                other => panic!("a block in {title:?} is marked {other:?}, so nothing checks it"),
            }
        }
        assert_builds(&project, title);
    }

    Ran::of(&mut project.cargo(&["clippy", "--", "--deny", "warnings"])).success();
    assert!(project.read("tests/win.play").contains("outcome == won"));
    assert!(project.read("tests/idle.play").contains("outcome == lost"));
    assert!(project.read("tests/haunt.play").contains("player 2 expect"));
    Ran::of(&mut project.command(&["test", "."])).success();

    let last_commands = tutorial.rsplit_once("```sh\n").unwrap().1.lines().take(2);
    let [export, play] =
        &Vec::from_iter(last_commands.map(|it| it.split_whitespace().collect::<Vec<_>>()))[..]
    else {
        panic!()
    };
    assert_eq!([export[1], play[1]], ["export", "play"]);
    Ran::of(with_module_rust(&mut project.command(&export[1..3]))).success();
    Ran::of(&mut project.command(&["run", play[2], "--input=tests/win.play"])).success();

    // Only the finished game has an autopilot to take coins with, so the bug goes back in here.
    let (fixed, faulty) = bug.unwrap();
    project.edit(&[(fixed, &faulty)]);
    Ran::of(&mut project.command(&["run", ".", "--autopilot", "--ticks", "2400"]))
        .failure(1, message.unwrap());
}

#[test]
fn the_second_tutorial_leads_step_by_step_to_the_platformer_and_takes_another_hero() {
    let (tutorial, project) =
        (page("platformer.md"), Project::with("isles", &["--template=platformer"]));
    let words = |source: String| Vec::from_iter(source.split_whitespace().map(String::from));
    fs::create_dir(project.folder.join("tests")).unwrap();
    let template = words(project.read("src/lib.rs"));
    for step in tutorial.split("\n## ").filter(|step| step.contains("```rust")) {
        for block in blocks(step) {
            match block.info {
                "rust create" | "text create" => project.write(block.target, block.code),
                _ => edit(&project, &block),
            }
        }
        assert_builds(&project, step.lines().next().unwrap());
    }
    assert_eq!(words(project.read("src/lib.rs")), template);
    let ran = Ran::of(&mut project.command(&["test", ".", "--ticks=200"])).success();
    let said = ran.stdout + &ran.stderr;
    assert!(said.contains("5/5") && !said.contains("warning"), "{said}");

    let Some(shared) = std::env::var_os("CABINET_TEST_ASSETS") else { return };
    let knight = Path::new(&shared).join("scene-corpus/knight/Knight.glb");
    fs::copy(knight, project.folder.join("assets/Knight.glb")).unwrap();
    project.edit(&[
        ("\"hero.glb\"", "\"Knight.glb\""),
        (
            "\"idle\"), (2.0, \"walk\"), (6.0, \"run\"",
            "\"Idle\"), (2.0, \"Walking_A\"), (6.0, \"Running_A\"",
        ),
        ("= \"jump\"", "= \"Jump_Idle\""),
        ("= \"slash\"", "= \"1H_Melee_Attack_Slice_Horizontal\""),
        ("\"hand.r\"", "\"handslot.r\""),
        ("of(HERO).forwards()", "of(HERO).forwards().scale(0.65)"),
        (".fade(0.08)", ".fade(0.08).speed(2.0)"),
        (
            ".color(skin)",
            ".color(skin).hide(\"handslot.r\").hide(\"handslot.l\").show(\"Round_Shield\")",
        ),
    ]);
    let run = Ran::of(&mut project.command(&["run", ".", "--input=tests/win.play", "--json"]))
        .success()
        .json();
    assert_eq!(run["warnings"], serde_json::json!([]));
}

#[test]
fn the_reference_pages_compile() {
    let project = Project::new("cheat-sheet");
    for (name, more) in [
        ("cheatsheet.md", ""),
        ("physics.md", PHYSICS_PARAMETERS),
        ("characters.md", CHARACTER_PARAMETERS),
        ("menus.md", MENU_PARAMETERS),
        ("awards.md", ""),
    ] {
        let sheet = page(name);
        let blocks = Vec::from_iter(blocks(&sheet).into_iter().filter(|it| it.info == "rust"));
        let (game, fragments) = blocks.split_first().unwrap();
        assert!(!fragments.is_empty());
        let mut source = format!("#![allow(unused, path_statements)]\n{}", game.code);
        if !source.contains("Thing") {
            source += "type Thing = ();\n";
        }
        for (number, Block { code, .. }) in fragments.iter().enumerate() {
            source += &format!("fn fragment_{number}({FRAGMENT_PARAMETERS}{more}) {{\n{code}}}\n");
        }
        project.write("src/lib.rs", &source);
        assert_builds(&project, name);
    }
}

#[test]
fn the_reference_pages_name_every_call() {
    let pages = ["cheatsheet.md", "characters.md", "menus.md", "awards.md"];
    assert_names_calls(&pages, &["plugin-api/src/api", "plugin-api/src/api/draw"], 200);
    assert_names_calls(&["physics.md"], &["plugin-api/src/api/physics"], 60);
    assert_names_calls(&["characters.md"], &["plugin-api/src/api/animation"], 25);
    assert_names_calls(&["menus.md"], &["plugin-api/src/api/menu"], 25);
}

fn assert_names_calls(pages: &[&str], folders: &[&str], least: usize) {
    let sheet: String = pages.iter().copied().map(page).collect();
    let words: HashSet<&str> = sheet.split(|it: char| !it.is_alphanumeric() && it != '_').collect();
    let files = folders
        .iter()
        .flat_map(|folder| fs::read_dir(checkout(folder)).unwrap())
        .map(|file| file.unwrap().path())
        .filter(|file| file.is_file() && !HOST_SIDE.iter().any(|name| file.ends_with(name)));
    let mut calls = Vec::new();
    for file in files {
        let source = fs::read_to_string(file).unwrap().replace("pub const fn", "pub fn");
        let lines: Vec<&str> = source.lines().map(str::trim).collect();
        let shown = lines.windows(2).filter(|pair| pair[0] != "#[doc(hidden)]");
        let names =
            shown.filter_map(|pair| pair[1].strip_prefix("pub fn ")?.split(['(', '<']).next());
        calls.extend(names.map(String::from));
    }
    assert!(calls.len() > least);
    calls.retain(|call| !words.contains(call.as_str()));
    assert!(calls.is_empty(), "{pages:?} lack {calls:?}");
}
