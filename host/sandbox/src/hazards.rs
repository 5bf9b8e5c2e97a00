//! The parts of Rust's library that compile for a module, and then fail in one.

/// What becomes of a call to this function, if it is one of those.
pub fn advice(function: &str) -> Option<&'static str> {
    let name = function.replace(['<', '>'], "");
    let (module, item) = name.strip_prefix("std::")?.split_once("::")?;
    let has = |words: &[&str]| words.iter().any(|word| item.contains(word));
    // Whatever holds a file or a thread also drops, clones and prints one.
    if name.contains(" as ") {
        return None;
    }
    Some(match module {
        "fs" => {
            "`std::fs` finds no files; read them with `ctx.assets()`, and keep values with `ctx.keep`"
        }
        "path" if has(&["exists", "is_file", "is_dir", "read_dir", "metadata"]) => {
            "a `Path` leads to no files; read them with `ctx.assets()`"
        }
        "time" if has(&["Instant::now", "Instant::elapsed"]) => {
            "`Instant` panics, as there is no clock; use `ctx.time()`"
        }
        "time" if has(&["SystemTime::now", "SystemTime::elapsed"]) => {
            "`SystemTime` panics, as there is no clock; use `ctx.time()`, or `ctx.random` for chance"
        }
        "thread" if has(&["spawn", "::scope", "scope::"]) || item == "scope" => {
            "no thread can be started; do the work in `start` or a `memo`"
        }
        "thread" if has(&["sleep"]) => "`thread::sleep` panics; count ticks instead",
        "net" if has(&["Tcp", "Udp"]) => {
            "`std::net` reaches nothing; a game of several players needs no network code"
        }
        "env" if has(&["var", "args", "_dir", "_exe"]) => {
            "`std::env` finds nothing; use a `GameOption`"
        }
        "process" if has(&["Command", "exit"]) => {
            "`std::process` can neither start a program nor exit; end a game with `ctx.win()` or `ctx.lose()`"
        }
        "io" if ["stdio::stdin", "stdio::stdout", "stdio::stderr"].contains(&item) => {
            "`stdin`, `stdout` and `stderr` lead nowhere; `println!` works"
        }
        _ => return None,
    })
}

#[test]
fn only_what_fails_is_named() {
    for fails in ["std::fs::read", "<std::time::Instant>::now", "std::thread::functions::spawn"] {
        assert!(advice(fails).is_some(), "{fails}");
    }
    for works in
        ["std::thread::local::LocalKey<T>::with", "std::path::Path::join", "game::fs::read"]
    {
        assert_eq!(advice(works), None);
    }
}
