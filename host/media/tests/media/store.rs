use std::fs;
use std::sync::Arc;

use cabinet_media::{Store, Wanted, limits};

use crate::sandbox::{BLUE, QUAD, RED, Sandbox, png};

#[test]
fn threads_that_ask_at_once_share_one_load_and_one_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("a.png", png(256, RED));
    let ask = || (sandbox.image("a.png").unwrap(), sandbox.sound("nothing.wav"));
    let answers =
        std::thread::scope(|all| [(); 4].map(|()| all.spawn(ask)).map(|it| it.join().unwrap()));
    assert!(
        answers.iter().all(|(image, sound)| Arc::ptr_eq(image, &answers[0].0) && sound.is_none())
    );
    assert_eq!(sandbox.warning(), "cannot load \"nothing.wav\": there is no such file");
}

#[test]
fn names_match_in_any_letter_case_and_with_either_slash() {
    let sandbox = Sandbox::new();
    sandbox.write("Levels/Café.txt", "\u{feff}a\r\nb\rc\n");
    for name in ["levels\\CAFÉ.TXT", "./Levels//Café.txt", "other/../Levels/café.txt"] {
        assert_eq!(sandbox.text(name).as_deref(), Some("a\nb\nc\n"), "{name}");
    }
    assert_eq!(sandbox.bytes("Levels/Café.txt").unwrap().len(), 10);
}

#[test]
fn a_missing_file_suggests_the_nearest_names() {
    let sandbox = Sandbox::new();
    ["models/ship.glb", "rock.obj"].into_iter().for_each(|name| _ = sandbox.write(name, ""));
    for name in ["ship.obj", "models/shpi.glb"] {
        assert!(sandbox.model(name).is_none());
        assert!(sandbox.warning().ends_with("no such file; did you mean \"models/ship.glb\"?"));
    }
}

#[test]
fn no_name_leaves_the_folder() {
    let sandbox = Sandbox::new();
    let outside = sandbox.write("../notes.txt", "mine").canonicalize().unwrap();
    let mut names = vec!["../notes.txt", "a\\..\\..\\notes.txt", outside.to_str().unwrap()];
    #[cfg(unix)]
    for (link, target, name) in [("link", "../notes.txt", "link"), ("up", "..", "up/notes.txt")] {
        std::os::unix::fs::symlink(target, sandbox.folder().join(link)).unwrap();
        names.push(name);
    }
    for name in names {
        assert_eq!(sandbox.bytes(name), None);
        assert!(sandbox.warning().contains("the path leads out of the assets folder"), "{name}");
    }
    assert_eq!(Store::default().bytes("Cargo.toml"), None);
}

#[test]
fn a_folder_or_a_file_over_the_limit_is_not_read() {
    let sandbox = Sandbox::new();
    let file = fs::File::create(sandbox.write("big/a.bin", "")).unwrap();
    file.set_len(limits::FILE_BYTES.most + 1).unwrap();
    for (name, words) in [("big", "it is not a file"), ("big/a.bin", "the limit is 268435456")] {
        assert_eq!(sandbox.bytes(name), None);
        assert!(sandbox.warning().ends_with(words));
    }
}

#[test]
fn a_model_is_forgotten_when_a_file_of_its_appears_changes_or_goes() {
    let sandbox = Sandbox::new();
    sandbox.write("a.obj", format!("mtllib wood.mtl\nusemtl wood\n{QUAD}"));
    sandbox.write("other.txt", "stays");
    let other = sandbox.text("other.txt").unwrap();
    let reload = || {
        let pixel = sandbox.model("a.obj").unwrap().textures().first().map(|it| it.pixels()[0]);
        assert_eq!(sandbox.forget_changed(), [""; 0]);
        (pixel, sandbox.take_warnings().len())
    };
    let after_change = || {
        assert_eq!(sandbox.forget_changed(), ["a.obj"]);
        reload()
    };
    assert_eq!(reload(), (None, 1));
    sandbox.write("Wood.MTL", "newmtl wood\nmap_Kd wood.png");
    assert_eq!(after_change(), (None, 1));
    sandbox.write("wood.png", png(1, RED));
    assert_eq!(after_change(), (Some(RED), 0));
    let still_drawn = sandbox.model("a.obj").unwrap();
    let texture = sandbox.write("wood.png", png(64, BLUE));
    assert_eq!(after_change(), (Some(BLUE), 0));
    fs::remove_file(texture).unwrap();
    assert_eq!(after_change(), (None, 1));
    assert_eq!(still_drawn.textures()[0].pixels(), [RED]);
    assert!(Arc::ptr_eq(&other, &sandbox.text("other.txt").unwrap()));
}

#[test]
fn a_flood_of_missing_names_is_bounded_and_does_not_silence_callers() {
    let sandbox = Sandbox::new();
    (0..2 * limits::STORE_NAMES).for_each(|frame| _ = sandbox.bytes(&format!("{frame}")));
    let warnings = sandbox.take_warnings();
    assert_eq!(warnings.len(), limits::WARNINGS + 1);
    assert!(warnings[limits::WARNINGS].contains("the rest are left out"));
    (0..3).for_each(|_| sandbox.warn("no such clip".to_owned()));
    assert_eq!(sandbox.warning(), "no such clip");
    let last = (2 * limits::STORE_NAMES - 1).to_string();
    ["0", &last].into_iter().for_each(|name| _ = sandbox.write(name, ""));
    assert_eq!(sandbox.forget_changed(), [last], "the oldest name should have been dropped");
}

#[test]
fn past_its_memory_a_store_drops_what_was_used_longest_ago() {
    let sandbox = Sandbox::new();
    let store = Store::new(sandbox.folder().into()).with_memory(2500);
    let held = ["a", "b", "a", "c"].map(|name| {
        sandbox.write(name, [0; 1000]);
        Arc::downgrade(&store.bytes(name).unwrap())
    });
    assert_eq!(held.map(|bytes| bytes.strong_count()), [1, 0, 1, 1]);
    assert!(store.take_warnings()[0].contains("do not all fit in memory"));
    assert_eq!(store.bytes("b").unwrap().len(), 1000);
}

#[test]
fn models_share_a_texture_and_it_counts_once() {
    let sandbox = Sandbox::new();
    let store = Store::new(sandbox.folder().into()).with_memory(25_000);
    sandbox.write("atlas.png", png(64, RED));
    sandbox.write("kit.mtl", "newmtl kit\nmap_Kd atlas.png");
    let [first, second] = ["a.obj", "b.obj"].map(|name| {
        sandbox.write(name, format!("mtllib kit.mtl\nusemtl kit\n{QUAD}"));
        store.model(name).unwrap()
    });
    assert!(Arc::ptr_eq(first.textures()[0], second.textures()[0]));
    assert_eq!(store.take_warnings(), [""; 0]);
}

#[test]
fn files_loaded_ahead_share_their_texture_and_warn_in_one_order() {
    let sandbox = Sandbox::new();
    sandbox.write("atlas.png", png(256, RED));
    sandbox.write("kit.mtl", "newmtl kit\nmap_Kd atlas.png");
    let names = ["a.obj", "b.obj", "c.obj", "d.obj"];
    let files =
        names.map(|name| sandbox.write(name, format!("mtllib kit.mtl\nusemtl kit\n{QUAD}")));
    sandbox.warn("said before".to_owned());
    let missing = [Wanted::Image("zebra.jpg"), Wanted::Model("yacht.glb")];
    sandbox.load_ahead(&[&names.map(Wanted::Model)[..], &missing].concat());

    files.into_iter().for_each(|file| fs::remove_file(file).unwrap());
    let models = names.map(|name| sandbox.model(name).expect("it should be loaded already"));
    assert!(models.iter().all(|it| Arc::ptr_eq(it.textures()[0], models[0].textures()[0])));
    let [before, first, second] = sandbox.take_warnings().try_into().unwrap();
    assert_eq!(before, "said before");
    assert!(first.contains("yacht.glb") && second.contains("zebra.jpg"));
}
