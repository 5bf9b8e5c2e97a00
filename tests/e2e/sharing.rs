//! Packages: of a game, and of Cabinet itself.

use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{self, ClientMessageEvent, ConnectionExt, EventMask, PropMode};
use zip::write::SimpleFileOptions;

use crate::desk::Desk;
use crate::harness::{BINARY, Cabinet, Ran, checkout, probe_build};
use crate::process::Running;
use crate::project::Project;

/// Makes `probe.cabinet` of one build of the probe.
fn pack_probe(cabinet: &Cabinet, build: u32) {
    cabinet.write("made/game.so", probe_build(build));
    cabinet.write("made/assets/deep/é.txt", "text");
    cabinet.write("made/assets/.secret", "");
    cabinet.call(&["pack", "made/game.so", "-o", "probe.cabinet"]).success();
}

fn answering(cabinet: &Cabinet, answers: &str) -> Ran {
    cabinet.write("answers", answers);
    Ran::of(
        cabinet
            .command(&["install", "probe.cabinet"])
            .stdin(fs::File::open(cabinet.path("answers")).unwrap()),
    )
}

#[test]
fn a_game_is_installed_only_on_a_yes_never_replaced_silently_and_removed_without_its_saves() {
    let cabinet = Cabinet::new();
    let build = || cabinet.run("test-plugins", &["--ticks=1"])["state"]["build"].clone();
    pack_probe(&cabinet, 1);
    cabinet.call(&["run", "probe.cabinet", "--ticks=1"]).failure(2, "`cabinet install` it first");
    answering(&cabinet, "").failure(2, "This game is native code").failure(2, "--yes skips");
    assert!(!cabinet.path("home/games/test-plugins").exists());
    answering(&cabinet, " Yes\r\n").success();
    assert_eq!(
        fs::read(cabinet.path("home/games/test-plugins/assets/deep/é.txt")).unwrap(),
        b"text"
    );
    assert!(!cabinet.path("home/games/test-plugins/assets/.secret").exists());

    pack_probe(&cabinet, 2);
    cabinet.call(&["install", "probe.cabinet", "--yes"]).failure(2, "--replace takes its place");
    answering(&cabinet, "n\ny\n").failure(2, "installed with the same id, test-plugins");
    assert_eq!(build(), 1);
    cabinet.call(&["install", "probe.cabinet", "--yes", "--replace"]).failure(0, "native code");
    assert_eq!(build(), 2);

    cabinet.write("home/saves/test-plugins.save", "kept");
    cabinet.call(&["remove", "racer"]).failure(2, "part of Cabinet");
    cabinet.call(&["remove", "../saves"]).failure(2, "those that were added are: test-plugins");
    cabinet.call(&["remove", "Test-Plugins"]).success();
    assert!(
        !cabinet.path("home/games/test-plugins").exists()
            && cabinet.path("home/saves/test-plugins.save").exists()
    );
}

#[test]
fn a_package_that_is_unfit_or_reaches_outside_its_folder_is_refused_and_leaves_nothing() {
    let cabinet = Cabinet::new();
    let sound = format!(
        "format = 1\nid = \"probe\"\nplatform = {:?}\nlibrary = \"game.so\"\n",
        cabinet_native::machine()
    );
    let package = |manifest: &str, name: &str| {
        let (mut zip, stored) =
            (zip::ZipWriter::new(Cursor::new(Vec::new())), SimpleFileOptions::default());
        for (name, bytes) in
            [("cabinet.toml", manifest.as_bytes()), ("game.so", b"no library"), (name, &[7; 1234])]
        {
            if name.ends_with("link") {
                zip.add_symlink(name, "../..", stored).unwrap();
            } else {
                zip.start_file(name, stored).unwrap();
                zip.write_all(bytes).unwrap();
            }
        }
        zip.finish().unwrap().into_inner()
    };
    let plain = package(&sound, "assets/a");
    let claiming = |size: u32| {
        let mut bytes = plain.clone();
        let places: Vec<usize> =
            (0..bytes.len() - 4).filter(|at| bytes[*at..][..4] == 1234u32.to_le_bytes()).collect();
        places.into_iter().for_each(|at| bytes[at..][..4].copy_from_slice(&size.to_le_bytes()));
        bytes
    };
    let changed = |old: &str, new: &str| package(&sound.replace(old, new), "assets/a");
    let escapes = [
        "assets/../../out",
        "/tmp/out",
        "assets/..\\..\\out",
        "assets/C:out",
        "assets/link",
        "other.so",
    ];
    let cases =
        escapes.map(|name| (package(&sound, name), "not a plain file of the game's folder"));
    for (bytes, words) in cases.into_iter().chain([
        (changed("Linux", "Windows"), "it is for Windows on"),
        (changed("format = 1", "format = 3"), "newer version"),
        (changed("probe", "Racer"), "part of Cabinet"),
        (changed("game.so", "../game.so"), "the name of its library"),
        (claiming(2_000_000_000), "over the limit of 1 GB"),
        (claiming(100), "assets/a"),
        (plain[..plain.len() / 2].to_vec(), "not a whole Cabinet package"),
        (plain.clone(), "not a library"),
    ]) {
        cabinet.write("bad.cabinet", bytes);
        cabinet.call(&["install", "bad.cabinet", "--yes"]).failure(2, words);
        let files = walkdir::WalkDir::new(cabinet.path("home")).into_iter().flatten();
        assert!(
            files.filter(|file| file.path().is_file()).all(|file| file.file_name() == "lock"),
            "{words}"
        );
    }
}

/// Plays a file manager's part in XDND.
fn drop_on(desk: &Desk, file: PathBuf) {
    let (x, screen) = x11rb::connect(Some(&desk.display.name)).unwrap();
    let atom = |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let (source, target): (u32, u32) =
        (x.generate_id().unwrap(), desk.window("Cabinet$").parse().unwrap());
    let (root, class) = (x.setup().roots[screen].root, xproto::WindowClass::INPUT_ONLY);
    x.create_window(0, source, root, 0, 0, 1, 1, 0, class, 0, &Default::default()).unwrap();
    x.set_selection_owner(source, atom("XdndSelection"), 0u32).unwrap();
    let send = |kind: &str, data: [u32; 5]| {
        x.send_event(
            false,
            target,
            EventMask::NO_EVENT,
            ClientMessageEvent::new(32, target, atom(kind), data),
        )
        .unwrap()
        .check()
        .unwrap();
    };
    send("XdndEnter", [source, 5 << 24, atom("text/uri-list"), 0, 0]);
    send("XdndPosition", [source, 0, 100 << 16 | 100, 0, atom("XdndActionCopy")]);
    let asked = std::iter::repeat_with(|| x.wait_for_event().unwrap())
        .find_map(
            |event| if let Event::SelectionRequest(asked) = event { Some(asked) } else { None },
        )
        .unwrap();
    let list = format!("file://{}\r\n", file.display());
    x.change_property(
        PropMode::REPLACE,
        target,
        asked.property,
        asked.target,
        8,
        list.len() as u32,
        list.as_bytes(),
    )
    .unwrap();
    let answer = xproto::SelectionNotifyEvent {
        response_type: xproto::SELECTION_NOTIFY_EVENT,
        sequence: 0,
        time: asked.time,
        requestor: target,
        selection: asked.selection,
        target: asked.target,
        property: asked.property,
    };
    x.send_event(false, target, EventMask::NO_EVENT, answer).unwrap();
    send("XdndDrop", [source, 0, 0, 0, 0]);
    desk.host.until(|frame| frame["dialog"] == "install?");
}

#[test]
fn a_package_that_is_dropped_on_the_window_is_installed_after_a_question() {
    let cabinet = Cabinet::new();
    pack_probe(&cabinet, 1);
    let desk = Desk::open(&cabinet, &[]);
    drop_on(&desk, cabinet.path("probe.cabinet"));
    desk.keys(&["Return", "Up"]);
    assert!(!cabinet.path("home/games/test-plugins").exists(), "Enter alone cancels");
    drop_on(&desk, cabinet.path("probe.cabinet"));
    desk.keys(&["Right", "Return"]);
    desk.has_cards(5);
}

/// `CABINET_TEST_RELEASE` names a release build to package. Without it the tests' own build is
/// packaged, which does not carry the bundled games.
#[test]
fn from_the_debian_package_a_new_game_is_made_packed_installed_played_quit_and_continued() {
    let (project, release) = (Project::new("Moon Hop"), env::var("CABINET_TEST_RELEASE").ok());
    let cabinet = &project.cabinet;
    let mut package = Command::new(checkout("scripts/package"));
    let made = Ran::of(package.arg(cabinet.path("dist")).arg(release.as_deref().unwrap_or(BINARY)))
        .success()
        .stdout;
    let deb = made.lines().find(|file| file.ends_with(".deb")).unwrap();
    let depends =
        Ran::of(Command::new("dpkg-deb").args(["--field", deb, "Depends"])).success().stdout;
    assert!(
        ["libasound2", "libudev1", "libgl1", "libxkbcommon-x11-0"]
            .iter()
            .all(|it| depends.contains(it)),
        "{depends}"
    );
    Ran::of(Command::new("dpkg-deb").args(["--extract", deb]).arg(cabinet.path("root"))).success();
    for file in ["applications/cabinet.desktop", "icons/hicolor/scalable/apps/cabinet.svg"] {
        assert!(cabinet.path("root/usr/share").join(file).is_file(), "{file}");
    }

    let installed = |args: &[&str]| {
        let (model, mut command) =
            (project.command(&[]), Command::new(cabinet.path("root/usr/bin/cabinet")));
        command.envs(model.get_envs().filter_map(|(name, value)| Some((name, value?))));
        command.args(args).current_dir(cabinet.path(""));
        command
    };
    for game in ["racer", "undersea", "maze", "shooter"].into_iter().filter(|_| release.is_some()) {
        let ran = Ran::of(&mut installed(&["run", game, "--autopilot", "--ticks=300", "--json"]))
            .success()
            .json();
        assert_eq!(ran["warnings"], serde_json::json!([]));
    }
    Ran::of(&mut installed(&["new", "--update", "Moon Hop"])).success();
    Ran::of(&mut installed(&["pack", "Moon Hop", "--debug", "-o", "hop.cabinet"])).success();
    fs::remove_dir_all(&project.folder).unwrap();
    Ran::of(&mut installed(&["install", "hop.cabinet", "--yes"])).success();

    let mut ticks = Vec::new();
    for _ in 0..2 {
        let desk = Desk::of(&mut installed(&[]));
        desk.select("moon-hop", 5);
        desk.keys(&["Return"]);
        desk.playing("^Moon Hop");
        desk.slowly(&["space", "w"]);
        ticks.push(desk.pause());
        assert_eq!(desk.quit(), 0);
    }
    let run = cabinet.run("moon-hop", &["--replay=home/saves/moon-hop.save"]);
    assert!(
        ticks[1] > ticks[0] && run["state"]["shape"] == 2,
        "the shape changed once in each sitting: {run}"
    );
}

#[test]
fn the_path_of_a_package_can_be_pasted() {
    let cabinet = Cabinet::new();
    pack_probe(&cabinet, 1);
    cabinet.write("copied", format!("{:?}", cabinet.path("probe.cabinet")));
    let desk = Desk::of(cabinet.command(&[]).env("HOME", cabinet.path("made")));
    let mut xclip = Command::new("xclip");
    xclip.args(["-quiet", "-selection", "clipboard"]).arg(cabinet.path("copied"));
    let owner = Running::start(desk.display.connect(&mut xclip));
    owner.wait_for("Waiting for selection");
    desk.has_cards(4);
    desk.keys(&["Escape", "Left", "Left", "Return", "Return", "Shift_L", "ctrl+v", "Return"]);
    desk.host.until(|frame| frame["dialog"] == "install?");
}
