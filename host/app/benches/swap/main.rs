//! How long a swap and an edit take, and what they leave behind. `scripts/bench-swap` runs it, on Linux.

mod dev;
mod edits;
mod swaps;

use std::error::Error;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;
use std::{env, thread};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const MEMORY_POLL: Duration = Duration::from_millis(60);

/// The probe with 20,000 bodies has a state of about 2.5 MB, which fills the timeline in two minutes of play.
fn fill_timeline(probe: &str) -> Result<()> {
    let folder = tempfile::tempdir()?;
    for minutes in [1, 4, 8] {
        let mut command = dev::cabinet(folder.path());
        command.args(["run", probe, "--set=balls=20000", &format!("--ticks={}", minutes * 3600)]);
        let (mut host, mut peak) =
            (command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?, 0.0);
        while host.try_wait()?.is_none() {
            peak = dev::megabytes(&host, "VmHWM:").unwrap_or(peak);
            thread::sleep(MEMORY_POLL);
        }
        println!(
            "{minutes} min of play with a large state: the host's memory peaks at {peak:.0} MB"
        );
    }
    Ok(())
}

fn main() -> Result<()> {
    let words = Vec::from_iter(env::args().skip(1).filter(|word| word != "--bench"));
    match &words[..] {
        [part, libraries] if part == "swaps" => swaps::of_bundled_games(Path::new(libraries)),
        [part, earlier] if part == "edits" => edits::of_new_projects(Path::new(earlier)),
        [part, probe] if part == "timeline" => fill_timeline(probe),
        [library, word, flags @ ..] if word == "--flags" => {
            swaps::of_library(Path::new(library), flags)
        }
        _ => {
            println!("scripts/bench-swap runs this benchmark");
            Ok(())
        }
    }
}
