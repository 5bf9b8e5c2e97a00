//! The spheres in parry3d's tree: refit it, list the pairs whose boxes meet, and give each a plain
//! sphere test.

use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use peers::layout::{self, RADIUS};
use peers::spheres::{self, Sphere};
use peers::{Trial, Vec3};

fn main() {
    let trial = Trial::from_arguments();
    let bounds = |(place, _): &Sphere| Aabb::from_half_extents(*place, Vec3::splat(RADIUS));
    let first = layout::spheres(trial.count);
    let mut tree = Bvh::from_iter(BvhBuildStrategy::Binned, first.iter().map(bounds).enumerate());
    let mut workspace = BvhWorkspace::default();
    spheres::time(&trial, |all, contacts| {
        for (leaf, sphere) in (0..).zip(all) {
            _ = tree.insert_or_update_partially(bounds(sphere), leaf, 0.0);
        }
        tree.refit(&mut workspace);
        tree.optimize_incremental(&mut workspace);
        tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |a, b| {
            contacts.extend(spheres::contact([a, b], all[a as usize].0 - all[b as usize].0));
        });
    });
}
