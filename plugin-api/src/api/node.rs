use std::rc::Rc;

use glam::{Quat, Vec3};

use crate::wire::{self, Question};
use crate::{Assets, Body, Place};

/// A warning lists at most so many of a file's names.
const MAX_NAMES_SHOWN: usize = 12;

/// A named object in a glTF file, such as an empty that marks a place in Blender. It is a [`Place`].
///
/// ```
/// # use plugin_api::prelude::*;
/// # fn start(ctx: &mut Context) {
/// let spawn = ctx.assets().node("level.glb", "Spawn").position;
/// for coin in ctx.assets().nodes("level.glb", "Coin") {
///     let worth = coin.number("worth").unwrap_or(1.0);
/// }
/// # }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// Its whole name, such as `Coin.002`.
    pub name: Rc<str>,
    /// Where it is in the model.
    pub position: Vec3,
    /// Which way it is turned.
    pub orientation: Quat,
    /// Its scale. For an empty that Blender shows as a cube, this is half the cube's size.
    pub scale: Vec3,
    properties: Rc<[(String, String, Vec<f32>)]>,
}

impl Node {
    /// A custom property, as text.
    pub fn text(&self, property: &str) -> Option<&str> {
        self.property(property).map(|(_, text, _)| text.as_str())
    }

    /// A custom property that is one number.
    pub fn number(&self, property: &str) -> Option<f32> {
        let [number] = self.property(property)?.2[..] else { return None };
        Some(number)
    }

    /// A custom property that is three numbers, as they were typed.
    pub fn vector(&self, property: &str) -> Option<Vec3> {
        Some(Vec3::from_array(self.property(property)?.2[..].try_into().ok()?))
    }

    /// Whether a custom property is true, or a number other than 0.
    pub fn flag(&self, property: &str) -> bool {
        self.number(property).is_some_and(|number| number != 0.0)
    }

    fn property(&self, name: &str) -> Option<&(String, String, Vec<f32>)> {
        self.properties.iter().find(|(known, ..)| is_same(known, name))
    }

    fn new(node: wire::Node) -> Self {
        let wire::Node { name, position, rotation, scale, properties } = node;
        let (name, properties) = (name.into(), properties.into());
        Self { name, position, orientation: rotation, scale, properties }
    }

    /// Blender names the copies of `Coin` `Coin.001` and so on.
    fn is_copy_of(&self, name: &str) -> bool {
        let is_number = |text: &str| text.parse::<u32>().is_ok();
        self.name.rsplit_once('.').is_some_and(|(stem, end)| is_number(end) && is_same(stem, name))
    }
}

impl Place for Node {
    fn body(&self) -> Body {
        (self.position, self.orientation).body()
    }
}

fn is_same(a: &str, b: &str) -> bool {
    a.trim().chars().flat_map(char::to_lowercase).eq(b.trim().chars().flat_map(char::to_lowercase))
}

/// # A level's named places
impl Assets {
    /// The node of this name, in any letter case. If there is none, the host warns, and this
    /// gives one at the origin.
    pub fn node(&self, model: &str, name: &str) -> Node {
        let find = || {
            let all = self.all_nodes(model);
            let exact = all.iter().find(|node| *node.name == *name);
            let found = exact.or_else(|| all.iter().find(|node| is_same(&node.name, name)));
            found.cloned().unwrap_or_else(|| self.missing_node(model, name, &all))
        };
        Node::clone(&self.memo((model, name), || Found(find())).0)
    }

    /// The node of this name and its copies (`Coin`, `Coin.001`, ...), in the order of their names.
    /// `""` gives every node.
    pub fn nodes(&self, model: &str, name: &str) -> Vec<Node> {
        let is_wanted =
            |node: &&Node| name.is_empty() || is_same(&node.name, name) || node.is_copy_of(name);
        let find = || Vec::from_iter(self.all_nodes(model).iter().filter(is_wanted).cloned());
        self.memo((model, name), || Found(find())).0.clone()
    }

    fn all_nodes(&self, model: &str) -> Rc<[Node]> {
        self.read(model, Question::Nodes, |answer| {
            let nodes = answer.and_then(crate::state::from_host::<Vec<wire::Node>>);
            nodes.into_iter().flatten().map(Node::new).collect()
        })
    }

    fn missing_node(&self, model: &str, name: &str, all: &[Node]) -> Node {
        let names: Vec<&str> = all.iter().take(MAX_NAMES_SHOWN).map(|node| &*node.name).collect();
        let known = match all.len() {
            0 => "none".into(),
            count if count > names.len() => format!("{} and more", names.join(", ")),
            _ => names.join(", "),
        };
        self.warn(&format!(
            "\"{model}\" has no node \"{name}\", so the origin stands in; it has {known}"
        ));
        Node::new(wire::Node { name: name.into(), scale: Vec3::ONE, ..wire::Node::default() })
    }
}

/// Keeps these memos apart from a game's own.
struct Found<T>(T);
