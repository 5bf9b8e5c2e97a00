//! `cabinet.com` in the Windows package. A shell prefers it to `cabinet.exe`, and waits for it.
//!
//! There `cabinet.exe` is marked as a windowed program, so that a double click opens no console. But
//! a shell does not wait for such a program, and would lose its exit status.

use std::env;
use std::process::{self, Command};

fn main() {
    // Ctrl-C reaches Cabinet too, which may have a game to save first.
    let _ = ctrlc::set_handler(|| {});
    let run = |own: std::path::PathBuf| {
        Command::new(own.with_extension("exe")).args(env::args_os().skip(1)).status()
    };
    match env::current_exe().and_then(run) {
        Ok(status) => process::exit(status.code().unwrap_or(1)),
        Err(error) => {
            eprintln!("error: cannot start the cabinet.exe that belongs beside this: {error}");
            process::exit(2)
        }
    }
}
