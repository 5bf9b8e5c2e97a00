//! Writes `host.js` and `host.lzma` into a folder: `bindgen MODULE FOLDER`.
//!
//! `cabinet export --web` builds this when it needs it, so that Cabinet itself is built without it.

use std::error::Error;
use std::io::Write;
use std::path::Path;
use std::{env, fs};

use lzma_rust2::{LzmaOptions, LzmaWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &env::args_os().collect::<Vec<_>>()[..] else {
        return Err("give the host's module, and a folder".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("host").no_modules(true)?;
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?;

    let bound = fs::read(Path::new(folder).join("host_bg.wasm"))?;
    let mut options = LzmaOptions::with_preset(6);
    // WebAssembly's instructions are not aligned.
    options.pb = 0;
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bound.len() as u64))?;
    writer.write_all(&bound)?;
    Ok(fs::write(Path::new(folder).join("host.lzma"), writer.finish()?)?)
}
