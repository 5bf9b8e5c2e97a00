use cabinet_mock::seeded;
use glam::{Quat, Vec3, vec3};
use parry3d::bounding_volume::BoundingVolume;
use plugin_api::Rng;
use plugin_api::abi::{Collider, Contact};
use proptest::prelude::*;

use crate::shaped::Shaped;
use crate::sliding::{Id, Surroundings};
use crate::{World, pair};

fn shape(shape: u16, position: Vec3, size: Vec3) -> Collider {
    let rotation = Quat::IDENTITY.into();
    Collider {
        position: position.into(),
        rotation,
        size: size.into(),
        layer: 1,
        shape,
        ..Collider::default()
    }
}

fn ball(position: Vec3, radius: f32) -> Collider {
    shape(Collider::SPHERE, position, Vec3::splat(radius))
}

fn wall(x: f32) -> Collider {
    shape(Collider::CUBOID, vec3(x, 0.0, 0.0), vec3(0.05, 10.0, 10.0))
}

fn flagged(flags: u16, collider: Collider) -> Collider {
    Collider { flags, ..collider }
}

fn swept(from: Vec3, to: Vec3) -> Collider {
    Collider { motion: (to - from).into(), ..flagged(Collider::SWEPT, ball(to, 0.5)) }
}

fn world(colliders: &[Collider]) -> World {
    let mut world = World::default();
    world.set(colliders, &[]);
    world
}

fn point(rng: &mut Rng) -> Vec3 {
    Vec3::from_array([0; 3].map(|_| rng.range(-6.0..6.0)))
}

fn scatter(rng: &mut Rng, count: usize) -> Vec<Collider> {
    let mut one = |_| Collider {
        rotation: Quat::from_scaled_axis(point(rng)).into(),
        layer: 1 << rng.range(0..3_u32),
        ignores: *rng.pick(&[0, 0, 1, 2]),
        flags: *rng.pick(&[0, 0, Collider::FIXED, Collider::TRIGGER]),
        ..shape(rng.range(0..3), point(rng), point(rng).abs() / 4.0 + 0.1)
    };
    (0..count).map(&mut one).collect()
}

fn everything(world: &World) -> Vec<Id> {
    let group =
        |group| (0..world.group(group).colliders.len() as u32).map(move |index| [group, index]);
    (0..=3).flat_map(group).collect()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn contacts_and_casts_equal_a_brute_force_search_whatever_came_before(seed: u64, count in 0..50_usize) {
        let rng = &mut Rng::new(seed);
        let mut world = World::default();
        for (key, count) in [(7, 20), (8, 0), (9, 1)] {
            world.store(key, &scatter(rng, count));
        }
        for count in [count, count, count, count / 2] {
            world.set(&scatter(rng, count), &[9, 8, 7]);
            let ids = everything(&world);
            let pairs = ids.iter().flat_map(|a| ids.iter().filter(move |b| a < *b).map(move |b| (*a, *b)));
            let expected: Vec<_> = pairs
                .filter(|(a, b)| pair::interact(&world.get(*a), &world.get(*b)))
                .filter_map(|(a, b)| pair::touch(world.get(a), world.get(b)).map(|t| (a, b, t.depth)))
                .collect();
            let found: Vec<_> = world.contacts().iter().map(|c| (c.a, c.b, c.depth)).collect();
            prop_assert_eq!(found, expected);

            for radius in [0.0, 0.0, 0.4] {
                let probe = Collider { motion: (point(rng) * 2.0).into(), layer: 0, ignores: 4, ..ball(point(rng), radius) };
                let solid = ids.iter().filter(|id| world.get(**id).layer != 4 && !world.get(**id).has(Collider::TRIGGER));
                let hits = solid.filter_map(|id| Some((pair::cast(Shaped::plain(&probe), world.get(*id))?.time, *id)));
                let expected = hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id);
                prop_assert_eq!(world.cast(&probe).map(|contact| contact.b), expected);
            }
        }
    }

    #[test]
    fn a_crowd_has_the_contacts_of_a_brute_force_search_bit_for_bit(seed: u64, count in 50..200_usize) {
        let rng = &mut Rng::new(seed);
        let (spread, far) = (point(rng).abs() * 8.0, *rng.pick(&[0.0, 0.0, 1e3]));
        let mut colliders = Vec::from_iter((0..count).map(|_| {
            let place = point(rng) * spread + *rng.pick(&[0.0, far]);
            let radius = *rng.pick(&[0.1, 0.5, 0.5, 0.5, 1.0, 9.0]);
            let flags = Collider::SWEPT | Collider::TRIGGER;
            let fast = Collider { motion: point(rng).into(), ..flagged(flags, ball(place, radius)) };
            *rng.pick(&[fast, ball(place, radius), ball(place, radius)])
        }));
        colliders[count / 2].position[1] = f32::NAN;
        let usable = || (0..).zip(colliders.iter().map(Shaped::plain)).filter(|(_, it)| it.is_usable());
        let mut expected = Vec::new();
        for (a, one) in usable() {
            let later = usable().filter(|(b, other)| a < *b && one.bounds().intersects(&other.bounds()));
            expected.extend(later.filter_map(|(b, other)| Some((a, b, pair::touch(one, other)?))));
        }
        expected.sort_by(|x, y| x.2.time.total_cmp(&y.2.time));
        let bits = |it: Contact| (it.a, it.b, [it.normal, it.point, [it.depth; 3]].map(|it| it.map(f32::to_bits)));
        let expected = expected.iter().map(|(a, b, touch)| bits(touch.contact([0, *a], [0, *b])));
        let found = world(&colliders).contacts().into_iter().map(bits);
        prop_assert_eq!(Vec::from_iter(found), Vec::from_iter(expected));
    }

    #[test]
    fn spheres_touch_as_geometry_says(seed: u64) {
        let rng = &mut Rng::new(seed);
        let (a, b) = (point(rng), point(rng));
        let contacts = world(&[ball(a, 3.0), ball(b, 4.0)]).contacts();
        prop_assert_eq!(contacts.len(), usize::from(a.distance(b) < 7.0));
        for contact in contacts {
            prop_assert!((contact.depth - (7.0 - a.distance(b))).abs() < 1e-4);
            prop_assert!(Vec3::from(contact.normal).abs_diff_eq((a - b).normalize(), 1e-4));
        }
    }

    #[test]
    fn every_shape_that_drops_on_a_level_floor_is_pushed_straight_up(kind in 0..3_u16, x in -40.0..40.0_f32, sunk in 0.001..0.3_f32, fall in 0.0..9.0_f32) {
        let height = if kind == Collider::CAPSULE { 1.0 } else { 0.5 };
        let resting = shape(kind, vec3(x, height - sunk, 0.3 * x), Vec3::splat(0.5));
        let falling = Collider { motion: [0.1, -sunk - 0.01 - fall, 0.0], ..flagged(Collider::SWEPT, resting) };
        for body in [resting, falling] {
            let contacts = world(&[body, shape(Collider::CUBOID, Vec3::NEG_Y, vec3(50.0, 1.0, 50.0))]).contacts();
            let [Contact { normal, depth, a_back, .. }] = contacts[..] else { panic!("{contacts:?}") };
            prop_assert!(Vec3::from(normal).abs_diff_eq(Vec3::Y, 1e-3), "{:?}", contacts);
            prop_assert!((a_back[1] + depth - sunk).abs() < 2e-3, "{:?}", contacts);
        }
    }

    #[test]
    fn a_swept_ball_stops_at_a_thin_wall_at_any_speed(distance in 2.0..5000.0_f32) {
        let end = vec3(distance, 0.0, 0.0);
        let contacts = world(&[swept(vec3(-1.0, 0.0, 0.0), end), wall(1.5), wall(1.0)]).contacts();
        prop_assert_eq!(contacts.len(), 1);
        prop_assert_eq!(contacts[0].b, [0, 2]);
        prop_assert!((end + Vec3::from(contacts[0].a_back)).abs_diff_eq(vec3(0.45, 0.0, 0.0), 0.01));
        prop_assert!(Vec3::from(contacts[0].normal).abs_diff_eq(Vec3::NEG_X, 1e-4));
    }
}

#[test]
fn a_capsule_rests_in_a_box_with_the_right_normal_and_depth() {
    let capsule = shape(Collider::CAPSULE, vec3(0.0, 2.3, 0.0), vec3(0.5, 1.0, 0.5));
    let [contact] =
        world(&[capsule, shape(Collider::CUBOID, Vec3::ZERO, Vec3::ONE)]).contacts()[..]
    else {
        panic!()
    };
    assert!((contact.depth - 0.2).abs() < 1e-3);
    assert!(Vec3::from(contact.normal).abs_diff_eq(Vec3::Y, 1e-3));
}

#[test]
fn fixed_colliders_skip_each_other_and_layers_are_ignored_from_either_side() {
    let plain = ball(Vec3::ZERO, 1.0);
    let (fixed, aloof) =
        (flagged(Collider::FIXED, plain), Collider { layer: 2, ignores: 1, ..plain });
    let count = |a, b| world(&[a, b]).contacts().len();
    assert_eq!([count(plain, fixed), count(aloof, aloof)], [1, 1]);
    assert_eq!([count(fixed, fixed), count(plain, aloof), count(aloof, plain)], [0, 0, 0]);
}

#[test]
fn a_swept_ball_reports_the_triggers_before_the_wall_and_none_behind_it() {
    let gate = |x| flagged(Collider::TRIGGER, wall(x));
    let contacts =
        world(&[swept(Vec3::ZERO, Vec3::X * 50.0), gate(30.0), wall(20.0), gate(10.0), gate(5.0)])
            .contacts();
    assert_eq!(contacts.iter().map(|contact| contact.b[1]).collect::<Vec<_>>(), [4, 3, 2]);
}

#[test]
fn a_swept_ball_that_is_leaving_an_overlap_goes_free() {
    assert_eq!(world(&[swept(Vec3::X * 0.5, Vec3::X * 3.0), wall(0.0)]).contacts(), []);
}

#[test]
fn a_ray_skips_what_it_starts_in_and_reports_distance_and_normal() {
    let ray = Collider { motion: [100.0, 0.0, 0.0], layer: 0, ..ball(Vec3::ZERO, 0.0) };
    let hit = world(&[ball(Vec3::ZERO, 1.0), wall(7.0)]).cast(&ray).unwrap();
    assert_eq!((hit.b, hit.normal), ([0, 1], [-1.0, 0.0, 0.0]));
    assert!((hit.a_back[0] + 6.95).abs() < 1e-4);
}

#[test]
fn colliders_with_nans_touch_nothing_and_harm_nothing() {
    let plain = ball(Vec3::ZERO, 1.0);
    let broken = [
        ball(Vec3::NAN, 1.0),
        ball(Vec3::ZERO, f32::INFINITY),
        Collider { rotation: [0.0; 4], ..plain },
    ];
    let contacts = world(&[&broken[..], &[plain, plain]].concat()).contacts();
    assert_eq!(contacts.iter().map(|c| (c.a, c.b)).collect::<Vec<_>>(), [([0, 3], [0, 4])]);
}

#[test]
fn prediction_stops_at_a_wall_slides_along_a_floor_and_ignores_a_trigger() {
    let body = Collider { heading: [4.0, -1.0, 0.0], ..ball(Vec3::ZERO, 0.5) };
    let floor = shape(Collider::CUBOID, vec3(0.0, -1.5, 0.0), vec3(50.0, 1.0, 50.0));
    let free = |others: &[Collider]| {
        world(&[&[body], others].concat()).detours().first().map(|d| Vec3::from(d.heading))
    };
    assert_eq!(free(&[flagged(Collider::TRIGGER, wall(2.55))]), None);
    assert!(free(&[wall(2.55)]).unwrap().abs_diff_eq(vec3(2.0, -0.5, 0.0), 0.01));
    assert!(free(&[floor]).unwrap().abs_diff_eq(vec3(4.0, 0.0, 0.0), 0.01));
    assert!(free(&[floor, wall(2.55)]).unwrap().abs_diff_eq(vec3(2.0, 0.0, 0.0), 0.01));
}

/// Recordings depend on these bits. The hash is what release 1.0 gave on x86-64.
#[test]
fn contacts_casts_and_detours_have_the_same_bits_on_every_processor() {
    let (rng, mut bytes) = (&mut Rng::new(1), Vec::<u8>::new());
    for _ in 0..60 {
        let colliders = scatter(rng, 50).into_iter().map(|still| {
            let moving = Collider { heading: (point(rng) / 4.0).into(), ..still };
            let swept =
                Collider { motion: (point(rng) / 2.0).into(), ..flagged(Collider::SWEPT, moving) };
            let turn = [0; 4].map(|_| rng.range(-1.0..1.0));
            let rotation =
                *rng.pick(&[turn, turn, [0.0, turn[1], 0.0, turn[3]], [0.0, 0.0, 0.0, 1.0]]);
            Collider { rotation, ..*rng.pick(&[still, moving, swept]) }
        });
        let mut world = world(&Vec::from_iter(colliders));
        bytes.extend(bytemuck::cast_slice(&world.contacts()));
        bytes.extend(bytemuck::cast_slice(&world.detours()));
        for radius in [0.0, 0.4].repeat(20) {
            let probe = Collider { motion: (point(rng) * 2.0).into(), ..ball(point(rng), radius) };
            bytes.extend(bytemuck::cast_slice(world.cast(&probe).as_slice()));
        }
    }
    assert_eq!((bytes.len(), cabinet_protocol::hash(&bytes)), (132_332, 4_168_072_431_201_120_327));
}
