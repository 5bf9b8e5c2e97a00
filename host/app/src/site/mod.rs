//! Games as a web site: a page, the host as WebAssembly, and each game's package.

mod names;
mod page;
mod server;

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use cabinet_driver::Failure;
use cabinet_protocol::same_name;
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use crate::home::Home;
use crate::package::Exported;
use crate::project::PageHost;
use crate::{licences, output};
use names::{HASH_DIGITS, HASHED, INDEX, is_hashed};
pub use server::Server;

const SCRIPTS: &str = concat!(
    include_str!("../../../web/page/storage.js"),
    include_str!("../../../web/page/worker.js")
);

/// A site's files, by their paths.
#[derive(Default)]
struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    /// Returns what the page is told of it.
    fn add_hashed(&mut self, stem: &str, ending: &str, bytes: Vec<u8>) -> Value {
        let mut stem = deunicode::deunicode(stem).to_lowercase();
        stem.retain(|letter| letter.is_ascii_alphanumeric() || letter == '-');
        let path =
            format!("{HASHED}/{stem}-{:0HASH_DIGITS$x}.{ending}", cabinet_protocol::hash(&bytes));
        let entry = json!({"path": path, "size": bytes.len()});
        self.0.insert(path, bytes);
        entry
    }

    fn zip(&self) -> ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.0 {
            zip.start_file(path, SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// The page comes last, so that it never names a file that is not there. Then those of an
    /// earlier export go.
    fn write_to(&self, folder: &Path) -> Result<(), Failure> {
        let mut files = Vec::from_iter(&self.0);
        files.sort_by_key(|(path, _)| *path == INDEX);
        for (path, bytes) in files {
            let path = folder.join(path);
            output::update(&path, bytes).map_err(Failure::file("write", &path))?;
        }
        for entry in fs::read_dir(folder.join(HASHED)).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if is_hashed(&name) && !self.0.contains_key(&format!("{HASHED}/{name}")) {
                let _ = fs::remove_file(entry.path());
            }
        }
        Ok(())
    }
}

/// Refuses a folder that holds someone's own page.
pub fn check_folder(folder: &Path) -> Result<(), Failure> {
    let is_foreign = fs::read(folder.join(INDEX)).is_ok_and(|it| !page::is_ours(&it));
    let refusal = if is_foreign {
        "it has an index.html that Cabinet did not write; name another folder with --out"
    } else if folder.is_file() {
        "it is a file, and --web writes a folder"
    } else {
        return Ok(());
    };
    Err(Failure::file("export to", folder)(refusal))
}

/// Writes the folder, and a zip of it. Returns where that is, and its size.
pub fn write(home: &Home, games: &[Exported], folder: &Path) -> Result<(PathBuf, usize), Failure> {
    check_folder(folder)?;
    for (index, Exported { game, .. }) in games.iter().enumerate() {
        if games[..index].iter().any(|earlier| same_name(&earlier.game.id, &game.id)) {
            let advice = "give one another name in its Cargo.toml";
            return Err(Failure::Usage(format!(
                "two of the games have the id {}; {advice}",
                game.id
            )));
        }
    }
    let files = assemble(PageHost::get(home)?, games);
    files.write_to(folder)?;
    // A folder such as `.` has no name to add to.
    let named = folder
        .file_name()
        .map_or_else(|| dunce::canonicalize(folder), |name| Ok(folder.with_file_name(name)));
    let path = named.map_err(Failure::file("write", folder))?.with_added_extension("zip");
    let zip = files.zip().map_err(Failure::file("write", &path))?;
    output::write(&path, &zip).map(|()| (path, zip.len()))
}

/// Every visitor gets every cover, so each is a JPEG of modest size.
fn small_cover(png: &[u8]) -> Option<Vec<u8>> {
    const MOST_PIXELS: u32 = 960;
    let cover = image::load_from_memory(png).ok()?;
    let [width, height] = [cover.width(), cover.height()].map(|side| side.min(MOST_PIXELS));
    output::encode_picture(&cover.thumbnail(width, height).into_rgb8(), output::Encoding::Jpeg).ok()
}

fn assemble(
    PageHost { script, module, unpacker, licences: mut notices }: PageHost,
    games: &[Exported],
) -> Files {
    let (mut files, mut entries) = (Files::default(), Vec::new());
    for Exported { game, package, cover, notices: own } in games {
        licences::add(&mut notices, own);
        let name = cabinet_stored::file_name(&game.id);
        entries.push(json!({
            "description": game,
            "package": files.add_hashed(&game.id, "cabinet", package.clone()),
            "library": format!("{name}.wasm"),
            "file_name": name,
            "cover": cover.as_deref().and_then(small_cover).map(|cover| files.add_hashed(&game.id, "jpg", cover)),
        }));
    }
    let site = json!({
        "script": files.add_hashed("host", "js", [&script, SCRIPTS.as_bytes()].concat()),
        "host": files.add_hashed("host", "lzma", module),
        "unpacker": files.add_hashed("unpacker", "wasm", unpacker),
        "games": entries,
    });
    files.0.insert(INDEX.into(), page::write(games, &site).into());
    files.0.insert(licences::FILE.into(), notices.into());
    files
}

#[cfg(test)]
mod tests {
    use plugin_api::wire::Description;

    use super::*;

    fn site(title: &str, package: &[u8]) -> Files {
        let game = Description {
            id: "süd 2".into(),
            title: title.into(),
            about: title.into(),
            ..Default::default()
        };
        let host = PageHost {
            script: Vec::new(),
            module: Vec::new(),
            unpacker: Vec::new(),
            licences: String::new(),
        };
        assemble(
            host,
            &[Exported { game, package: package.into(), cover: None, notices: Default::default() }],
        )
    }

    #[test]
    fn a_games_words_stay_text() {
        let plain = String::from_utf8(site("a", b"").0[INDEX].clone()).unwrap();
        let odd =
            String::from_utf8(site("\"></title></script><!--<b>{{loader}}", b"").0[INDEX].clone())
                .unwrap();
        for markup in ["<", "cabinetPage ="] {
            assert_eq!(odd.matches(markup).count(), plain.matches(markup).count(), "{markup}");
        }
        assert!(odd.contains("content=\"&quot;&gt;"));
    }

    #[test]
    fn a_new_export_removes_the_old_ones_files_and_no_others() {
        let folder = tempfile::tempdir().unwrap();
        let names = || {
            let entries = fs::read_dir(folder.path().join(HASHED)).unwrap().flatten();
            let names = entries.map(|it| it.file_name().into_string().unwrap());
            names
                .filter(|name| !name.starts_with("host") && !name.starts_with("unpacker"))
                .collect::<std::collections::BTreeSet<_>>()
        };
        site("a", b"old").write_to(folder.path()).unwrap();
        fs::write(folder.path().join("files/my-notes.txt"), "").unwrap();
        check_folder(folder.path()).unwrap();
        site("a", b"new").write_to(folder.path()).unwrap();
        let new = format!("sud2-{:016x}.cabinet", cabinet_protocol::hash(b"new"));
        assert_eq!(names(), ["my-notes.txt".into(), new].into());

        fs::write(folder.path().join(INDEX), "<h1>Mine</h1>").unwrap();
        assert!(check_folder(folder.path()).unwrap_err().to_string().contains("did not write"));
    }
}
