//! Marks many games: takes each as it was handed in, builds it, and checks it in a process of its
//! own. Builds run one at a time, and the checks of those before run beside them.

mod interruption;
mod page;
mod row;
mod spreadsheet;
mod worker;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use cabinet_driver::Failure;
use cabinet_native::Library;
use tempfile::TempDir;

use crate::cli::Test;
use crate::games::{self, Origin};
use crate::home::{self, Home};
use crate::project::{Build, Leash, Project, Sharing};
use crate::submission::Submission;
pub use interruption::catch_interruption;
use interruption::is_interrupted;
pub use page::page;
pub use row::Row;
pub use spreadsheet::spreadsheet;
use worker::Job;
pub use worker::{WORKER_COMMAND, work};

const BUILD_TIME_PER_CHECK_TIME: u32 = 5;

pub struct Marker<'a> {
    pub home: &'a Home,
    pub flags: &'a Test,
    /// The teacher's, in place of each project's own.
    pub scripts: Option<Vec<PathBuf>>,
    /// The folder for pictures, unless none can be drawn here.
    pub pictures: Option<PathBuf>,
}

/// A game that has been built.
struct Ready {
    library: Arc<Library>,
    submission: Submission,
    workspace: TempDir,
}

impl Marker<'_> {
    /// Passes on each row as it is finished, with the place of its game among those given.
    pub fn mark(&self, mut finished: impl FnMut(usize, Row)) {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let jobs = self.flags.jobs.map_or(cores, usize::from).min(self.flags.games.len());
        // Each game that waits has a copy of its library on the disk.
        let ((to_check, built), (to_report, rows)) = (mpsc::sync_channel(jobs), mpsc::channel());
        let built = Mutex::new(built);
        let next = || built.lock().ok()?.recv().ok();
        thread::scope(|scope| {
            scope.spawn(move || {
                let mut sharing = None;
                let is_folder = |game: &&PathBuf| game.is_dir() || Project::at(game).is_some();
                let are_several = self.flags.games.iter().filter(is_folder).count() > 1;
                for (place, game) in
                    self.flags.games.iter().enumerate().take_while(|_| !is_interrupted())
                {
                    let _ = to_check.send((place, self.prepare(game, are_several, &mut sharing)));
                }
            });
            for to_report in vec![to_report; jobs] {
                scope.spawn(move || {
                    while let Some((place, ready)) = next() {
                        let _ = to_report.send((place, self.row(place, ready)));
                    }
                });
            }
            for (place, row) in rows.into_iter().filter(|_| !is_interrupted()) {
                finished(place, row);
            }
        });
    }

    /// Opens `sharing` for the first game that needs it. `are_several` is of projects.
    fn prepare(
        &self,
        game: &Path,
        are_several: bool,
        sharing: &mut Option<Sharing>,
    ) -> Result<Ready, Failure> {
        let workspace = self.home.workspace().map_err(Failure::file("write", &self.home.cache))?;
        let submission = Submission::open(self.home, game, workspace.path())?;
        let library = match &submission.origin {
            Origin::Project(project) => {
                // A student's one project has its own target folder, which is built already.
                let is_shared = submission.is_copied || are_several;
                if is_shared && sharing.is_none() {
                    *sharing = Some(open_sharing(self.home, self.flags.time_limit)?);
                }
                let sharing = sharing.as_ref().filter(|_| is_shared);
                let built = project.library(&Build { sharing, ..Build::new(self.home) });
                built.map_err(|failure| Failure::Usage(submission.reword(&failure.to_string())))?
            }
            library => library.library(self.home)?.copy(self.home)?,
        };
        Ok(Ready { library, submission, workspace })
    }

    fn row(&self, place: usize, ready: Result<Ready, Failure>) -> Row {
        let row = ready.and_then(|ready| self.check(place, &ready)).unwrap_or_else(Row::unloadable);
        let passed = row.checks.iter().all(|check| check.passed);
        Row { game: self.flags.games[place].display().to_string(), passed, ..row }
    }

    fn check(&self, place: usize, ready: &Ready) -> Result<Row, Failure> {
        let (Ready { library, submission, workspace }, flags) = (ready, self.flags);
        let game =
            home::describe(library).map_err(|error| Failure::load(&library.source, error))?;
        let own_scripts = || scripts_in(submission.scripts.as_ref()?).ok();
        let scripts = self.scripts.clone().or_else(own_scripts).unwrap_or_default();
        let picture =
            self.pictures.as_ref().map(|it| it.join(picture_name(place + 1, &flags.games[place])));
        let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.into());
        let job = Job {
            game,
            library: library.path().into(),
            compiled: library.compiled().unwrap_or(Path::new("")).with_file_name(""),
            workspace: workspace.path().into(),
            assets: absolute(&flags.assets.or(submission.assets.clone())),
            scripts: scripts.iter().map(|script| absolute(script)).collect(),
            screenshot: picture.as_deref().map(absolute),
            seed: flags.seed,
            choices: flags.set.clone(),
            ticks: flags.ticks,
            time_limit: flags.time_limit,
            picture: flags.picture,
        };
        let folder = submission.scratch_folder(workspace.path());
        let mut row = folder
            .and_then(|it| job.run(&it))
            .map_err(Failure::file("check", &flags.games[place]))?;
        row.screenshot = row.screenshot.and(picture).map(|path| path.display().to_string());
        for message in row.checks.iter_mut().filter_map(|check| check.message.as_mut()) {
            *message = submission.reword(message);
        }
        Ok(row)
    }
}

/// The target folder for projects that have none of their own. A build there ends at an interruption
/// only once that is caught.
pub fn open_sharing(home: &Home, check_seconds: u64) -> Result<Sharing, Failure> {
    let folder = home.cache.join("shared-build");
    let time_limit = Duration::from_secs(check_seconds) * BUILD_TIME_PER_CHECK_TIME;
    let sharing = Sharing::open(folder.clone(), Leash { time_limit, is_interrupted });
    sharing.map_err(Failure::file("write", &folder))
}

/// One game that cannot be found is a mistake in the command. Among several it is a row.
pub fn check_is_game(home: &Home, game: &Path) -> Result<(), Failure> {
    let workspace = home.workspace().map_err(Failure::file("write", &home.cache))?;
    Submission::open(home, game, workspace.path()).map(drop)
}

/// Folders of a class often share a name, so the picture is numbered too.
fn picture_name(number: usize, game: &Path) -> String {
    let whole = dunce::canonicalize(game).unwrap_or_else(|_| game.into());
    format!("{number:02}-{}.png", whole.file_name().unwrap_or_default().to_string_lossy())
}

pub fn scripts_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let is_script = |path: &PathBuf| {
        let hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
        !hidden && games::has_ending(path, "play")
    };
    let mut scripts: Vec<PathBuf> =
        fs::read_dir(folder)?.flatten().map(|entry| entry.path()).filter(is_script).collect();
    scripts.sort();
    Ok(scripts)
}
