//! glTF 2.0 and GLB.

mod accessor;
mod animation;
mod document;
mod material;
mod primitive;
mod tree;

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use self::document::Document;
use self::material::{Images, Material};
use self::tree::Tree;
use crate::clip::Clip;
use crate::fault::{Fault, malformed};
use crate::reader::Reader;
use crate::rig::{Piece, Rig};
use crate::{Part, limits};

pub(crate) fn load(
    reader: &mut Reader,
    bytes: &[u8],
) -> Result<(Vec<Part>, Rig, Vec<Clip>), Fault> {
    let document = Document::open(reader, bytes)?;
    let tree = Tree::read(&document)?;
    check_size(&document, &tree)?;
    let skins = document.root.skins.iter().map(|skin| tree.skin(&document, skin));
    let skins = skins.collect::<Result<_, _>>()?;
    let mut rig = Rig { nodes: tree.nodes.clone(), skins, batches: Vec::new() };
    let Pieces { pieces, materials } = pieces(reader, &document, &tree)?;
    let clips = animation::clips(reader, &document, &tree);

    // What no clip moves is kept apart, so that a flag does not make its whole castle be posed.
    let mut animated = rig.nodes.clone();
    clips.iter().flat_map(|clip| &clip.channels).for_each(|it| animated[it.node].moved = true);
    let (animated, rest) = (rig.pose(animated), rig.pose(rig.nodes.clone()));
    let mut batches: BTreeMap<_, Vec<Piece>> = BTreeMap::new();
    for (material, piece) in pieces {
        batches.entry((material, animated.moves(&piece))).or_default().push(piece);
    }
    let parts = batches.iter().map(|((material, _), batch)| Part {
        mesh: Arc::new(rest.bake(batch).with_versions()),
        surface: materials[material].surface.clone(),
    });
    let parts = parts.collect();
    rig.batches = batches.into_values().collect();
    Ok((parts, rig, clips))
}

/// Goes by what the file claims, before anything is read. A mesh counts each time that it is used.
fn check_size(document: &Document, tree: &Tree) -> Result<(), Fault> {
    limits::MATERIALS.check(document.root.materials.len())?;
    let mut totals = [0u64; 3];
    for mesh in tree.shown.iter().filter_map(|(_, node)| node.mesh) {
        for primitive in &document.get(mesh)?.primitives {
            let [vertices, triangles] = primitive::size(document, primitive)?;
            let counts = [
                (limits::VERTICES, vertices),
                (limits::TRIANGLES, triangles),
                (limits::PRIMITIVES, 1),
            ];
            for (total, (limit, count)) in totals.iter_mut().zip(counts) {
                *total = total.saturating_add(count);
                limit.check(*total)?;
            }
        }
    }
    Ok(())
}

/// Each piece has its material's number in the file, if it has a material.
struct Pieces {
    pieces: Vec<(Option<usize>, Piece)>,
    materials: HashMap<Option<usize>, Material>,
}

fn pieces(reader: &mut Reader, document: &Document, tree: &Tree) -> Result<Pieces, Fault> {
    let (mut pieces, mut materials) = (Vec::new(), HashMap::new());
    let (mut shapes, mut images) = (HashMap::new(), Images::default());
    for &(node, source) in &tree.shown {
        let Some(mesh) = source.mesh else { continue };
        for (number, primitive) in document.get(mesh)?.primitives.iter().enumerate() {
            if primitive::size(document, primitive)?.contains(&0) {
                reader.lacks("its points and lines", "only triangles are read");
                continue;
            }
            let key = primitive.material.map(|index| index.value());
            if let Entry::Vacant(entry) = materials.entry(key) {
                entry.insert(Material::read(reader, document, &mut images, primitive.material)?);
            }
            if let Entry::Vacant(entry) = shapes.entry((mesh.value(), number)) {
                entry.insert(Arc::new(primitive::read(document, primitive, &materials[&key])?));
            }
            let shape = shapes[&(mesh.value(), number)].clone();
            let last_joint = shape.influences.as_flattened().iter().map(|(joint, _)| *joint).max();
            let skin = source.skin.zip(last_joint).map(|(skin, joint)| {
                match document.get(skin)?.joints.len() {
                    count if usize::from(joint) < count => Ok(skin.value()),
                    count => {
                        Err(malformed!("mesh {mesh} uses joint {joint}, but its skin has {count}"))
                    }
                }
            });
            pieces.push((key, Piece { shape, node, skin: skin.transpose()? }));
        }
    }
    Ok(Pieces { pieces, materials })
}
