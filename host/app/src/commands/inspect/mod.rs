//! Says what is read from a model, image or sound.

mod picture;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cabinet_driver::Failure;
use cabinet_media::{Bounds, Model, Store};
use cabinet_protocol::{listed, printable};
use cabinet_render::{Headless, Quality};
use cabinet_scene::Composer;
use glam::Vec3;
use serde::Serialize;

use crate::cli::Inspect;
use crate::output;

/// The tree of nodes is indented no further than this.
const MAX_INDENTS: usize = 16;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Contents {
    Model {
        triangles: usize,
        min: Vec3,
        max: Vec3,
        area: f64,
        animations: Vec<String>,
        textures: usize,
        /// Parents come first.
        nodes: Vec<String>,
        bones: Vec<String>,
        morphs: Vec<String>,
        clips: Vec<ClipLength>,
        /// How many of the named nodes lie above each.
        #[serde(skip)]
        depths: Vec<usize>,
    },
    Image {
        width: u32,
        height: u32,
    },
    Sound {
        seconds: f32,
        sample_rate: u32,
    },
}

#[derive(Serialize)]
struct ClipLength {
    name: String,
    seconds: f32,
}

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

impl Contents {
    fn of_model(model: &Model) -> Self {
        let (Bounds { min, max }, skeleton) = (model.bounds(), &model.skeleton);
        let mut depths: Vec<usize> = Vec::new();
        for node in &skeleton.nodes {
            depths.push(
                node.parent
                    .map_or(0, |it| depths[it] + usize::from(!skeleton.names[it].is_empty())),
            );
        }
        let (nodes, depths) =
            skeleton.names.iter().cloned().zip(depths).filter(|it| !it.0.is_empty()).unzip();
        let morphs = BTreeSet::from_iter(skeleton.targets.iter().map(|(name, ..)| name.clone()));
        Self::Model {
            triangles: model.triangles().count(),
            min,
            max,
            area: model.area(),
            animations: model.animations().map(|(name, _)| name.into()).collect(),
            textures: model.textures().len(),
            nodes,
            bones: model.bones().filter(|it| !it.is_empty()).map(String::from).collect(),
            morphs: morphs.into_iter().collect(),
            clips: model
                .animations()
                .map(|(name, seconds)| ClipLength { name: name.into(), seconds })
                .collect(),
            depths,
        }
    }

    fn words(&self) -> String {
        match self {
            Self::Model {
                triangles,
                min,
                max,
                area,
                textures,
                nodes,
                bones,
                morphs,
                clips,
                depths,
                ..
            } => {
                let bones: BTreeSet<&String> = bones.iter().collect();
                let node = |(name, depth): (&String, &usize)| {
                    let mark = if bones.contains(name) { "  (bone)" } else { "" };
                    format!("{}{name}{mark}", "  ".repeat(MAX_INDENTS.min(*depth)))
                };
                let clips = clips.iter().map(|it| format!("{}  ({:.2} s)", it.name, it.seconds));
                format!(
                    "a model\n  triangles   {triangles}\n  from        {min}\n  to          {max}\n  size        {}\n  \
                     area        {}\n  textures    {textures}\n  morphs      {}\n  nodes       {}\n  animations  {}",
                    *max - *min,
                    *area as f32,
                    printable(&listed(morphs)),
                    column(nodes.iter().zip(depths).map(node)),
                    column(clips),
                )
            }
            Self::Image { width, height } => format!("an image of {width}x{height}"),
            Self::Sound { seconds, sample_rate } => {
                format!("a sound of {seconds:.3} seconds at {sample_rate} Hz")
            }
        }
    }
}

/// One below the other, beside their heading.
fn column(lines: impl Iterator<Item = String>) -> String {
    let lines = Vec::from_iter(lines.map(|line| printable(&line).into_owned()));
    if lines.is_empty() { "none".into() } else { lines.join("\n              ") }
}
