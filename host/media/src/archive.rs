use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

/// A game's files where there is no disk, such as in a package that a page has downloaded.
pub trait Archive: Send + Sync {
    /// The size of each file, by its path from the assets folder.
    fn sizes(&self) -> &BTreeMap<PathBuf, u64>;

    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
}

impl dyn Archive {
    /// Whether a file or a folder has this path.
    pub(crate) fn has(&self, path: &Path) -> bool {
        self.paths_from(path).next().is_some()
    }

    pub(crate) fn names_in(&self, folder: &Path) -> Vec<String> {
        let names = self.paths_from(folder).filter_map(|rest| rest.iter().next()?.to_str());
        names.collect::<BTreeSet<&str>>().into_iter().map(String::from).collect()
    }

    /// The rest of each path that begins with this one.
    fn paths_from(&self, start: &Path) -> impl Iterator<Item = &Path> {
        let later = self.sizes().range(start.to_owned()..);
        later.map_while(move |(path, _)| path.strip_prefix(start).ok())
    }
}
