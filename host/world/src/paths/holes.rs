//! Joins each hole in a region, such as a tree in a lawn, to the region's outline. rerecast leaves
//! that step of Recast's out, and cannot make polygons of a hole.

use glam::{I64Vec2, U16Vec3};
use rerecast::Contour;

/// With what lies across the edge that begins there.
type Corner = (U16Vec3, u32);

pub fn join_holes(contours: &mut Vec<Contour>) {
    let mut holes = Vec::from_iter(contours.extract_if(.., |it| doubled_area(&it.vertices) < 0));
    // From its leftmost corner, a hole then sees the outline past those that are yet to be joined.
    for hole in &mut holes {
        let leftmost =
            (0..hole.vertices.len()).min_by_key(|it| flat(hole.vertices[*it]).to_array());
        hole.vertices.rotate_left(leftmost.unwrap_or(0));
    }
    holes.sort_by_key(|hole| (hole.region, flat(hole.vertices[0]).to_array()));
    for holes in holes.chunk_by(|a, b| a.region == b.region) {
        let own = contours.iter_mut().filter(|it| it.region == holes[0].region);
        let Some(outline) = own.max_by_key(|it| doubled_area(&it.vertices)) else { continue };
        for (number, hole) in holes.iter().enumerate() {
            let (corners, hole) = (&mut outline.vertices, &hole.vertices);
            let bridge = |start: usize| {
                Some((start, landing(corners, flat(hole[start]), &holes[number..])?))
            };
            let Some((start, end)) = (0..hole.len()).find_map(bridge) else { continue };
            let round_trip =
                hole[start..].iter().chain(&hole[..=start]).copied().chain([corners[end]]);
            corners.splice(end + 1..end + 1, Vec::from_iter(round_trip));
        }
    }
}

/// The nearest corner of an outline that a point inside it can see.
fn landing(outline: &[Corner], point: I64Vec2, holes: &[Contour]) -> Option<usize> {
    let corner = |index: usize| flat(outline[index % outline.len()]);
    let faces = |index: &usize| {
        let [before, at, after] = [outline.len() - 1, 0, 1].map(|step| corner(index + step));
        let inside = [side(before, at, point) > 0, side(at, after, point) > 0];
        if side(before, at, after) >= 0 { inside == [true; 2] } else { inside != [false; 2] }
    };
    let mut candidates = Vec::from_iter((0..outline.len()).filter(faces));
    candidates.sort_by_key(|index| corner(*index).distance_squared(point));
    candidates.into_iter().find(|index| {
        let (end, rings) = (corner(*index), holes.iter().map(|it| &it.vertices[..]));
        let crosses = |[a, b]: [I64Vec2; 2]| {
            let parts = |from, to, [p, q]: [I64Vec2; 2]| {
                side(from, to, p).signum() != side(from, to, q).signum()
            };
            ![a, b].iter().any(|it| *it == point || *it == end)
                && parts(point, end, [a, b])
                && parts(a, b, [point, end])
        };
        !rings.chain([outline]).flat_map(edges).any(crosses)
    })
}

/// It is negative for a hole.
fn doubled_area(corners: &[Corner]) -> i64 {
    edges(corners).map(|[from, to]| side(I64Vec2::ZERO, from, to)).sum()
}

fn edges(corners: &[Corner]) -> impl Iterator<Item = [I64Vec2; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| [flat(*from), flat(*to)])
}

/// It is positive if a point is on the inner side of an outline's edge.
fn side(from: I64Vec2, to: I64Vec2, point: I64Vec2) -> i64 {
    (point - from).perp_dot(to - from)
}

fn flat((place, _): Corner) -> I64Vec2 {
    I64Vec2::new(place.x.into(), place.z.into())
}
