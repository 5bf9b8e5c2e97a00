//! A game that stands alone: Cabinet under the game's name, with a package of that name beside it.

use std::collections::BTreeSet;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::{env, fs};

use cabinet_driver::Failure;
use cabinet_native::files;
use cabinet_protocol::MAX_LIBRARY_BYTES;
use plugin_api::abi::exports;

use crate::bundled::CHECKOUT;
use crate::package::is_device;
use crate::{licences, output};

/// Where each kind of package has its licences, from the folder of its program.
const LICENCE_PLACES: [&str; 3] =
    [licences::FILE, "../Resources/LICENCES.txt", "../share/doc/cabinet/copyright"];
/// ANGLE's files, which go with a program for Windows if they are beside it.
const ANGLE: [&str; 3] = ["libEGL.dll", "libGLESv2.dll", "d3dcompiler_47.dll"];
const MAX_NAME_LETTERS: usize = 48;

/// The package that this program stands for, if it does.
pub fn package() -> Option<PathBuf> {
    let program = env::current_exe().ok()?;
    let bare = if EXE_SUFFIX.is_empty() { program } else { program.with_extension("") };
    Some(bare.with_added_extension("cabinet")).filter(|package| package.is_file())
}

/// A Cabinet to hand on.
pub struct HostBinary {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl HostBinary {
    /// This very one, unless another is given.
    pub fn open(given: Option<&Path>) -> Result<Self, Failure> {
        let path = given.map_or_else(env::current_exe, dunce::canonicalize);
        let path = path.map_err(Failure::file("read", given.unwrap_or("cabinet".as_ref())))?;
        let bytes =
            files::read(&path, MAX_LIBRARY_BYTES as usize).map_err(Failure::file("read", &path))?;
        let runs_modules = || {
            bytes.windows(exports::AUTOPILOT.len()).any(|it| it == exports::AUTOPILOT.as_bytes())
        };
        if given.is_some() && (bytes.starts_with(cabinet_sandbox::MAGIC) || !runs_modules()) {
            let cause =
                "it is not a Cabinet that plays exported games; for Windows, give cabinet.exe";
            return Err(Failure::file("use", &path)(cause));
        }
        Ok(Self { path, bytes })
    }

    /// Writes the program, the package and the licences, and returns the program's name.
    pub fn write_folder(
        mut self,
        folder: &Path,
        title: &str,
        package: &[u8],
        notices: &BTreeSet<String>,
    ) -> Result<String, Failure> {
        let name = file_name(title);
        let program = name.clone() + if self.open_no_console().is_some() { ".exe" } else { "" };
        let licences = self.licences(notices);
        fs::create_dir_all(folder).map_err(Failure::file("write", folder))?;
        output::write(&folder.join(name + ".cabinet"), package)?;
        output::write(&folder.join(licences::FILE), licences.as_bytes())?;
        for library in ANGLE {
            if let Ok(bytes) = fs::read(self.path.with_file_name(library)) {
                output::write(&folder.join(library), &bytes)?;
            }
        }
        let path = folder.join(&program);
        output::write(&path, &self.bytes)?;
        crate::platform::make_executable(&path).map_err(Failure::file("write", &path))?;
        Ok(program)
    }

    /// Marks a program for Windows as a windowed one. Nothing if it is for another system.
    fn open_no_console(&mut self) -> Option<()> {
        // The subsystem is 92 bytes into the PE header, whose place is at byte 60.
        const WINDOWED: u8 = 2;
        let header = self.bytes.strip_prefix(b"MZ")?.get(58..)?.first_chunk()?;
        let subsystem = u32::from_le_bytes(*header) as usize + 92;
        self.bytes.get_mut(subsystem).map(|byte| *byte = WINDOWED)
    }

    /// Cabinet's, and those of the crates that only the game has.
    fn licences(&self, notices: &BTreeSet<String>) -> String {
        let packaged = LICENCE_PLACES
            .iter()
            .find_map(|it| fs::read_to_string(self.path.with_file_name(it)).ok());
        let mut text = packaged.filter(|text| text.starts_with("Cabinet")).unwrap_or_else(|| {
            let target = if self.bytes.starts_with(b"MZ") {
                "x86_64-pc-windows-msvc"
            } else {
                env!("CABINET_TARGET")
            };
            licences::of_host(&Path::new(CHECKOUT).join("host/app"), target)
        });
        licences::add(&mut text, notices);
        text
    }
}

/// A title as a name that every system can store.
fn file_name(title: &str) -> String {
    let is_kept = |letter: char| letter.is_alphanumeric() || "'&+-_!,()".contains(letter);
    let words: Vec<&str> =
        title.split(|letter| !is_kept(letter)).filter(|word| !word.is_empty()).collect();
    let name: String = words.join(" ").chars().take(MAX_NAME_LETTERS).collect();
    let name = name.trim_start_matches('-').trim();
    if name.is_empty() || is_device(name) {
        format!("{name} Game").trim().into()
    } else {
        name.into()
    }
}

#[test]
fn any_title_gives_one_plain_file_name() {
    let titles = ["Süd: Part 2.5?", "../../bin/sh", "CON", "--", "Coin Rush"];
    assert_eq!(titles.map(file_name), ["Süd Part 2 5", "bin sh", "CON Game", "Game", "Coin Rush"]);
}
