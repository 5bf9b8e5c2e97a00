//! The spheres in a plain uniform grid, made again in each tick. It counts on their being of one
//! size and evenly spread, as a game's colliders need not be.

use glam::UVec3;
use peers::layout::RADIUS;
use peers::spheres;
use peers::{Trial, Vec3};

/// The side of a cell.
const CELL: f32 = 4.0 * RADIUS;

fn main() {
    // Each cell has the last sphere that was put in it, and each sphere the one before it there.
    let (mut last, mut before) = (Vec::<u32>::new(), Vec::<u32>::new());
    spheres::time(&Trial::from_arguments(), |all, contacts| {
        let widen = |(least, most): (Vec3, Vec3), place: Vec3| (least.min(place), most.max(place));
        let (least, most) = all.iter().map(|it| it.0).fold((Vec3::MAX, Vec3::MIN), widen);
        let cell = |place: Vec3| ((place - least) / CELL).as_uvec3();
        let size = cell(most) + 2;
        let number = |UVec3 { x, y, z }| (x + size.x * (y + size.y * z)) as usize;
        last.clear();
        last.resize(size.element_product() as usize, u32::MAX);
        before.clear();
        for (sphere, (place, _)) in (0..).zip(all) {
            // All that it can touch lie in two cells along each axis.
            let corner = cell(place - 2.0 * RADIUS);
            for step in 0..8 {
                let mut other =
                    last[number(corner + UVec3::new(step & 1, step >> 1 & 1, step >> 2))];
                while let Some((there, _)) = all.get(other as usize) {
                    contacts.extend(spheres::contact([other, sphere], there - place));
                    other = before[other as usize];
                }
            }
            before.push(std::mem::replace(&mut last[number(cell(*place))], sphere));
        }
    });
}
