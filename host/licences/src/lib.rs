//! Gathers the licences of the crates that a program is built from, to hand on with it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use cargo_metadata::{DependencyKind, Error, MetadataCommand, Package};

/// Cabinet's own terms, which come before those of its parts.
pub const OWN: &str = concat!(
    "Cabinet is under the MIT or the Apache 2.0 licence, at your choice. So is Rust's standard library.\n\n",
    include_str!("../../../LICENSE-MIT"),
    include_str!("../../../LICENSE-APACHE"),
    "\nIt is built from the following, unchanged. The source of each is in the Rust package registry.\n",
);
const FILE_NAMES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "NOTICE", "OFL"];

/// A heading and the licence's text, for each crate from elsewhere that goes into the package in
/// this folder when it is built for `target`.
pub fn of_dependencies(folder: &Path, target: &str) -> Result<BTreeSet<String>, Error> {
    let flags = ["--filter-platform".into(), target.into()];
    let all = MetadataCommand::new().current_dir(folder).other_options(flags).exec()?;
    let Some(graph) = &all.resolve else { return Ok(BTreeSet::new()) };
    let (mut used, mut waiting) = (BTreeSet::new(), Vec::from_iter(&graph.root));
    while let Some(id) = waiting.pop() {
        if used.insert(id) {
            let built_in = graph[id].deps.iter().filter(|dependency| {
                dependency.dep_kinds.iter().any(|it| it.kind == DependencyKind::Normal)
            });
            waiting.extend(built_in.map(|dependency| &dependency.pkg));
        }
    }
    Ok(used.into_iter().map(|id| &all[id]).filter(|it| it.source.is_some()).map(notice).collect())
}

fn notice(package: &Package) -> String {
    let Package { name, version, license, manifest_path, .. } = package;
    let folder = manifest_path.as_std_path().with_file_name("");
    let files = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let own = files(&folder).filter(|file| {
        FILE_NAMES
            .iter()
            .any(|it| file.file_name().to_string_lossy().to_uppercase().starts_with(it))
    });
    let of_fonts = files(&folder.join("fonts"))
        .filter(|it| it.file_name().to_string_lossy().ends_with(".txt"));
    let paths: BTreeSet<_> = own.chain(of_fonts).map(|file| file.path()).collect();
    let texts: Vec<u8> = paths.iter().flat_map(fs::read).flatten().collect();
    let license = license.as_deref().unwrap_or("as below");
    format!("\n==== {name}-{version}, {license}\n\n{}", String::from_utf8_lossy(&texts))
}
