//! A glTF file's nodes and skins.

use glam::{Affine3A, Mat4, Vec3};
use gltf::json::{self, Index};
use plugin_api::abi::skeleton::{Node, Skeleton, rotation};
use serde_json::Value;

use super::document::Document;
use crate::fault::{Fault, malformed};
use crate::limits;
use crate::rig::Joint;

/// Every node of the file, parents first. Joints may lie outside the scene that is shown.
pub(super) struct Tree<'a> {
    pub nodes: Vec<Node>,
    pub shown: Vec<Shown<'a>>,
    /// Where each of the file's nodes is in `nodes`.
    places: Vec<usize>,
}

/// A node in the scene.
pub(super) struct Shown<'a> {
    /// In the tree's `nodes`.
    pub place: usize,
    pub source: &'a json::Node,
    pub json: &'a Value,
    /// Where each copy of its mesh is, within it. Most have one.
    pub copies: Vec<Affine3A>,
}

impl<'a> Tree<'a> {
    pub fn read(document: &'a Document) -> Result<Self, Fault> {
        let root = &document.root;
        limits::NODES.check(root.nodes.len())?;
        let children = |node: usize| root.nodes[node].children.iter().flatten();
        let mut parents = vec![None; root.nodes.len()];
        for parent in 0..root.nodes.len() {
            for child in children(parent) {
                document.get(*child)?;
                if parents[child.value()].replace(parent).is_some() {
                    return Err(malformed!("node {child} has more than one parent"));
                }
            }
        }
        let scene =
            root.scene.map(|index| document.get(index)).transpose()?.or(root.scenes.first());
        let mut is_shown = vec![scene.is_none(); root.nodes.len()];
        for index in scene.iter().flat_map(|scene| &scene.nodes) {
            document.get(*index)?;
            is_shown[index.value()] = true;
        }

        let mut tree =
            Self { nodes: Vec::new(), shown: Vec::new(), places: vec![usize::MAX; parents.len()] };
        let mut waiting: Vec<_> =
            (0..parents.len()).rev().filter(|it| parents[*it].is_none()).collect();
        while let Some(index) = waiting.pop() {
            let (source, place) = (&root.nodes[index], tree.nodes.len());
            tree.places[index] = place;
            is_shown[index] |= parents[index].is_some_and(|parent| is_shown[parent]);
            if is_shown[index] {
                let json = &document.json["nodes"][index];
                let copies =
                    copies(document, &json["extensions"]["EXT_mesh_gpu_instancing"]["attributes"])?;
                tree.shown.push(Shown { place, source, json, copies });
            }
            tree.nodes.push(node(document, source, parents[index].map(|it| tree.places[it]))?);
            waiting.extend(children(index).rev().map(Index::value));
        }
        match tree.places.iter().position(|place| *place == usize::MAX) {
            Some(index) => Err(malformed!("the parents of node {index} go round in a circle")),
            None => Ok(tree),
        }
    }

    pub fn place(&self, document: &Document, index: Index<json::Node>) -> Result<usize, Fault> {
        document.get(index).map(|_| self.places[index.value()])
    }

    /// It has no clips yet. A morph target with no name is called by its number, from 0.
    pub fn skeleton(&self, document: &Document) -> Skeleton {
        let mut skeleton = Skeleton::default();
        skeleton.nodes.clone_from(&self.nodes);
        skeleton.names = vec![String::new(); self.nodes.len()];
        for (index, (source, &place)) in document.root.nodes.iter().zip(&self.places).enumerate() {
            skeleton.names[place] =
                document.json["nodes"][index]["name"].as_str().unwrap_or_default().into();
            let Some(mesh) = source.mesh else { continue };
            let names = &document.json["meshes"][mesh.value()]["extras"]["targetNames"];
            let name = |number: usize| {
                names[number].as_str().map_or_else(|| number.to_string(), String::from)
            };
            let numbers = 0..self.nodes[place].weights.len();
            skeleton.targets.extend(numbers.map(|number| (name(number), place, number)));
        }
        skeleton
    }

    pub fn skin(&self, document: &Document, skin: &json::Skin) -> Result<Vec<Joint>, Fault> {
        let matrices = skin.inverse_bind_matrices.map(|index| document.items(index)).transpose()?;
        let mut matrices = matrices.iter().flatten().map(affine);
        let joint =
            |index: &_| Ok((self.place(document, *index)?, matrices.next().unwrap_or_default()));
        skin.joints.iter().map(joint).collect()
    }
}

fn copies(document: &Document, attributes: &Value) -> Result<Vec<Affine3A>, Fault> {
    fn list<const N: usize>(document: &Document, index: &Value) -> Result<Vec<[f32; N]>, Fault> {
        let Some(index) = index.as_u64().map(|it| Index::new(it as u32)) else {
            return Ok(Vec::new());
        };
        limits::PRIMITIVES.check(document.size(index)?.0)?;
        document.items(index)
    }
    let places: Vec<[f32; 3]> = list(document, &attributes["TRANSLATION"])?;
    let turns: Vec<[f32; 4]> = list(document, &attributes["ROTATION"])?;
    let scales: Vec<[f32; 3]> = list(document, &attributes["SCALE"])?;
    let copy = |at: usize| {
        Affine3A::from_scale_rotation_translation(
            scales.get(at).copied().map_or(Vec3::ONE, Vec3::from),
            rotation(turns.get(at).unwrap_or(&[0.0; 4])),
            places.get(at).copied().map_or(Vec3::ZERO, Vec3::from),
        )
    };
    Ok((0..places.len().max(turns.len()).max(scales.len()).max(1)).map(copy).collect())
}

fn affine(columns: &[f32; 16]) -> Affine3A {
    Affine3A::from_mat4(Mat4::from_cols_array(columns))
}

fn node(document: &Document, source: &json::Node, parent: Option<usize>) -> Result<Node, Fault> {
    let mesh = source.mesh.map(|index| document.get(index)).transpose()?;
    // Every primitive of a mesh has the same number.
    let targets =
        mesh.and_then(|mesh| mesh.primitives.first()?.targets.as_ref()).map_or(0, Vec::len);
    limits::MORPH_TARGETS.check(targets)?;
    let given = source.weights.as_ref().or(mesh.and_then(|mesh| mesh.weights.as_ref()));
    let weights = given.into_iter().flatten().copied().chain(std::iter::repeat(0.0)).take(targets);
    let matrix = source.matrix.as_ref().map(affine);
    let (scale, turn, translation) = match matrix.filter(|it| it.matrix3.determinant().is_normal())
    {
        Some(matrix) => matrix.to_scale_rotation_translation(),
        None => (
            source.scale.map_or(Vec3::ONE, Vec3::from),
            rotation(&source.rotation.unwrap_or_default().0),
            source.translation.map_or(Vec3::ZERO, Vec3::from),
        ),
    };
    let weights = weights.collect();
    Ok(Node { parent, translation, rotation: turn, scale, matrix, weights })
}
