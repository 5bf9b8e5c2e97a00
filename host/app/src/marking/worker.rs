//! The process that checks one game. So the game has a working folder of its own, and a shader that
//! never ends, or a graphics driver that crashes, costs no other game its mark.

use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use cabinet_driver::{Failure, Plan};
use cabinet_media::Store;
use cabinet_native::{Launch, Library, Scratch};
use cabinet_render::{Headless, Quality};
use cabinet_scene::{Scene, ShaderSource};
use cabinet_session::options::Choice;
use plugin_api::wire::Description;
use serde::{Deserialize, Serialize};

use super::Row;
use super::interruption::is_interrupted;
use crate::checks::{Check, Checker, Findings};
use crate::cli::Picture;
use crate::deadline::draw_within;
use crate::home::{Code, Home};
use crate::output;
use crate::playing::RunConfig;

/// The executable must call `work` when given this word.
pub const WORKER_COMMAND: &str = "__check";
const POLL: Duration = Duration::from_millis(10);
/// A worker keeps to its own two time limits between ticks. This is for one that is stuck in a tick.
const GRACE: Duration = Duration::from_secs(300);
/// How much of what a game printed is kept.
const LOG_LINES: usize = 10;
/// The check that a row has only if drawing fails.
const PICTURE: &str = "picture";

/// Its paths are absolute.
#[derive(Serialize, Deserialize)]
pub struct Job {
    pub game: Description,
    pub library: PathBuf,
    /// The folder that a module's compiled code is in.
    pub compiled: PathBuf,
    pub workspace: PathBuf,
    pub assets: PathBuf,
    pub scripts: Vec<PathBuf>,
    pub screenshot: Option<PathBuf>,
    pub seed: Option<u64>,
    pub choices: Vec<Choice>,
    pub ticks: u64,
    pub time_limit: u64,
    pub picture: Picture,
}

/// Reads a job, and prints its row: once before the picture is drawn, and once after.
pub fn work() -> Result<(), Failure> {
    output::reserve_stdout();
    // Every warning goes into the row.
    log::set_max_level(log::max_level().min(log::LevelFilter::Error));
    let line = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
    let job: Job = serde_json::from_str(&line).map_err(Failure::usage)?;
    // The marker holds the other end, however it ends.
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        cabinet_native::end_now(1)
    });
    let (mut row, seen) = job.check().unwrap_or_else(|failure| (Row::unloadable(failure), None));
    print(&row);
    if let Some((seen, path)) = seen.zip(job.screenshot.as_ref()) {
        match job.photograph(seen, path, &mut row) {
            Ok(()) => row.screenshot = Some(path.display().to_string()),
            Err(failure) => row.warnings.push(failure.to_string()),
        }
        print(&row);
    }
    Ok(())
}

/// What a game has drawn.
struct Seen {
    scene: Scene,
    /// All that any frame has used.
    shaders: Vec<Arc<ShaderSource>>,
}

fn print(row: &Row) {
    output::print(serde_json::json!(row));
}

impl Job {
    /// Has a worker do it, in this folder.
    pub fn run(&self, folder: &Path) -> io::Result<Row> {
        let mut printed = tempfile::tempfile_in(&self.workspace)?;
        let mut command = Command::new(cabinet_native::own_executable()?);
        command
            .arg(WORKER_COMMAND)
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(printed.try_clone()?);
        cabinet_native::detach(&mut command);
        let (job, mut worker) = (serde_json::to_string(self)?, command.spawn()?);
        let mut lifeline = worker.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        writeln!(lifeline, "{job}")?;
        let (began, patience) = (Instant::now(), 2 * Duration::from_secs(self.time_limit) + GRACE);
        while worker.try_wait()?.is_none() && !is_interrupted() && began.elapsed() < patience {
            thread::sleep(POLL);
        }
        drop(lifeline);
        let status = worker.wait()?;
        printed.rewind()?;
        let last = BufReader::new(printed).lines().map_while(Result::ok).last().unwrap_or_default();
        let died = format!("the process that checked it ended early, with {status}");
        let mut row: Row = serde_json::from_str(&last).map_err(|_| io::Error::other(&*died))?;
        if !status.success() {
            row.checks.push(Check::new(PICTURE, Err(Failure::Check(died))));
        }
        Ok(row)
    }

    fn check(&self) -> Result<(Row, Option<Seen>), Failure> {
        let scratch = Scratch::new(&self.workspace, "copy-")
            .map_err(Failure::file("write", &self.workspace))?;
        let library = Library::copy(&self.library, &scratch.into(), &self.compiled)
            .map_err(Failure::usage)?;
        let launch = Launch { assets: Store::new(self.assets.clone()).into(), ..Launch::default() };
        let plan = Plan { seed: self.seed, choices: self.choices.clone(), ..Plan::default() };
        let library = Some(Code::Copied(library.into()));
        let mut checker = Checker {
            home: &Home::default(),
            config: RunConfig { plan, launch: launch.clone(), library, ..RunConfig::default() },
            time_limit: Duration::from_secs(self.time_limit),
            began: Instant::now(),
            view: self.picture.view(1),
            findings: Findings::default(),
        };
        let checks = checker.check(&self.game, self.ticks, &self.scripts);
        let (Findings { picture, shaders, standing, warnings, .. }, lines) =
            (checker.findings, launch.log.lines());
        let row = Row {
            id: Some(self.game.id.clone()),
            checks,
            warnings: launch.assets.take_warnings().into_iter().chain(warnings).collect(),
            log: lines[lines.len().saturating_sub(LOG_LINES)..].to_vec(),
            score: standing.map(|standing| standing.score),
            outcome: standing.map(|standing| standing.outcome),
            ..Row::default()
        };
        Ok((row, picture.map(|scene| Seen { scene, shaders: shaders.into_values().collect() })))
    }

    fn photograph(
        &self,
        Seen { scene, shaders }: Seen,
        path: &Path,
        row: &mut Row,
    ) -> Result<(), Failure> {
        let (size, quality) = (self.picture.pixels(), self.picture.quality(Quality::High));
        let mut camera = Headless::open(self.picture.graphics()).map_err(Failure::usage)?;
        let give_up = |failure| {
            row.checks.push(Check::new(PICTURE, Err(failure)));
            print(row);
            Ok(())
        };
        let image =
            draw_within(self.time_limit, give_up, || camera.screenshot(&[scene], size, quality));
        row.warnings.extend(camera.renderer.take_warnings());
        row.warnings
            .extend(shaders.iter().flat_map(|shader| camera.renderer.refused_by_es(shader)));
        output::write_picture(path, &image.map_err(Failure::usage)?)
    }
}
