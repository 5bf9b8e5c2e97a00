use std::collections::{BTreeSet, HashMap};
use std::error::Error;
use std::fs::File;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use cabinet_native::Library;
use cabinet_protocol::PORTABLE;
use plugin_api::wire::Description;
use walkdir::{DirEntry, WalkDir};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{ASSETS, COVER, FORMAT, MANIFEST, Manifest, NATIVE_FORMAT, is_device, is_plain};
use crate::archive::{MAX_BYTES, MAX_FILES};

/// What goes into a package.
pub struct Contents<'a> {
    pub game: &'a Description,
    pub library: &'a Library,
    /// Its hidden files are left out.
    pub assets: &'a Path,
    /// For a game that has no cover among its assets.
    pub cover: Option<PathBuf>,
}

/// A sandboxed package, with what goes beside it in a folder or a site.
pub struct Exported {
    pub game: Description,
    pub package: Vec<u8>,
    /// A PNG.
    pub cover: Option<Vec<u8>>,
    /// The licences of the crates that it is built from.
    pub notices: BTreeSet<String>,
}

pub fn pack(
    Contents { game, library, assets, cover }: Contents<'_>,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let (format, platform, ending) = match library.is_sandboxed() {
        true => (FORMAT, PORTABLE.into(), ".wasm"),
        false => (NATIVE_FORMAT, cabinet_native::machine(), std::env::consts::DLL_SUFFIX),
    };
    let (id, title) = (game.id.clone(), game.title.clone());
    let manifest = Manifest {
        format,
        id,
        title,
        platform,
        library: cabinet_stored::file_name(&game.id) + ending,
    };
    let mut files = vec![(manifest.library.clone(), library.path().into())];
    files.extend(asset_files(assets)?);
    files.extend(cover.map(|cover| (format!("{ASSETS}/{COVER}"), cover)));
    if library.is_sandboxed() {
        check_portable(files.iter().map(|(name, _)| name))?;
    }
    let sizes = files.iter().map(|(_, path)| Ok(path.metadata()?.len()));
    if sizes.sum::<io::Result<u64>>()? > MAX_BYTES {
        return Err(format!("its files are over the limit of {} GB", MAX_BYTES >> 30).into());
    }

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(MANIFEST, SimpleFileOptions::default())?;
    zip.write_all(toml_edit::ser::to_string(&manifest)?.as_bytes())?;
    for (name, path) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        io::copy(&mut File::open(path)?, &mut zip)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Linux stores names that Windows and macOS cannot.
fn check_portable<'a>(names: impl Iterator<Item = &'a String>) -> Result<(), String> {
    let mut seen = HashMap::new();
    for name in names {
        if name.contains(['<', '>', '"', '|', '?', '*']) || name.split('/').any(is_device) {
            return Err(format!("\"{name}\" has a name that Windows cannot store"));
        }
        if let Some(twin) = seen.insert(name.to_lowercase(), name) {
            return Err(format!("\"{twin}\" and \"{name}\" are one file on Windows and macOS"));
        }
    }
    Ok(())
}

fn asset_files(folder: &Path) -> Result<Vec<(String, PathBuf)>, Box<dyn Error>> {
    let is_shown = |file: &DirEntry| !file.file_name().as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for file in walk.filter_entry(is_shown).filter(|_| folder.is_dir()) {
        let file = file?;
        let parts = file.path().strip_prefix(folder)?.iter().map(|part| part.to_str());
        let parts: Option<Vec<&str>> = parts.collect();
        let name = parts.map(|parts| parts.join("/")).filter(|name| is_plain(name));
        let shown = file.path().display();
        let name =
            name.ok_or_else(|| format!("\"{shown}\" has a name that not every system can store"))?;
        if file.path_is_symlink() {
            return Err(format!("\"{shown}\" is a link; put the file itself there").into());
        }
        if file.file_type().is_file() {
            files.push((format!("{ASSETS}/{name}"), file.into_path()));
        }
        if files.len() + 2 > MAX_FILES {
            return Err(format!("it has over {MAX_FILES} files").into());
        }
    }
    Ok(files)
}
