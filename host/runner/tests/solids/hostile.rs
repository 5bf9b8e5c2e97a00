//! Requests that no honest API would send.

use cabinet_mock::{HandClock, seeded};
use cabinet_runner::HostServices;
use plugin_api::Rng;
use plugin_api::abi::physics::{
    Drive, Figure, Joint, Lists, Motion, Rigid, Search, Solid, Step, Stride, Verb,
};
use plugin_api::abi::{Collider, Services};
use proptest::prelude::*;

const ODD: [f32; 12] =
    [0.0, -1.0, 1e-3, 1e-20, 90.0, 9e4, 9e5, -9e5, 1e9, 1e30, f32::INFINITY, f32::NAN];
const UNTURNED: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

/// Now and then gives a word of a list an odd value.
fn spoiled<T: bytemuck::Pod>(rng: &mut Rng, list: &[T]) -> Vec<T> {
    let mut list = list.to_vec();
    let words: &mut [u32] = bytemuck::cast_slice_mut(&mut list);
    while !words.is_empty() && rng.chance(0.4) {
        let word = if rng.chance(0.8) { rng.pick(&ODD).to_bits() } else { rng.range(0..9) };
        words[rng.range(0..words.len())] = word;
    }
    list
}

fn point(rng: &mut Rng) -> [f32; 3] {
    [0; 3].map(|_| rng.range(-2.0..2.0))
}

proptest! {
    #![proptest_config(seeded(std::env::var("CABINET_FUZZ").map_or(1, |it| it.parse().unwrap()) * 150))]

    #[test]
    fn no_step_search_or_cast_harms_the_host_or_gives_a_sound_body_a_nan(seed: u64) {
        let rng = &mut Rng::new(seed);
        let host = HostServices::new(HandClock::leak(), Box::new(|_| None), |_| {});
        let figure = Figure { radius: 0.4, height: 1.8, step: 0.4, slope_degrees: 50.0 };
        let triangles = Vec::from_iter((0..rng.range(1..12)).map(|_| [0; 3].map(|_| point(rng))));
        let with_mesh = |verb: Verb, triangles: &[_]| verb.request().with(&[256_u32]).with::<u8>(&[]).with(triangles);
        host.request(&with_mesh(Verb::Geometry, &spoiled(rng, &triangles)).0);
        host.request(&with_mesh(Verb::Ground, &triangles).with(&spoiled(rng, &[figure])).0);

        let kinds = [Rigid::FIXED, Rigid::WALKER, Rigid::LOOSE, Rigid::LOOSE, Rigid::DRIVEN, Rigid::FIXED];
        let mut bodies = kinds.map(|kind| Rigid { kind, motion: Motion { position: point(rng), rotation: UNTURNED, ..Motion::default() }, ..Rigid::default() });
        let solids = [0, 1, 2, 3, 3, 4, 5].map(|body| {
            let shape = *rng.pick(&[0, 1, 1, 2, 3, 256, 256]);
            let flags = *rng.pick(&[0, 0, 0, 0, Collider::TRIGGER, Collider::HULL, Collider::SWEPT]);
            let collider = Collider { rotation: UNTURNED, size: [0.5; 3], layer: 1, shape, flags, ..Collider::default() };
            Solid { collider, body, mass: 1.0, friction: 0.5, bounce: 0.0 }
        });
        let joint = Joint { kind: rng.range(0..6), bodies: [2, 3], turns: [UNTURNED; 2], axis: [0.0, 1.0, 0.0], ..Joint::default() };
        let stride = Stride { body: 1, figure, grip: [60.0; 2], strength: 500.0, wish: [3.0, 1.0], errand: 5.0, ..Stride::default() };
        let drive = Drive { body: 2, corner: [0.5, -0.7, -0.5], wheel_radius: 0.4, acceleration: 9.0, top_speed: 9.0, grip: 1.0, throttle: 1.0, ..Drive::default() };
        for _ in 0..12 {
            let (sent, solids) = (spoiled(rng, &bodies), spoiled(rng, &solids));
            let step = Verb::Step.request().with(&spoiled(rng, &[Step { gravity: [0.0, -9.8, 0.0], goes_on: 1 }]));
            let step = step.with(&sent).with(&solids).with(&spoiled(rng, &[joint]));
            let answer = host.request(&step.with(&spoiled(rng, &[stride])).with(&spoiled(rng, &[drive])).0);
            let is_finite = |motion: Motion| bytemuck::cast::<_, [f32; 13]>(motion).iter().all(|it| it.is_finite());
            for ((body, sent), motion) in bodies.iter_mut().zip(&sent).zip(Lists(&answer.unwrap_or_default()).list()) {
                prop_assert!(is_finite(motion) || !is_finite(sent.motion), "{:?} became {:?}", sent, motion);
                body.motion = if is_finite(motion) { motion } else { body.motion };
            }

            let colliders = solids.iter().map(|it| Collider { position: point(rng), heading: point(rng), motion: point(rng), ..it.collider });
            let colliders = Vec::from_iter(colliders);
            host.set_colliders(&spoiled(rng, &colliders), &[]);
            host.request(&Verb::Touches.request().0);
            host.detours();
            host.cast(spoiled(rng, &colliders)[0]);
            let search = Search { kind: rng.range(0..3), ground: 256, from: point(rng), to: point(rng), most: 9 };
            host.request(&Verb::Search.request().with(&spoiled(rng, &[search])).0);
            host.request(&Verb::Impulse.request().with(&sent[2..]).with(&solids).with(&[point(rng); 2]).0);
        }
    }
}
