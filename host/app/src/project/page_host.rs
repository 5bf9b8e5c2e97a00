//! Cabinet itself as WebAssembly. It is built at the first export for the web, from source that is
//! inside this executable, so that building and installing Cabinet need no other target.

use std::error::Error;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use cabinet_driver::Failure;
use toml_edit::{Array, DocumentMut, value};

use super::{API_FOLDER, Project, cargo, module, template};
use crate::home::Home;
use crate::{cache, licences, output};

const SOURCE: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/host_source.rs"));
const SCRIPT: &str = "host.js";
const MODULE: &str = "host.lzma";
const UNPACKER: &str = "cabinet_unpacker.wasm";

pub struct PageHost {
    /// What joins the module to a browser.
    pub script: Vec<u8>,
    /// It is compressed, and the unpacker is a small module that undoes that.
    pub module: Vec<u8>,
    pub unpacker: Vec<u8>,
    pub licences: String,
}

impl PageHost {
    pub fn get(home: &Home) -> Result<Self, Failure> {
        let shelf = home.usable_cache().map_err(Failure::file("write", &home.cache))?.join("page");
        let hashes = SOURCE.iter().chain(template::API).map(|(_, it)| cabinet_protocol::hash(it));
        let hash = cabinet_protocol::hash(&Vec::from_iter(hashes.flat_map(u64::to_le_bytes)));
        let folder = shelf.join(format!("{hash:016x}"));
        cache::note_use(&folder);
        let host = Self::read(&folder)
            .or_else(|_| build(&shelf, &folder).and_then(|()| Self::read(&folder)));
        host.map_err(|cause| Failure::Usage(format!("cannot build Cabinet for the web: {cause}")))
    }

    fn read(folder: &Path) -> Result<Self, Box<dyn Error>> {
        let licences = fs::read_to_string(folder.join(licences::FILE))?;
        Ok(Self {
            script: fs::read(folder.join(SCRIPT))?,
            module: fs::read(folder.join(MODULE))?,
            unpacker: fs::read(folder.join(UNPACKER))?,
            licences,
        })
    }
}

fn build(shelf: &Path, folder: &Path) -> Result<(), Box<dyn Error>> {
    log::info!("building Cabinet for the web, which takes some minutes and is needed only once");
    let lock = File::create(shelf.join("lock"))?;
    lock.lock()?;
    let (workspace, target) = (Project { folder: shelf.join("source") }, shelf.join("target"));
    unpack(&workspace.folder)?;
    let cargo = |verb: &str, package: &str| {
        let mut command = cargo::command(&workspace, verb);
        command.args(["--package", package, "--target-dir"]).arg(&target);
        command
    };
    let flags = ["--package=cabinet-unpacker", "--profile=web"];
    run(cargo("build", "cabinet-web").args(flags).args(module::target_flags()))?;
    let built = target.join(module::TARGET).join("web");
    run(cargo("run", "cabinet-bindgen").arg("--").arg(built.join("cabinet_web.wasm")).arg(folder))?;
    fs::copy(built.join(UNPACKER), folder.join(UNPACKER))?;
    // This comes last, and so says that the rest is whole.
    let mut text = licences::of_host(&workspace.folder.join("host/web"), module::TARGET);
    licences::add(
        &mut text,
        &licences::gather(&workspace.folder.join("host/unpacker"), module::TARGET),
    );
    Ok(output::write(&folder.join(licences::FILE), text.as_bytes())?)
}

fn unpack(folder: &Path) -> Result<(), Box<dyn Error>> {
    // An older Cabinet's source may have crates and files that this one's lacks.
    let old = walkdir::WalkDir::new(folder.join("host")).contents_first(true);
    for entry in old.into_iter().flatten() {
        if entry.file_type().is_dir() {
            let _ = fs::remove_dir(entry.path());
        } else if !SOURCE.iter().any(|(name, _)| folder.join(name) == entry.path()) {
            fs::remove_file(entry.path())?;
        }
    }
    for (name, bytes) in SOURCE {
        let is_root = *name == "Cargo.toml";
        let bytes = if is_root { &without_games(bytes)? } else { *bytes };
        output::update(&folder.join(name), bytes)?;
    }
    Ok(template::write_api(&folder.join(API_FOLDER))?)
}

/// The workspace's manifest, with only the members that are unpacked.
fn without_games(manifest: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut manifest: DocumentMut = str::from_utf8(manifest)?.parse()?;
    manifest["workspace"]["members"] = value(Array::from_iter(["host/*"]));
    Ok(manifest.to_string().into())
}

fn run(command: &mut Command) -> Result<(), String> {
    match cargo::run(command, None, true)? {
        output if output.succeeded => Ok(()),
        output if output.stderr.contains("can't find crate for `core`") => {
            Err(module::NO_TARGET.into())
        }
        output => Err(output.error()),
    }
}

#[test]
fn what_an_older_cabinet_has_unpacked_is_removed() {
    let folder = tempfile::tempdir().unwrap();
    let old = ["host/ui/src/play.rs", "host/gone/Cargo.toml"].map(|name| folder.path().join(name));
    old.iter().for_each(|file| output::update(file, b"").unwrap());
    unpack(folder.path()).unwrap();
    assert!(!old[0].exists() && !folder.path().join("host/gone").exists());
    assert!(folder.path().join("host/ui/src/lib.rs").exists());
}
