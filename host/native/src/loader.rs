//! Loads a library, and checks that it is a game of our ABI.

use std::path::Path;

use abi_stable::library::{AbiHeaderRef, LibraryError, ROOT_MODULE_LOADER_NAME_WITH_NUL};
use cabinet_protocol::Unfit;
use cabinet_runner::read_description;
use plugin_api::abi::ModuleRef;
use plugin_api::wire::Description;

/// Loads a library into this process for good, and checks its layout.
#[allow(unsafe_code)]
pub(crate) fn open(path: &Path) -> Result<(ModuleRef, Description), Unfit> {
    // SAFETY: none can be had, as loading runs the library's own code. That is what a runner is for.
    let library = unsafe { libloading::Library::new(path) }.map_err(|error| {
        // The system names our private copy, which means nothing to the user.
        Unfit::Refused(error.to_string().replace(&format!("{}: ", path.display()), ""))
    })?;
    let library = Box::leak(Box::new(library));
    // `RootModule::load_from_file` would return the first plugin for every later path.
    // SAFETY: `abi_stable` exports a header under this name, and the library is never unloaded.
    let header =
        unsafe { library.get::<AbiHeaderRef>(ROOT_MODULE_LOADER_NAME_WITH_NUL.as_bytes()) };
    let header = *header.map_err(|_| Unfit::NotAGame)?;
    let module: ModuleRef =
        header.upgrade().and_then(|header| header.init_root_module()).map_err(summarise)?;

    Ok((module, read_description(&module.describe()())?))
}

/// A layout error runs to hundreds of lines.
fn summarise(error: LibraryError) -> Unfit {
    log::debug!("{error}");
    let LibraryError::IncompatibleVersionNumber { expected_version, actual_version, .. } = error
    else {
        return Unfit::OtherLayout;
    };
    Unfit::OtherVersion { theirs: actual_version.to_string(), ours: expected_version.to_string() }
}
