//! The spheres in bare parry3d: refit a tree, list the pairs whose boxes meet, and test each.
//! Moving the spheres is not timed.

use std::time::Instant;

use parry3d::bounding_volume::Aabb;
use parry3d::math::Pose;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry3d::query;
use parry3d::shape::Ball;
use peers::layout::{self, RADIUS};
use peers::{Trial, Vec3};

fn main() {
    let trial = Trial::from_arguments();
    let (mut spheres, ball) = (layout::spheres(trial.count), Ball::new(RADIUS));
    let bounds = |(place, _): &(Vec3, Vec3)| Aabb::from_half_extents(*place, Vec3::splat(RADIUS));
    let mut tree = Bvh::from_iter(BvhBuildStrategy::Binned, spheres.iter().map(bounds).enumerate());
    let (mut workspace, mut times, mut contacts) =
        (BvhWorkspace::default(), Vec::new(), Vec::new());
    for _ in 0..peers::WARM_UP_FRAMES + trial.frames {
        layout::drift(&mut spheres, 1.0 / 60.0);
        let began = Instant::now();
        (0..).zip(&spheres).for_each(|(leaf, sphere)| {
            _ = tree.insert_or_update_partially(bounds(sphere), leaf, 0.0)
        });
        tree.refit(&mut workspace);
        tree.optimize_incremental(&mut workspace);
        contacts.clear();
        tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |a, b| {
            let [a, b] = [a, b].map(|leaf| Pose::from_translation(spheres[leaf as usize].0));
            contacts.extend(query::contact(&a, &ball, &b, &ball, 0.0).ok().flatten());
        });
        times.push(began.elapsed());
    }
    eprintln!("parry3d finds {} contacts among {} spheres", contacts.len(), spheres.len());
    peers::print_median(times.split_off(peers::WARM_UP_FRAMES));
}
