//! A file's named nodes, with the custom properties that Blender writes as `extras`.

use glam::Affine3A;
use plugin_api::abi::skeleton::parts_of;
use plugin_api::wire::Node;
use serde_json::Value;

use super::tree::{Shown, Tree};

pub(super) fn named(tree: &Tree, places: &[Affine3A]) -> Vec<Node> {
    let node = |Shown { place, json, .. }: &Shown| {
        let (scale, rotation, position) = parts_of(&places[*place]);
        let properties = json["extras"].as_object().into_iter().flatten();
        let properties =
            properties.map(|(name, value)| (name.clone(), text(value), numbers(value)));
        let name = json["name"].as_str()?.into();
        Some(Node { name, position, rotation, scale, properties: properties.collect() })
    };
    let mut nodes: Vec<Node> = tree.shown.iter().filter_map(node).collect();
    nodes.sort_by(|a, b| a.name.cmp(&b.name));
    nodes
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// A number that was typed into a text property counts too.
fn numbers(value: &Value) -> Vec<f32> {
    let number = |value: &Value| match text(value).trim().to_lowercase().as_str() {
        "true" => Some(1.0),
        "false" => Some(0.0),
        other => other.parse().ok().filter(|number: &f32| number.is_finite()),
    };
    let all = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    all.iter().map(number).collect::<Option<_>>().unwrap_or_default()
}
