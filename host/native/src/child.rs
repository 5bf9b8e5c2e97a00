//! The host's end of a runner process.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::pin::Pin;
use std::process::{self, Command, Stdio};
use std::sync::{Arc, mpsc};
use std::task::{Context, Poll};
use std::thread;
use std::time::{Duration, Instant};

use cabinet_media::Readings;
use cabinet_protocol::causes::OUT_OF_MEMORY;
use cabinet_protocol::{Clock, Fault, FaultKind, GameLog, Op, Reply, Runner};
use futures_channel::mpsc::{UnboundedReceiver, unbounded};
use futures_core::Stream as _;
use interprocess::local_socket::prelude::*;
use interprocess::local_socket::{
    GenericNamespaced, ListenerNonblockingMode, ListenerOptions, Stream,
};
use serde_bytes::ByteBuf;
use uuid::Uuid;

use crate::shared::SharedObjects;
use crate::socket::{self, Message};
use crate::{Library, SystemClock, platform};

/// The host's executable must call `serve` with the arguments that follow this word.
pub const RUNNER_COMMAND: &str = "__runner";
/// A longer line of a game's output is kept in pieces.
const MAX_LINE_BYTES: u64 = 2000;
/// The runner's own watchdog reports a hang. This is for a runner that is wholly frozen. It is
/// counted in slices, so that time for which the host was suspended counts as one.
const SILENCE_SLICE: Duration = Duration::from_millis(250);
const SILENT_SLICES: u32 = 32;
const CONNECT_LIMIT: Duration = Duration::from_secs(20);
/// How long a runner that has closed its socket or its output may take to end.
const GRACE: Duration = Duration::from_millis(500);

/// Kills its process when dropped.
struct Process {
    child: process::Child,
    /// Disconnects once all that the game printed has been passed on. Before that it may give the
    /// line that Rust prints when an allocation fails.
    output_ended: mpsc::Receiver<String>,
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        let _ = self.output_ended.recv_timeout(GRACE);
    }
}

pub struct Child {
    process: Process,
    to_runner: Arc<Stream>,
    messages: UnboundedReceiver<Message>,
    readings: Arc<Readings>,
    /// What to report if it dies before its next reply.
    pending_fault: Option<Fault>,
    /// While it says nothing: how many slices have passed, and when the present one ends.
    silence: Option<(u32, Duration)>,
}

impl Child {
    pub fn spawn(
        executable: &Path,
        library: &Library,
        log: GameLog,
        echoes_log: bool,
        readings: Arc<Readings>,
    ) -> io::Result<Self> {
        // Other users can see a socket's name, so the runner proves itself with a password.
        let name = format!("cabinet-{}", Uuid::new_v4().simple());
        let password = Uuid::new_v4().to_string();
        let options = ListenerOptions::new().name(name.as_str().to_ns_name::<GenericNamespaced>()?);
        let listener = options.nonblocking(ListenerNonblockingMode::Accept).create_sync()?;

        let shared_file = platform::shareable_file()?;
        let shared = SharedObjects::create(shared_file.file())?;

        let (output, printing) = io::pipe()?;
        let mut command = Command::new(executable);
        command.arg(RUNNER_COMMAND).arg(library.path()).args(library.compiled());
        command.stdin(Stdio::piped()).stdout(printing.try_clone()?).stderr(printing);
        platform::detach_runner(&mut command);
        let (ending, output_ended) = mpsc::channel();
        let mut process = Process { child: command.spawn()?, output_ended };
        drop(command);
        thread::Builder::new().name("game output".into()).spawn(move || {
            pass_on(output, &log, echoes_log).map(|line| ending.send(line));
        })?;
        let stdin = process.child.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        socket::send(stdin, &(&name, &password, shared_file.path().as_os_str()))?;

        let began = Instant::now();
        let stream = loop {
            match listener.accept() {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    thread::sleep(Duration::from_micros(100))
                }
                stream => break stream?,
            }
            if began.elapsed() > CONNECT_LIMIT || process.child.try_wait()?.is_some() {
                return Err(io::Error::other("it did not answer"));
            }
        };
        stream.set_nonblocking(false)?;
        let to_runner = Arc::new(stream);
        let from_runner = to_runner.clone();
        let (sender, messages) = unbounded();
        thread::Builder::new().name("runner replies".into()).spawn(move || {
            let (mut reader, mut objects) = (BufReader::new(&*from_runner), Vec::new());
            if socket::receive::<String>(&mut reader).is_ok_and(|given| given == password) {
                while let Ok(message) =
                    socket::receive_whole(&mut reader, &mut &*from_runner, &shared, &mut objects)
                    && sender.unbounded_send(message).is_ok()
                {}
            }
        })?;
        Ok(Self { process, to_runner, messages, readings, pending_fault: None, silence: None })
    }

    /// The runner waits for this, so an answer that is too large to send counts as none.
    fn answer(&self, answer: Option<Vec<u8>>) {
        let send = |answer: Option<ByteBuf>| socket::send(&mut &*self.to_runner, &answer);
        let _ = send(answer.map(ByteBuf::from)).or_else(|_| send(None));
    }

    /// An allocation that fails aborts, and says why only in the game's output.
    fn explain(&self, fault: Fault) -> Poll<Reply> {
        let has_aborted = fault.message == platform::ABORT;
        let line =
            has_aborted.then(|| self.process.output_ended.recv_timeout(GRACE).ok()).flatten();
        let message = line.map_or(fault.message, |line| format!("{OUT_OF_MEMORY}: {line}"));
        Poll::Ready(Reply::Failed(Fault { message, ..fault }))
    }

    fn post_mortem(&mut self) -> Fault {
        let began = Instant::now();
        while matches!(self.process.child.try_wait(), Ok(None)) && began.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(1));
        }
        let Ok(Some(status)) = self.process.child.try_wait() else {
            return Fault::new(FaultKind::Crash, None, "it broke its link with the host");
        };
        let code = status.code().unwrap_or(0);
        let exit = format!("it called `exit({code})`; end a game with `ctx.win()` or `ctx.lose()`");
        match (self.pending_fault.take(), platform::cause_of_death(status)) {
            (Some(fault), None) if fault.kind == FaultKind::Exit => {
                Fault { message: exit, ..fault }
            }
            (Some(fault), Some(_)) if fault.kind != FaultKind::Exit => fault,
            (_, Some(cause)) => Fault::new(FaultKind::Crash, None, cause),
            (_, None) => Fault::new(FaultKind::Exit, None, exit),
        }
    }
}

impl Runner for Child {
    fn send(&mut self, batch: Vec<Op>) {
        // If this fails the runner is dead, and its replies say why.
        let _ = socket::send(&mut &*self.to_runner, &batch);
    }

    fn poll(&mut self, task: &mut Context<'_>) -> Poll<Reply> {
        while let Poll::Ready(message) = Pin::new(&mut self.messages).poll_next(task) {
            self.silence = None;
            match message {
                None => {
                    let fault = self.post_mortem();
                    return self.explain(fault);
                }
                Some(Message::Heartbeat | Message::Objects(..)) => {}
                Some(Message::Asked(question)) => self.answer(self.readings.answer(question)),
                Some(Message::PendingFault(fault)) => {
                    self.pending_fault = Some(root_cause(self.pending_fault.take(), fault))
                }
                Some(Message::Reply(Reply::Failed(fault))) => {
                    let fault = root_cause(self.pending_fault.take(), fault);
                    return self.explain(fault);
                }
                Some(Message::Reply(reply)) => {
                    self.pending_fault = None;
                    return Poll::Ready(reply);
                }
            }
        }
        let now = SystemClock.now();
        let (slices, slice_end) = self.silence.get_or_insert((0, now + SILENCE_SLICE));
        if now >= *slice_end {
            *slices += 1;
            *slice_end = now + SILENCE_SLICE;
        }
        if *slices >= SILENT_SLICES {
            let frozen = Fault::new(FaultKind::Hang, None, "its process stopped answering");
            return Poll::Ready(Reply::Failed(self.pending_fault.take().unwrap_or(frozen)));
        }
        SystemClock.wake_at(*slice_end, task.waker());
        Poll::Pending
    }
}

/// Passes each line that a game prints on to its log, and perhaps to standard error. Returns the
/// line that tells of a failed allocation, if there was one.
fn pass_on(output: impl Read, log: &GameLog, echoes: bool) -> Option<String> {
    let mut output = BufReader::new(output);
    let (mut line, mut failure) = (Vec::new(), None);
    while let Ok(1..) = output.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line) {
        if echoes {
            let _ = io::stderr().write_all(&line);
        }
        let text = String::from_utf8_lossy(&line).trim_end().to_owned();
        if text.starts_with("memory allocation of ") {
            failure = Some(text.clone());
        }
        log.push(text);
        line.clear();
    }
    failure
}

/// An abort that follows a panic is only its consequence, and so is a second panic on the way.
fn root_cause(earlier: Option<Fault>, later: Fault) -> Fault {
    let follows = later.message == platform::ABORT || later.message.starts_with("panic in a ");
    earlier.filter(|earlier| follows && earlier.kind == FaultKind::Panic).unwrap_or(later)
}
