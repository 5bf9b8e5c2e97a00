//! `export`: builds a game as a module, tries it, and packs it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use cabinet_driver::Failure;
use cabinet_media::Store;
use cabinet_native::files;
use cabinet_native::{Launch, Library};
use cabinet_protocol::{LoadError, MAX_LIBRARY_BYTES, Unfit};
use cabinet_render::{Graphics, Headless, Quality};
use cabinet_scene::Scene;
use glam::UVec2;
use plugin_api::wire::{Description, View};

use crate::bundled::Bundled;
use crate::checks::{Checker, Findings};
use crate::cli::Export;
use crate::deadline::{USUAL_SECONDS, draw_within};
use crate::games::{self, Origin};
use crate::home::{self, Code, Home};
use crate::package::{self, COVER, Contents, Exported};
use crate::playing::RunConfig;
use crate::project::{Build, BuildKind, MODULE_TARGET};
use crate::standalone::HostBinary;
use crate::submission::Submission;
use crate::{licences, marking, output, site};

/// How long it is played for, by random input and again by its autopilot.
const TRIAL_TICKS: u64 = 300;
const COVER_SIZE: UVec2 = UVec2::new(416, 234);

pub fn export(home: &Home, flags: &Export) -> Result<(), Failure> {
    if flags.web {
        return export_site(home, flags);
    }
    let [given] = &flags.games[..] else {
        return Err(Failure::usage(
            "only --web puts several games together; export each by itself",
        ));
    };
    let host =
        flags.standalone.then(|| HostBinary::open(flags.host_binary.as_deref())).transpose()?;
    flags.out.as_deref().filter(|_| !flags.standalone).map(output::check_writable).transpose()?;
    let Exported { game, package, notices, .. } = make_package(home, flags, given)?;

    let (title, name) = (&game.title, cabinet_stored::file_name(&game.id));
    if let Some(host) = host {
        let folder = flags.out.clone().unwrap_or_else(|| format!("{name}-standalone").into());
        let program = host.write_folder(&folder, title, &package, &notices)?;
        output::print(format_args!(
            "Exported {title} to \"{}\". Hand on the whole folder. \"{program}\" starts the game.",
            folder.display()
        ));
        return Ok(());
    }
    let path = flags.out.clone().unwrap_or_else(|| format!("{name}.cabinet").into());
    output::write(&path, &package)?;
    let (file, kilobytes) = (path.to_string_lossy(), package.len().div_ceil(1000));
    output::print(format_args!(
        "Exported {title} as \"{file}\" ({kilobytes} kB). It plays on every system, in a sandbox:\n\n  cabinet play {}",
        shlex::try_quote(&file).unwrap_or_default()
    ));
    if Bundled::named(game.id.as_ref()).is_some() {
        log::info!("it cannot be installed, as Cabinet has its own game called {}", game.id);
    }
    Ok(())
}

fn export_site(home: &Home, flags: &Export) -> Result<(), Failure> {
    flags.out.as_deref().map(site::check_folder).transpose()?;
    let server = flags.serve.map(site::Server::open).transpose()?;
    let games = flags.games.iter().map(|given| make_package(home, flags, given));
    let games: Vec<Exported> = games.collect::<Result<_, _>>()?;
    let (title, name) = match &games[..] {
        [only] => (only.game.title.clone(), cabinet_stored::file_name(&only.game.id)),
        several => (format!("{} games", several.len()), "games".into()),
    };
    let folder = flags.out.clone().unwrap_or_else(|| format!("{name}-web").into());
    let (zip, bytes) = site::write(home, &games, &folder)?;
    output::print(format_args!(
        "Exported {title} to \"{}\", and as \"{}\" ({:.1} MB). itch.io takes the zip, and any web server the folder.",
        folder.display(),
        zip.display(),
        bytes as f64 / 1e6
    ));
    match server {
        Some(server) => server.serve(&folder),
        None => log::info!("add --serve to try it in your own browser"),
    }
    Ok(())
}

fn make_package(home: &Home, flags: &Export, given: &Path) -> Result<Exported, Failure> {
    let workspace = home.workspace().map_err(Failure::file("write", &home.cache))?;
    let source = games::bundled_project(given).filter(|_| !given.exists());
    let source = source.map_or(given.into(), |project| project.folder);
    let submission = Submission::open(home, &source, workspace.path())?;
    let built = build(home, &submission)?;
    let library = finish(home, &built, given, workspace.path())?;
    let game = describe(&library)?;

    let assets = flags.assets.open(submission.assets.clone());
    let scene = try_out(home, &game, &library, &assets)?;
    let own_cover = assets.folder().join(COVER);
    let drawn = scene.filter(|_| own_cover.symlink_metadata().is_err());
    let drawn = drawn.and_then(|scene| draw_cover(scene, workspace.path().join(COVER)));
    let cover = fs::read(drawn.as_ref().unwrap_or(&own_cover)).ok();
    let contents =
        Contents { game: &game, library: &library, assets: assets.folder(), cover: drawn };
    let package = package::pack(contents).map_err(Failure::file("export", given))?;
    let notices = match &submission.origin {
        Origin::Project(project) if flags.web || flags.standalone => {
            licences::gather(&project.folder, MODULE_TARGET)
        }
        _ => BTreeSet::new(),
    };
    Ok(Exported { game, package, cover, notices })
}

fn build(home: &Home, submission: &Submission) -> Result<Arc<Library>, Failure> {
    let Origin::Project(project) = &submission.origin else {
        return submission.origin.library(home)?.copy(home);
    };
    let sharing = submission.is_copied.then(|| {
        marking::catch_interruption();
        marking::open_sharing(home, USUAL_SECONDS)
    });
    let sharing = sharing.transpose()?;
    let build = Build { kind: BuildKind::Module, sharing: sharing.as_ref(), ..Build::new(home) };
    project
        .library(&build)
        .map_err(|failure| Failure::Usage(submission.reword(&failure.to_string())))
}

fn finish(
    home: &Home,
    built: &Library,
    given: &Path,
    workspace: &Path,
) -> Result<Arc<Library>, Failure> {
    if !built.is_sandboxed() {
        return Err(Failure::file("export", given)("it is native code; name its project's folder"));
    }
    let bytes = files::read(built.path(), MAX_LIBRARY_BYTES as usize);
    let finished = cabinet_sandbox::finish(&bytes.map_err(Failure::file("read", built.path()))?);
    let finished = finished.map_err(Failure::file("export", given))?;
    finished.hazards.iter().for_each(|hazard| log::warn!("{hazard}"));
    let path = workspace.join("game.wasm");
    output::write(&path, &finished.module)?;
    home.copy_from(&path, given).map_err(|error| Failure::load(given, error))
}

fn describe(library: &Arc<Library>) -> Result<Description, Failure> {
    log::info!("playing it for a moment");
    home::describe(library).map_err(|error| match error {
        LoadError::Unfit(Unfit::WantsOut(_)) => Failure::file("export", &library.source)(format!(
            "{error}; do without the crate that calls that, or use `cabinet pack`, which makes a native package"
        )),
        other => Failure::load(&library.source, other),
    })
}

/// Returns a picture from its first seconds. Only a fault keeps it from being exported.
fn try_out(
    home: &Home,
    game: &Description,
    library: &Arc<Library>,
    assets: &Arc<Store>,
) -> Result<Option<Scene>, Failure> {
    let launch = Launch { assets: assets.clone(), ..Launch::default() };
    let code = Some(Code::Copied(library.clone()));
    let mut checker = Checker {
        home,
        config: RunConfig { launch, library: code, ..RunConfig::default() },
        time_limit: Duration::from_secs(USUAL_SECONDS),
        began: Instant::now(),
        view: View::default(),
        findings: Findings::default(),
    };
    match checker.explore(game, TRIAL_TICKS) {
        Err(Failure::Fault(fault)) => {
            Err(Failure::Check(format!("nothing is exported, as {fault}")))
        }
        other => {
            other.err().into_iter().for_each(|failure| log::warn!("{failure}"));
            Ok(checker.findings.picture)
        }
    }
}

/// Nothing if no picture can be drawn here.
fn draw_cover(mut scene: Scene, path: PathBuf) -> Option<PathBuf> {
    scene.hud.clear();
    let mut camera = Headless::open(Graphics::Auto).ok()?;
    let image =
        draw_within(USUAL_SECONDS, Err, || camera.screenshot(&[scene], COVER_SIZE, Quality::High));
    // It goes wherever the game does, so it is worth the time to make it small.
    let file = output::encode_picture(&image.ok()?, output::Encoding::SmallPng).ok()?;
    output::write(&path, &file).ok().map(|()| path)
}
