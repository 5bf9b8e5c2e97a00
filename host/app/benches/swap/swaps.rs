//! From a library being written to its code running.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use tempfile::TempDir;

use crate::Result;
use crate::dev::{Dev, median, megabytes, milliseconds, summary};

/// Unless `SWAPS` is set.
const SWAPS: usize = 200;
/// Each build plays for a few ticks, so that it has a stretch of the timeline.
const PLAY: Duration = Duration::from_millis(40);
/// A game's files are loaded meanwhile, which is neither a swap's time nor its memory.
const LOADING: Duration = Duration::from_secs(2);
/// Each game, and a stage of its campaign that is among the slowest to swap.
const GAMES: [(&str, u32); 4] = [("maze", 20), ("racer", 8), ("shooter", 4), ("undersea", 10)];

/// A library that `cabinet dev` plays and watches.
struct Watched {
    dev: Dev,
    bytes: Vec<u8>,
    times: Vec<f64>,
    folder: TempDir,
}

impl Watched {
    fn start(library: &Path, flags: &[String]) -> Result<Self> {
        let (bytes, folder) = (fs::read(library)?, tempfile::tempdir()?);
        fs::write(folder.path().join("game.so"), &bytes)?;
        let words = Vec::from_iter(["game.so"].into_iter().chain(flags.iter().map(String::as_str)));
        Ok(Self { dev: Dev::start(folder.path(), &words)?, bytes, times: Vec::new(), folder })
    }

    fn bundled(libraries: &Path, game: &str, stage: Option<u32>) -> Result<Self> {
        let assets = format!("--assets={}/../../assets/{game}", env!("CARGO_MANIFEST_DIR"));
        let mut flags = vec![assets, "--seed=1".into()];
        if let Some(stage) = stage {
            flags.extend(["--set=mode=campaign".into(), format!("--set=level={stage}")]);
        }
        Self::start(&libraries.join(format!("lib{game}.so")), &flags)
    }

    /// Bytes after a library's end are ignored by the loader, and make it another build to the host.
    fn swap(&mut self) -> Result<()> {
        let next = self.folder.path().join("next.so");
        fs::write(&next, [&self.bytes[..], &self.times.len().to_le_bytes()].concat())?;
        let written = Instant::now();
        fs::rename(next, self.folder.path().join("game.so"))?;
        self.dev.expect("swapped")?;
        self.times.push(milliseconds(written));
        thread::sleep(PLAY);
        Ok(())
    }
}

/// The starter takes turns with each game, as a machine's speed drifts.
pub fn of_bundled_games(libraries: &Path) -> Result<()> {
    for (game, stage) in GAMES {
        for stage in [None, Some(stage)] {
            let name = stage.map_or(game.into(), |stage| format!("{game}, stage {stage}"));
            let starter = Watched::bundled(libraries, "starter", None)?;
            measure(&name, Watched::bundled(libraries, game, stage)?, Some(starter))?;
        }
    }
    Ok(())
}

pub fn of_library(library: &Path, flags: &[String]) -> Result<()> {
    let name = library.file_stem().unwrap_or_default().to_string_lossy().replacen("lib", "", 1);
    measure(&name, Watched::start(library, flags)?, None)
}

fn measure(name: &str, mut game: Watched, mut starter: Option<Watched>) -> Result<()> {
    let swaps = env::var("SWAPS").map_or(Ok(SWAPS), |count| count.parse())?;
    thread::sleep(LOADING);
    let before = megabytes(&game.dev.host, "VmRSS:")?;
    for _ in 0..swaps {
        game.swap()?;
        starter.iter_mut().try_for_each(Watched::swap)?;
    }
    let (size, times) = (game.bytes.len() as f64 / 1e6, summary(&game.times));
    println!("{name} ({size:.1} MB), library written to new code running, ms: {times}");
    if let Some(starter) = starter.map(|starter| median(&starter.times)) {
        println!("  {:.2} times the starter's {starter:.2} ms", median(&game.times) / starter);
    }
    let after = megabytes(&game.dev.host, "VmRSS:")?;
    println!("  host memory: {before:.1} MB before {swaps} swaps, {after:.1} MB after");
    Ok(())
}
