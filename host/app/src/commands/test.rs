use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use cabinet_driver::{Failure, Plan};
use cabinet_native::Launch;
use cabinet_render::{Headless, Quality};
use cabinet_scene::Scene;
use serde::Serialize;

use crate::checks::{Check, Checker};
use crate::cli::Test;
use crate::games::{self, Origin};
use crate::home::Home;
use crate::output;
use crate::playing::{RunConfig, read_script};
use crate::project::{Project, Sharing};

const BUILD_TIME_PER_CHECK_TIME: u32 = 5;
/// How much of what a game printed is kept with a failure.
const LOG_LINES: usize = 10;

#[derive(Serialize, Default)]
struct Row {
    /// As it was given.
    game: String,
    id: Option<String>,
    passed: bool,
    checks: Vec<Check>,
    /// What is wrong with its files and shaders. These fail no check.
    warnings: Vec<String>,
    screenshot: Option<String>,
    log: Vec<String>,
}

struct Tester<'a> {
    home: &'a Home,
    flags: &'a Test,
    scripts: Option<Vec<PathBuf>>,
    sharing: Option<Sharing>,
    /// Absent if pictures cannot be drawn here.
    camera: Option<Headless>,
}

pub fn test(home: &Home, flags: &Test) -> Result<(), Failure> {
    let scripts = flags.scripts.as_deref().map(teachers_scripts).transpose()?;
    if let [game] = &flags.games[..] {
        games::origin(home, game)?;
    }
    let shared = home.cache.join("shared-build");
    let build_limit = Duration::from_secs(flags.time_limit) * BUILD_TIME_PER_CHECK_TIME;
    let sharing = (flags.games.iter().filter_map(|game| Project::at(game)).count() > 1)
        .then(|| Sharing::open(shared.clone(), build_limit));
    let sharing = sharing.transpose().map_err(Failure::file("write", &shared))?;
    let pictures = flags.screenshots.clone().unwrap_or_else(|| home.data.join("test-pictures"));
    fs::create_dir_all(&pictures).map_err(Failure::file("write", &pictures))?;
    let camera =
        Headless::open().inspect_err(|error| log::warn!("no pictures will be saved: {error}")).ok();
    let mut tester = Tester { home, flags, scripts, sharing, camera };

    let mut rows = Vec::new();
    for (number, game) in (1..).zip(&flags.games) {
        let mut row = Row { game: game.display().to_string(), ..Row::default() };
        match tester.check(game, &mut row) {
            Ok(scene) => {
                row.screenshot = scene.and_then(|scene| {
                    tester.photograph(scene, &pictures.join(picture_name(number, game)))
                })
            }
            Err(failure) => row.checks.push(Check::new("build and load", Err(failure))),
        }
        row.warnings
            .extend(tester.camera.iter_mut().flat_map(|camera| camera.renderer.take_warnings()));
        row.passed = row.checks.iter().all(|check| check.passed);
        if !flags.json {
            row.print();
        }
        rows.push(row);
    }
    let failed = rows.iter().filter(|row| !row.passed).count();
    output::print(if flags.json {
        serde_json::json!(rows).to_string()
    } else {
        format!("{} passed, {failed} failed", rows.len() - failed)
    });
    if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

impl Tester<'_> {
    fn check(&self, game: &Path, row: &mut Row) -> Result<Option<Scene>, Failure> {
        let origin = games::origin(self.home, game)?;
        let library = origin.library(self.sharing.as_ref())?;
        let assets = self.flags.assets.open(origin.assets());
        let project = match origin {
            Origin::Project(project) => Some(project),
            Origin::Library { .. } => games::bundled_project(game),
        };
        let game = self.home.describe(&library).map_err(|error| Failure::load(&library, error))?;
        row.id = Some(game.id.clone());
        let launch = Launch { assets, ..Launch::default() };
        let plan =
            Plan { seed: self.flags.seed, choices: self.flags.set.clone(), ..Plan::default() };
        let library = Some(library);
        let mut checker = Checker {
            home: self.home,
            config: RunConfig { plan, launch: launch.clone(), library, ..RunConfig::default() },
            time_limit: Duration::from_secs(self.flags.time_limit),
            began: Instant::now(),
            view: self.flags.picture.view(1),
            picture: None,
            rounds: Vec::new(),
        };
        let scripts = self.scripts.clone().or_else(|| scripts_in(&project?.scripts()).ok());
        row.checks = checker.check(&game, self.flags.ticks, &scripts.unwrap_or_default());
        row.warnings = launch.assets.take_warnings();
        let lines = launch.log.lines();
        row.log = lines[lines.len().saturating_sub(LOG_LINES)..].to_vec();
        Ok(checker.picture)
    }

    fn photograph(&mut self, scene: Scene, path: &Path) -> Option<String> {
        let (size, quality) =
            (self.flags.picture.pixels(), self.flags.picture.quality(Quality::High));
        let image =
            self.camera.as_mut()?.screenshot(&[scene], size, quality).map_err(Failure::usage);
        let saved = image.and_then(|image| output::write_picture(path, &image));
        saved.inspect_err(|failure| log::warn!("{failure}")).ok()?;
        Some(path.display().to_string())
    }
}

impl Row {
    fn print(&self) {
        let verdict = if self.passed { "ok  " } else { "FAIL" };
        let (passed, checks) =
            (self.checks.iter().filter(|it| it.passed).count(), self.checks.len());
        let picture = self.screenshot.as_deref().unwrap_or("no picture");
        let name = self.id.as_ref().filter(|_| self.game == ".").unwrap_or(&self.game);
        output::print(format_args!("{verdict}  {name:<24} {passed}/{checks} checks  {picture}"));
        for Check { name, message, .. } in &self.checks {
            if let Some(message) = message.as_ref().map(|it| it.replace('\n', "\n        ")) {
                output::print(format_args!("      {name}: {message}"));
            }
        }
        for warning in &self.warnings {
            output::print(format_args!("      warning: {}", warning.replace('\n', "\n      ")));
        }
        for line in self.log.iter().filter(|_| !self.passed) {
            output::print(format_args!("      printed: {line}"));
        }
    }
}

/// Folders of a class often share a name, so the picture is numbered too.
fn picture_name(number: usize, game: &Path) -> String {
    let whole = dunce::canonicalize(game).unwrap_or_else(|_| game.into());
    format!("{number:02}-{}.png", whole.file_name().unwrap_or_default().to_string_lossy())
}

fn scripts_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let is_script = |path: &PathBuf| {
        let hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
        !hidden && games::has_ending(path, "play")
    };
    let mut scripts: Vec<PathBuf> =
        fs::read_dir(folder)?.flatten().map(|entry| entry.path()).filter(is_script).collect();
    scripts.sort();
    Ok(scripts)
}

/// A mistake in these is the teacher's, so it is reported once and not against every game.
fn teachers_scripts(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let scripts = scripts_in(folder).map_err(Failure::file("read", folder))?;
    if scripts.is_empty() {
        return Err(Failure::file("use", folder)("it has no *.play scripts"));
    }
    scripts.iter().try_for_each(|script| read_script(script).map(drop))?;
    Ok(scripts)
}
