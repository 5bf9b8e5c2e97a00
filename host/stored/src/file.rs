//! The rules that every stored file follows, so that nothing in it is lost.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Profile;

pub enum Unreadable {
    Damaged(String),
    TooNew,
    Io(io::Error),
}

impl Unreadable {
    pub fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string())
    }
}

/// What a kind of file holds.
pub trait Contents: Sized {
    const MAX_BYTES: usize;
    fn parse(bytes: &[u8]) -> Result<Self, Unreadable>;
    fn to_bytes(&self) -> Vec<u8>;
}

/// Nothing if there is no such file, or it cannot be used.
pub fn load<T: Contents>(profile: &Profile, path: &Path) -> Option<T> {
    match read(profile, path) {
        Ok(contents) => contents,
        // Another host may have mended it, or set it aside, before the lock is ours.
        Err(Unreadable::Damaged(_)) if let Ok(_lock) = profile.disk.lock(path) => {
            read_or_set_aside(profile, path)?
        }
        Err(trouble) => {
            profile.warn(left_alone(path, trouble));
            None
        }
    }
}

/// Reads, changes and writes a file while no other host can. If `change` returns nothing, the file
/// is removed. Returns whether that worked.
pub fn update<T: Contents>(
    profile: &Profile,
    path: &Path,
    change: impl FnOnce(Option<T>) -> Option<T>,
) -> bool {
    let updated = profile.disk.lock(path).and_then(|_lock| {
        let Some(old) = read_or_set_aside(profile, path) else { return Ok(false) };
        match (old.is_some(), change(old)) {
            (_, Some(new)) => profile.disk.write(path, &new.to_bytes())?,
            (true, None) => profile.disk.remove(path)?,
            (false, None) => {}
        }
        Ok(true)
    });
    updated.unwrap_or_else(|error| {
        profile
            .warn(format!("cannot save \"{}\": {error}\nPlay goes on without it.", path.display()));
        false
    })
}

/// JSON whose `format` is no later than this one.
pub fn parse_json<T: DeserializeOwned>(bytes: &[u8], format: u64) -> Result<T, Unreadable> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u64,
    }
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if serde_json::from_str::<Versioned>(&text).map_err(Unreadable::damaged)?.format > format {
        return Err(Unreadable::TooNew);
    }
    serde_json::from_str(&text).map_err(Unreadable::damaged)
}

/// A struct's fields, beside its `format`.
pub fn json_bytes(fields: &impl Serialize, format: u64) -> Vec<u8> {
    #[derive(Serialize)]
    struct Versioned<T> {
        format: u64,
        #[serde(flatten)]
        fields: T,
    }
    format!("{:#}\n", serde_json::json!(Versioned { format, fields })).into()
}

fn read<T: Contents>(profile: &Profile, path: &Path) -> Result<Option<T>, Unreadable> {
    use io::ErrorKind::{FileTooLarge, NotADirectory, NotFound};
    match profile.disk.read(path, T::MAX_BYTES) {
        Ok(bytes) => T::parse(&bytes).map(Some),
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
        Err(error) if error.kind() == FileTooLarge => Err(Unreadable::damaged(error)),
        Err(error) => Err(Unreadable::Io(error)),
    }
}

/// Nothing if the file must not be written. The caller holds the lock.
fn read_or_set_aside<T: Contents>(profile: &Profile, path: &Path) -> Option<Option<T>> {
    let aside = || {
        let names = (1..).map(|number| path.with_added_extension(format!("damaged-{number}")));
        let aside: PathBuf = names.into_iter().find(|name| !profile.disk.exists(name))?;
        profile.disk.rename(path, &aside).ok().map(|()| aside)
    };
    match read(profile, path) {
        Ok(contents) => Some(contents),
        Err(Unreadable::Damaged(cause)) if let Some(aside) = aside() => {
            let (name, aside) = (path.file_name()?.display(), aside.display());
            profile
                .warn(format!("{name} is damaged, and has been set aside as \"{aside}\"\n{cause}"));
            Some(None)
        }
        Err(trouble) => {
            profile.warn(left_alone(path, trouble));
            None
        }
    }
}

fn left_alone(path: &Path, trouble: Unreadable) -> String {
    let cause = match trouble {
        Unreadable::TooNew => "it is from a newer version of Cabinet".into(),
        Unreadable::Damaged(cause) => cause,
        Unreadable::Io(error) => error.to_string(),
    };
    format!("\"{}\" is left alone, and is neither used nor saved to\n{cause}", path.display())
}
