//! The rings that a lap must go through.

use plugin_api::prelude::*;

use super::{HALF_WIDTH, Lane};

/// A little wider than the lane, so that a ship which scrapes a wall still goes through.
pub const RADIUS: f32 = HALF_WIDTH + 0.5;

/// How closely gates stand.
#[derive(Clone, Copy)]
pub struct Spacing {
    straight: f32,
    /// In a bend, the straight way between two gates strays this far from the middle.
    cut: f32,
}

impl Spacing {
    pub const CLASSIC: Self = Self { straight: 66.0, cut: 6.0 };
    /// A course's high walls keep a ship in the lane, so it needs fewer.
    pub const COURSE: Self = Self { straight: 170.0, cut: 45.0 };
}

pub struct Gate {
    pub along: f32,
    /// Its centre, facing the way through it.
    pub place: Body,
}

/// The last is at the end of the lap.
pub fn spread(lane: &Lane, Spacing { straight, cut }: Spacing) -> Vec<Gate> {
    let density = |along: f32| (lane.curvature(along) / (8.0 * cut)).sqrt().max(1.0 / straight);
    let densities: Vec<f32> = lane.steps().map(density).collect();
    let total: f32 = densities.iter().sum();
    let (mut alongs, mut owed) = (Vec::new(), 0.0);
    for (along, density) in lane.steps().zip(densities) {
        owed += density * total.ceil() / total;
        if owed >= 1.0 && alongs.len() + 1 < total.ceil() as usize {
            alongs.push(along);
            owed -= 1.0;
        }
    }
    alongs
        .into_iter()
        .chain([lane.length])
        .map(|along| Gate { along, place: lane.centre(along) })
        .collect()
}

impl Gate {
    /// Where a straight flight goes forwards through it, if it does. It may be of any length.
    pub fn crossing(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let [before, after] =
            [from, to].map(|point| (point - self.place.position).dot(self.place.forward()));
        (before < 0.0 && after >= 0.0)
            .then(|| from.lerp(to, before / (before - after)))
            .filter(|point| point.distance(self.place.position) <= RADIUS)
    }
}

#[test]
fn a_gate_is_crossed_at_any_speed_but_only_forwards_and_inside_its_ring() {
    for gate in super::samples(1).flat_map(|circuit| circuit.gates) {
        for step in [0.01, 1.0, 5000.0].map(|reach| gate.place.forward() * reach) {
            let crosses = |offset: Vec3, step: Vec3| {
                let middle = gate.place.position + offset;
                gate.crossing(middle - step, middle + step).is_some()
            };
            assert!(crosses(gate.place.right() * HALF_WIDTH, step));
            assert!(!crosses(Vec3::ZERO, -step));
            assert!(!crosses(gate.place.up() * (RADIUS + 0.1), step));
            assert!(!crosses(-2.0 * step, step));
        }
    }
}
