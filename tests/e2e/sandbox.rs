//! What a module cannot do.

use std::fs;

use plugin_api::wire::{self, Description, Panic};
use serde_json::json;

use crate::exported::{escapee, warmed, zipped};
use crate::harness::{Cabinet, checkout, plugin};

/// Where the arm for this way is, as a fault names it.
fn line_of(way: &str) -> String {
    let source = fs::read_to_string(checkout("tests/plugins/examples/escapee.rs")).unwrap();
    let line = source.lines().position(|line| line.contains(&format!("\"{way}\" =>"))).unwrap();
    format!("src/lib.rs:{}", line + 1)
}

#[test]
fn each_way_out_is_a_fault_at_its_line_and_touches_nothing() {
    let (cabinet, game) = (warmed(), escapee().file);
    cabinet.write("secret.txt", "swordfish");
    for (way, kind, words) in [
        ("read", "panic", "not supported"),
        ("write", "panic", "not supported"),
        ("network", "panic", "not supported"),
        ("program", "panic", "not supported"),
        ("thread", "panic", "not supported"),
        ("environment", "panic", "NotPresent"),
        ("clock", "panic", "time not implemented"),
        ("date", "panic", "time not implemented"),
        ("sleep", "panic", "sleep"),
        ("panic", "panic", "a planned panic"),
        ("exit", "crash", "called `exit`"),
        ("loop", "hang", "within 2 seconds"),
        ("allocation", "crash", "memory ran out"),
        ("terminal", "panic", "\\u001b]0;a new title\\u0007"),
    ] {
        let ran = cabinet
            .call(&["run", &game, "--ticks=60", "--json", &format!("--set=way={way}")])
            .failure(1, words);
        let report = ran.json();
        assert_eq!(
            [&report["fault"]["kind"], &report["ticks"]],
            [&json!(kind), &json!(30)],
            "{way}"
        );
        assert!(
            ran.stderr.contains(&line_of(way)) && ran.stderr.contains("in `update`"),
            "{ran:?}"
        );
        assert!(!ran.stderr.contains('\x1b') && !ran.stderr.contains("swordfish"), "{ran:?}");
    }
    let fails = |way: &str, words| {
        cabinet.call(&["run", &game, "--ticks=60", "--set", way]).failure(1, words)
    };
    assert!(fails("way=overflow", "stack overflow").stderr.contains("in escapee::recurse"));
    fails("way=memory", "memory ran out: a game may use 2 GB");
    assert_eq!(
        fails("way=assets", "none is there").stderr.matches("leads out of the assets").count(),
        3
    );
    assert!(!cabinet.path("escaped.txt").exists());
}

#[test]
fn export_names_each_call_that_would_fail() {
    let said = escapee().said;
    for (way, words) in [
        ("read", "`std::fs`"),
        ("write", "`std::fs`"),
        ("network", "`std::net`"),
        ("clock", "`Instant`"),
        ("date", "`SystemTime`"),
        ("program", "`std::process`"),
        ("thread", "no thread"),
        ("sleep", "`thread::sleep`"),
    ] {
        let warning = format!("warning: {}: in an export, {words}", line_of(way));
        assert!(said.contains(&warning), "{warning} is not in:\n{said}");
    }
}

fn escaped(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("\\{byte:02x}")).collect()
}

/// A module that opens as a game. `more` is in it besides, and `body` is each of its four calls.
fn module(more: &str, body: &str) -> Vec<u8> {
    let game = Description {
        id: "sly".into(),
        title: "Sly".into(),
        max_players: 1,
        ..Description::default()
    };
    describing(&game, more, body)
}

fn describing(game: &Description, more: &str, body: &str) -> Vec<u8> {
    let game = wire::encode(game);
    let places = escaped(&[16, game.len() as u32, 0, 0].map(u32::to_le_bytes).concat());
    let calls =
        ["call", "tick", "autopilot", "draw"].map(|it| format!("(export \"cabinet_{it}\")"));
    wat::parse_str(format!(
        r#"(module
          (import "cabinet" "enter" (func $enter (param i32)))
          (import "cabinet" "fetch" (func $fetch (param i32 i32)))
          (import "cabinet" "print" (func $print (param i32 i32)))
          (import "cabinet" "panicked" (func $panicked (param i32 i32)))
          {more}
          (memory (export "memory") 1)
          (data (i32.const 0) "{places}{}")
          (func (export "cabinet_open") (param i32 i32) (result i32) (i32.const 0))
          (func {} (param i32 i32) (result i32) {body}))"#,
        escaped(&game),
        calls.concat(),
    ))
    .unwrap()
}

#[test]
fn a_module_made_by_hand_gets_no_further() {
    let cabinet = Cabinet::new();
    let wasi = r#"(import "wasi_snapshot_preview1" "path_open" (func))"#;
    let crowd = Description { id: "sly".into(), max_players: 4000, ..Description::default() };
    let climber = Description { id: "../racer".into(), max_players: 1, ..Description::default() };
    for (module, status, words) in [
        (
            module(wasi, "unreachable"),
            2,
            "it needs `wasi_snapshot_preview1::path_open` from outside",
        ),
        (
            module("(memory 1 1 shared)", "unreachable"),
            2,
            "not a WebAssembly module that Cabinet can run",
        ),
        (module("(table 900000000 funcref)", "unreachable"), 2, "table"),
        (
            module(
                "(func $early (call $print (i32.const 0) (i32.const 1))) (start $early)",
                "unreachable",
            ),
            2,
            "before it was opened",
        ),
        (describing(&crowd, "", "unreachable"), 2, "1 to 4 players"),
        (describing(&climber, "", "unreachable"), 2, "may have only letters"),
        (module("", "(i32.const -4)"), 1, "outside its memory"),
        (
            module("", "(call $print (i32.const 65000) (i32.const 9000)) unreachable"),
            1,
            "outside its memory",
        ),
        (
            module("", "(call $fetch (i32.const 0) (i32.const 1)) unreachable"),
            1,
            "it fetched 1 bytes",
        ),
        (module("", "(i32.load (i32.const 70000))"), 1, "outside its memory"),
        (module("", "(i32.div_u (i32.const 1) (i32.const 0))"), 1, "divide by zero"),
        (module("", "(drop (memory.grow (i32.const 40000))) unreachable"), 1, "memory ran out"),
        (module("", "(i32.const 0)"), 1, "it has 1 playing, and says 0"),
        // A native game's clock starts again with each callback.
        (
            module("", "(loop (call $enter (i32.const 2)) (br 0)) unreachable"),
            1,
            "within 2 seconds",
        ),
    ] {
        cabinet.write("sly.wasm", module);
        cabinet.call(&["run", "sly.wasm", "--ticks=5"]).failure(status, words);
    }
}

#[test]
fn a_fault_never_opens_the_file_that_a_module_names() {
    let cabinet = Cabinet::new();
    cabinet.write("secret.rs", "swordfish");
    let frame = json!({"function": "sly", "file": "secret.rs", "line": 1});
    let lines = escaped(&wire::encode(&json!({"frames": [frame], "stretches": [[0, [0]]]})));
    let panic = wire::encode(&Panic { message: "no".into(), location: Some("secret.rs:1".into()) });
    let more = format!(
        r#"(@custom "cabinet.lines" "{lines}") (data (i32.const 999) "{}")"#,
        escaped(&panic)
    );
    let panics =
        format!("(call $panicked (i32.const 999) (i32.const {})) unreachable", panic.len());
    for body in [&*panics, "(loop (call $enter (i32.const 2)) (br 0)) unreachable"] {
        cabinet.write("sly.wasm", module(&more, body));
        let ran = cabinet
            .call(&["run", "sly.wasm", "--ticks=5", "--json"])
            .failure(1, "in sly (secret.rs:1)");
        assert!(!(ran.stdout + &ran.stderr).contains("swordfish"));
    }
}

#[test]
fn native_code_never_runs_as_a_sandboxed_package() {
    let (cabinet, native) = (Cabinet::new(), fs::read(plugin("probe")).unwrap());
    let here = cabinet_native::machine();
    for (platform, library, words) in [
        ("WebAssembly", "game.wasm", "not a WebAssembly module"),
        ("WebAssembly", "game.so", "which \"game.so\" is not"),
        (&*here, "game.wasm", "which \"game.wasm\" is not"),
        (&*here, "game.so", "native code"),
    ] {
        let manifest = format!(
            "format = 2\nid = \"test-plugins\"\nplatform = {platform:?}\nlibrary = {library:?}"
        );
        cabinet.write(
            "a.cabinet",
            zipped(&[("cabinet.toml", manifest.as_bytes()), (library, &native)]),
        );
        for command in [&["run", "a.cabinet", "--ticks=1"][..], &["install", "a.cabinet"]] {
            let ran = cabinet.call(command).failure(2, words);
            assert!(!ran.stderr.contains("the probe starts"), "{ran:?}");
        }
    }
    assert!(!cabinet.path("home/games/test-plugins").exists());
}
