//! `pack`, `install` and `remove`.

use std::env::consts::{ARCH, OS};
use std::io::{self, Write};
use std::path::Path;

use cabinet_driver::Failure;
use cabinet_protocol::printable;
use cabinet_ui::NATIVE_CODE;

use crate::bundled::Bundled;
use crate::cli::Pack;
use crate::games::{self, Origin};
use crate::home::{self, Home};
use crate::output;
use crate::package::{self, Contents, Package};
use crate::project::{Build, BuildKind};

pub fn pack(home: &Home, flags: &Pack) -> Result<(), Failure> {
    flags.output.as_deref().map(output::check_writable).transpose()?;
    let origin = games::origin(home, &flags.game)?;
    let library = match &origin {
        Origin::Project(project) if !flags.debug => {
            project.library(&Build { kind: BuildKind::Release, ..Build::new(home) })?
        }
        other => other.library(home)?.copy(home)?,
    };
    if library.is_sandboxed() {
        return Err(Failure::file("pack", &flags.game)("it is sandboxed, so use `cabinet export`"));
    }
    let game = &home::describe(&library).map_err(|error| Failure::load(&library.source, error))?;
    if Bundled::named(game.id.as_ref()).is_some() {
        let cause =
            format!("Cabinet has its own game called {}; change the name in Cargo.toml", game.id);
        return Err(Failure::file("pack", &flags.game)(cause));
    }

    let bytes =
        package::pack(Contents { game, library: &library, assets: &origin.assets(), cover: None })
            .map_err(Failure::file("pack", &flags.game))?;
    let usual = || format!("{}-{OS}-{ARCH}.cabinet", cabinet_stored::file_name(&game.id)).into();
    let path = flags.output.clone().unwrap_or_else(usual);
    output::write(&path, &bytes)?;
    let (title, file, machine) = (&game.title, path.display(), cabinet_native::machine());
    let megabytes = bytes.len() as f64 / 1e6;
    output::print(format_args!("Packed {title} as \"{file}\" ({megabytes:.1} MB), for {machine}."));
    output::print("To add it to Cabinet, choose \"Add a game\" there, or use `cabinet install`.");
    Ok(())
}

pub fn install(home: &Home, file: &Path, yes: bool, replace: bool) -> Result<(), Failure> {
    let (package, refusal) = (Package::open_to_install(file)?, Failure::file("install", file));
    let (id, title) = (package.manifest.id.clone(), package.manifest.title.clone());
    let old = package::installed(home, &id);
    if let Some(old) = old.as_ref().filter(|_| !replace) {
        let clash = format!("{} is installed with the same id, {id}", old.title());
        if yes || !agrees(&format!("{clash}. Replace it? Its saves and results stay.")) {
            return Err(refusal(format!("{clash}; --replace takes its place")));
        }
    }
    if !package.manifest.is_sandboxed() {
        log::info!("{NATIVE_CODE}");
        if !yes && !agrees(&format!("Install {title}?")) {
            return Err(refusal("you did not say yes; --yes skips the question".into()));
        }
    }
    package.install(home, old.as_ref())?;
    output::print(format_args!(
        "Installed {title}. It is in the launcher, and `cabinet play {id}` starts it."
    ));
    Ok(())
}

pub fn remove(home: &Home, id: &str) -> Result<(), Failure> {
    let entry = package::remove(home, id)?;
    output::print(format_args!("Removed {}. Its saves and results stay.", entry.title()));
    Ok(())
}

fn agrees(question: &str) -> bool {
    let _ = write!(io::stderr(), "{} [y/N] ", printable(question));
    let answer = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
}
