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

/// A private copy of a whole library, or of a WebAssembly module. Overwriting a loaded library
/// would crash it, and on Windows would block the linker.
#[derive(Debug)]
pub struct Library {
    /// Where it was copied from.
    pub source: PathBuf,
    pub hash: u64,
    /// Whether it calls functions such as `sin` that are the system's.
    pub(crate) calls_system_maths: bool,
    copy: PathBuf,
    compiled: Option<PathBuf>,
    _folder: TempDir,
    _scratch: Arc<Scratch>,
}

/// Whether a file is run in the sandbox. Its name decides, so that no content can make it native.
pub fn is_module(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("wasm"))
}

impl Library {
    /// A module's compiled code is kept in the folder `cache`.
    #[allow(unsafe_code)]
    pub fn copy(source: &Path, scratch: &Arc<Scratch>, cache: &Path) -> Result<Self, Unfit> {
        let unreadable = |error: io::Error| Unfit::Unreadable(error.to_string());
        let metadata = fs::metadata(source).map_err(unreadable)?;
        if !metadata.is_file() {
            return Err(Unfit::NotALibrary);
        }
        if metadata.len() > MAX_LIBRARY_BYTES {
            return Err(Unfit::TooLarge);
        }
        let is_module = is_module(source);
        let mut original =
            patiently(|| fs::File::open(source)).map_err(unreadable)?.take(MAX_LIBRARY_BYTES);
        let no_copy = |error: io::Error| Unfit::NoCopy(error.to_string());
        let folder =
            tempfile::Builder::new().prefix("game-").tempdir_in(scratch.path()).map_err(no_copy)?;
        // Windows loads a library from a path of over 260 letters only in this form.
        let copy = folder
            .path()
            .canonicalize()
            .map_err(no_copy)?
            .join(format!("game{}", if is_module { ".wasm" } else { DLL_SUFFIX }));
        let mut file = fs::File::create_new(&copy).map_err(no_copy)?;
        io::copy(&mut original, &mut file).map_err(no_copy)?;
        // The allocator would keep a buffer of this size for good, for each thread that had one.
        // SAFETY: the copy is private, and nothing writes to it again.
        let bytes = unsafe { memmap2::Mmap::map(&file) }.map_err(no_copy)?;
        let parsed = if is_module { check_module(&bytes).map(|()| None) } else { check(&bytes) }?;
        parsed.as_ref().and_then(|file| copy_pdb(file, source, folder.path()));
        Ok(Self {
            source: source.into(),
            hash: cabinet_protocol::hash(&bytes),
            calls_system_maths: parsed.as_ref().map_or(!is_module, maths::calls_system),
            compiled: is_module.then(|| cache.join(cabinet_sandbox::cache_name(&bytes))),
            copy,
            _folder: folder,
            _scratch: scratch.clone(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.copy
    }

    /// Where a module's compiled code is kept. A native library has no such file.
    pub fn compiled(&self) -> Option<&Path> {
        self.compiled.as_deref()
    }

    pub fn is_sandboxed(&self) -> bool {
        self.compiled.is_some()
    }

    /// Whether it must be compiled before it can start.
    pub fn is_new_module(&self) -> bool {
        self.compiled().is_some_and(|file| !file.is_file())
    }
}

/// Microsoft's linker keeps debug information in a file beside the library, which names it. Without
/// that file a fault has no stack.
fn copy_pdb(library: &object::File<'_>, source: &Path, folder: &Path) -> Option<u64> {
    let named = str::from_utf8(library.pdb_info().ok()??.path()).ok()?;
    let name = Path::new(named).file_name()?;
    patiently(|| fs::copy(source.with_file_name(name), folder.join(name))).ok()
}

fn check_module(bytes: &[u8]) -> Result<(), Unfit> {
    if !bytes.starts_with(cabinet_sandbox::MAGIC) {
        return Err(Unfit::BadModule("it does not begin as one".into()));
    }
    Ok(())
}

/// Finds what the system's loader would report obscurely, or crash on. A library for several
/// processors is left unread.
fn check(bytes: &[u8]) -> Result<Option<object::File<'_>>, Unfit> {
    let kind = FileKind::parse(bytes).map_err(|_| Unfit::NotALibrary)?;
    if matches!(kind, FileKind::MachOFat32 | FileKind::MachOFat64)
        && crate::machine().starts_with("macOS")
    {
        return Ok(None);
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
        Ok(Some(file))
    } else {
        Err(Unfit::Incomplete)
    }
}
