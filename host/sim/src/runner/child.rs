//! The host's end of a runner process.

use std::io::{self, BufReader};
use std::path::Path;
use std::process::{self, Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use interprocess::local_socket::prelude::*;
use interprocess::local_socket::{
    GenericNamespaced, ListenerNonblockingMode, ListenerOptions, Stream,
};
use serde_bytes::ByteBuf;
use uuid::Uuid;

use super::protocol::{self, Op, Reply};
use super::{GameLog, RUNNER_COMMAND, Readings};
use crate::{Fault, FaultKind, platform};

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
    /// Disconnects once all that the game printed has been passed on.
    output_ended: Receiver<()>,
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
    replies: Receiver<Reply>,
    readings: Arc<Readings>,
}

impl Child {
    pub fn spawn(
        executable: &Path,
        library: &Path,
        log: GameLog,
        readings: Arc<Readings>,
    ) -> io::Result<Self> {
        // Other users can see a socket's name, so the runner proves itself with a password.
        let (socket, password) =
            (format!("cabinet-{}", Uuid::new_v4().simple()), Uuid::new_v4().to_string());
        let options =
            ListenerOptions::new().name(socket.as_str().to_ns_name::<GenericNamespaced>()?);
        let listener = options.nonblocking(ListenerNonblockingMode::Accept).create_sync()?;

        let (output, printing) = io::pipe()?;
        let mut command = Command::new(executable);
        command
            .arg(RUNNER_COMMAND)
            .arg(library)
            .stdin(Stdio::piped())
            .stdout(printing.try_clone()?)
            .stderr(printing);
        platform::detach(&mut command);
        let (ending, output_ended) = mpsc::channel();
        let mut process = Process { child: command.spawn()?, output_ended };
        drop(command);
        thread::Builder::new().name("game output".into()).spawn(move || {
            log.pass_on(output);
            drop(ending);
        })?;
        protocol::send(
            process.child.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?,
            &(&socket, &password),
        )?;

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
        let (sender, replies) = mpsc::channel();
        // Windows has no time-outs on its sockets, so a thread does the waiting.
        thread::Builder::new().name("runner replies".into()).spawn(move || {
            let mut from_runner = BufReader::new(&*from_runner);
            if protocol::receive::<String>(&mut from_runner).is_ok_and(|given| given == password) {
                while Reply::receive(&mut from_runner).is_ok_and(|reply| sender.send(reply).is_ok())
                {
                }
            }
        })?;
        Ok(Self { process, to_runner, replies, readings })
    }

    pub fn run(&mut self, ops: &[Op], each: &mut dyn FnMut(Reply)) -> Result<(), Fault> {
        // If this fails the runner is dead, and its replies say why.
        let _ = protocol::send(&mut &*self.to_runner, &ops);
        self.listen(each)
    }

    /// Passes on replies until the batch is done.
    pub fn listen(&mut self, each: &mut dyn FnMut(Reply)) -> Result<(), Fault> {
        let mut last_words: Option<Fault> = None;
        let mut silent_slices = 0;
        while silent_slices < SILENT_SLICES {
            let reply = self.replies.recv_timeout(SILENCE_SLICE);
            silent_slices = if reply.is_ok() { 0 } else { silent_slices + 1 };
            match reply {
                Ok(Reply::Done) => return Ok(()),
                Ok(Reply::Alive) | Err(RecvTimeoutError::Timeout) => {}
                Ok(Reply::Asked(question)) => self.answer(self.readings.answer(question)),
                Ok(Reply::LastWords(fault)) => last_words = Some(root_cause(last_words, fault)),
                Ok(Reply::Failed(fault)) => return Err(root_cause(last_words, fault)),
                Ok(reply) => {
                    last_words = None;
                    each(reply);
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.post_mortem(last_words)),
            }
        }
        Err(last_words
            .unwrap_or_else(|| Fault::new(FaultKind::Hang, None, "its process stopped answering")))
    }

    /// The runner waits for this, so an answer that is too large to send counts as none.
    fn answer(&self, answer: Option<Vec<u8>>) {
        let send = |answer: Option<ByteBuf>| protocol::send(&mut &*self.to_runner, &answer);
        let _ = send(answer.map(ByteBuf::from)).or_else(|_| send(None));
    }

    fn post_mortem(&mut self, last_words: Option<Fault>) -> Fault {
        let began = Instant::now();
        while matches!(self.process.child.try_wait(), Ok(None)) && began.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(1));
        }
        let Ok(Some(status)) = self.process.child.try_wait() else {
            return Fault::new(FaultKind::Crash, None, "it broke its link with the host");
        };
        let exit = format!(
            "it called `exit({})`; end a game with `ctx.win()` or `ctx.lose()`",
            status.code().unwrap_or(0)
        );
        match (last_words, platform::cause_of_death(status)) {
            (Some(fault), None) if fault.kind == FaultKind::Exit => {
                Fault { message: exit, ..fault }
            }
            (Some(fault), Some(_)) if fault.kind != FaultKind::Exit => fault,
            (_, Some(cause)) => Fault::new(FaultKind::Crash, None, cause),
            (_, None) => Fault::new(FaultKind::Exit, None, exit),
        }
    }
}

/// An abort that follows a panic is only its consequence, and so is a second panic on the way.
fn root_cause(earlier: Option<Fault>, later: Fault) -> Fault {
    let follows = later.message == platform::ABORT || later.message.starts_with("panic in a ");
    earlier.filter(|earlier| follows && earlier.kind == FaultKind::Panic).unwrap_or(later)
}
