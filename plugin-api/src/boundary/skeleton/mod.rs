//! A model's nodes and clips, and the pose that they make.
//!
//! The host draws with this code, and a game finds its bones with it, so the two agree.

mod clip;
mod posing;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use glam::{Affine3A, Quat, Vec3};
use serde::{Deserialize, Serialize};

pub use clip::{Channel, Clip, Curve, Property, rotation};
pub use posing::{Files, Poser};

/// A warning lists at most so many of a file's names.
const MAX_NAMES_SHOWN: usize = 6;

#[derive(Serialize, Deserialize, Clone, Debug)]
pub struct Node {
    /// Comes earlier in the list.
    pub parent: Option<usize>,
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    /// Stands in for the three above until one is set, since it may hold a shear.
    pub matrix: Option<Affine3A>,
    /// How much of each morph target its shapes take.
    pub weights: Vec<f32>,
}

#[derive(Serialize, Deserialize, Clone, Debug, Default)]
#[serde(default)]
pub struct Skeleton {
    /// Every node of a file, at rest, and the name of each, which may be empty.
    pub nodes: Vec<Node>,
    pub names: Vec<String>,
    /// The name of each morph target, its node, and its number in that.
    pub targets: Vec<(String, usize, usize)>,
    /// The name of each clip, and its length in seconds.
    pub clips: Vec<(String, f32)>,
    /// The first node of each name, and of that name in lower case.
    #[serde(skip)]
    numbers: OnceLock<HashMap<String, usize>>,
}

impl Skeleton {
    /// The node of this name, in any letter case.
    pub fn node(&self, name: &str) -> Option<usize> {
        let numbers = self.numbers.get_or_init(|| {
            let named = || self.names.iter().enumerate().rev().filter(|it| !it.1.is_empty());
            let lower = named().map(|(number, name)| (name.to_lowercase(), number));
            lower.chain(named().map(|(number, name)| (name.clone(), number))).collect()
        });
        numbers.get(name).or_else(|| numbers.get(&name.to_lowercase())).copied()
    }

    /// The clip of this name, in any letter case.
    pub fn clip(&self, name: &str) -> Option<usize> {
        let exact = self.clips.iter().position(|(known, _)| known == name);
        exact.or_else(|| self.clips.iter().position(|(known, _)| known.eq_ignore_ascii_case(name)))
    }

    /// The end of a message about a clip that it lacks.
    pub fn other_clips(&self, clip: &str) -> String {
        alternatives(clip, &mut self.clips.iter().map(|(name, _)| name))
    }

    /// What to say of a clip that it lacks.
    pub fn lacks_clip(&self, file: &str, clip: &str) -> String {
        let known = self.other_clips(clip);
        format!("\"{file}\" has no clip \"{clip}\", so it is drawn at rest; {known}")
    }
}

/// Where each node is in the model's space.
pub fn places(nodes: &[Node]) -> Vec<Affine3A> {
    let mut places: Vec<Affine3A> = Vec::with_capacity(nodes.len());
    for node in nodes {
        let local = node.matrix.unwrap_or_else(|| {
            Affine3A::from_scale_rotation_translation(node.scale, node.rotation, node.translation)
        });
        places.push(node.parent.map_or(local, |parent| places[parent] * local));
    }
    places
}

/// A place's scale, rotation and position. One that is flat has no scale and is not turned.
pub fn parts_of(place: &Affine3A) -> (Vec3, Quat, Vec3) {
    if !place.matrix3.determinant().is_normal() {
        return (Vec3::ZERO, Quat::IDENTITY, place.translation.into());
    }
    let (scale, rotation, position) = place.to_scale_rotation_translation();
    (scale, rotation.normalize(), position)
}

/// The end of a warning about a name that is none of these.
fn alternatives(wanted: &str, names: &mut dyn Iterator<Item = &String>) -> String {
    let pairs = |name: &str| {
        let letters = Vec::from_iter(name.to_lowercase().chars().filter(|it| it.is_alphanumeric()));
        HashSet::<[char; 2]>::from_iter(letters.windows(2).map(|pair| [pair[0], pair[1]]))
    };
    let mut names = Vec::from_iter(names.filter(|name| !name.is_empty()).map(String::as_str));
    if names.len() <= MAX_NAMES_SHOWN {
        return format!(
            "it has: {}",
            if names.is_empty() { "none".into() } else { names.join(", ") }
        );
    }
    let wanted = pairs(wanted);
    names.sort_by_cached_key(|name| {
        (Reverse(pairs(name).intersection(&wanted).count()), name.len())
    });
    format!(
        "the nearest are: {}; `cabinet inspect` lists them all",
        names[..MAX_NAMES_SHOWN].join(", ")
    )
}
