//! Lists the bundled games, and embeds what an installed `cabinet` cannot get from a checkout.
//!
//! Only a release build compiles and embeds the games, so that checks and tests run no nested
//! cargo. A debug build finds their libraries beside itself.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use walkdir::WalkDir;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let manifest = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let root = manifest.ancestors().nth(2).ok_or("the crate is not in its workspace")?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for input in ["plugins", "plugin-api", "assets", "host", "Cargo.toml", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={}", root.join(input).display());
    }

    println!("cargo::rustc-env=CABINET_TARGET={}", env::var("TARGET")?);

    let folders = fs::read_dir(root.join("plugins"))?
        .flatten()
        .filter(|entry| entry.path().join("Cargo.toml").is_file());
    let mut ids: Vec<String> =
        folders.map(|entry| entry.file_name().to_string_lossy().into()).collect();
    ids.sort();
    let libraries =
        if env::var("PROFILE")? == "release" { Some(build_games(root, &out, &ids)?) } else { None };

    let mut games = String::new();
    for id in &ids {
        let files = match &libraries {
            Some(folder) => {
                let name = library_name(id)?;
                embed(&name, &folder.join(&name))
                    + &embed_folder("assets", &root.join("assets").join(id))
            }
            None => String::new(),
        };
        let manifest = fs::read_to_string(root.join("plugins").join(id).join("Cargo.toml"))?;
        let is_listed = !manifest.lines().any(|line| line == "unlisted = true");
        let is_template = manifest.lines().any(|line| line == "template = true");
        let hash = source_hash(root, id)?;
        games += &format!(
            "Bundled {{ id: {id:?}, is_listed: {is_listed}, is_template: {is_template}, source_hash: {hash}, files: &[{files}] }},"
        );
    }
    let bundled = format!("static BUNDLED: &[Bundled] = &[{games}];");
    fs::write(out.join("bundled.rs"), format!("pub const CHECKOUT: &str = {root:?}; {bundled}"))?;

    let api = embed("Cargo.toml", &root.join("plugin-api/Cargo.toml"))
        + &embed_folder("src", &root.join("plugin-api/src"));
    fs::write(out.join("plugin_api.rs"), format!("&[{api}]"))?;

    fs::write(out.join("host_source.rs"), format!("&[{}]", embed_host_source(root)?))?;

    // The icon and the manifest. A type check for Windows needs neither, nor their compiler.
    if env::var("CARGO_CFG_TARGET_OS")? == "windows" {
        let resources = root.join("assets/desktop/cabinet.rc");
        embed_resource::compile_for(resources, ["cabinet"], embed_resource::NONE)
            .manifest_optional()?;
    }
    Ok(())
}

/// What cargo needs to build the host for a page, but for the API. It reads every member's manifest.
fn embed_host_source(root: &Path) -> Result<String> {
    let mut folders = vec!["tests/mock".to_owned()];
    for entry in fs::read_dir(root.join("host"))? {
        folders.push(format!("host/{}", entry?.file_name().to_string_lossy()));
    }
    folders.retain(|folder| folder != "host/app" && root.join(folder).is_dir());
    folders.sort();
    let mut files = ["Cargo.toml", "Cargo.lock"].map(|name| embed(name, &root.join(name))).concat();
    for folder in folders {
        files += &embed(&format!("{folder}/Cargo.toml"), &root.join(&folder).join("Cargo.toml"));
        files += &embed_folder(&format!("{folder}/src"), &root.join(&folder).join("src"));
    }
    Ok(files)
}

fn source_hash(root: &Path, id: &str) -> Result<u64> {
    let mut source = Vec::new();
    for input in [&format!("plugins/{id}/src"), "plugin-api/src", "Cargo.lock"] {
        let entries = WalkDir::new(root.join(input)).sort_by_file_name().into_iter().flatten();
        let is_source =
            |path: &PathBuf| path.extension().is_some_and(|it| it == "rs" || it == "lock");
        for file in entries.map(walkdir::DirEntry::into_path).filter(is_source) {
            source.extend(fs::read(file)?.into_iter().filter(|byte| *byte != b'\r'));
        }
    }
    Ok(xxhash_rust::xxh3::xxh3_64(&source))
}

/// Returns the folder of the libraries.
fn build_games(root: &Path, out: &Path, ids: &[String]) -> Result<PathBuf> {
    let (target, folder) = (env::var("TARGET")?, out.join("games"));
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["build", "--release", "--locked", "--target", &target]);
    cargo.arg("--target-dir").arg(&folder).current_dir(root);
    // The outer cargo holds the lock on its own build folder.
    cargo.env("CARGO_BUILD_BUILD_DIR", &folder).env_remove("RUSTC_WORKSPACE_WRAPPER");
    if !cargo.args(ids.iter().map(|id| format!("--package={id}"))).status()?.success() {
        return Err("the bundled games did not build".into());
    }
    Ok(folder.join(target).join("release"))
}

fn library_name(id: &str) -> Result<String> {
    let name = id.replace('-', "_");
    Ok(match env::var("CARGO_CFG_TARGET_OS")?.as_str() {
        "windows" => format!("{name}.dll"),
        "macos" => format!("lib{name}.dylib"),
        _ => format!("lib{name}.so"),
    })
}

fn embed(name: &str, file: &Path) -> String {
    format!("({name:?}, include_bytes!({file:?})),")
}

fn embed_folder(name: &str, folder: &Path) -> String {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let mut list = String::new();
    for file in entries.filter(|entry| entry.file_type().is_file()) {
        let relative = file.path().strip_prefix(folder).unwrap_or(file.path()).display();
        list += &embed(&format!("{name}/{relative}").replace('\\', "/"), file.path());
    }
    list
}
