//! The page's end of a worker, and the watchdog that ends one.

use std::collections::VecDeque;
use std::path::Path;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll};
use std::time::Duration;

use cabinet_media::Store;
use cabinet_protocol::{
    Clock, Fault, FaultKind, GameLog, LoadError, Op, PORTABLE, Program, Provenance, Reply, Runner,
    unpack,
};
use cabinet_runner::{Look, Meter};
use futures_channel::mpsc::{UnboundedReceiver, unbounded};
use futures_core::Stream;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::clock::PageClock;
use crate::messages::{self, News};
use crate::package::Code;
use crate::page::{self, Worker};

/// The watchdog counts its own naps, so time for which the tab was hidden or busy is not counted.
const NAP: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct PageProgram {
    code: Code,
    /// It takes the warnings of the workers' own stores.
    assets: Arc<Store>,
    log: GameLog,
    provenance: Arc<Mutex<Provenance>>,
}

impl PageProgram {
    pub fn open(code: Code, assets: Arc<Store>, log: GameLog) -> Arc<dyn Program> {
        let (cabinet, system) = (env!("CARGO_PKG_VERSION").into(), PORTABLE.into());
        let provenance = Mutex::new(Provenance { cabinet, system, ..Provenance::default() }).into();
        Arc::new(Self { code, assets, log, provenance })
    }

    fn lock_provenance(&self) -> MutexGuard<'_, Provenance> {
        self.provenance.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Program for PageProgram {
    fn path(&self) -> &Path {
        &self.code.path
    }

    fn hash(&self) -> u64 {
        self.code.hash
    }

    fn provenance(&self) -> Provenance {
        self.lock_provenance().clone()
    }

    fn spawn(&self) -> Result<Box<dyn Runner>, LoadError> {
        let (sender, messages) = unbounded();
        let on_message = Closure::new(move |message| _ = sender.unbounded_send(message));
        let worker = page::start_worker(&self.code.module, &self.code.package, &on_message);
        let worker = worker.map_err(|error| LoadError::Spawn(page::words(&error)))?;
        let (replies, look, meter, next_look) = Default::default();
        let (program, _on_message) = (self.clone(), on_message);
        Ok(Box::new(WorkerRunner {
            program,
            worker,
            _on_message,
            messages,
            replies,
            look,
            meter,
            next_look,
        }))
    }

    fn with_current_files(&self) -> Arc<dyn Program> {
        Self::open(self.code.clone(), self.assets.clone(), self.log.clone())
    }
}

struct WorkerRunner {
    program: PageProgram,
    worker: Worker,
    _on_message: Closure<dyn Fn(JsValue)>,
    messages: UnboundedReceiver<JsValue>,
    replies: VecDeque<Reply>,
    look: Look,
    meter: Meter,
    next_look: Duration,
}

impl WorkerRunner {
    fn take(&mut self, message: &JsValue) -> Result<(), String> {
        let bytes = message.dyn_ref::<Uint8Array>().ok_or_else(|| page::words(message))?;
        let news: News = rmp_serde::from_slice(&bytes.to_vec()).map_err(|it| it.to_string())?;
        self.look = Look { progress: news.progress, is_reading: news.is_reading, ..self.look };
        self.replies.extend(news.replies.into_iter().map(|(reply, objects)| match reply {
            Reply::Drawn { drawing, .. } => Reply::Drawn { drawing, objects: unpack(&objects) },
            other => other,
        }));
        if !news.printed.is_empty() {
            log::info!("{}", news.printed.trim_end());
            news.printed.lines().for_each(|line| self.program.log.push(line.into()));
        }
        news.warnings.into_iter().for_each(|warning| self.program.assets.warn(warning));
        if let Some(files) = news.files {
            self.program.lock_provenance().files.extend(files);
        }
        Ok(())
    }

    fn watch(&mut self, task: &Context<'_>) -> Option<Fault> {
        let now = PageClock.now();
        if now < self.next_look {
            return None;
        }
        self.next_look = now + NAP;
        PageClock.wake_at(self.next_look, task.waker());
        self.meter.add(Look { passed: NAP, worked: NAP, ..self.look })
    }
}

impl Runner for WorkerRunner {
    fn send(&mut self, batch: Vec<Op>) {
        let (bytes, moved) = messages::encode(&batch);
        self.worker.post_message(&bytes, &moved);
    }

    fn poll(&mut self, task: &mut Context<'_>) -> Poll<Reply> {
        loop {
            if let Some(reply) = self.replies.pop_front() {
                return Poll::Ready(reply);
            }
            let fault = match Pin::new(&mut self.messages).poll_next(task) {
                Poll::Ready(Some(message)) => self.take(&message).err().map(|cause| {
                    let cause = format!("Cabinet could not do what it asked: {cause}");
                    Fault::new(FaultKind::Crash, self.look.progress.callback, cause)
                }),
                _ if let Some(fault) = self.watch(task) => Some(fault),
                _ => return Poll::Pending,
            };
            if let Some(fault) = fault {
                self.worker.terminate();
                return Poll::Ready(Reply::Failed(fault));
            }
        }
    }
}

impl Drop for WorkerRunner {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
