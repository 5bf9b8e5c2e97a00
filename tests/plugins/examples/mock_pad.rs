//! No game, but a library to preload on Linux. It turns `/dev/input` into the folder that
//! `MOCK_INPUT` names, and answers for each pipe there as the kernel does for a gamepad.
#![cfg(target_os = "linux")]
#![allow(unsafe_code, clippy::missing_safety_doc, clippy::undocumented_unsafe_blocks)]

use std::ffi::{CStr, CString, c_char, c_int, c_uint, c_ulong};

const BUTTONS: [usize; 13] =
    [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x138, 0x139, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e];
/// The two sticks, which run from -1000 to 1000, and the direction pad.
const AXES: [usize; 6] = [0, 1, 3, 4, 0x10, 0x11];

fn moved(path: *const c_char) -> CString {
    let path = unsafe { CStr::from_ptr(path) };
    match path.to_bytes().strip_prefix(b"/dev/input") {
        Some(rest) => {
            CString::new([std::env::var("MOCK_INPUT").unwrap().as_bytes(), rest].concat()).unwrap()
        }
        None => path.into(),
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn open(path: *const c_char, flags: c_int, mode: c_uint) -> c_int {
    unsafe { libc::openat(libc::AT_FDCWD, moved(path).as_ptr(), flags, mode) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn opendir(path: *const c_char) -> *mut libc::DIR {
    match unsafe { open(path, libc::O_DIRECTORY | libc::O_CLOEXEC, 0) } {
        -1 => std::ptr::null_mut(),
        folder => unsafe { libc::fdopendir(folder) },
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn inotify_add_watch(watcher: c_int, path: *const c_char, mask: u32) -> c_int {
    unsafe {
        libc::syscall(libc::SYS_inotify_add_watch, watcher, moved(path).as_ptr(), mask) as c_int
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ioctl(file: c_int, request: c_ulong, answer: *mut u8) -> c_int {
    let [number, kind, ..] = request.to_le_bytes();
    if kind != b'E' {
        return unsafe { libc::syscall(libc::SYS_ioctl, file, request, answer) as c_int };
    }
    let answer =
        unsafe { std::slice::from_raw_parts_mut(answer, (request >> 16 & 0x3fff) as usize) };
    answer.fill(0);
    let mut set = |bits: &[usize]| bits.iter().for_each(|bit| answer[bit / 8] |= 1 << (bit % 8));
    match number {
        0x21 => set(&BUTTONS),
        0x23 => set(&AXES),
        0x06 => answer[..8].copy_from_slice(b"Mock Pad"),
        0x40..0x80 => {
            let most: i32 = if number >= 0x50 { 1 } else { 1000 };
            answer[4..12].copy_from_slice([-most, most].map(i32::to_ne_bytes).as_flattened());
        }
        _ => {}
    }
    0
}
