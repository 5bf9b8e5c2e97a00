//! Solids made by stretching a skin over cross-sections, as a boat's hull is.

use plugin_api::prelude::*;

/// Adds a closed, flat-shaded solid. Its sections are convex, and their corners all run the same
/// way round; which way does not matter.
pub fn loft<const N: usize>(mesh: &mut Mesh, sections: &[[Vec3; N]], color: Color) {
    for pair in sections.windows(2) {
        let inside = pair.as_flattened().iter().sum::<Vec3>() / (2 * N) as f32;
        let (near, far) = (pair[0], pair[1]);
        let mut face = |mut corners: Vec<Vec3>| {
            let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
            if normal.dot(corners[0] - inside) < 0.0 {
                corners.reverse();
            }
            mesh.face(&corners, color);
        };
        for (a, b) in (0..N).map(|a| (a, (a + 1) % N)) {
            face(vec![near[a], near[b], far[b], far[a]]);
        }
        for end in pair {
            if Some(end) == sections.first() || Some(end) == sections.last() {
                face(end.to_vec());
            }
        }
    }
}

#[test]
fn every_face_looks_outwards_whichever_way_the_corners_run() {
    for mirror in [-1.0, 1.0] {
        let section = |z| [vec3(-mirror, -1.0, z), vec3(mirror, -1.0, z), vec3(0.0, 1.0, z)];
        let mut mesh = Mesh::default();
        loft(&mut mesh, &[section(-1.0), section(0.0), section(1.0)], Color::WHITE);
        assert_eq!(mesh.triangles.len(), 14);
        assert!(mesh.vertices.iter().all(|corner| corner.normal.dot(corner.position) > 0.0));
    }
}
