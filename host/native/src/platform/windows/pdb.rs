//! Reads a game's PDB file in a host that MinGW has built, where `backtrace` reads only DWARF.

use std::ptr;
use std::sync::Mutex;

use cabinet_protocol::StackFrame;
use windows_sys::Win32::System::Diagnostics::Debug::{
    IMAGEHLP_LINEW64, SYMBOL_INFOW, SYMOPT_DEFERRED_LOADS, SYMOPT_LOAD_LINES, SymFromAddrW,
    SymGetLineFromAddrW64, SymInitializeW, SymRefreshModuleList, SymSetOptions,
};
use windows_sys::Win32::System::Threading::GetCurrentProcess;

const MAX_NAME_UNITS: usize = 1000;

/// Whether DbgHelp has been set up. Only one thread may call it at a time.
static IS_READY: Mutex<bool> = Mutex::new(false);

#[repr(C)]
struct Symbol(SYMBOL_INFOW, [u16; MAX_NAME_UNITS]);

/// The frame that returns to an address, if a PDB beside its library knows its line.
pub fn frame_from_pdb(address: usize) -> Option<StackFrame> {
    // With Microsoft's toolchain `backtrace` has asked DbgHelp already.
    let mut is_ready = IS_READY.lock().ok().filter(|_| cfg!(target_env = "gnu"))?;
    let info = SYMBOL_INFOW {
        SizeOfStruct: size_of::<SYMBOL_INFOW>() as u32,
        MaxNameLen: MAX_NAME_UNITS as u32,
        ..SYMBOL_INFOW::default()
    };
    let (mut symbol, address) = (Symbol(info, [0; MAX_NAME_UNITS]), address as u64 - 1);
    let size = size_of::<IMAGEHLP_LINEW64>() as u32;
    let mut line = IMAGEHLP_LINEW64 { SizeOfStruct: size, ..IMAGEHLP_LINEW64::default() };
    // SAFETY: the lock is held, each record gives its size, and the name has room after its record.
    // Both strings end with a zero, and are copied before the next call.
    unsafe {
        let process = GetCurrentProcess();
        if !std::mem::replace(&mut *is_ready, true) {
            SymSetOptions(SYMOPT_LOAD_LINES | SYMOPT_DEFERRED_LOADS);
            SymInitializeW(process, ptr::null(), 0);
            SymRefreshModuleList(process);
        }
        let record = (&raw mut symbol).cast::<SYMBOL_INFOW>();
        (SymFromAddrW(process, address, &mut 0, record) != 0).then_some(())?;
        let function = text((&raw const (*record).Name).cast());
        (SymGetLineFromAddrW64(process, address, &mut 0, &raw mut line) != 0).then_some(())?;
        Some(StackFrame { function, file: Some(text(line.FileName)), line: Some(line.LineNumber) })
    }
}

/// # Safety
/// The text must end with a zero.
unsafe fn text(start: *const u16) -> String {
    // SAFETY: the caller's promise.
    let units = (0..).map(|index| unsafe { *start.add(index) }).take_while(|unit| *unit != 0);
    String::from_utf16_lossy(&Vec::from_iter(units))
}
