//! Says what is read from a model, image or sound.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cabinet_driver::Failure;
use cabinet_media::{Bounds, Store};
use cabinet_render::{Headless, Quality};
use cabinet_scene::Composer;
use glam::{Quat, Vec2, Vec3};
use plugin_api::abi::Instance;
use plugin_api::wire::{Drawing, Eye, Figure, HudItem, Look, Resource, Stage, Style};
use plugin_api::{Anchor, Color, Gaze, Sky};
use serde::Serialize;

use crate::cli::Inspect;
use crate::output;

const FOV_DEGREES: f32 = 30.0;
const GAZE: Gaze = Gaze::new(-35.0, -22.0);
const BACKDROP: Sky =
    Sky::gradient(Color::hex(0x5a6684), Color::hex(0x46506c), Color::hex(0x1c2030));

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
        "obj" | "gltf" | "glb" | "fbx" | "blend" => store.model(&name).map(|model| {
            let Bounds { min, max } = model.bounds();
            let animations = model.animations().map(|(name, _)| name.into()).collect();
            let (triangles, textures) = (model.triangles().count(), model.textures().len());
            Contents::Model { triangles, min, max, area: model.area(), animations, textures }
        }),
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
        let (drawing, objects) = framed(&contents, name, flags.picture.view(1).hud_size)
            .ok_or_else(|| Failure::file("draw", &flags.file)("a sound has no picture"))?;
        let scene = Composer::new(store).compose(drawing, objects.to_vec());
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
    fn words(&self) -> String {
        match self {
            Self::Model { triangles, min, max, area, animations, textures } => format!(
                "a model\n  triangles   {triangles}\n  from        {min}\n  to          {max}\n  \
                 area        {}\n  textures    {textures}\n  animations  {}",
                *area as f32,
                cabinet_protocol::listed(animations)
            ),
            Self::Image { width, height } => format!("an image of {width}x{height}"),
            Self::Sound { seconds, sample_rate } => {
                format!("a sound of {seconds:.3} seconds at {sample_rate} Hz")
            }
        }
    }
}

/// A drawing that the file just fits in.
fn framed(contents: &Contents, name: String, screen: Vec2) -> Option<(Drawing, Vec<Instance>)> {
    let mut drawing = Drawing {
        stage: Stage {
            sky: BACKDROP,
            ambient: Color::hex(0xa4a8b4),
            shadow_reach: 1.0,
            ..Stage::default()
        },
        new_resources: vec![(0, Resource::Name(name))],
        ..Drawing::default()
    };
    match *contents {
        Contents::Sound { .. } => None,
        Contents::Image { width, height } => {
            let size = Vec2::new(width as f32, height as f32);
            let figure = Figure::Image(size * (screen / size).min_element());
            let (spot, pivot) = (Anchor::Center.by(0.0, 0.0), Vec2::splat(0.5));
            drawing.hud.push(HudItem {
                figure,
                spot,
                pivot,
                resource: Some(0),
                ..HudItem::default()
            });
            Some((drawing, Vec::new()))
        }
        Contents::Model { min, max, .. } => {
            // Scaled to a radius of 1, it is seen whole from this far, whatever its own units.
            let half_view = (FOV_DEGREES.to_radians() / 2.0).tan() * (screen.x / screen.y).min(1.0);
            let (distance, scale) =
                (half_view.atan().sin().recip(), 2.0 / min.distance(max).max(1e-9));
            drawing.stage.eye = Eye {
                position: GAZE.forward() * -distance,
                rotation: GAZE.rotation(),
                fov_degrees: FOV_DEGREES,
                focus: distance,
                ..Eye::default()
            };
            let style = Style { own_gloss: true, ..Style::default() };
            (drawing.looks, drawing.objects) =
                (vec![Look { mesh: Some(0), style, ..Look::default() }], 1);
            let object = Instance {
                position: (min.midpoint(max) * -scale).into(),
                rotation: Quat::IDENTITY.into(),
                scale: [scale; 3],
                color: [1.0; 4],
                ..Instance::default()
            };
            Some((drawing, vec![object]))
        }
    }
}
