use std::cell::Cell;

use cabinet_mock::seeded;
use glam::{Vec3, vec3};
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::query::{Ray, RayCast};
use plugin_api::Rng;
use proptest::prelude::*;

use super::{Beam, Tree};

/// Ways to place a box, from a point between -1 and 1 and a number from 0 to 1.
const LAYOUTS: [fn(Vec3, f32) -> Aabb; 10] = [
    |point, _| cube(point * 8.0, 0.5),
    // Flat, and along a line.
    |point, _| cube(point.with_y(0.0) * 20.0, 0.5),
    |point, _| cube(Vec3::Z * point * 200.0, 0.5),
    // Tiles whose sides just touch.
    |point, _| cube((point * 4.0).round(), 0.5),
    // A few large among small, and long among short.
    |point, chance| cube(point * 10.0, if chance < 0.03 { 8.0 } else { 0.1 }),
    |point, chance| Aabb::from_half_extents(point * 10.0, vec3(0.1 / (chance + 0.001), 0.1, 0.1)),
    // In one spot, and in clusters too far away for their numbers to be exact.
    |_, chance| cube(Vec3::ONE, chance),
    |point, chance| cube(point * 100.0 + (chance * 4.0).floor() * 3e8, 0.5),
    // Ever closer to a point, so that each grid parts only a few from the rest.
    |point, chance| cube(point * f32::from_bits((100 + (chance * 55.0) as u32) << 23), 0.001),
    |point, chance| match (chance * 50.0) as u32 {
        0 => cube(point.with_x(f32::NAN), 0.5),
        1 => cube(point, f32::INFINITY),
        2 => cube(point.with_z(f32::INFINITY), 0.5),
        _ => cube(point * 5.0, 0.5),
    },
];

fn cube(centre: Vec3, half: f32) -> Aabb {
    Aabb { mins: centre - half, maxs: centre + half }
}

fn point(rng: &mut Rng) -> Vec3 {
    Vec3::from_array([0; 3].map(|_| rng.range(-1.0..1.0)))
}

/// Boxes in two of the layouts, and those of them that are to be in a tree.
fn scatter(rng: &mut Rng, count: usize) -> (Vec<Aabb>, Vec<u32>) {
    let [main, other] = [0; 2].map(|_| *rng.pick(&LAYOUTS));
    let layouts = *rng.pick(&[[main, main], [main, other]]);
    let bounds = (0..count).map(|_| rng.pick(&layouts)(point(rng), rng.range(0.0..1.0))).collect();
    (bounds, (0..count as u32).filter(|item| item % 7 != 3).collect())
}

fn sorted<T: Ord>(all: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut all = Vec::from_iter(all);
    all.sort_unstable();
    all
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_tree_gives_each_pair_that_meets_once_in_any_layout(seed: u64, count in 0..400_usize) {
        let (rng, mut tree) = (&mut Rng::new(seed), Tree::default());
        for count in [count, count % 20] {
            let (bounds, items) = scatter(rng, count);
            tree.rebuild(items.clone(), &bounds);
            let mut found = Vec::new();
            tree.pairs(|a, b| found.push((a.min(b), a.max(b))));
            let all = items.iter().flat_map(|a| items.iter().map(move |b| (*a, *b)));
            let expected = all.filter(|(a, b)| a < b && bounds[*a as usize].intersects(&bounds[*b as usize]));
            prop_assert_eq!(sorted(found), Vec::from_iter(expected));
        }
    }

    #[test]
    fn a_tree_finds_what_a_box_or_a_beam_meets_in_any_layout(seed: u64, count in 1..400_usize) {
        let (rng, mut tree) = (&mut Rng::new(seed), Tree::default());
        let (bounds, items) = scatter(rng, count);
        tree.rebuild(items.clone(), &bounds);
        let those = |is_met: &dyn Fn(&Aabb) -> bool| {
            Vec::from_iter(items.iter().copied().filter(|item| is_met(&bounds[*item as usize])))
        };
        for _ in 0..10 {
            let region = *rng.pick(&bounds);
            prop_assert_eq!(sorted(tree.search(region)), those(&|it| it.intersects(&region)));

            // Whole numbers make some beams run along an axis, and along the side of a tile.
            let origin = (point(rng) * 8.0).round() / 2.0;
            let motion = (point(rng) * 1.5).round() * rng.range(1.0..50.0);
            let (reach, share) = (Vec3::splat(*rng.pick(&[0.0, 0.3])), Cell::new(rng.range(0.0..1.0)));
            let expected = those(&|it| {
                let grown = Aabb { mins: it.mins - reach, maxs: it.maxs + reach };
                grown.intersects_local_ray(&Ray::new(origin, motion), share.get())
            });
            let is_number = |item: &u32| !bounds[*item as usize].mins.is_nan();
            let found = tree.search(Beam::new(origin, motion, reach, &share)).filter(is_number);
            prop_assert_eq!(sorted(found), Vec::from_iter(expected.into_iter().filter(is_number)));
        }
    }
}
