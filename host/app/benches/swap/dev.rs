//! A running `cabinet dev`, and the figures that are taken from it.

use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use serde_json::Value;

use crate::Result;

pub struct Dev {
    pub host: Child,
    events: Lines<BufReader<ChildStdout>>,
}

impl Dev {
    pub fn start(folder: &Path, game: &[&str]) -> Result<Self> {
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

    pub fn expect(&mut self, kind: &str) -> Result<Value> {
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

pub fn cabinet(folder: &Path) -> Command {
    let mut command = as_a_user(env!("CARGO_BIN_EXE_cabinet"), folder);
    command.env("CABINET_HOME", folder.join("home"));
    command
}

/// Cargo tells a benchmark where it and its toolchain are. A user's shell does not, so rustup's
/// proxies find them.
pub fn as_a_user(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    for name in ["CARGO", "CARGO_TARGET_DIR", "RUSTUP_TOOLCHAIN", "LD_LIBRARY_PATH"] {
        command.env_remove(name);
    }
    command.current_dir(folder);
    command
}

pub fn megabytes(process: &Child, field: &str) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", process.id()))?;
    let line =
        status.lines().find_map(|line| line.strip_prefix(field)).ok_or("the process has ended")?;
    Ok(line.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0)
}

pub fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1000.0
}

pub fn median(values: &[f64]) -> f64 {
    percentile(values, 0.5)
}

pub fn summary(values: &[f64]) -> String {
    let [median, high, most] = [0.5, 0.95, 1.0].map(|fraction| percentile(values, fraction));
    format!("median {median:.2}, 95th percentile {high:.2}, most {most:.2}")
}

fn percentile(values: &[f64], fraction: f64) -> f64 {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * fraction).round() as usize]
}
