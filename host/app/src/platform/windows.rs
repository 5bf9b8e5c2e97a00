#![allow(unsafe_code)]

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::Duration;
use std::{ptr, thread};

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::System::Console::{
    ATTACH_PARENT_PROCESS, AttachConsole, CTRL_BREAK_EVENT, CTRL_C_EVENT, FreeConsole,
    GetConsoleProcessList, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
    SetConsoleCtrlHandler, SetStdHandle,
};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DefWindowProcW, DispatchMessageW, GetMessageW, MB_ICONERROR, MSG, MessageBoxW,
    RegisterClassW, WM_ENDSESSION, WNDCLASSW,
};
use windows_sys::w;

/// Windows ends a process as soon as it has answered that it must end, and after 5 s in any case.
const LAST_MOMENTS: Duration = Duration::from_secs(30);
const STREAMS: [u32; 3] = [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE];

static LEAVE: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// The package's program is a windowed one, and has no console. Cargo's is a console program, which
/// a double click gives one of its own before Windows 11 24H2.
pub fn settle_console() {
    // SAFETY: these take plain values, and the list has room for as many ids as is said.
    unsafe {
        let streams = STREAMS.map(|stream| (stream, GetStdHandle(stream)));
        match GetConsoleProcessList([0; 2].as_mut_ptr(), 2) {
            0 if AttachConsole(ATTACH_PARENT_PROCESS) != 0 => {
                // What was sent to a file or a pipe still goes there.
                for (stream, handle) in streams.into_iter().filter(|(_, it)| !it.is_null()) {
                    SetStdHandle(stream, handle);
                }
            }
            1 if std::env::args_os().len() == 1 && io::stderr().is_terminal() => {
                FreeConsole();
                STREAMS.into_iter().for_each(|stream| _ = SetStdHandle(stream, ptr::null_mut()));
            }
            _ => {}
        }
    }
}

pub fn show_unseen_error(message: &str) {
    let text: Vec<u16> = cabinet_ui::capitalised(message).encode_utf16().chain([0]).collect();
    // SAFETY: both texts end with a zero.
    unsafe {
        if GetStdHandle(STD_ERROR_HANDLE).is_null() {
            MessageBoxW(ptr::null_mut(), text.as_ptr(), w!("Cabinet"), MB_ICONERROR);
        }
    }
}

pub fn on_interruption(leave: Box<dyn Fn() + Send + Sync>) {
    if LEAVE.set(leave).is_ok() {
        // SAFETY: the handler has the signature that is asked for.
        unsafe { SetConsoleCtrlHandler(Some(on_console_event), 1) };
        thread::spawn(await_log_off);
    }
}

fn leave(is_final: bool) {
    LEAVE.get().inspect(|leave| leave());
    if is_final {
        thread::sleep(LAST_MOMENTS);
    }
}

extern "system" fn on_console_event(event: u32) -> i32 {
    leave(![CTRL_C_EVENT, CTRL_BREAK_EVENT].contains(&event));
    1
}

/// A program that can have windows is told of a log-off only through one, and winit's ignores it.
fn await_log_off() {
    let (name, none, mut message) = (w!("CabinetSession"), ptr::null_mut(), MSG::default());
    // SAFETY: the name is static, the procedure has the right signature, and the window never shows.
    unsafe {
        let module = GetModuleHandleW(ptr::null());
        let class = WNDCLASSW {
            lpfnWndProc: Some(on_message),
            hInstance: module,
            lpszClassName: name,
            ..WNDCLASSW::default()
        };
        RegisterClassW(&raw const class);
        CreateWindowExW(0, name, name, 0, 0, 0, 0, 0, none, none, module, ptr::null());
        while GetMessageW(&raw mut message, none, 0, 0) > 0 {
            DispatchMessageW(&raw const message);
        }
    }
}

unsafe extern "system" fn on_message(
    window: HWND,
    message: u32,
    first: WPARAM,
    second: LPARAM,
) -> LRESULT {
    if message == WM_ENDSESSION && first != 0 {
        leave(true);
    }
    // SAFETY: they are passed on as they came.
    unsafe { DefWindowProcW(window, message, first, second) }
}
