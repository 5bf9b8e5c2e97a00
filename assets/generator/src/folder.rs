//! Where the art is written.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use crate::picture::Canvas;

/// Something that can be saved.
pub trait Asset {
    /// The files that hold it, by name. The ending of `name` picks the format.
    fn files(&self, name: &str) -> io::Result<Vec<(String, Vec<u8>)>>;

    /// A few figures to judge it by.
    fn summary(&self) -> String;

    /// A picture to judge it by.
    fn preview(&self) -> Canvas;
}

pub(crate) fn wrong_ending(endings: &str) -> io::Error {
    io::Error::other(format!("the name must end in {endings}"))
}

/// A game's folder of assets.
pub struct Folder {
    path: PathBuf,
    wanted: String,
    previews: Option<PathBuf>,
}

impl Folder {
    /// `assets/GAME`. If the program has an argument, only files whose names hold it are made. If
    /// `ART_PREVIEWS` names a folder, a picture of each is written there.
    pub fn of(game: &str) -> Self {
        Self {
            path: Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(game),
            wanted: env::args().nth(1).unwrap_or_default(),
            previews: env::var_os("ART_PREVIEWS").map(PathBuf::from),
        }
    }

    /// Any other folder.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), wanted: String::new(), previews: None }
    }

    /// Makes and saves a `Canvas` (.png, .jpg), `Model` (.obj), `Rig` (.glb) or `Sound` (.wav, .ogg).
    pub fn make<A: Asset>(&self, name: &str, build: impl FnOnce() -> A) -> io::Result<()> {
        if name.contains(&self.wanted) { self.save(name, &build()) } else { Ok(()) }
    }

    /// Makes a relief, and saves its normal map beside it: `wall.jpg` gets `wall-normals.jpg`.
    pub fn make_relief(&self, name: &str, build: impl FnOnce() -> Canvas) -> io::Result<()> {
        let Some(relief) = name.contains(&self.wanted).then(build) else { return Ok(()) };
        let normals = relief
            .normals
            .as_deref()
            .ok_or_else(|| io::Error::other(format!("{name} is no relief")))?;
        self.save(name, &relief)?;
        self.save(&name.replace('.', "-normals."), normals)
    }

    fn save(&self, name: &str, asset: &dyn Asset) -> io::Result<()> {
        let files = asset
            .files(name)
            .map_err(|cause| io::Error::other(format!("cannot make {name}: {cause}")))?;
        let (mut changed, mut size) = (false, 0);
        for (name, bytes) in files {
            changed |= self.write(&name, &bytes)?;
            size += bytes.len();
        }
        let outcome = if changed { "wrote" } else { "same " };
        println!("{outcome} {name}: {} kB, {}", size.div_ceil(1000), asset.summary());
        if let Some(previews) = &self.previews {
            Self::at(previews).write(&format!("{name}.png"), &asset.preview().png()?)?;
        }
        Ok(())
    }

    /// Writes a file unless it already holds these bytes, so that `cabinet dev` reloads only what
    /// changed. Returns whether it wrote.
    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<bool> {
        let path = self.path.join(name);
        if fs::read(&path).is_ok_and(|old| old == bytes) {
            return Ok(false);
        }
        fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
        fs::write(path, bytes)?;
        Ok(true)
    }
}
