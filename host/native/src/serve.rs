//! The runner process: one thread runs the game, one watches it, and one watches the host.

use std::cell::RefCell;
use std::ffi::OsString;
use std::io::{self, BufReader, BufWriter, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError, mpsc};
use std::time::{Duration, Instant};
use std::{mem, thread};

use cabinet_protocol::{Fault, FaultKind, LoadError, Op, Reply};
use cabinet_runner::{Look, Meter, Replies};
use interprocess::local_socket::prelude::*;
use interprocess::local_socket::{GenericNamespaced, Stream};
use plugin_api::abi::Instance;
use serde_bytes::ByteBuf;

use crate::platform::{self, Stdin, Traps};
use crate::shared::SharedObjects;
use crate::socket::{self, Message};
use crate::{plugin, witness};

/// The stack that a game gets.
pub const STACK_BYTES: usize = 16 << 20;
/// The watchdog counts its own naps, so time for which the process was suspended is not counted.
const NAP: Duration = Duration::from_millis(50);
const NAPS_PER_HEARTBEAT: u32 = 10;
/// How long an interrupted game is given to show where it is.
const NAPS_FOR_A_STACK: u32 = 20;

static TO_HOST: OnceLock<Mutex<BufWriter<&'static Stream>>> = OnceLock::new();
/// Whether the game is waiting for the host to read a file, which is no hang.
static WAITING: AtomicBool = AtomicBool::new(false);

/// Serves one library until the host goes away. It returns only if it cannot reach the host.
/// A module comes with the file that its compiled code is kept in.
pub fn serve(library: &Path, compiled: Option<&Path>) -> io::Result<()> {
    platform::keep_freed_memory();
    let (name, password, shared): (String, String, OsString) = socket::receive(&mut io::stdin())?;
    // The host lets go of its name once this process has connected.
    let shared = SharedObjects::open(shared.as_ref())?;
    // The host holds the other end of standard input, however it ends.
    let (mut lifeline, stdin) = Stdin::take()?;
    thread::spawn(move || {
        let _ = io::copy(&mut lifeline, &mut io::sink());
        platform::end_now(0)
    });
    let mut host: &Stream =
        Box::leak(Box::new(Stream::connect(name.to_ns_name::<GenericNamespaced>()?)?));
    socket::send(&mut host, &password)?;
    TO_HOST.get_or_init(|| Mutex::new(BufWriter::new(host)));
    witness::FORWARD.get_or_init(|| |fault| send(Message::PendingFault(fault)));

    let (library, compiled) = (library.to_owned(), compiled.map(Path::to_owned));
    let (installed, traps) = mpsc::channel();
    thread::Builder::new().name("game".into()).stack_size(STACK_BYTES).spawn(move || {
        let _ = installed.send(Traps::install(STACK_BYTES, on_exit));
        // A panic that comes this far is the host's own, and would otherwise look like a hang.
        if panic::catch_unwind(AssertUnwindSafe(|| {
            play(&library, compiled.as_deref(), host, shared)
        }))
        .is_err()
        {
            let cause = "Cabinet could not do what it asked";
            fail(Fault::new(FaultKind::Crash, witness::progress().callback, cause));
        }
        platform::end_now(0)
    })?;
    fail(watch(&traps.recv().map_err(io::Error::other)?, &stdin));
    platform::end_now(0)
}

/// The way back to the host, for one batch.
struct ToHost<'a> {
    from_host: &'a RefCell<BufReader<&'static Stream>>,
    shared: &'a SharedObjects,
    /// As in `socket::send_objects`.
    used: usize,
}

// Each write wakes the host, so what comes together goes together.
impl Replies for ToHost<'_> {
    fn send(&mut self, reply: Reply) {
        let is_last = matches!(reply, Reply::Done | Reply::Failed(_));
        if is_last { send(Message::Reply(reply)) } else { queue(Message::Reply(reply)) }
    }

    fn flush(&mut self) {
        flush();
    }

    fn send_drawing(&mut self, drawing: &[u8], objects: &[Instance]) {
        let await_reading = || {
            flush();
            socket::receive(&mut *self.from_host.borrow_mut())
        };
        let tell = if objects.len() > socket::PIECE { send } else { queue };
        socket::send_objects(objects, (self.shared, &mut self.used), tell, await_reading)
            .unwrap_or_else(|error| give_up(error));
        self.send(Reply::Drawn { drawing: ByteBuf::from(drawing), objects: Vec::new() });
    }
}

fn send(message: Message) {
    queue(message);
    flush();
}

fn queue(message: Message) {
    to_host(|host| socket::send(host, &message)).unwrap_or_else(|error| give_up(error));
}

fn flush() {
    to_host(Write::flush).unwrap_or_else(|error| give_up(error));
}

fn to_host(act: impl FnOnce(&mut BufWriter<&'static Stream>) -> io::Result<()>) -> io::Result<()> {
    let Some(host) = TO_HOST.get() else { return Ok(()) };
    act(&mut host.lock().unwrap_or_else(PoisonError::into_inner))
}

fn fail(fault: Fault) {
    send(Message::Reply(Reply::Failed(fault)));
}

fn give_up(error: io::Error) -> ! {
    let fault = Fault::refusal("the game's answer cannot be sent", error);
    let message = Message::Reply(Reply::Failed(fault));
    let _ = to_host(|host| socket::send(host, &message).and_then(|()| host.flush()));
    platform::end_now(0)
}

fn play(
    library: &Path,
    compiled: Option<&Path>,
    from_host: &'static Stream,
    shared: SharedObjects,
) {
    let from_host = Rc::new(RefCell::new(BufReader::new(from_host)));
    let answers = from_host.clone();
    let read_file = Box::new(move |question| {
        WAITING.store(true, Ordering::Relaxed);
        send(Message::Asked(question));
        let answer = socket::receive::<Option<ByteBuf>>(&mut *answers.borrow_mut());
        WAITING.store(false, Ordering::Relaxed);
        answer.ok().flatten().map(ByteBuf::into_vec)
    });
    let (mut simulation, description) = match plugin::open(library, compiled, read_file) {
        Ok(opened) => opened,
        Err(LoadError::Unfit(unfit)) => return send(Message::Reply(Reply::Loaded(Err(unfit)))),
        Err(LoadError::Fault(fault)) => return fail(*fault),
        Err(LoadError::Spawn(_)) => return,
    };
    send(Message::Reply(Reply::Loaded(Ok(description))));
    send(Message::Reply(Reply::Done));
    let next_batch = || socket::receive::<Vec<Op>>(&mut *from_host.borrow_mut());
    while let Ok(batch) = next_batch() {
        simulation.run(batch, &mut ToHost { from_host: &from_host, shared: &shared, used: 0 });
    }
}

/// Waits for the game to crash, or to pass a limit.
fn watch(traps: &Traps, stdin: &Stdin) -> Fault {
    let (mut meter, mut naps) = (Meter::default(), 0_u32);
    let (mut work, mut work_at_heartbeat) = (Duration::ZERO, Duration::ZERO);
    let fault = loop {
        let began = Instant::now();
        thread::sleep(NAP);
        let progress = witness::progress();
        if let Some(trapped) = traps.sprung() {
            break Fault::new(FaultKind::Crash, progress.callback, trapped.cause);
        }
        let earlier = mem::replace(&mut work, platform::work_of_other_threads());
        let look = Look {
            progress,
            passed: NAP,
            // Threads that work side by side count as one.
            worked: work.saturating_sub(earlier).min(began.elapsed()),
            memory_bytes: platform::memory_bytes(),
            has_read_stdin: stdin.was_read(),
            is_reading: WAITING.load(Ordering::Relaxed),
        };
        if let Some(fault) = meter.add(look) {
            break fault;
        }
        naps = naps.wrapping_add(1);
        let is_working = progress.callback.is_some() || work > work_at_heartbeat + NAP;
        if is_working && naps.is_multiple_of(NAPS_PER_HEARTBEAT) {
            work_at_heartbeat = work;
            send(Message::Heartbeat);
        }
    };
    // A frozen thread may hold a lock that sending, or naming the frames, would wait for.
    send(Message::PendingFault(fault.clone()));
    let mut trapped = traps.sprung();
    if trapped.is_none() && traps.interrupt() {
        trapped = (0..NAPS_FOR_A_STACK).find_map(|_| {
            thread::sleep(NAP);
            traps.sprung()
        });
    }
    witness::with_stack(fault, &trapped.unwrap_or_default().addresses)
}

extern "C" fn on_exit() {
    let fault = Fault::new(FaultKind::Exit, witness::progress().callback, "");
    witness::stop_clock();
    let fault = witness::with_stack(fault, &witness::trace());
    send(Message::PendingFault(fault));
}
