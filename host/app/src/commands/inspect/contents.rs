//! What a file holds, as JSON and in words.

use std::collections::BTreeSet;

use cabinet_media::{Bounds, Model};
use cabinet_protocol::{listed, printable};
use glam::Vec3;
use serde::Serialize;

/// The tree of nodes is indented no further than this.
const MAX_INDENTS: usize = 16;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Contents {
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
pub struct ClipLength {
    name: String,
    seconds: f32,
}

impl Contents {
    pub fn of_model(model: &Model) -> Self {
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

    pub fn words(&self) -> String {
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
