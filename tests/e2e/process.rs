//! A `cabinet` that is still running, and what it has said and shown so far.

use std::cell::RefCell;
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

/// Only a test that is failing waits this long. It allows for a cold build on a busy machine.
const PATIENCE: Duration = Duration::from_secs(400);

pub struct Running {
    child: Child,
    stdout: Receiver<String>,
    stderr: Receiver<String>,
    /// The status of each frame, under `CABINET_FRAME_STATUS`, and the last that was looked at.
    frames: Receiver<Value>,
    frame: RefCell<Value>,
}

/// The statuses of frames, and all other lines.
fn lines(stream: impl Read + Send + 'static) -> (Receiver<Value>, Receiver<String>) {
    let ((to_frames, frames), (to_lines, lines)) = (mpsc::channel(), mpsc::channel());
    thread::spawn(move || {
        for line in BufReader::new(stream).lines().map_while(Result::ok) {
            match line.starts_with("{\"frame\":") {
                true => {
                    _ = to_frames
                        .send(serde_json::from_str::<Value>(&line).unwrap()["frame"].take())
                }
                false => _ = to_lines.send(line),
            }
        }
    });
    (frames, lines)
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
            .env("CABINET_FRAME_STATUS", "1")
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let ((frames, stdout), (_, stderr)) =
            (lines(child.stdout.take().unwrap()), lines(child.stderr.take().unwrap()));
        Self { child, stdout, stderr, frames, frame: RefCell::default() }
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
        assert_eq!(self.stdout.recv_timeout(time), Err(RecvTimeoutError::Timeout));
    }

    /// The status of the latest frame, as soon as that is as wanted.
    #[track_caller]
    pub fn until(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let found = self.until_or_end(is_wanted);
        found.unwrap_or_else(|| {
            panic!("it ended at {}; it said:\n{}", self.frame.borrow(), self.last_words())
        })
    }

    /// The same, or nothing if the process ends first.
    #[track_caller]
    pub fn until_or_end(&self, is_wanted: impl Fn(&Value) -> bool) -> Option<Value> {
        let (began, mut frame) = (Instant::now(), self.frame.borrow_mut());
        *frame = self.frames.try_iter().last().unwrap_or(frame.take());
        while !is_wanted(&frame) {
            assert!(began.elapsed() < PATIENCE / 4, "gave up waiting at {frame}");
            match self.frames.recv_timeout(PATIENCE / 4) {
                Ok(next) => *frame = next,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return None,
            }
        }
        Some(frame.clone())
    }

    /// The tick of the game, once there is one.
    #[track_caller]
    pub fn tick(&self) -> u64 {
        self.until(|frame| frame["game"].is_object())["game"]["tick"].as_u64().unwrap()
    }

    /// Waits until a tick has run that began after this call. The first that it sees may not have.
    #[track_caller]
    pub fn played(&self) {
        for _ in 0..2 {
            let tick = self.tick();
            self.until(|frame| {
                frame["game"]["tick"] != tick || frame["game"]["is_stopped"] == true
            });
        }
    }

    /// How many frames have not been looked at.
    pub fn skip_frames(&self) -> usize {
        let frames: Vec<Value> = self.frames.try_iter().collect();
        if let Some(last) = frames.last() {
            self.frame.replace(last.clone());
        }
        frames.len()
    }

    /// Waits for a line with these words on standard error.
    #[track_caller]
    pub fn wait_for(&self, words: &str) -> String {
        let mut heard = String::new();
        loop {
            match self.stderr.recv_timeout(PATIENCE / 4) {
                Ok(line) if line.contains(words) => return line,
                Ok(line) => heard += &format!("{line}\n"),
                Err(error) => panic!("{error} before {words:?}; it said:\n{heard}"),
            }
        }
    }

    /// All that it has said on standard error and that has not been waited for, once it has ended.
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
