//! Looks at all that Cabinet needs of a computer.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use crate::cli::Picture;
use cabinet_driver::Failure;
use cabinet_render::Headless;
use cabinet_stored::settings;
use cabinet_ui::GameEntry;
use serde::Serialize;

use crate::home::Home;
use crate::{games, output, platform, project, window};

#[derive(Serialize)]
struct Finding {
    name: &'static str,
    ok: bool,
    /// Whether no game can be played without it.
    needed: bool,
    message: String,
}

/// What was found, or what is wrong and how to mend it.
type Check = Result<String, String>;

pub fn doctor(home: &Home, as_json: bool, picture: Picture) -> Result<(), Failure> {
    // One thread cannot have both kinds of context, even one after the other.
    let screenshots = thread::spawn(move || headless(picture))
        .join()
        .unwrap_or_else(|_| Err("the driver failed".into()));
    let checks = [
        ("window", true, window::try_window(picture).map_err(|failure| failure.to_string())),
        ("screenshots", false, screenshots),
        ("sound", false, sound()),
        ("gamepads", false, gamepads()),
        ("games", false, games(home)),
        ("folders", false, folders(home)),
        ("settings", false, settings(home)),
        ("rust", false, rust()),
        ("linker", false, linker()),
        ("export", false, module_target()),
    ];
    let findings = checks.map(|(name, needed, check)| Finding {
        name,
        needed,
        ok: check.is_ok(),
        message: check.unwrap_or_else(|trouble| trouble),
    });
    if as_json {
        output::print(serde_json::json!(findings));
    } else {
        for Finding { name, ok, message, .. } in &findings {
            let lines: Vec<&str> = message.lines().map(str::trim).collect();
            let (mark, indent) = (if *ok { "ok" } else { "MISSING" }, format!("\n{:22}", ""));
            output::print(format_args!("{mark:8} {name:12} {}", lines.join(&indent)));
        }
    }
    match findings.iter().find(|finding| finding.needed && !finding.ok) {
        Some(finding) => {
            Err(Failure::Usage(format!("no game can be played without a {}", finding.name)))
        }
        None => Ok(()),
    }
}

fn headless(picture: Picture) -> Check {
    let trouble =
        |error| format!("`--screenshot` will not work, though F12 in a window will\n{error}");
    Headless::open(picture.graphics()).map(|headless| headless.renderer.describe()).map_err(trouble)
}

fn sound() -> Check {
    let trouble = |error| {
        format!(
            "games will be silent: {error}\nconnect or choose an output in the system's sound settings"
        )
    };
    cabinet_sound::try_output().map(|()| "the default output opens".into()).map_err(trouble)
}

fn gamepads() -> Check {
    let names = cabinet_window::pad_names()?;
    Ok(format!("connected: {}", cabinet_protocol::listed(names)))
}

fn games(home: &Home) -> Check {
    let entries: Vec<GameEntry> = games::installed(home).collect();
    let trouble = |entry: &GameEntry| {
        Some(format!("\"{}\": {}", entry.library.display(), entry.game.as_ref().err()?))
    };
    let troubles: Vec<String> = entries.iter().filter_map(trouble).collect();
    if troubles.is_empty() {
        Ok(format!("all {} load", entries.len()))
    } else {
        Err(troubles.join("\n"))
    }
}

fn folders(home: &Home) -> Check {
    for folder in [&home.profile.data, &home.cache] {
        let written = fs::create_dir_all(folder)
            .and_then(|()| fs::write(tempfile::NamedTempFile::new_in(folder)?, [0; 4096]));
        written.map_err(|error| {
            format!("cannot write to \"{}\": {error}\nfree some space, or set CABINET_HOME to another folder", folder.display())
        })?;
    }
    Ok(home.profile.data.display().to_string())
}

fn settings(home: &Home) -> Check {
    home.profile.take_warnings();
    settings::load(&home.profile);
    let troubles = home.profile.take_warnings();
    if troubles.is_empty() {
        Ok(home.profile.settings().display().to_string())
    } else {
        Err(troubles.join("\n"))
    }
}

fn rust() -> Check {
    const OLDEST: &str = env!("CARGO_PKG_RUST_VERSION");
    let said =
        Command::new(project::cargo_program()).arg("--version").stdin(Stdio::null()).output();
    let said = said.ok().filter(|said| said.status.success());
    let said = said.ok_or(
        "writing games needs Rust, and playing them does not; get it from https://rustup.rs",
    )?;
    let said = String::from_utf8_lossy(&said.stdout).trim().to_owned();
    let numbers = |version: &str| -> Vec<u32> {
        version.split('.').map_while(|part| part.parse().ok()).collect()
    };
    if numbers(said.split(' ').nth(1).unwrap_or_default()) < numbers(OLDEST) {
        return Err(format!(
            "writing games needs Rust {OLDEST}, and this is {said}; run `rustup update`"
        ));
    }
    Ok(said)
}

/// Only linking something shows that Rust can.
fn linker() -> Check {
    let link = || {
        let folder = tempfile::tempdir().ok()?;
        fs::write(folder.path().join("empty.rs"), "").ok()?;
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
        rustc.args(["--crate-type=cdylib", "empty.rs"]).current_dir(&folder).stdin(Stdio::null());
        rustc.output().ok()?.status.success().then(|| "a library can be built".into())
    };
    link().ok_or_else(|| {
        format!("writing games needs Rust and a linker; {}", platform::GETTING_A_LINKER)
    })
}

fn module_target() -> Check {
    let target = project::MODULE_TARGET;
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let said =
        rustc.args(["--print=target-libdir", "--target", target]).stdin(Stdio::null()).output();
    let has_target =
        said.is_ok_and(|it| Path::new(String::from_utf8_lossy(&it.stdout).trim()).is_dir());
    if has_target {
        Ok(format!("Rust builds for {target}"))
    } else {
        Err(format!("only `cabinet export` needs this; run `rustup target add {target}`"))
    }
}
