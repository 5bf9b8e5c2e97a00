//! From a file being saved to its code running, beside a project that release 1.0 made.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::Result;
use crate::dev::{Dev, as_a_user, cabinet, median, milliseconds, summary};

const EDITS: usize = 21;
const PAUSE: Duration = Duration::from_millis(100);

/// A project, and the line of its `update` after which each edit adds one.
struct Project {
    folder: PathBuf,
    line: &'static str,
}

impl Project {
    /// Also prints how long its first build takes.
    fn build(name: &str, folder: PathBuf, line: &'static str) -> Result<Self> {
        let project = Self { folder, line };
        project.cargo("fetch")?;
        println!("{name}, the first build: {:.1} s", project.cargo("build")? / 1000.0);
        Ok(project)
    }

    fn new(parent: &Path, template: &str, line: &'static str) -> Result<Self> {
        cabinet(parent).args(["new", template, "--template", template]).output()?;
        Self::build(&format!("the {template}"), parent.join(template), line)
    }

    /// Returns the milliseconds that it took.
    fn cargo(&self, verb: &str) -> Result<f64> {
        let began = Instant::now();
        if !as_a_user("cargo", &self.folder).arg(verb).stderr(Stdio::null()).status()?.success() {
            return Err(format!("`cargo {verb}` failed in {}", self.folder.display()).into());
        }
        Ok(milliseconds(began))
    }

    /// Returns when it was saved.
    fn add_line(&self, number: usize) -> Result<Instant> {
        let (file, line) = (self.folder.join("src/lib.rs"), self.line);
        let added = format!("{line}\nif ctx.tick() == {number} {{ ctx.add_score(1); }}");
        let edited = fs::read_to_string(&file)?.replace(line, &added);
        thread::sleep(PAUSE);
        let saved = Instant::now();
        fs::write(file, edited)?;
        Ok(saved)
    }
}

/// A project under `cabinet dev`.
struct Played {
    project: Project,
    dev: Dev,
    totals: Vec<f64>,
    builds: Vec<f64>,
}

impl Played {
    fn start(project: Project) -> Result<Self> {
        let dev = Dev::start(&project.folder.join(".."), &[&project.folder.to_string_lossy()])?;
        Ok(Self { project, dev, totals: Vec::new(), builds: Vec::new() })
    }

    fn edit(&mut self, number: usize) -> Result<()> {
        let saved = self.project.add_line(number)?;
        self.builds.push(self.dev.expect("swapped")?["build_ms"].as_f64().ok_or("no build_ms")?);
        self.totals.push(milliseconds(saved));
        Ok(())
    }

    fn report(&self, name: &str, other: &str, other_times: &[f64]) {
        println!("{name}, file saved to new code running, ms: {}", summary(&self.totals));
        println!("  of that, the build, ms: {}", summary(&self.builds));
        println!("  {:.2} times {other}", median(&self.totals) / median(other_times));
    }
}

/// `earlier` is the starter as release 1.0 made it. That release ran `cargo build` on each save,
/// so it took at least as long as that.
pub fn of_new_projects(earlier: &Path) -> Result<()> {
    const STEP: &str = "self.player.step(ctx.dt());";
    let folder = tempfile::tempdir()?;
    let earlier = Project::build("release 1.0's starter", earlier.into(), STEP)?;
    let starter = Project::new(folder.path(), "starter", STEP)?;
    let platformer = Project::new(folder.path(), "platformer", "self.move_hero(ctx);")?;
    let (mut starter, mut platformer) = (Played::start(starter)?, Played::start(platformer)?);
    let mut earlier_builds = Vec::new();
    for number in 0..EDITS {
        earlier.add_line(number)?;
        earlier_builds.push(earlier.cargo("build")?);
        starter.edit(number)?;
        platformer.edit(number)?;
    }
    println!("release 1.0's starter, `cargo build` alone, ms: {}", summary(&earlier_builds));
    starter.report("the starter", "release 1.0's `cargo build`", &earlier_builds);
    platformer.report("the platformer", "the starter's", &starter.totals);
    Ok(())
}
