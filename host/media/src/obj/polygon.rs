//! Cuts a face into triangles.

use glam::{DVec2, DVec3, Vec3};

/// Which way the face points, at any length. It holds for concave and bent faces too.
pub(super) fn normal(corners: &[Vec3]) -> DVec3 {
    let spoke = |corner: Vec3| corner.as_dvec3() - corners[0].as_dvec3();
    corners.windows(2).map(|pair| spoke(pair[0]).cross(spoke(pair[1]))).sum()
}

/// Places in `corners`, of which there are at least three, wound as the face is.
pub(super) fn triangles(corners: &[Vec3]) -> Vec<[usize; 3]> {
    let fan: Vec<_> = (2..corners.len()).map(|last| [0, last - 1, last]).collect();
    let Some(normal) = normal(corners).try_normalize().filter(|_| fan.len() > 1) else {
        return fan;
    };
    let across = normal.any_orthonormal_vector();
    let flat = corners.iter().map(|corner| corner.as_dvec3() - corners[0].as_dvec3());
    let flat: Vec<_> =
        flat.map(|at| DVec2::new(at.dot(across), at.dot(normal.cross(across)))).collect();
    let turn = |[a, b, c]: [usize; 3]| (flat[b] - flat[a]).perp_dot(flat[c] - flat[a]);
    if fan.iter().all(|triangle| turn(*triangle) >= 0.0) {
        return fan;
    }
    let mut cut: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(flat.iter().map(DVec2::to_array), &[], &mut cut);
    let wound = |&[a, b, c]: &[usize; 3]| if turn([a, b, c]) < 0.0 { [a, c, b] } else { [a, b, c] };
    cut.as_chunks().0.iter().map(wound).collect()
}
