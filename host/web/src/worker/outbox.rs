//! Gathers what a worker has to tell, and posts it before anything that may never end.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem;

use cabinet_protocol::{Reply, pack};
use cabinet_runner::{Activity, Progress, Replies};
use js_sys::Array;
use plugin_api::abi::Instance;
use serde_bytes::ByteBuf;
use wasm_bindgen::prelude::*;

use crate::messages::{self, News};

/// A game in a loop must not flood the page. So it is told of no more changes than this in one
/// call, and of no more print in one message.
const MAX_CHANGES: u32 = 64;
const MAX_PRINTED_BYTES: usize = 16 << 10;
/// Fewer colliders than this are never the cause of a hang.
const MANY_COLLIDERS: usize = 1000;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: &JsValue, moved: &Array);
}

#[derive(Default)]
struct Outbox {
    news: News,
    /// How many pieces of loading the callback is inside.
    loading: usize,
    changes: u32,
}

thread_local! {
    static OUTBOX: RefCell<Outbox> = RefCell::default();
}

impl Outbox {
    fn flush(&mut self) {
        let next = News { progress: self.news.progress, ..News::default() };
        let (bytes, moved) = messages::encode(&mem::replace(&mut self.news, next));
        post_message(&bytes, &moved);
    }

    fn tell_change(&mut self) {
        self.changes += 1;
        // Work that the page will not hear of gets the longer limit.
        self.news.progress.is_loading |= self.changes == MAX_CHANGES;
        if self.changes <= MAX_CHANGES {
            self.flush();
        }
    }

    fn note(&mut self, activity: Activity) {
        let (before, progress) = (self.news.progress, &mut self.news.progress);
        match activity {
            Activity::Called(callback) => {
                let (serial, callback) = (before.serial + 1, Some(callback));
                *progress = Progress { serial, callback, ..Progress::default() };
                (self.loading, self.changes) = (0, 0);
            }
            Activity::Returned => return progress.callback = None,
            Activity::Compiling => {}
            Activity::Callback(callback) => progress.callback = Some(callback),
            Activity::Loading(begins) => {
                self.loading = self.loading.saturating_add_signed(if begins { 1 } else { -1 });
                progress.is_loading = self.loading > 0;
            }
            Activity::Colliding(count) => {
                progress.colliders = if count < MANY_COLLIDERS { 0 } else { count }
            }
        }
        if self.news.progress != before {
            self.tell_change();
        }
    }
}

pub struct ToPage;

impl Replies for ToPage {
    fn send(&mut self, reply: Reply) {
        OUTBOX.with_borrow_mut(|outbox| outbox.news.replies.push((reply, ByteBuf::new())));
    }

    fn send_drawing(&mut self, drawing: &[u8], objects: &[Instance]) {
        let reply = Reply::Drawn { drawing: ByteBuf::from(drawing), objects: Vec::new() };
        OUTBOX.with_borrow_mut(|outbox| outbox.news.replies.push((reply, pack(objects))));
    }
}

pub fn flush() {
    OUTBOX.with_borrow_mut(Outbox::flush);
}

pub fn note(activity: Activity) {
    OUTBOX.with_borrow_mut(|outbox| outbox.note(activity));
}

pub fn while_reading<T>(read: impl FnOnce() -> T) -> T {
    OUTBOX.with_borrow_mut(|outbox| {
        // The page must also hear that it has ended.
        outbox.news.is_reading = outbox.changes + 2 <= MAX_CHANGES;
        outbox.tell_change();
    });
    let result = read();
    OUTBOX.with_borrow_mut(Outbox::tell_change);
    result
}

pub fn note_files(files: BTreeMap<(String, String), u64>, warnings: Vec<String>) {
    OUTBOX.with_borrow_mut(|outbox| {
        outbox.news.files = Some(files);
        outbox.news.warnings.extend(warnings);
    });
}

pub fn print(text: &str) {
    OUTBOX.with_borrow_mut(|outbox| {
        let room = MAX_PRINTED_BYTES.saturating_sub(outbox.news.printed.len());
        outbox.news.printed += &text[..text.floor_char_boundary(room)];
    });
}

/// Tells the page that the worker itself has failed.
pub fn give_up(cause: &str) {
    post_message(&cause.into(), &Array::new());
}
