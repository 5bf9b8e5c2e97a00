use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use cabinet_driver::Failure;
use cabinet_protocol::same_name;
use cabinet_ui::GameEntry;
use zip::ZipArchive;

use super::{ASSETS, FORMAT, MANIFEST, MAX_BYTES, MAX_FILES, Manifest, belongings, is_plain};
use crate::bundled::Bundled;
use crate::games;
use crate::home::{self, Home};
use crate::output::rename;

const MAX_MANIFEST_BYTES: u64 = 64 << 10;
const MAX_NAME_LETTERS: usize = 64;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// A package that is fit to install here. None of its code has run.
pub struct Package {
    pub manifest: Manifest,
    path: PathBuf,
    zip: ZipArchive<BufReader<File>>,
}

impl Package {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        Self::read(path).map_err(Failure::file("install", path))
    }

    /// Unpacks it to one side, and moves it into the games folder only once it loads.
    pub fn install(mut self, home: &Home, replaced: Option<&GameEntry>) -> Result<(), Failure> {
        self.move_in(home, replaced).map_err(Failure::file("install", &self.path))
    }

    fn read(path: &Path) -> Outcome<Self> {
        const NO_PACKAGE: &str = "it is not a whole Cabinet package; `cabinet pack` makes one";
        let mut zip = ZipArchive::new(BufReader::new(File::open(path)?)).map_err(|_| NO_PACKAGE)?;
        let mut text = Vec::new();
        let entry = zip.by_name(MANIFEST).map_err(|_| NO_PACKAGE)?;
        entry.take(MAX_MANIFEST_BYTES).read_to_end(&mut text)?;
        let mut manifest: Manifest =
            toml_edit::de::from_str(&encoding_rs::UTF_8.decode(&text).0)
                .map_err(|error| format!("its {MANIFEST} is damaged: {}", error.message()))?;
        // These are shown to someone who has yet to trust the file.
        for text in [&mut manifest.id, &mut manifest.title, &mut manifest.platform] {
            *text =
                text.chars().filter(|letter| !letter.is_control()).take(MAX_NAME_LETTERS).collect();
        }

        let Manifest { format, id, platform, library, .. } = &manifest;
        let refusal = if *format > FORMAT {
            "it was made by a newer version of Cabinet".into()
        } else if id.is_empty() || !is_plain(library) || library.contains('/') {
            format!("its {MANIFEST} needs an id, and the name of its library")
        } else if !same_name(platform, &cabinet_native::machine()) {
            format!("it is for {platform}, and this is {}", cabinet_native::machine())
        } else if Bundled::named(id.as_ref()).is_some() {
            format!("its id, {id}, is that of a game that is part of Cabinet")
        } else if zip.len() > MAX_FILES {
            format!("it has over {MAX_FILES} files")
        } else {
            let mut package = Self { manifest, path: path.into(), zip };
            package.check_files()?;
            return Ok(package);
        };
        Err(refusal.into())
    }

    fn check_files(&mut self) -> Outcome<()> {
        let mut bytes: u64 = 0;
        for index in 0..self.zip.len() {
            let file = self.zip.by_index_raw(index)?;
            let name = file.name()?;
            let is_expected = name == MANIFEST
                || name == self.manifest.library
                || name.starts_with(&format!("{ASSETS}/"));
            let is_safe = is_plain(name.strip_suffix('/').unwrap_or(&name)) && !file.is_symlink();
            if !is_expected || !is_safe {
                let flaw = "which is not a plain file of the game's folder";
                return Err(format!("it holds {name:?}, {flaw}").into());
            }
            bytes = bytes.saturating_add(file.size());
        }
        if bytes > MAX_BYTES {
            let limit = MAX_BYTES >> 30;
            return Err(format!("unpacked, it would be over the limit of {limit} GB").into());
        }
        Ok(())
    }

    fn move_in(&mut self, home: &Home, replaced: Option<&GameEntry>) -> Outcome<()> {
        fs::create_dir_all(home.games())?;
        let bench = home.unpacking()?;
        let (new, old) = (bench.path().join("new"), bench.path().join("old"));
        self.unpack(&new)?;
        let Manifest { id, library, .. } = &self.manifest;
        let game = games::probe(home, new.join(library)).game?;
        if !same_name(&game.id, id) {
            return Err(format!("it says that it is {id}, but its library is {:?}", game.id).into());
        }

        let replaced = replaced.map(|entry| belongings(home, entry));
        let place = home.games().join(home::file_name(id));
        if fs::symlink_metadata(&place).is_ok() && replaced != Some(&place) {
            return Err(format!("\"{}\" is in the way", place.display()).into());
        }
        replaced.map(|path| rename(path, &old)).transpose()?;
        Ok(rename(&new, &place).inspect_err(|_| _ = replaced.map(|path| rename(&old, path)))?)
    }

    fn unpack(&mut self, folder: &Path) -> Outcome<()> {
        for index in 0..self.zip.len() {
            let mut file = self.zip.by_index(index)?;
            if file.is_dir() {
                continue;
            }
            let (name, size) = (file.name()?.into_owned(), file.size());
            let path = folder.join(&name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            // One byte more shows a file that is larger than it says, and reaches the checksum.
            let copied = File::create_new(path).and_then(|mut out| {
                let copied = io::copy(&mut file.by_ref().take(size + 1), &mut out)?;
                out.sync_all().map(|()| copied)
            });
            if copied.map_err(|error| format!("{name}: {error}"))? != size {
                return Err(format!("{name} is not the size that it says").into());
            }
        }
        Ok(())
    }
}
