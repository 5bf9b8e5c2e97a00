//! Runs cargo, with a time limit if there is one.

use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

use super::Project;

const POLL: Duration = Duration::from_millis(20);
/// For fetching and compiling what is not the project's own.
const DEPENDENCY_LIMIT: Duration = Duration::from_secs(30 * 60);

/// When to stop a build that nobody is watching.
#[derive(Clone, Copy)]
pub struct Leash {
    /// It counts from when cargo last began on a crate, once one of them is the project's own.
    pub time_limit: Duration,
    pub is_interrupted: fn() -> bool,
}

pub struct Output {
    pub succeeded: bool,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Output {
    /// What cargo said from its first error on.
    pub fn error(&self) -> String {
        self.stderr.split_once("error: ").map_or(&*self.stderr, |(_, error)| error).trim().into()
    }
}

pub fn program() -> PathBuf {
    env::var_os("CARGO").map_or_else(|| Path::new("cargo").into(), Into::into)
}

pub fn command(project: &Project, verb: &str) -> Command {
    let mut command = Command::new(program());
    command.args([verb, "--color=never"]).current_dir(&project.folder).stdin(Stdio::null());
    command
}

/// Cargo's own progress goes to standard error if `talkative`.
pub fn run(command: &mut Command, leash: Option<Leash>, talkative: bool) -> Result<Output, String> {
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => {
            "cargo was not found; building a game needs Rust, from https://rustup.rs".into()
        }
        _ => format!("cannot run cargo: {error}"),
    };
    let mut printed = tempfile::tempfile().map_err(failed)?;
    if leash.is_some() {
        cabinet_native::detach(command);
    }
    command.stdout(printed.try_clone().map_err(failed)?).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(failed)?;
    let (lines, folder) = (listen(&mut child), command.get_current_dir().unwrap_or(Path::new("")));
    let own_crate = format!("({}", folder.display());
    let (mut stderr, mut began, mut is_at_own) = (String::new(), Instant::now(), false);
    loop {
        match lines.recv_timeout(POLL) {
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {}
            Ok(line) => {
                // Progress is indented. Errors are not, and are reported by the caller.
                let is_progress =
                    line.starts_with("  ") && line.trim_start().starts_with(char::is_uppercase);
                if is_progress && talkative {
                    let _ = writeln!(io::stderr(), "{line}");
                }
                if line.starts_with("   Compiling ") {
                    (began, is_at_own) = (Instant::now(), is_at_own || line.contains(&own_crate));
                }
                stderr += &(line + "\n");
            }
        }
        let Some(leash) = leash else { continue };
        let limit = if is_at_own { leash.time_limit } else { DEPENDENCY_LIMIT };
        if began.elapsed() > limit || (leash.is_interrupted)() {
            cabinet_native::kill_detached(&mut child);
            return Err(format!("the build took over {} seconds", limit.as_secs()));
        }
    }
    let (succeeded, mut stdout) = (child.wait().map_err(failed)?.success(), Vec::new());
    printed.rewind().and_then(|()| printed.read_to_end(&mut stdout)).map_err(failed)?;
    Ok(Output { succeeded, stdout, stderr })
}

/// The lines of its standard error.
fn listen(child: &mut Child) -> Receiver<String> {
    let (stderr, (sender, lines)) = (child.stderr.take().map(BufReader::new), mpsc::channel());
    thread::spawn(move || {
        let mut lines = stderr.into_iter().flat_map(BufRead::lines).map_while(Result::ok);
        lines.try_for_each(|line| sender.send(line))
    });
    lines
}
