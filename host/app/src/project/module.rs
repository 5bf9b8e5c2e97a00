//! What is special in building a game as a WebAssembly module.

use std::path::Path;

use cabinet_driver::Diagnostic;
use cabinet_native::STACK_BYTES;
use directories::BaseDirs;

pub const TARGET: &str = "wasm32-unknown-unknown";

pub const NO_TARGET: &str = "this Rust cannot build for WebAssembly yet; run `rustup target add wasm32-unknown-unknown`, and then export again";

/// Those for any WebAssembly that is handed on.
pub fn target_flags() -> [String; 2] {
    let mut rustflags = toml_edit::Array::from_iter(["-Ctarget-feature=+simd128"]);
    // The names of source files are in each module, for its panics.
    if let Some(folders) = BaseDirs::new() {
        rustflags.push(format!("--remap-path-prefix={}=~", folders.home_dir().display()));
    }
    [format!("--target={TARGET}"), format!("--config=target.{TARGET}.rustflags={rustflags}")]
}

/// Finishing a module needs its debug information, and the calls that LTO would merge away.
pub fn flags() -> Vec<String> {
    let profile = ["debug=\"limited\"", "lto=false", "strip=false", "codegen-units=1"];
    let mut flags = vec!["--release".into()];
    flags.extend(target_flags());
    flags.extend(profile.map(|setting| format!("--config=profile.release.{setting}")));
    flags
}

/// For the game's own crate alone. It gets as much stack as a native one.
pub fn own_flags() -> [String; 2] {
    ["--".into(), format!("-Clink-arg=-zstack-size={STACK_BYTES}")]
}

/// Release 1.0's copy of the API builds only natively.
pub fn check_api(api: &Path) -> Result<(), String> {
    let is_old = api.join("src/lib.rs").exists() && !api.join("src/boundary/exports.rs").exists();
    if is_old {
        return Err("its copy of the API is from before games could be exported; \
            run `cabinet new --update .` in its folder, and then export again"
            .into());
    }
    Ok(())
}

/// One sentence in place of the compiler's errors, if they are not about the game's own code.
/// `failure` is what cargo said.
pub fn explain(errors: &[Diagnostic], failure: &str, own_name: &str) -> Option<String> {
    let lacks_std = |error: &Diagnostic| {
        ["`core`", "`std`"]
            .iter()
            .any(|name| error.message == format!("can't find crate for {name}"))
    };
    if errors.iter().any(lacks_std) {
        return Some(NO_TARGET.into());
    }
    let failed = ["could not compile `", "failed to run custom build command for `"];
    let (_, rest) = failed.iter().find_map(|words| failure.split_once(words))?;
    let name = rest.split(['`', ' ']).next().filter(|name| *name != own_name)?;
    let first = errors.first().map(|error| format!("\nIts first error is: {}", error.message));
    Some(format!(
        "the crate `{name}` cannot be built for WebAssembly; do without it (`cargo tree --invert {name}` shows what brings it in), \
        or use `cabinet pack`, which makes a native package{}",
        first.unwrap_or_default()
    ))
}
