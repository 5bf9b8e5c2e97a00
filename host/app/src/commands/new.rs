use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use cabinet_driver::Failure;
use cabinet_native::files;

use crate::output;
use crate::project::API_FOLDER;
use crate::project::template::{self, Template};

pub fn new(folder: &Path, template: Template) -> Result<(), Failure> {
    let cannot = Failure::file("make a project in", folder);
    let whole = dunce::canonicalize(folder)
        .or_else(|_| std::path::absolute(folder))
        .map_err(|error| cannot(error.to_string()))?;
    let files = template::files(&whole.file_name().unwrap_or_default().to_string_lossy(), template);

    let exists = |file: &str| fs::symlink_metadata(folder.join(file)).is_ok();
    if let Some(file) =
        ["Cargo.toml", "Cargo.lock", "src/lib.rs", API_FOLDER].into_iter().find(|file| exists(file))
    {
        return Err(cannot(format!(
            "it already has {file}, and nothing is overwritten; choose another folder"
        )));
    }
    for (file, bytes) in files.iter().filter(|(file, _)| !exists(file)) {
        let path = folder.join(file);
        let made = fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| File::create_new(&path)?.write_all(bytes));
        made.map_err(Failure::file("write", &path))?;
    }
    let shown = folder.to_string_lossy();
    let argument = shlex::try_quote(&shown).unwrap_or_default();
    output::print(format_args!(
        "Made a game in \"{shown}\". Play it, and edit src/lib.rs while you do:\n\n  cabinet dev {argument}"
    ));
    Ok(())
}

/// The old copy is kept beside the new, as it may have been edited.
pub fn update(folder: &Path) -> Result<(), Failure> {
    let api = folder.join(API_FOLDER);
    if !api.join("Cargo.toml").is_file() {
        return Err(Failure::file("update", folder)(format_args!(
            "it has no {API_FOLDER} folder, so `cabinet new` did not make it"
        )));
    }
    if template::is_our_api(&api) {
        output::print(format_args!("\"{}\" is up to date.", api.display()));
        return Ok(());
    }
    let mut backups = (1..).map(|number| folder.join(format!(".{API_FOLDER}-old-{number}")));
    let backup = backups.find(|path| !path.exists()).unwrap_or_default();
    let replaced: io::Result<()> =
        files::rename(&api, &backup).and_then(|()| template::write_api(&api));
    replaced.map_err(Failure::file("update", &api))?;
    let (api, backup) = (api.display(), backup.display());
    output::print(format_args!("Updated \"{api}\". The old copy is in \"{backup}\"."));
    Ok(())
}
