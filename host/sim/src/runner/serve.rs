//! The runner process: one thread runs the game, one watches it, and one watches the host.

use std::cell::RefCell;
use std::io::{self, BufReader};
use std::path::Path;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use interprocess::local_socket::prelude::*;
use interprocess::local_socket::{GenericNamespaced, Stream};
use serde_bytes::ByteBuf;

use super::protocol::{self, Op, Reply};
use super::simulation::Simulation;
use super::{HANG_LIMIT, witness};
use crate::platform::{self, Traps};
use crate::{Fault, FaultKind};

const STACK_BYTES: usize = 16 << 20;
/// The watchdog counts its own naps, so time for which the process was suspended is not counted.
const NAP: Duration = Duration::from_millis(50);
const NAPS_PER_HEARTBEAT: u32 = 10;

static TO_HOST: OnceLock<Mutex<&'static Stream>> = OnceLock::new();
/// Whether the game is waiting for the host to read a file, which is no hang.
static WAITING: AtomicBool = AtomicBool::new(false);

/// Serves one library until the host goes away. It returns only if it cannot reach the host.
pub fn serve(library: &Path) -> io::Result<()> {
    platform::keep_freed_memory();
    let (socket, password): (String, String) = protocol::receive(&mut io::stdin())?;
    // The host holds the other end of standard input, however it ends.
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        platform::end_now()
    });
    let mut host: &Stream =
        Box::leak(Box::new(Stream::connect(socket.to_ns_name::<GenericNamespaced>()?)?));
    protocol::send(&mut host, &password)?;
    TO_HOST.get_or_init(|| Mutex::new(host));
    witness::FORWARD.get_or_init(|| |fault| say(Reply::LastWords(fault)));

    let library = library.to_owned();
    let (installed, traps) = mpsc::channel();
    thread::Builder::new().name("game".into()).stack_size(STACK_BYTES).spawn(move || {
        let _ = installed.send(Traps::install(STACK_BYTES, on_exit));
        play(&library, host);
        platform::end_now()
    })?;
    say(Reply::Failed(watch(&traps.recv().map_err(io::Error::other)?)));
    platform::end_now()
}

fn say(reply: Reply) {
    let Some(host) = TO_HOST.get() else { return };
    let host = &mut *host.lock().unwrap_or_else(PoisonError::into_inner);
    if let Err(error) = reply.send(host) {
        let _ = protocol::send(
            host,
            &Reply::Failed(Fault::refusal("the game's answer cannot be sent", error)),
        );
        platform::end_now();
    }
}

fn play(library: &Path, from_host: &'static Stream) {
    let from_host = Rc::new(RefCell::new(BufReader::new(from_host)));
    let answers = from_host.clone();
    let ask = Rc::new(move |question| {
        WAITING.store(true, Ordering::Relaxed);
        say(Reply::Asked(question));
        let answer = protocol::receive::<Option<ByteBuf>>(&mut *answers.borrow_mut());
        WAITING.store(false, Ordering::Relaxed);
        answer.ok().flatten().map(ByteBuf::into_vec)
    });
    let (mut simulation, description) = match Simulation::open(library, ask) {
        Ok(opened) => opened,
        Err(unfit) => return say(Reply::Loaded(Err(unfit))),
    };
    say(Reply::Loaded(Ok(description)));
    say(Reply::Done);
    let next_batch = || protocol::receive::<Vec<Op>>(&mut *from_host.borrow_mut());
    while let Ok(ops) = next_batch() {
        say(simulation.run(ops, &mut say).map_or_else(Reply::Failed, |()| Reply::Done));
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
            let hang = || {
                format!(
                    "it did not return within {} seconds; look for a loop that never ends",
                    HANG_LIMIT.as_secs()
                )
            };
            let kind = if cause.is_some() { FaultKind::Crash } else { FaultKind::Hang };
            let fault = Fault::new(kind, callback, cause.unwrap_or_else(hang));
            // Naming the frames allocates, which a frozen thread could block.
            say(Reply::LastWords(fault.clone()));
            return fault.with_backtrace(witness::game_frames(&addresses));
        }
        if callback.is_some() && naps.is_multiple_of(NAPS_PER_HEARTBEAT) {
            say(Reply::Alive);
        }
    }
}

extern "C" fn on_exit() {
    let fault = Fault::new(FaultKind::Exit, witness::progress().1, "");
    witness::stop_clock();
    say(Reply::LastWords(fault.with_backtrace(witness::game_frames(&witness::trace()))));
}
