//! Says what is read from a model, image or sound.

mod contents;
mod picture;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cabinet_driver::Failure;
use cabinet_media::Store;
use cabinet_render::{Headless, Quality};
use cabinet_scene::Composer;
use serde::Serialize;

use crate::cli::Inspect;
use crate::output;
use contents::Contents;

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    contents: Contents,
    warnings: Vec<String>,
}

pub fn inspect(flags: &Inspect) -> Result<(), Failure> {
    let (folder, name) = split(&flags.file)?;
    let store = Arc::new(Store::new(folder));
    let ending = flags.file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let contents = match ending.as_str() {
        "obj" | "gltf" | "glb" | "fbx" | "blend" => {
            store.model(&name).map(|it| Contents::of_model(&it))
        }
        "png" | "jpg" | "jpeg" | "webp" | "bmp" | "tga" | "hdr" | "exr" | "ktx2" => store
            .image(&name)
            .map(|image| Contents::Image { width: image.width(), height: image.height() }),
        "wav" | "ogg" | "mp3" | "flac" | "opus" | "m4a" => store.sound(&name).map(|sound| {
            Contents::Sound { seconds: sound.seconds(), sample_rate: sound.sample_rate }
        }),
        _ => {
            let known = "its name must end in obj, gltf, glb, png, jpg, jpeg, webp, bmp, tga, hdr, wav, ogg, mp3 or flac";
            return Err(Failure::file("inspect", &flags.file)(known));
        }
    };
    let warnings = store.take_warnings();
    let Some(contents) = contents else { return Err(Failure::Usage(warnings.join("\n"))) };
    warnings.iter().for_each(|warning| log::warn!("{warning}"));

    if let Some(path) = &flags.screenshot {
        let size = flags.picture.pixels();
        let screen = flags.picture.view(1).hud_size;
        let (drawing, objects) =
            picture::draw(&store, &contents, name, flags.clip.as_deref(), screen)
                .map_err(Failure::file("draw", &flags.file))?;
        let scene = Composer::new(store).compose(drawing, objects);
        let quality = flags.picture.quality(Quality::High);
        let picture = Headless::open(flags.picture.graphics())
            .and_then(|mut it| it.screenshot(&[scene], size, quality));
        output::write_picture(path, &picture.map_err(Failure::usage)?)?;
    }
    match flags.json {
        true => output::print(serde_json::json!(Report { contents, warnings })),
        false => output::print(format_args!("{}: {}", flags.file.display(), contents.words())),
    }
    Ok(())
}

/// The folder that a game would read the file from, and its name there.
fn split(file: &Path) -> Result<(PathBuf, String), Failure> {
    let whole = dunce::canonicalize(file).map_err(Failure::file("read", file))?;
    let parent = whole.parent().unwrap_or(&whole);
    let folder = parent.ancestors().find(|folder| folder.ends_with("assets")).unwrap_or(parent);
    Ok((folder.into(), whole.strip_prefix(folder).unwrap_or(&whole).to_string_lossy().into()))
}
