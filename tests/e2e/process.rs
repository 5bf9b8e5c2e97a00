//! A `cabinet` that is still running, and what it has said so far.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

/// Only a test that is failing waits this long. It allows for a cold build on a busy machine.
const PATIENCE: Duration = Duration::from_secs(400);

pub struct Running {
    child: Child,
    stdout: Receiver<String>,
    stderr: Receiver<String>,
}

fn lines(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    lines
}

#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE / 10, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// A process that has ended but has not been waited for does not count.
pub fn is_alive(id: u32) -> bool {
    fs::read_to_string(format!("/proc/{id}/status"))
        .is_ok_and(|status| !status.contains("State:\tZ"))
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        Self {
            stdout: lines(child.stdout.take().unwrap()),
            stderr: lines(child.stderr.take().unwrap()),
            child,
        }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    #[track_caller]
    pub fn line(&self) -> String {
        let stderr = || self.stderr.try_iter().collect::<Vec<_>>().join("\n");
        self.stdout
            .recv_timeout(PATIENCE)
            .unwrap_or_else(|error| panic!("{error}; it said:\n{}", stderr()))
    }

    /// The very next event of `dev --json`, which must be of this kind.
    #[track_caller]
    pub fn event(&self, kind: &str) -> Value {
        let event: Value = serde_json::from_str(&self.line()).unwrap();
        assert_eq!(event["event"], kind, "{event:#}");
        event
    }

    #[track_caller]
    pub fn assert_no_event(&self, time: Duration) {
        assert_eq!(self.stdout.recv_timeout(time), Err(mpsc::RecvTimeoutError::Timeout));
    }

    /// Waits for a line with these words on standard error.
    #[track_caller]
    pub fn hear(&self, words: &str) -> String {
        let mut heard = String::new();
        loop {
            match self.stderr.recv_timeout(PATIENCE / 4) {
                Ok(line) if line.contains(words) => return line,
                Ok(line) => heard += &format!("{line}\n"),
                Err(error) => panic!("{error} before {words:?}; it said:\n{heard}"),
            }
        }
    }

    /// All that it has said on standard error and that has not been heard, once it has ended.
    pub fn last_words(&self) -> String {
        self.stderr.iter().collect::<Vec<_>>().join("\n")
    }

    pub fn children(&self) -> Vec<u32> {
        let parent = format!("PPid:\t{}\n", self.id());
        let ids = fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        ids.filter(|id| {
            fs::read_to_string(format!("/proc/{id}/status"))
                .is_ok_and(|status| status.contains(&parent))
        })
        .collect()
    }

    pub fn signal(&self, name: &str) {
        assert!(
            Command::new("sh")
                .args(["-c", "kill -s $0 $1", name, &self.id().to_string()])
                .status()
                .unwrap()
                .success()
        );
    }

    /// Waits for it to end, and returns its exit status.
    pub fn status(&mut self) -> i32 {
        eventually("the process to end", || self.child.try_wait().unwrap()).code().unwrap_or(-1)
    }
}

impl Drop for Running {
    /// Asks first, so that it can clear up.
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.signal("TERM");
            let asked = Instant::now();
            while matches!(self.child.try_wait(), Ok(None))
                && asked.elapsed() < Duration::from_secs(5)
            {
                thread::sleep(Duration::from_millis(10));
            }
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
