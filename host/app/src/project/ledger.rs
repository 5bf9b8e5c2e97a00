//! Notes which source each file in a target folder was built from.
//!
//! Cargo tells local packages apart by name, and changes by date. So it takes another project's
//! library for this one's if they share a name and a target folder, and it misses an older file
//! that was moved into place.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::Artifact;

use super::{Project, sources};

/// Notes what has just been built. Returns the packages that cargo did not build, and should have.
pub fn audit(project: &Project, artifacts: &[Artifact]) -> BTreeSet<String> {
    let local = artifacts.iter().filter(|artifact| artifact.package_id.repr.starts_with("path+"));
    local
        .filter(|artifact| is_stale(project, artifact) == Some(true))
        .filter_map(package_name)
        .collect()
}

fn is_stale(project: &Project, artifact: &Artifact) -> Option<bool> {
    let library = project.library_in(artifact);
    let file = library.clone().or(artifact.filenames.first().map(Into::into))?;
    let inputs = match library {
        Some(library) => sources::inputs_of(&library),
        None => sources::code_in(artifact.manifest_path.parent()?.as_std_path()),
    };
    let metadata = fs::metadata(&file).ok()?;
    let stamp = format!("{} {:?}\n", metadata.len(), metadata.modified().ok());
    let (entry, path) =
        (format!("{stamp}{:016x}\n", hash(inputs)), file.with_added_extension("source"));
    let noted = fs::read_to_string(&path).unwrap_or_default();
    if noted == entry {
        return Some(false);
    }
    // What cargo alone has built is trusted only where no other project builds.
    if artifact.fresh && (noted.starts_with(&stamp) || !is_private(project, &file)) {
        return Some(true);
    }
    let _ = fs::write(path, entry);
    Some(false)
}

/// Whether a file is in the usual target folder of the project, or of a workspace around it.
fn is_private(project: &Project, file: &Path) -> bool {
    let roots = project.folder.ancestors().filter(|folder| folder.join("Cargo.lock").is_file());
    roots.take(1).any(|root| file.starts_with(root.join("target")))
}

fn hash(mut files: Vec<PathBuf>) -> u64 {
    files.sort();
    let of_file = |file| cabinet_protocol::hash(&fs::read(file).unwrap_or_default()).to_le_bytes();
    cabinet_protocol::hash(&Vec::from_iter(files.iter().flat_map(of_file)))
}

fn package_name(artifact: &Artifact) -> Option<String> {
    let manifest = super::read_manifest(artifact.manifest_path.as_std_path())?;
    Some(manifest.get("package")?.get("name")?.as_str()?.into())
}
