//! glTF 2.0 and GLB.

mod accessor;
mod animation;
mod document;
mod extensions;
mod images;
mod lights;
mod material;
mod meshopt;
mod nodes;
mod primitive;
mod tree;

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use plugin_api::abi::skeleton::{Clip, Skeleton};

use self::document::Document;
use self::images::Images;
use self::material::Material;
use self::tree::{Shown, Tree};
use crate::fault::{Fault, malformed};
use crate::reader::Reader;
use crate::rig::{Builder, Piece, Rig};
use crate::{Light, Part, clip, limits};

pub(crate) struct Contents {
    pub parts: Vec<Part>,
    pub lights: Vec<Light>,
    pub nodes: Vec<plugin_api::wire::Node>,
    pub rig: Rig,
    pub skeleton: Skeleton,
    /// The nodes that are joints of a skin.
    pub bones: Vec<usize>,
    pub clips: Vec<Clip>,
}

/// If it is `jointed`, every node can move.
pub(crate) fn load(reader: &mut Reader, bytes: &[u8], jointed: bool) -> Result<Contents, Fault> {
    let document = Document::open(reader, bytes)?;
    let tree = Tree::read(&document)?;
    let clips = animation::clips(reader, &document, &tree);
    // What no clip moves is kept apart, so that a flag does not make its whole castle be posed.
    let mut moves = vec![jointed; tree.nodes.len()];
    clips.iter().flat_map(|clip| &clip.channels).for_each(|it| moves[it.node] = true);
    for (place, node) in tree.nodes.iter().enumerate() {
        moves[place] |= node.parent.is_some_and(|parent| moves[parent]);
    }
    let mut is_repeated = vec![false; tree.nodes.len()];
    for Shown { place, source, copies, .. } in &tree.shown {
        is_repeated[*place] = copies.len() > 1 && source.skin.is_none() && !moves[*place];
    }
    check_size(&document, &tree, &is_repeated)?;
    let skins = document.root.skins.iter().map(|skin| tree.skin(&document, skin));
    let skins: Vec<_> = skins.collect::<Result<_, _>>()?;
    let Pieces { pieces, materials } = pieces(reader, &document, &tree)?;

    let skin_moves = Vec::from_iter(skins.iter().map(|skin| skin.iter().any(|it| moves[it.0])));
    let (mut batches, mut shapes) = (BTreeMap::<_, Vec<Piece>>::new(), HashMap::new());
    for (material, piece) in pieces {
        let moves = moves[piece.node] || piece.skin.is_some_and(|skin| skin_moves[skin]);
        let count = shapes.len();
        let repeated = is_repeated[piece.node]
            .then(|| *shapes.entry(Arc::as_ptr(&piece.shape)).or_insert(count));
        batches.entry((material, moves, repeated)).or_default().push(piece);
    }
    let moving =
        || batches.iter().filter(|((_, moves, _), _)| *moves).flat_map(|(_, pieces)| pieces);
    let morphed = moving().map(|piece| piece.shape.targets.len() * piece.shape.vertices.len());
    limits::MORPHED_VERTICES.check(morphed.sum::<usize>())?;
    let builder = Builder::new(&tree.nodes, &skins, moving());
    limits::JOINTS.check(builder.rig.joints())?;

    let turns_inside_out = clips.iter().any(|it| clip::mirrors(it, &tree.nodes));
    let parts = batches.iter().map(|(&(material, moves, repeated), pieces)| {
        let surface = materials[&material].surface.clone();
        let mut part = match repeated {
            Some(_) => builder.repeated(pieces, surface),
            None => builder.part(pieces, moves, surface),
        };
        part.surface.two_sided |= moves && turns_inside_out;
        part.surface.material.linear_colors =
            part.mesh.vertices().iter().any(|it| it.color != [1.0; 4]);
        part
    });
    let (parts, lights) = (parts.collect(), lights::read(&document, &tree, &builder.places)?);
    let nodes = nodes::named(&tree, &builder.places);
    let mut skeleton = tree.skeleton(&document);
    skeleton.clips = clips.iter().map(|clip| (clip.name.clone(), clip.seconds)).collect();
    let bones: BTreeSet<usize> = skins.iter().flatten().map(|joint| joint.0).collect();
    let bones = bones.into_iter().collect();
    Ok(Contents { parts, lights, nodes, rig: builder.rig, skeleton, bones, clips })
}

/// Goes by what the file claims, before anything is read. A mesh counts for each node that
/// has it, and for each copy unless the node is one of those that are repeated on the GPU.
fn check_size(document: &Document, tree: &Tree, is_repeated: &[bool]) -> Result<(), Fault> {
    limits::MATERIALS.check(document.root.materials.len())?;
    let mut totals = [0u64; 4];
    for shown in &tree.shown {
        let (Some(mesh), copies) = (shown.source.mesh, shown.copies.len() as u64) else { continue };
        for primitive in &document.get(mesh)?.primitives {
            let [vertices, triangles] = primitive::size(document, primitive)?;
            let stored = if is_repeated[shown.place] { 1 } else { copies };
            let counts = [
                (limits::VERTICES, vertices, stored),
                (limits::TRIANGLES, triangles, stored),
                (limits::COPIED_TRIANGLES, triangles, copies),
                (limits::PRIMITIVES, 1, copies),
            ];
            for (total, (limit, count, copies)) in totals.iter_mut().zip(counts) {
                *total = total.saturating_add(count.saturating_mul(copies));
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
    for shown in &tree.shown {
        let (node, source) = (shown.place, shown.source);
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
                entry.insert(Arc::new(primitive::read(
                    reader,
                    document,
                    primitive,
                    &materials[&key],
                )?));
            }
            let shape = shapes[&(mesh.value(), number)].clone();
            let last_joint = shape.bindings.iter().flat_map(|binding| binding.joints).max();
            let skin = source.skin.zip(last_joint).map(|(skin, joint)| {
                match document.get(skin)?.joints.len() {
                    count if usize::from(joint) < count => Ok(skin.value()),
                    count => {
                        Err(malformed!("mesh {mesh} uses joint {joint}, but its skin has {count}"))
                    }
                }
            });
            let skin = skin.transpose()?;
            let copy =
                |offset: &_| (key, Piece { shape: shape.clone(), node, offset: *offset, skin });
            pieces.extend(shown.copies.iter().map(copy));
        }
    }
    Ok(Pieces { pieces, materials })
}
