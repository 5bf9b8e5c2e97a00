//! Versions of a mesh with fewer triangles, for when it is small on screen.

use optimesh::indexgenerator::generate_position_remap;
use optimesh::simplifier::{
    Attributes, SIMPLIFY_ERROR_ABSOLUTE, SIMPLIFY_LOCK_BORDER, SIMPLIFY_PERMISSIVE, SimplifyTarget,
    VertexData, simplify_with_attributes,
};

use crate::Vertex;

const MOST_VERSIONS: usize = 5;
/// A mesh with fewer gains less than another draw call costs.
const FEWEST_TRIANGLES: usize = 48;
/// Past these, simplifying would hold the game up. Its time grows as the square of the second.
const MOST_TRIANGLES: usize = 200_000;
const MOST_TRIANGLES_AT_A_POINT: u32 = 256;
/// What a change of 1 in the normal, the colour and the texture's coordinates counts for, as a
/// share of the mesh's size. In the order of `Vertex`.
const WEIGHTS: [f32; 9] = [0.1, 0.1, 0.1, 0.3, 0.3, 0.3, 0.3, 0.5, 0.5];
/// How far the middle of an edge is taken to move when a skin or a shader bends it, as a share of
/// its length.
const BEND: f32 = 0.04;

#[derive(Clone, Debug)]
pub(crate) struct Coarse {
    /// Of the same vertices.
    pub triangles: Vec<[u32; 3]>,
    /// How far it is from the whole mesh, in the mesh's units.
    pub error: f32,
    pub error_when_bent: f32,
}

/// Each has about half the triangles of the one before. Open edges stay as they are, so that no gap
/// opens between pieces that meet.
pub(crate) fn versions(vertices: &[Vertex], triangles: &[[u32; 3]]) -> Vec<Coarse> {
    let (numbers, stride) = (bytemuck::cast_slice::<Vertex, f32>(vertices), size_of::<Vertex>());
    let mut versions: Vec<Coarse> = Vec::new();
    if !is_ordinary(numbers, vertices, triangles) {
        return versions;
    }
    while versions.len() < MOST_VERSIONS {
        let (finer, error) =
            versions.last().map_or((triangles, 0.0), |it| (&it.triangles, it.error));
        if finer.len() < FEWEST_TRIANGLES {
            break;
        }
        let mut kept = vec![[0; 3]; finer.len()];
        let (indices, added_error) = simplify_with_attributes(
            kept.as_flattened_mut(),
            finer.as_flattened(),
            &VertexData { positions: numbers, count: vertices.len(), stride },
            &Attributes { data: &numbers[3..], stride, weights: &WEIGHTS, count: WEIGHTS.len() },
            None,
            &SimplifyTarget {
                target_index_count: finer.len() / 2 * 3,
                target_error: f32::MAX,
                options: SIMPLIFY_ERROR_ABSOLUTE | SIMPLIFY_LOCK_BORDER | SIMPLIFY_PERMISSIVE,
            },
        );
        if indices == 0 || indices / 3 > finer.len() * 3 / 4 {
            break;
        }
        let (triangles, error) = (kept[..indices / 3].to_vec(), error.hypot(added_error));
        let edges = triangles.iter().flat_map(|corners| {
            let [a, b, c] = corners.map(|index| vertices[index as usize].position);
            [a.distance(b), b.distance(c), c.distance(a)]
        });
        let error_when_bent = error.max(BEND * edges.fold(0.0, f32::max));
        versions.push(Coarse { triangles, error, error_when_bent });
    }
    versions
}

fn is_ordinary(numbers: &[f32], vertices: &[Vertex], triangles: &[[u32; 3]]) -> bool {
    if !(FEWEST_TRIANGLES..=MOST_TRIANGLES).contains(&triangles.len())
        || !numbers.iter().all(|number| number.is_finite())
    {
        return false;
    }
    let (mut points, mut counts) = (vec![0; vertices.len()], vec![0; vertices.len()]);
    generate_position_remap(&mut points, numbers, vertices.len(), size_of::<Vertex>());
    triangles.as_flattened().iter().all(|corner| {
        let count = &mut counts[points[*corner as usize] as usize];
        *count += 1;
        *count <= MOST_TRIANGLES_AT_A_POINT
    })
}
