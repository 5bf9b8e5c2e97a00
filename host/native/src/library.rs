use std::env::consts::DLL_SUFFIX;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use cabinet_protocol::{MAX_LIBRARY_BYTES, Unfit};
use object::{
    Architecture, BinaryFormat, FileKind, Object, ObjectKind, ObjectSection, ObjectSegment,
};
use tempfile::TempDir;

use crate::{Scratch, maths, patiently};

/// A private copy of a whole library. Overwriting a loaded library would crash it, and on Windows
/// would block the linker.
#[derive(Debug)]
pub struct Library {
    /// Where it was copied from.
    pub source: PathBuf,
    pub hash: u64,
    /// Whether it calls functions such as `sin` that are the system's.
    pub(crate) calls_system_maths: bool,
    copy: PathBuf,
    _folder: TempDir,
    _scratch: Arc<Scratch>,
}

impl Library {
    #[allow(unsafe_code)]
    pub fn copy(source: &Path, scratch: &Arc<Scratch>) -> Result<Self, Unfit> {
        let unreadable = |error: io::Error| Unfit::Unreadable(error.to_string());
        let metadata = fs::metadata(source).map_err(unreadable)?;
        if !metadata.is_file() {
            return Err(Unfit::NotALibrary);
        }
        if metadata.len() > MAX_LIBRARY_BYTES {
            return Err(Unfit::TooLarge);
        }
        let mut original =
            patiently(|| fs::File::open(source)).map_err(unreadable)?.take(MAX_LIBRARY_BYTES);
        let no_copy = |error: io::Error| Unfit::NoCopy(error.to_string());
        let folder =
            tempfile::Builder::new().prefix("game-").tempdir_in(scratch.path()).map_err(no_copy)?;
        // Windows loads a library from a path of over 260 letters only in this form.
        let copy = folder.path().canonicalize().map_err(no_copy)?.join(format!("game{DLL_SUFFIX}"));
        let mut file = fs::File::create_new(&copy).map_err(no_copy)?;
        io::copy(&mut original, &mut file).map_err(no_copy)?;
        // The allocator would keep a buffer of this size for good, for each thread that had one.
        // SAFETY: the copy is private, and nothing writes to it again.
        let bytes = unsafe { memmap2::Mmap::map(&file) }.map_err(no_copy)?;
        check(&bytes)?;
        let parsed = object::File::parse(&*bytes).ok();
        parsed.as_ref().and_then(|file| copy_pdb(file, source, folder.path()));
        Ok(Self {
            source: source.into(),
            hash: cabinet_protocol::hash(&bytes),
            calls_system_maths: parsed.as_ref().is_none_or(maths::calls_system),
            copy,
            _folder: folder,
            _scratch: scratch.clone(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.copy
    }
}

/// Microsoft's linker keeps debug information in a file beside the library, which names it. Without
/// that file a fault has no stack.
fn copy_pdb(library: &object::File<'_>, source: &Path, folder: &Path) -> Option<u64> {
    let named = str::from_utf8(library.pdb_info().ok()??.path()).ok()?;
    let name = Path::new(named).file_name()?;
    patiently(|| fs::copy(source.with_file_name(name), folder.join(name))).ok()
}

/// Finds what the system's loader would report obscurely, or crash on.
fn check(bytes: &[u8]) -> Result<(), Unfit> {
    let kind = FileKind::parse(bytes).map_err(|_| Unfit::NotALibrary)?;
    if matches!(kind, FileKind::MachOFat32 | FileKind::MachOFat64)
        && crate::machine().starts_with("macOS")
    {
        return Ok(());
    }
    let file = object::File::parse(bytes).map_err(|_| Unfit::Incomplete)?;
    let system = match file.format() {
        BinaryFormat::Pe => "Windows",
        BinaryFormat::MachO => "macOS",
        _ => "Linux",
    };
    let processor = match file.architecture() {
        Architecture::I386 => "x86".into(),
        other => format!("{other:?}").to_lowercase(),
    };
    let (theirs, ours) = (format!("{system} on {processor}"), crate::machine());
    if theirs != ours {
        return Err(Unfit::OtherMachine { theirs, ours });
    }
    if file.kind() != ObjectKind::Dynamic {
        return Err(Unfit::NotALibrary);
    }
    // A linker may size the file first and fill it later. Its section table is then still zeros.
    let has_code = file.sections().any(|section| section.size() > 0);
    if has_code && file.segments().all(|segment| segment.data().is_ok()) {
        Ok(())
    } else {
        Err(Unfit::Incomplete)
    }
}
