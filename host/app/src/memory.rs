//! A limit on the host's own memory, while it plays a stranger's game.
//!
//! Each mesh, image and file has a limit, but a game can have the host hold any number of them.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use cabinet_driver::Failure;

use crate::output;

const MAX_BYTES: u64 = 4 << 30;
const NAP: Duration = Duration::from_millis(100);

/// Until this is dropped, the program ends if it passes the limit.
pub struct MemoryLimit(#[expect(dead_code, reason = "dropping it ends the watch")] Sender<()>);

impl MemoryLimit {
    pub fn start() -> Self {
        let (limit, ended) = mpsc::channel();
        thread::spawn(move || {
            while ended.recv_timeout(NAP) == Err(RecvTimeoutError::Timeout) {
                if cabinet_native::memory_bytes() > MAX_BYTES {
                    let failure = Failure::Check(format!(
                        "the game is stopped, as what it draws and plays takes over {} GB of memory",
                        MAX_BYTES >> 30
                    ));
                    cabinet_native::end_now(output::conclude(Err(failure)));
                }
            }
        });
        Self(limit)
    }
}
