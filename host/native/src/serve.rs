//! The runner process: one thread runs the game, one watches it, and one watches the host.

use std::cell::RefCell;
use std::io::{self, BufReader};
use std::path::Path;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use cabinet_protocol::{Fault, FaultKind, Op, Reply};
use cabinet_runner::Replies;
use interprocess::local_socket::prelude::*;
use interprocess::local_socket::{GenericNamespaced, Stream};
use plugin_api::abi::Instance;
use serde_bytes::ByteBuf;

use crate::platform::{self, Traps};
use crate::socket::{self, Message};
use crate::{plugin, witness};

/// The stack that a game gets.
pub const STACK_BYTES: usize = 16 << 20;
/// How long one callback may take.
const HANG_LIMIT: Duration = Duration::from_secs(2);
/// The watchdog counts its own naps, so time for which the process was suspended is not counted.
const NAP: Duration = Duration::from_millis(50);
const NAPS_PER_HEARTBEAT: u32 = 10;

static TO_HOST: OnceLock<Mutex<&'static Stream>> = OnceLock::new();
/// Whether the game is waiting for the host to read a file, which is no hang.
static WAITING: AtomicBool = AtomicBool::new(false);

/// Serves one library until the host goes away. It returns only if it cannot reach the host.
pub fn serve(library: &Path) -> io::Result<()> {
    platform::keep_freed_memory();
    let (name, password): (String, String) = socket::receive(&mut io::stdin())?;
    // The host holds the other end of standard input, however it ends.
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        platform::end_now()
    });
    let mut host: &Stream =
        Box::leak(Box::new(Stream::connect(name.to_ns_name::<GenericNamespaced>()?)?));
    socket::send(&mut host, &password)?;
    TO_HOST.get_or_init(|| Mutex::new(host));
    witness::FORWARD.get_or_init(|| |fault| send(Message::PendingFault(fault), &[]));

    let library = library.to_owned();
    let (installed, traps) = mpsc::channel();
    thread::Builder::new().name("game".into()).stack_size(STACK_BYTES).spawn(move || {
        let _ = installed.send(Traps::install(STACK_BYTES, on_exit));
        play(&library, host);
        platform::end_now()
    })?;
    ToHost.send(Reply::Failed(watch(&traps.recv().map_err(io::Error::other)?)));
    platform::end_now()
}

struct ToHost;

impl Replies for ToHost {
    fn send(&mut self, reply: Reply) {
        send(Message::Reply(reply), &[]);
    }

    fn send_drawing(&mut self, drawing: &[u8], objects: &[Instance]) {
        let reply = Reply::Drawn { drawing: ByteBuf::from(drawing), objects: Vec::new() };
        send(Message::Reply(reply), objects);
    }
}

fn send(message: Message, objects: &[Instance]) {
    let Some(host) = TO_HOST.get() else { return };
    let host = &mut *host.lock().unwrap_or_else(PoisonError::into_inner);
    if let Err(error) = message.send(objects, host) {
        let fault = Fault::refusal("the game's answer cannot be sent", error);
        let _ = socket::send(host, &Message::Reply(Reply::Failed(fault)));
        platform::end_now();
    }
}

fn play(library: &Path, from_host: &'static Stream) {
    let from_host = Rc::new(RefCell::new(BufReader::new(from_host)));
    let answers = from_host.clone();
    let read_file = Box::new(move |question| {
        WAITING.store(true, Ordering::Relaxed);
        send(Message::Asked(question), &[]);
        let answer = socket::receive::<Option<ByteBuf>>(&mut *answers.borrow_mut());
        WAITING.store(false, Ordering::Relaxed);
        answer.ok().flatten().map(ByteBuf::into_vec)
    });
    let (mut simulation, description) = match plugin::open(library, read_file) {
        Ok(opened) => opened,
        Err(unfit) => return ToHost.send(Reply::Loaded(Err(unfit))),
    };
    ToHost.send(Reply::Loaded(Ok(description)));
    ToHost.send(Reply::Done);
    let next_batch = || socket::receive::<Vec<Op>>(&mut *from_host.borrow_mut());
    while let Ok(batch) = next_batch() {
        simulation.run(batch, &mut ToHost);
    }
}

/// Waits for the game to crash or hang.
fn watch(traps: &Traps) -> Fault {
    let (mut last, mut stuck_for) = (0, Duration::ZERO);
    let mut naps = 0_u32;
    loop {
        thread::sleep(NAP);
        if WAITING.load(Ordering::Relaxed) && traps.sprung().is_none() {
            continue;
        }
        naps = naps.wrapping_add(1);
        let (progress, callback) = witness::progress();
        stuck_for =
            if progress == last && callback.is_some() { stuck_for + NAP } else { Duration::ZERO };
        last = progress;
        if stuck_for == HANG_LIMIT {
            traps.interrupt();
        }
        let trapped = traps.sprung();
        if trapped.is_some() || stuck_for > HANG_LIMIT + 2 * NAP {
            let (cause, addresses) =
                trapped.map(|trapped| (trapped.cause, trapped.addresses)).unwrap_or_default();
            let limit = HANG_LIMIT.as_secs();
            let hang = format!(
                "it did not return within {limit} seconds; look for a loop that never ends"
            );
            let kind = if cause.is_some() { FaultKind::Crash } else { FaultKind::Hang };
            let fault = Fault::new(kind, callback, cause.unwrap_or(hang));
            // Naming the frames allocates, which a frozen thread could block.
            send(Message::PendingFault(fault.clone()), &[]);
            return witness::with_backtrace(fault, witness::game_frames(&addresses));
        }
        if callback.is_some() && naps.is_multiple_of(NAPS_PER_HEARTBEAT) {
            send(Message::Heartbeat, &[]);
        }
    }
}

extern "C" fn on_exit() {
    let fault = Fault::new(FaultKind::Exit, witness::progress().1, "");
    witness::stop_clock();
    let fault = witness::with_backtrace(fault, witness::game_frames(&witness::trace()));
    send(Message::PendingFault(fault), &[]);
}
