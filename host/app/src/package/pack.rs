use std::error::Error;
use std::fs::File;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use plugin_api::wire::Description;
use walkdir::{DirEntry, WalkDir};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{ASSETS, FORMAT, MANIFEST, MAX_BYTES, MAX_FILES, Manifest, is_plain};
use crate::home;

/// Hidden files are left out.
pub fn pack(game: &Description, library: &Path, assets: &Path) -> Result<Vec<u8>, Box<dyn Error>> {
    let manifest = Manifest {
        format: FORMAT,
        id: game.id.clone(),
        title: game.title.clone(),
        platform: cabinet_native::machine(),
        library: home::file_name(&game.id) + std::env::consts::DLL_SUFFIX,
    };
    let files = [vec![(manifest.library.clone(), library.into())], asset_files(assets)?].concat();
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
