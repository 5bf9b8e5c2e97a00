//! Catches a crash in the act, and reads the stack of a thread that has crashed or hung.

use std::ffi::c_void;
use std::ptr;
use std::sync::OnceLock;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::SeqCst;

use windows_sys::Win32::Foundation::EXCEPTION_STACK_OVERFLOW;
use windows_sys::Win32::System::Diagnostics::Debug::{
    AddVectoredExceptionHandler, CONTEXT, EXCEPTION_CONTINUE_SEARCH, EXCEPTION_EXECUTE_HANDLER,
    EXCEPTION_POINTERS, GetThreadContext, SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX,
    SetErrorMode, SetUnhandledExceptionFilter,
};
use windows_sys::Win32::System::Memory::{GetProcessHeap, HeapLock, HeapUnlock};
use windows_sys::Win32::System::Threading::{
    GetCurrentThreadId, OpenThread, SetThreadStackGuarantee, Sleep, SuspendThread,
    THREAD_GET_CONTEXT, THREAD_SUSPEND_RESUME,
};

use super::describe;
use crate::platform::{MAX_TRACE, Trapped};

/// What is kept of a stack for the filter to run on, once it has overflowed.
const FILTER_STACK_BYTES: u32 = 256 << 10;
const REPORTING_MILLISECONDS: u32 = 10_000;

/// The records of the first thread to crash, which lie on its stack.
static CRASH: AtomicPtr<EXCEPTION_POINTERS> = AtomicPtr::new(ptr::null_mut());
/// The stack of a thread that was interrupted.
static INTERRUPTED: OnceLock<[usize; MAX_TRACE]> = OnceLock::new();

/// The system needs this alignment, which the bindings lack.
#[repr(C, align(16))]
#[derive(Default)]
struct Registers(CONTEXT);

/// An exception filter that freezes a crashing thread, for another thread to
/// report. `abort` and `exit` pass by every filter, so those are known only by the exit code.
pub struct Traps {
    thread: usize,
}

impl Traps {
    /// Call this on the thread that will run the game.
    pub fn install(_stack_bytes: usize, _at_exit: extern "C" fn()) -> Self {
        let mut guarantee = FILTER_STACK_BYTES;
        // SAFETY: the handlers have the signatures that are asked for, and the rest take plain values.
        let thread = unsafe {
            SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
            SetThreadStackGuarantee(&raw mut guarantee);
            SetUnhandledExceptionFilter(Some(on_exception));
            AddVectoredExceptionHandler(1, Some(on_first_chance));
            OpenThread(THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT, 0, GetCurrentThreadId())
        };
        Self { thread: thread as usize }
    }

    /// Freezes the game's thread, wherever it is. Returns whether it has.
    pub fn interrupt(&self) -> bool {
        let (thread, mut registers) = (self.thread as *mut c_void, Registers::default());
        registers.0.ContextFlags = machine::FULL_CONTEXT;
        // SAFETY: the game's thread lives as long as the process. While the heap is locked here,
        // that thread cannot be frozen with its lock. Reading the registers waits until it is frozen.
        let is_frozen = unsafe {
            HeapLock(GetProcessHeap());
            let is_frozen = SuspendThread(thread) != u32::MAX
                && GetThreadContext(thread, &raw mut registers.0) != 0;
            HeapUnlock(GetProcessHeap());
            is_frozen
        };
        // SAFETY: a frozen thread's stack stays as its registers have it.
        is_frozen && INTERRUPTED.set(unsafe { machine::walk(registers) }).is_ok()
    }

    pub fn sprung(&self) -> Option<Trapped> {
        // SAFETY: a thread that has crashed sleeps, with its records and its stack as they were.
        let crashed = unsafe {
            CRASH.load(SeqCst).as_ref().map(|crash| {
                let registers = Registers(ptr::read_unaligned(crash.ContextRecord));
                ((*crash.ExceptionRecord).ExceptionCode as u32, machine::walk(registers))
            })
        };
        let (code, addresses) = crashed.or_else(|| Some((0, *INTERRUPTED.get()?)))?;
        let addresses = addresses.iter().copied().take_while(|address| *address != 0).collect();
        Some(Trapped { cause: describe(code), addresses })
    }
}

/// It does next to nothing, as there may be next to no stack left. If the watchdog cannot report in
/// time, the process ends with the exception's code after all.
unsafe extern "system" fn on_exception(exception: *const EXCEPTION_POINTERS) -> i32 {
    let _ = CRASH.compare_exchange(ptr::null_mut(), exception.cast_mut(), SeqCst, SeqCst);
    // SAFETY: it has no preconditions.
    unsafe { Sleep(REPORTING_MILLISECONDS) };
    EXCEPTION_EXECUTE_HANDLER
}

/// Nothing recovers from an overflow, and a search for a handler needs more stack than is left.
unsafe extern "system" fn on_first_chance(exception: *mut EXCEPTION_POINTERS) -> i32 {
    // SAFETY: the system passes valid records.
    unsafe {
        if (*(*exception).ExceptionRecord).ExceptionCode == EXCEPTION_STACK_OVERFLOW {
            on_exception(exception);
        }
    }
    EXCEPTION_CONTINUE_SEARCH
}

#[cfg(target_arch = "x86_64")]
mod machine {
    use windows_sys::Win32::System::Diagnostics::Debug::{
        CONTEXT_FULL_AMD64, RtlLookupFunctionEntry, RtlVirtualUnwind,
    };

    use super::{MAX_TRACE, Registers, ptr};

    pub const FULL_CONTEXT: u32 = CONTEXT_FULL_AMD64;

    /// Returns the addresses on a stack, and then zeros. It allocates nothing.
    ///
    /// # Safety
    /// The stack must be as these registers have it.
    pub unsafe fn walk(mut registers: Registers) -> [usize; MAX_TRACE] {
        let (context, mut addresses) = (&mut registers.0, [0; MAX_TRACE]);
        for (depth, address) in addresses.iter_mut().enumerate() {
            // Each is looked up as a return address, a byte earlier, which the first is not.
            *address = context.Rip as usize + usize::from(depth == 0);
            let (mut base, mut data, mut frame) = (0, ptr::null_mut(), 0);
            // SAFETY: the caller's promise. Only the innermost function can be one that has no
            // entry, and the top of its stack is then its return address.
            unsafe {
                let entry = RtlLookupFunctionEntry(context.Rip, &raw mut base, ptr::null_mut());
                if !entry.is_null() {
                    let (data, frame) = (&raw mut data, &raw mut frame);
                    RtlVirtualUnwind(
                        0,
                        base,
                        context.Rip,
                        entry,
                        context,
                        data,
                        frame,
                        ptr::null_mut(),
                    );
                } else if depth == 0 {
                    (context.Rip, context.Rsp) = (*(context.Rsp as *const u64), context.Rsp + 8);
                } else {
                    break;
                }
            }
        }
        addresses
    }
}

/// Other processors' faults are reported with no stack.
#[cfg(not(target_arch = "x86_64"))]
mod machine {
    use super::{MAX_TRACE, Registers};

    pub const FULL_CONTEXT: u32 = 0;

    pub unsafe fn walk(_: Registers) -> [usize; MAX_TRACE] {
        [0; MAX_TRACE]
    }
}
