//! Reads a package, which may be anyone's.

use std::error::Error;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use cabinet_driver::Failure;
use cabinet_native::files;
use cabinet_protocol::{PORTABLE, same_name};
use flate2::Crc;
use zip::ZipArchive;

use super::{ASSETS, FORMAT, MANIFEST, Manifest, is_plain};
use crate::archive::{self, MAX_BYTES, MAX_FILES};

const MAX_MANIFEST_BYTES: u64 = 64 << 10;
const MAX_NAME_LETTERS: usize = 64;

pub(super) type Outcome<T> = Result<T, Box<dyn Error>>;

/// A package that is fit for this computer. None of its code has run.
pub struct Package {
    pub manifest: Manifest,
    pub(super) path: PathBuf,
    zip: ZipArchive<BufReader<File>>,
}

impl Package {
    /// `verb` is what it is opened to do, for messages.
    pub fn open(verb: &str, path: &Path) -> Result<Self, Failure> {
        Self::read(path).map_err(Failure::file(verb, path))
    }

    fn read(path: &Path) -> Outcome<Self> {
        const NO_PACKAGE: &str = "it is not a whole Cabinet package; `cabinet export` makes one";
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
        } else if same_name(platform, PORTABLE) != manifest.is_sandboxed() {
            format!("it says that it is for {platform}, which {library:?} is not")
        } else if !manifest.is_sandboxed() && !same_name(platform, &cabinet_native::machine()) {
            format!("it is for {platform}, and this is {}", cabinet_native::machine())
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

    /// Whether each of its files is in this folder, unchanged.
    pub fn is_unpacked_in(&mut self, folder: &Path) -> bool {
        self.listing().is_ok_and(|files| {
            files.iter().all(|(name, size, checksum)| {
                let mut sum = Crc::new();
                let bytes = files::read(&folder.join(name), *size as usize);
                bytes.map(|bytes| sum.update(&bytes)).is_ok() && sum.sum() == *checksum
            })
        })
    }

    /// The name, the size and the checksum of each file.
    pub(super) fn listing(&mut self) -> Outcome<Vec<(String, u64, u32)>> {
        let mut files = Vec::new();
        for index in 0..self.zip.len() {
            let file = self.zip.by_index_raw(index)?;
            if !file.is_dir() {
                files.push((file.name()?.into(), file.size(), file.crc32()));
            }
        }
        Ok(files)
    }

    /// `is_durable` waits until each file is on the disk.
    pub(super) fn unpack(&mut self, folder: &Path, is_durable: bool) -> Outcome<()> {
        for index in 0..self.zip.len() {
            let file = self.zip.by_index(index)?;
            if !file.is_dir() {
                let (name, size) = (file.name()?.into_owned(), file.size());
                let written = archive::extract(file, size, &folder.join(&name));
                let written =
                    written.and_then(|out| if is_durable { out.sync_all() } else { Ok(()) });
                written.map_err(|error| format!("{name}: {error}"))?;
            }
        }
        Ok(())
    }
}
