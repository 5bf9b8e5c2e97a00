//! Loads a library, and checks that it is a game of our ABI.

use std::path::Path;

use abi_stable::library::{AbiHeaderRef, LibraryError, ROOT_MODULE_LOADER_NAME_WITH_NUL};
use cabinet_protocol::{Unfit, same_name};
use plugin_api::abi::ModuleRef;
use plugin_api::wire::{self, Description, FEATURE_LEVEL};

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

    let description: Description =
        wire::decode(&module.describe()()).map_err(|_| Unfit::NeedsNewerHost)?;
    if description.feature_level > FEATURE_LEVEL {
        return Err(Unfit::NeedsNewerHost);
    }
    let controls: Vec<&str> = description.controls.iter().map(|it| it.name.as_str()).collect();
    let options: Vec<&str> = description.options.iter().map(|it| it.name.as_str()).collect();
    check_names("control", &controls)?;
    check_names("option", &options)?;
    check_names("game", &[&description.id])?;
    Ok((module, description))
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

/// Names are typed in scripts and commands, in any letter case, and an id becomes a file name.
fn check_names(what: &str, names: &[&str]) -> Result<(), Unfit> {
    for (index, name) in names.iter().enumerate() {
        let is_word = |word: &str| {
            !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
        };
        if !name.split(' ').all(is_word) {
            return Err(Unfit::BadInfo(format!(
                "the {what} name {name:?} may have only letters, digits, _, - and single spaces"
            )));
        }
        if names[..index].iter().any(|earlier| same_name(earlier, name)) {
            return Err(Unfit::BadInfo(format!("two {what}s are named {name:?}")));
        }
    }
    Ok(())
}

#[test]
fn names_must_be_typeable_and_distinct() {
    assert_eq!(check_names("control", &["fire", "turn left", "süd-2"]), Ok(()));
    for names in [&["fire", "Fire"][..], &[""], &["a#b"], &["../x"], &["key:W"]] {
        assert!(matches!(check_names("control", names), Err(Unfit::BadInfo(_))), "{names:?}");
    }
}
