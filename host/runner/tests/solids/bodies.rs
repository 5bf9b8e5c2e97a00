//! Rigid bodies.

use crate::lab::*;

fn cubes(lab: &mut Lab, world: &mut World<Tag>) {
    floor(world);
    lab.bodies.iter_mut().for_each(|body| _ = world.cube("cube", body, 1.0));
}

fn flat_mesh(world: &mut World<Tag>) {
    world.mesh("level", (), Vec3::ZERO, || Mesh::height_field(60.0, 100, |_, _| 0.0)).friction(0.0);
}

#[test]
fn a_tilted_box_falls_flat_and_comes_to_rest() {
    let tilted = Body { orientation: Quat::from_rotation_z(0.6), ..at(0.0, 0.72, 0.0) };
    let body = bodies([tilted]).physics(cubes).end(200).bodies[0];
    assert_near(body.up(), Vec3::Y, 0.005);
    assert_near(body.position.y, 0.5, 0.005);
    assert_eq!([body.velocity, body.spin], [Vec3::ZERO; 2]);
}

#[test]
fn a_ball_and_a_box_cross_the_edges_of_a_flat_mesh_and_of_tiles_in_a_straight_line() {
    for (is_ball, is_mesh) in [(true, true), (false, true), (true, false), (false, false)] {
        let rules = bodies([at(-20.0, 0.5, -7.1).moving(vec3(9.0, 0.0, 3.0))]).physics(
            move |lab, world| {
                if is_mesh {
                    flat_mesh(world);
                }
                for tile in (0..22 * 10).filter(|_| !is_mesh) {
                    let place =
                        vec3((tile % 22 * 2) as f32 - 21.0, -1.0, (tile / 22 * 2) as f32 - 9.0);
                    world.cube("tile", place, 2.0).friction(0.0);
                }
                match is_ball {
                    true => world.sphere("it", &mut lab.bodies[0], 0.5),
                    false => world.cube("it", &mut lab.bodies[0], 1.0),
                };
            },
        );
        let states = rules.run(240);
        let hop = most(states.iter().map(|it| (it.bodies[0].position.y - 0.5).abs()));
        assert!(hop < 0.005, "{is_ball} {is_mesh}: {hop}");
        assert_near(states[240].bodies[0].position, vec3(16.0, 0.5, 4.9), 0.02);
    }
}

#[test]
fn a_small_fast_body_passes_no_thin_wall_of_any_kind() {
    for (kind, speed) in (0..4).flat_map(|kind| [30.0, 110.0, 390.0].map(|speed| (kind, speed))) {
        let rules = bodies([at(-9.0, 0.1, 0.2).moving(Vec3::X * speed), at(0.0, 0.0, 0.0)])
            .physics(move |lab, world| {
                let ([ball, wall], size) =
                    (lab.bodies.first_chunk_mut().unwrap(), vec3(0.02, 9.0, 9.0));
                world.gravity(Vec3::ZERO);
                world.sphere("ball", ball, 0.05).mass(0.01);
                match kind {
                    0 => world.cuboid("wall", Vec3::ZERO, size),
                    1 => world.cuboid("wall", wall, size).driven(),
                    2 => world.cuboid("wall", wall, size).mass(1000.0),
                    _ => world.mesh(
                        "wall",
                        (),
                        (Vec3::ZERO, Quat::from_rotation_z(std::f32::consts::FRAC_PI_2)),
                        || Mesh::height_field(9.0, 60, |_, _| 0.0),
                    ),
                };
            });
        assert!(
            most(rules.run(40).iter().map(|it| it.bodies[0].position.x)) < 0.01,
            "{kind} at {speed}"
        );
    }
}

#[test]
fn a_sleeping_body_wakes_when_its_support_goes_or_moves_or_the_game_moves_it() {
    type Change = fn(&mut Lab);
    let changes: [(Change, Vec3); 6] = [
        (|lab| _ = lab.bodies.remove(0), vec3(0.0, 0.5, 0.0)),
        (|lab| lab.bodies[0].position.x = 5.0, vec3(0.0, 0.5, 0.0)),
        (|lab| lab.bodies[1].position.x = 5.0, vec3(5.0, 0.5, 0.0)),
        (|lab| lab.bodies[1].velocity.y = 3.0, vec3(0.0, 1.5, 0.0)),
        (|lab| lab.flag = true, vec3(0.0, 0.5, 0.0)),
        (|lab| lab.bodies[0].velocity.y = 0.5, vec3(0.0, 2.5, 0.0)),
    ];
    for (number, (change, expected)) in changes.into_iter().enumerate() {
        let rules = bodies([at(0.0, 0.5, 0.0), at(0.0, 1.5, 0.0)])
            .update(move |lab, ctx| {
                if ctx.tick() == 120 {
                    change(lab);
                }
            })
            .physics(move |lab, world| match number {
                4 | 5 => {
                    floor(world);
                    if number == 5 {
                        world.cube("lift", &mut lab.bodies[0], 1.0).driven();
                    } else if !lab.flag {
                        world.cube("support", &lab.bodies[0], 1.0);
                    }
                    world.cube("cube", &mut lab.bodies[1], 1.0);
                }
                _ => cubes(lab, world),
            });
        let states = rules.run(240);
        assert_eq!(states[119].bodies, states[120].bodies, "it sleeps");
        assert_ne!(states[120].bodies.last(), states[125].bodies.last());
        assert_near(states[240].bodies.last().unwrap().position, expected, 0.05);
    }
}

#[test]
fn mass_forces_impulses_damping_and_locks_do_as_mechanics_says() {
    let moving = |z: f32| Body { spin: Vec3::ONE, ..at(0.0, 0.0, z).moving(Vec3::ONE) };
    let rules = bodies([
        at(0.0, 0.0, 0.0),
        at(0.0, 0.0, 9.0),
        at(0.0, 0.0, 18.0),
        moving(27.0),
        moving(36.0),
    ])
    .update(|lab, ctx| {
        if ctx.tick() == 0 {
            ctx.impulse(&mut lab.bodies[1], Vec3::X * 6.0, vec3(0.0, 0.25, 9.0));
            lab.bodies[2].acceleration.y = 2.0;
        }
    })
    .physics(|lab, world| {
        let [pushed, struck, pulled, damped, locked] = lab.bodies.first_chunk_mut().unwrap();
        world.gravity(Vec3::ZERO);
        world
            .cube("", pushed, 1.0)
            .mass(6.0)
            .force(Vec3::X * 3.0)
            .torque(Vec3::Y)
            .damping(0.0, 0.0);
        world.cube("", struck, 1.0).mass(6.0).damping(0.0, 0.0);
        world.cube("", pulled, 1.0).mass(50.0);
        world.cube("", damped, 1.0).damping(1.0, 2.0);
        world
            .cube("", locked, 1.0)
            .lock_position(Vec3::Z)
            .lock_rotation(vec3(1.0, 1.0, 0.0))
            .damping(0.0, 0.0);
    });
    let found = rules.end(60).bodies;
    // A cube of mass 6 and side 1 has a moment of inertia of 1.
    let expected = [
        (Vec3::X * 0.5, Vec3::Y),
        (Vec3::X, Vec3::Z * -1.5),
        (Vec3::Y * 2.0, Vec3::ZERO),
        (Vec3::splat(0.37), Vec3::splat(0.14)),
        (vec3(1.0, 1.0, 0.0), Vec3::Z),
    ];
    for (body, (velocity, spin)) in found.iter().zip(expected) {
        assert_near(body.velocity, velocity, 0.01);
        assert_near(body.spin, spin, 0.01);
    }
}

#[test]
fn friction_stops_a_box_where_it_should_and_a_ball_bounces_as_high_as_it_should() {
    let rules = bodies([at(0.0, 0.25, 0.0).moving(Vec3::X * 6.0), at(0.0, 4.5, 9.0)]).physics(
        |lab, world| {
            floor(world);
            world.cuboid("", &mut lab.bodies[0], vec3(1.0, 0.5, 1.0));
            world.sphere("", &mut lab.bodies[1], 0.5).bounce(0.5);
        },
    );
    let states = rules.run(120);
    assert_near(states[120].bodies[0].position.x, 36.0 / (2.0 * 0.6 * 9.81), 0.1);
    assert_near(most(states[60..].iter().map(|it| it.bodies[1].position.y)), 1.5, 0.15);
}

#[test]
fn a_contact_begins_once_with_how_hard_it_was_and_ends_once() {
    let rules = bodies([at(0.0, 5.5, 0.0)])
        .update(|lab, ctx| {
            if ctx.tick() == 200 {
                lab.bodies[0].velocity.y = 30.0;
            }
        })
        .physics(|lab, world| {
            floor(world);
            world.cube("cube", &mut lab.bodies[0], 1.0).mass(3.0);
            world.cuboid("gate", Vec3::Y * 9.0, vec3(4.0, 0.01, 4.0)).trigger();
        });
    let seen = rules.watch(240);
    let with = |other| {
        Vec::from_iter(seen.hits.iter().filter(|(_, it)| it.me == "cube" && it.other == other))
    };
    let ((first, landing), speed) = (with("floor")[0], (2.0_f32 * 9.81 * 5.0).sqrt());
    assert_near(landing.speed, speed, 0.3);
    assert_near(landing.impulse, 3.0 * speed, 1.5);
    assert_near(landing.normal, Vec3::Y, 1e-3);
    assert_eq!(landing.escape, Vec3::ZERO);
    assert!(with("floor").len() as u64 >= 200 - first);
    for other in ["floor", "gate"] {
        let began = Vec::from_iter(with(other).iter().map(|(_, it)| it.began));
        assert!(began[0] && !began[1..].contains(&true));
        let ends = seen.partings.iter().filter(|it| (it.1, it.2) == ("cube", other));
        assert_eq!(Vec::from_iter(ends.map(|it| it.0)), [with(other).last().unwrap().0 + 1]);
    }
}

#[test]
fn a_body_is_still_itself_when_those_before_it_are_removed_or_the_list_is_turned_round() {
    let rules = bodies((0..6).map(|x| at(2.0 * x as f32, 0.5, 0.0)))
        .update(|lab, ctx| match ctx.tick() {
            10 => _ = lab.bodies.remove(0),
            20 => lab.bodies.reverse(),
            _ => {}
        })
        .physics(cubes);
    let seen = rules.watch(30);
    assert_eq!(seen.hits.iter().filter(|(_, it)| it.began && it.me == "cube").count(), 6);
    assert_eq!(seen.partings, []);
    assert_near(seen.states[30].bodies[0].position, vec3(10.0, 0.5, 0.0), 0.005);
}

#[test]
fn shapes_on_one_body_are_one_thing_and_layers_let_things_through() {
    const GHOSTS: Layer = Layer::new(3);
    let rules = bodies([at(0.0, 3.0, 0.0), at(9.0, 3.0, 0.0)]).physics(|lab, world| {
        world.cuboid("floor", Vec3::NEG_Y, vec3(50.0, 2.0, 50.0)).ignore(GHOSTS);
        world.cuboid("top", &mut lab.bodies[0], vec3(3.0, 0.2, 3.0));
        for corner in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
            world.cylinder("leg", &mut lab.bodies[0], 0.1, 1.0).offset(lifted(corner, -0.5));
        }
        world.sphere("ghost", &mut lab.bodies[1], 0.5).layer(GHOSTS);
    });
    let seen = rules.watch(120);
    assert_near(seen.states[120].bodies[0].position, Vec3::Y, 0.02);
    assert!(seen.states[120].bodies[1].position.y < -9.0);
    assert!(seen.hits.iter().all(|(_, it)| ["floor", "leg"].contains(&it.me)));
}

#[test]
fn a_wild_body_is_named_and_left_where_it_is_and_the_others_never_notice() {
    let stack = || (0..3).map(|y| at(0.0, 0.6 + 1.1 * y as f32, 0.0));
    let clean = bodies(stack()).physics(cubes).end(40).bodies;
    let sound = at(0.2, 1.0, 0.0);
    let wild = [
        (Body::at(Vec3::NAN), 1.0, 1.0, "has a NaN position"),
        (sound.moving(Vec3::INFINITY), 1.0, 1.0, "has a huge velocity"),
        (Body { spin: Vec3::NAN, ..sound }, 1.0, 1.0, "has a NaN spin"),
        (
            Body { orientation: Quat::from_array([0.0; 4]), ..sound },
            1.0,
            1.0,
            "has an orientation that",
        ),
        (sound, 0.0, 1.0, "has a size that is zero"),
        (sound, f32::NAN, 1.0, "has a size that is zero"),
        (sound, 1.0, 0.0, "has a mass of 0e0"),
        (sound, 1.0, -2.0, "has a mass of -2e0"),
        (sound, 1.0, 1e30, "has a mass of 1e30"),
    ];
    for (body, size, mass, cause) in wild {
        let line = line!() + 4;
        let rules = bodies(stack().chain([body])).physics(move |lab, world| {
            floor(world);
            for (body, (size, mass)) in
                lab.bodies.iter_mut().zip([[(1.0, 1.0); 3].as_slice(), &[(size, mass)]].concat())
            {
                world.cube("cube", body, size).mass(mass);
            }
        });
        let mut rig = rules.open();
        let found = rig.play(41).states.pop().unwrap().bodies;
        assert_eq!(found[..3], clean);
        assert_eq!(format!("{:?}", found[3]), format!("{body:?}"));
        let [warning] = &rig.store.take_warnings()[..] else { panic!("{cause}") };
        let (name, rest) = warning.split_once(".rs:").unwrap();
        let (found_line, words) = rest.split_once(' ').unwrap();
        assert!(
            name.starts_with("`cube` number 3 (counted from 0) from") && words.starts_with(cause),
            "{warning}"
        );
        assert!(found_line.parse::<u32>().unwrap().abs_diff(line) < 5);
    }
}

#[test]
fn an_option_for_what_moves_is_refused_on_what_is_fixed() {
    let mut rig = bodies([at(0.0, 0.0, 0.0)])
        .physics(|lab, world| _ = world.cube("", &lab.bodies[0], 1.0).mass(2.0))
        .open();
    rig.try_play(1);
    assert!(rig.session.fault().unwrap().message.ends_with("list it with `&mut body`"));
}

#[test]
fn a_car_speeds_up_turns_brakes_stays_upright_and_holds_on_a_hill() {
    let car = |lab: &mut Lab, world: &mut World<Tag>| {
        _ = world.car("car", &mut lab.cars[0], vec3(1.8, 0.6, 3.6), 0.4)
    };
    let rules = bodies([]).car(Vec3::Y).update(|lab, ctx| match ctx.tick() {
        0..60 => {}
        60..240 => lab.cars[0].drive(1.0, 0.0),
        240..330 => lab.cars[0].drive(1.0, 1.0),
        _ => lab.cars[0].brake(),
    });
    let states = rules
        .physics(move |lab, world| {
            floor(world);
            car(lab, world);
        })
        .run(500);
    let cars = Vec::from_iter(states.iter().map(|it| it.cars[0]));
    cars[60].wheels().iter().for_each(|wheel| assert_near(wheel.position.y, 0.4, 0.01));
    assert!(
        cars[240].speed() > 15.0
            && cars[240].position.x.abs() < 0.01
            && cars[240].position.z < -25.0
    );
    assert!(cars[330].forward().x > 0.5, "{}", cars[330].forward());
    assert!(cars[500].velocity.length() < 0.01 && cars.iter().all(|it| it.up().y > 0.95));

    let hill = (Vec3::NEG_Y, Quat::from_rotation_z(0.3) * Quat::from_rotation_x(0.2));
    let rules = bodies([]).car(Vec3::Y * 1.4).update(|lab, _| lab.cars[0].brake());
    let states = rules
        .physics(move |lab, world| {
            world.cuboid("", hill, vec3(50.0, 2.0, 50.0));
            car(lab, world);
        })
        .run(400);
    assert_near(states[400].cars[0].position, states[200].cars[0].position, 0.02);
}
