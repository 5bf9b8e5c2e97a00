//! A panic that reached the ABI would end the process, so each call catches its own.

use std::panic::{self, AssertUnwindSafe};

use abi_stable::std_types::ROption;

use crate::abi::PanicSink;
use crate::wire::{self, Panic};

/// Tells the host of each panic as it begins. The stack is still whole then, and with
/// `panic = "abort"` there is no later chance.
pub(super) fn report_to(sink: PanicSink) {
    panic::set_hook(Box::new(move |panic| {
        let report = Panic {
            message: panic.payload_as_str().unwrap_or("a panic with no message").into(),
            location: panic.location().map(ToString::to_string),
        };
        (sink.0)(wire::encode(&report).as_slice().into());
    }));
}

pub(super) fn caught<T>(call: impl FnOnce() -> T) -> ROption<T> {
    // The host restores a snapshot after a panic, so no half-changed state is ever used.
    panic::catch_unwind(AssertUnwindSafe(call)).ok().into()
}
