//! How long a swap takes, and what 200 of them leave behind. `scripts/bench-swap` runs it, on Linux.

use std::error::Error;
use std::io::{BufRead, BufReader, Lines};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SWAPS: usize = 200;
const EDITS: usize = 15;
/// Each build plays for a few ticks, so that it has a stretch of the timeline.
const PLAY: Duration = Duration::from_millis(60);

struct Dev {
    host: Child,
    events: Lines<BufReader<ChildStdout>>,
}

impl Dev {
    fn start(folder: &Path, game: &[&str]) -> Result<Self> {
        let mut command = cabinet(folder);
        let mut host = command
            .args(["dev", "--headless", "--json"])
            .args(game)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let events = BufReader::new(host.stdout.take().ok_or("no output")?).lines();
        let mut dev = Self { host, events };
        dev.expect("started")?;
        Ok(dev)
    }

    fn expect(&mut self, kind: &str) -> Result<Value> {
        let event: Value = serde_json::from_str(&self.events.next().ok_or("the host ended")??)?;
        if event["event"] == kind {
            Ok(event)
        } else {
            Err(format!("expected {kind}, got {event}").into())
        }
    }
}

impl Drop for Dev {
    fn drop(&mut self) {
        let _ = self.host.kill();
        let _ = self.host.wait();
    }
}

fn cabinet(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cabinet"));
    command
        .current_dir(folder)
        .env("CABINET_HOME", folder.join("home"))
        .env_remove("CARGO_TARGET_DIR");
    command
}

fn megabytes(process: &Child, field: &str) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", process.id()))?;
    let line =
        status.lines().find_map(|line| line.strip_prefix(field)).ok_or("the process has ended")?;
    Ok(line.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0)
}

fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1000.0
}

fn summary(mut values: Vec<f64>) -> String {
    values.sort_by(f64::total_cmp);
    let at = |fraction: f64| values[((values.len() - 1) as f64 * fraction).round() as usize];
    format!("median {:.2}, 95th percentile {:.2}, most {:.2}", at(0.5), at(0.95), at(1.0))
}

/// Bytes after a library's end are ignored by the loader, and make it another build to the host.
fn swap_library(folder: &Path, library: &Path, flags: &[String]) -> Result<()> {
    let (bytes, path) = (fs::read(library)?, folder.join("game.so"));
    fs::write(&path, &bytes)?;
    let name = library.file_stem().unwrap_or_default().to_string_lossy().replacen("lib", "", 1);
    let assets = format!("--assets={}/../../assets/{name}", env!("CARGO_MANIFEST_DIR"));
    let flags = if flags.is_empty() { &[assets] } else { flags };
    let words = Vec::from_iter(["game.so"].into_iter().chain(flags.iter().map(String::as_str)));
    let mut dev = Dev::start(folder, &words)?;
    // Its files are loaded meanwhile, which is neither a swap's time nor its memory.
    thread::sleep(Duration::from_secs(3));
    let (before, mut times) = (megabytes(&dev.host, "VmRSS:")?, Vec::new());
    for number in 0..SWAPS {
        fs::write(folder.join("next.so"), [&bytes[..], &number.to_le_bytes()].concat())?;
        let written = Instant::now();
        fs::rename(folder.join("next.so"), &path)?;
        dev.expect("swapped")?;
        times.push(milliseconds(written));
        thread::sleep(PLAY);
    }
    println!(
        "{name} ({:.1} MB), library written to new code running, ms: {}",
        bytes.len() as f64 / 1e6,
        summary(times)
    );
    println!(
        "  host memory: {before:.1} MB before {SWAPS} swaps, {:.1} MB after",
        megabytes(&dev.host, "VmRSS:")?
    );
    Ok(())
}

fn edit_project(folder: &Path) -> Result<()> {
    const STEP: &str = "self.player.step(ctx.dt());";
    cabinet(folder).args(["new", "game"]).stdout(Stdio::null()).status()?;
    let began = Instant::now();
    let mut dev = Dev::start(folder, &["game"])?;
    println!("a new project's first build: {:.0} s", began.elapsed().as_secs_f64());
    let source = folder.join("game/src/lib.rs");
    let (mut totals, mut overheads, mut ratios) = (Vec::new(), Vec::new(), Vec::new());
    for number in 0..EDITS {
        let added = format!("{STEP}\nif ctx.tick() == {number} {{ self.coin.y += ctx.dt(); }}");
        let edited = fs::read_to_string(&source)?.replace(STEP, &added);
        let saved = Instant::now();
        fs::write(&source, edited)?;
        let build = dev.expect("swapped")?["build_ms"].as_f64().ok_or("no build_ms")?;
        let total = milliseconds(saved);
        totals.push(total);
        overheads.push(total - build);
        ratios.push(total / build);
        thread::sleep(5 * PLAY);
    }
    println!(
        "a line added to the starter, file saved to new code running, ms: {}",
        summary(totals)
    );
    println!("  of that, outside `cargo build`, ms: {}", summary(overheads));
    println!("  as a ratio to the `cargo build` inside it: {}", summary(ratios));
    Ok(())
}

/// The probe with 20,000 bodies has a state of about 2.5 MB, which fills the timeline in two minutes of play.
fn fill_timeline(folder: &Path, probe: &Path) -> Result<()> {
    for minutes in [1, 4, 8] {
        let mut command = cabinet(folder);
        command
            .arg("run")
            .arg(probe)
            .args(["--set=balls=20000", &format!("--ticks={}", minutes * 3600)]);
        let (mut host, mut peak) =
            (command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?, 0.0);
        while host.try_wait()?.is_none() {
            peak = megabytes(&host, "VmHWM:").unwrap_or(peak);
            thread::sleep(PLAY);
        }
        println!(
            "{minutes} min of play with a large state: the host's memory peaks at {peak:.0} MB"
        );
    }
    Ok(())
}

fn main() -> Result<()> {
    let libraries: Vec<PathBuf> =
        env::args_os().skip(1).map(PathBuf::from).filter(|path| path.is_file()).collect();
    let folder = tempfile::tempdir()?;
    // With flags for `cabinet dev`, only the swaps of one library are measured.
    let flags = Vec::from_iter(env::args().skip_while(|word| word != "--flags").skip(1));
    let flags = Vec::from_iter(flags.into_iter().filter(|word| word != "--bench"));
    if let ([library], [_, ..]) = (&libraries[..], &flags[..]) {
        return swap_library(folder.path(), library, &flags);
    }
    let [probe, games @ ..] = &libraries[..] else {
        println!("scripts/bench-swap runs this benchmark");
        return Ok(());
    };
    games.iter().try_for_each(|library| swap_library(folder.path(), library, &[]))?;
    edit_project(folder.path())?;
    fill_timeline(folder.path(), probe)
}
