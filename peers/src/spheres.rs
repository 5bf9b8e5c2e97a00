//! What the programs that collide spheres share: the test of one pair, and the stopwatch.

use std::time::Instant;

use crate::layout::{self, RADIUS};
use crate::{Trial, Vec3, WARM_UP_FRAMES, print_median};

/// A position and a velocity.
pub type Sphere = (Vec3, Vec3);

pub struct Contact {
    pub pair: [u32; 2],
    pub normal: Vec3,
    pub depth: f32,
}

#[inline]
pub fn contact(pair: [u32; 2], apart: Vec3) -> Option<Contact> {
    let is_touching = apart.length_squared() <= 4.0 * RADIUS * RADIUS;
    is_touching.then(|| {
        let (normal, distance) = apart.normalize_and_length();
        Contact { pair, normal, depth: 2.0 * RADIUS - distance }
    })
}

/// Prints the median milliseconds that `find` takes in a tick. Moving the spheres is not timed.
pub fn time(trial: &Trial, mut find: impl FnMut(&[Sphere], &mut Vec<Contact>)) {
    let (mut spheres, mut times, mut contacts) =
        (layout::spheres(trial.count), Vec::new(), Vec::new());
    for _ in 0..WARM_UP_FRAMES + trial.frames {
        layout::drift(&mut spheres, 1.0 / 60.0);
        let began = Instant::now();
        contacts.clear();
        find(&spheres, &mut contacts);
        std::hint::black_box(&contacts);
        times.push(began.elapsed());
    }
    eprintln!("{} contacts among {} spheres", contacts.len(), spheres.len());
    print_median(times.split_off(WARM_UP_FRAMES));
}
