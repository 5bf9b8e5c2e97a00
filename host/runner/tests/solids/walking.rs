use crate::lab::*;

fn walking(
    feet: Vec3,
    velocity: Vec3,
    level: impl Fn(&mut Lab, &mut World<Tag>) + 'static,
) -> Rules {
    with_bodies([], feet, velocity, level)
}

fn with_bodies<const N: usize>(
    first: [Body; N],
    feet: Vec3,
    velocity: Vec3,
    level: impl Fn(&mut Lab, &mut World<Tag>) + 'static,
) -> Rules {
    bodies(first).walker(feet).update(move |lab, _| lab.walkers[0].walk(velocity)).physics(
        move |lab, world| {
            world.walker("hero", &mut lab.walkers[0], FIGURE);
            level(lab, world);
        },
    )
}

fn heroes(states: &[Lab]) -> Vec<Walker> {
    states.iter().map(|it| it.walkers[0]).collect()
}

/// Level up to X = 0, then rising for 4, and then level again.
fn slope(degrees: f32) -> impl Fn(&mut Lab, &mut World<Tag>) + Copy {
    move |_, world| {
        let height = move |x: f32, _| x.clamp(0.0, 4.0) * degrees.to_radians().tan();
        world.mesh("level", (), Vec3::ZERO, || Mesh::height_field(40.0, 80, height));
    }
}

/// Ten steps from X = 0, as boxes or as a mesh.
fn stairs(rise: f32, run: f32, is_mesh: bool) -> impl Fn(&mut Lab, &mut World<Tag>) + Copy {
    move |_, world| {
        floor(world);
        let steps = (0..10).map(|it| {
            (vec3(it as f32 * run, it as f32 * rise, -9.0), vec3(20.0, (it + 1) as f32 * rise, 9.0))
        });
        if is_mesh {
            let mut mesh = Mesh::default();
            world.mesh("stairs", (), Vec3::ZERO, || {
                steps.for_each(|(least, most)| add_box(&mut mesh, least, most));
                mesh
            });
        } else {
            steps.for_each(|(least, most)| {
                _ = world.cuboid("stairs", least.midpoint(most), most - least)
            });
        }
    }
}

#[test]
fn it_goes_up_and_down_stairs_at_full_speed_on_the_ground_and_is_drawn_with_no_jerk() {
    for (rise, run, is_mesh) in
        [(0.2, 0.3, true), (0.2, 0.3, false), (0.42, 0.4, true), (0.25, 1.0, false)]
    {
        for (feet, way) in [(vec3(-1.0, 0.0, 0.0), 1.0), (vec3(11.0, 10.0 * rise, 0.0), -1.0)] {
            let heroes = heroes(
                &walking(feet, vec3(4.0 * way, 0.0, 1.0), stairs(rise, run, is_mesh)).run(200),
            );
            assert!(heroes[1..].iter().all(Walker::is_on_ground));
            assert_near(
                heroes[200].position,
                vec3(feet.x + way * 13.23, 5.0 * rise * (1.0 + way), 3.3),
                0.05,
            );
            for two in heroes[1..].windows(2) {
                let [before, after] = [two[0].head(1.5), two[1].head(1.5)];
                // Each frame's prediction ends where the next tick is drawn.
                assert_near(before.position.y + before.velocity.y / 60.0, after.position.y, 0.002);
                assert!((after.velocity.y - before.velocity.y).abs() < 5.0 * rise);
            }
        }
    }
}

#[test]
fn it_keeps_to_a_slope_going_down_at_any_speed() {
    for (degrees, speed) in [(20.0_f32, 4.0), (45.0, 4.0), (45.0, 14.0)] {
        let top = vec3(6.0, 4.0 * degrees.to_radians().tan(), 0.3);
        let heroes = heroes(
            &walking(top, Vec3::NEG_X * speed, slope(degrees)).run((600.0 / speed) as usize + 10),
        );
        assert!(heroes[1..].iter().all(Walker::is_on_ground));
        assert_eq!(heroes.last().unwrap().position.y, 0.0);
        for hero in heroes.iter().filter(|it| (0.5..3.5).contains(&it.position.x)) {
            assert_near(hero.position.y, hero.position.x * degrees.to_radians().tan(), 0.001);
        }
    }
}

#[test]
fn it_does_not_creep_on_a_slope_below_the_limit_nor_climb_one_above_it() {
    let heroes_on =
        |degrees, feet, velocity| heroes(&walking(feet, velocity, slope(degrees)).run(240));
    let standing = heroes_on(48.0, vec3(2.1, 2.6, 0.3), Vec3::ZERO);
    assert!(standing[240].is_on_ground() && standing[240].position == standing[40].position);
    assert_eq!(standing[240].position.xz(), vec2(2.1, 0.3));
    assert!(heroes_on(48.0, Vec3::NEG_X, Vec3::X * 4.0)[240].position.y > 4.0);
    for degrees in [53.0, 70.0] {
        let pushing = heroes_on(degrees, Vec3::NEG_X, vec3(6.0, 0.0, 1.0));
        assert!(pushing[1..].iter().all(|it| it.position.y == 0.0 && it.is_on_ground()));
        assert!(pushing[240].position.z > 3.5, "it slides along");
        let dropped = heroes_on(degrees, vec3(2.0, 9.0, 0.0), Vec3::X * 2.0);
        assert!(
            dropped
                .iter()
                .all(|it| !it.is_on_ground() || it.position.y == 0.0 || it.position.x > 3.6)
        );
    }
}

#[test]
fn a_ledge_above_a_step_stops_it_and_one_jump_clears_it() {
    let ledge = |_: &mut Lab, world: &mut World<Tag>| {
        floor(world);
        world.cuboid("ledge", vec3(12.0, 0.0, 0.0), vec3(20.0, 0.94, 20.0));
    };
    assert_near(
        walking(Vec3::ZERO, Vec3::X * 9.0, ledge).end(60).walkers[0].position,
        Vec3::X * 1.6,
        0.005,
    );
    let jumping = walking(Vec3::ZERO, Vec3::ZERO, ledge).update(|lab, ctx| {
        lab.walkers[0].walk(Vec3::X * 3.0);
        if ctx.tick() == 60 {
            lab.walkers[0].jump(5.0);
        }
    });
    let heroes = heroes(&jumping.run(150));
    assert_near(most(heroes.iter().map(|it| it.position.y)), 25.0 / (2.0 * 9.81), 0.06);
    assert_near(heroes[150].position.y, 0.47, 1e-4);
    assert_near(heroes[150].forward(), Vec3::X, 1e-3);
}

#[test]
fn a_wall_of_many_triangles_or_boxes_is_never_ground_and_a_ceiling_ends_a_jump() {
    let level = |_: &mut Lab, world: &mut World<Tag>| {
        floor(world);
        let upright = (Vec3::X, Quat::from_rotation_z(std::f32::consts::FRAC_PI_2));
        world.mesh("wall", (), upright, || {
            Mesh::height_field(12.0, 60, |x, z| 0.01 * (9.0 * x).sin() * z.cos())
        });
        (0..20).for_each(|y| {
            _ = world.cuboid("bricks", vec3(0.0, 0.2 * y as f32, 1.5), vec3(9.0, 0.2, 1.0))
        });
        world.cuboid("ceiling", Vec3::Y * 4.0, vec3(9.0, 1.0, 9.0));
    };
    let rules = walking(Vec3::ZERO, Vec3::ZERO, level).update(|lab, _| {
        lab.walkers[0].walk(vec3(4.0, 0.0, 4.0));
        if lab.walkers[0].is_on_ground() {
            lab.walkers[0].jump(8.0);
        }
    });
    let heroes = heroes(&rules.run(300));
    assert!(heroes.iter().all(|it| !it.is_on_ground() || it.position.y == 0.0));
    assert!(
        heroes.iter().filter(|it| it.is_on_ground()).count() > 4
            && !heroes.iter().any(Walker::is_crushed)
    );
    assert_near(most(heroes.iter().map(|it| it.position.y)), 1.7, 0.005);
    assert!(heroes[30..].iter().all(|it| it.position.xz().abs_diff_eq(vec2(0.6, 0.6), 0.03)));
}

#[test]
fn its_feet_keep_their_spot_on_a_lift_that_turns_back_at_once_and_on_a_turntable() {
    for (velocity, spin) in [(Vec3::Y * 9.0, 0.0), (vec3(4.0, -2.0, 0.0), 0.0), (Vec3::ZERO, 2.0)] {
        let platform = |lab: &mut Lab, world: &mut World<Tag>| {
            _ = world.cylinder("lift", &mut lab.bodies[0], 3.0, 0.2).driven()
        };
        let rules = with_bodies([at(0.0, -0.1, 0.0)], Vec3::X * 2.0, Vec3::ZERO, platform).update(
            move |lab, ctx| {
                if ctx.tick() > 2 {
                    lab.bodies[0].velocity =
                        velocity * if ctx.tick() % 80 < 40 { 1.0 } else { -1.0 };
                    lab.bodies[0].spin.y = spin;
                }
            },
        );
        for lab in &rules.run(400)[1..] {
            let (spot, hero) = (lab.bodies[0].point(vec3(2.0, 0.1, 0.0)), lab.walkers[0]);
            assert_near(hero.head(0.0).position, spot.position, 0.002);
            assert_near(hero.forward(), spot.forward(), 0.002);
            assert!(hero.is_on_ground() && hero.speed() < 0.01);
        }
    }
}

#[test]
fn one_that_starts_in_a_wall_is_pushed_out_and_not_flung() {
    for (x, is_mesh) in [(0.7, false), (0.1, false), (1.2, false), (0.8, true), (1.1, true)] {
        let level = move |_: &mut Lab, world: &mut World<Tag>| {
            floor(world);
            let mut mesh = Mesh::default();
            add_box(&mut mesh, vec3(-1.0, -1.0, -9.0), vec3(1.0, 9.0, 9.0));
            match is_mesh {
                true => world.mesh("wall", (), Vec3::ZERO, || mesh),
                false => world.cuboid("wall", Vec3::Y * 4.0, vec3(2.0, 10.0, 18.0)),
            };
        };
        let heroes = heroes(&walking(Vec3::X * x, Vec3::ZERO, level).run(40));
        assert_near(heroes[40].position, Vec3::X * 1.4, 0.01);
        assert!(most(heroes.iter().map(|it| it.velocity.length())) < 0.2);
    }
}

#[test]
fn one_that_is_crushed_is_told_and_not_flung() {
    let presses = [(at(0.0, 3.0, 0.0), Vec3::NEG_Y), (at(-3.0, 0.5, 0.0), Vec3::X)];
    for (press, way) in presses {
        let level = |lab: &mut Lab, world: &mut World<Tag>| {
            floor(world);
            world.cuboid("wall", vec3(1.0, 0.0, 0.0), vec3(1.0, 9.0, 9.0));
            world.cuboid("press", &mut lab.bodies[0], vec3(4.0, 1.0, 4.0)).driven();
        };
        let heroes =
            heroes(&with_bodies([press.moving(way)], Vec3::ZERO, Vec3::ZERO, level).run(75));
        assert!(!heroes[..38].iter().any(Walker::is_crushed) && heroes[75].is_crushed(), "{way}");
        assert!(
            heroes.iter().all(|it| it.velocity.length() < 0.2 && it.position.length() < 0.5),
            "{way}"
        );
    }
}

#[test]
fn it_pushes_a_crate_that_is_light_enough_and_can_stand_on_one() {
    let pushed = |mass: f32, feet| {
        let level = move |lab: &mut Lab, world: &mut World<Tag>| {
            floor(world);
            world.cube("crate", &mut lab.bodies[0], 1.0).mass(mass);
        };
        with_bodies([at(2.0, 0.5, 0.0)], feet, Vec3::X * 3.0 * f32::from(feet == Vec3::ZERO), level)
            .end(180)
    };
    for mass in [0.5, 4.0, 40.0] {
        let lab = pushed(mass, Vec3::ZERO);
        assert!(
            lab.bodies[0].position.x > 7.5 && lab.bodies[0].up().y > 0.99,
            "{mass}: {:?}",
            lab.bodies[0]
        );
        assert_near(lab.bodies[0].position - lab.walkers[0].position, vec3(0.9, 0.5, 0.0), 0.15);
        let lab = pushed(mass, vec3(2.1, 1.5, 0.0));
        assert_near(lab.walkers[0].position, vec3(2.1, 1.0, 0.0), 0.02);
    }
    assert_near(pushed(200.0, Vec3::ZERO).bodies[0].position.x, 2.0, 0.02);
}

#[test]
fn a_fast_one_passes_no_thin_wall_or_floor_and_meets_what_it_touches() {
    let level = |_: &mut Lab, world: &mut World<Tag>| {
        world.mesh("floor", (), Vec3::ZERO, || Mesh::height_field(90.0, 1, |_, _| 0.0));
        world.cuboid("wall", Vec3::X * 20.0, vec3(0.01, 90.0, 90.0));
        world.sphere("coin", vec3(10.0, 1.0, 0.0), 0.1).trigger();
    };
    let rules = walking(Vec3::Y * 9.0, Vec3::ZERO, level).update(|lab, ctx| match ctx.tick() {
        0 => lab.walkers[0].velocity.y = -200.0,
        20 => lab.walkers[0].velocity.x = 200.0,
        _ => {}
    });
    let seen = rules.watch(40);
    assert_near(seen.states[40].walkers[0].position, Vec3::X * 19.595, 0.01);
    let begun =
        seen.hits.iter().filter(|(_, it)| it.me == "hero" && it.began).map(|(_, it)| it.other);
    assert_eq!(Vec::from_iter(begun), ["floor", "coin", "wall"]);
}

#[test]
fn a_camera_keeps_out_of_walls_and_out_of_the_head_from_every_side() {
    let room = |_: &mut Lab, world: &mut World<Tag>| {
        floor(world);
        world.cuboid("wall", vec3(1.0, 0.0, 0.0), vec3(1.0, 20.0, 90.0));
        world.mesh("wall", (), (Vec3::Z * 2.0, Quat::from_rotation_x(90_f32.to_radians())), || {
            Mesh::height_field(90.0, 9, |_, _| 0.0)
        });
        world.cuboid("ceiling", Vec3::Y * 3.0, vec3(90.0, 1.0, 90.0));
    };
    for (yaw, pitch) in
        (0..24).flat_map(|yaw| [-60.0, -15.0, 40.0].map(|pitch| (15.0 * yaw as f32, pitch)))
    {
        let camera = move |lab: &Lab, frame: &mut Frame| {
            frame.camera(
                Camera::orbit(lab.walkers[0].head(1.5), Gaze::new(yaw, pitch), 7.0).avoid_walls(),
            );
        };
        let eye = walking(Vec3::X * 0.1, Vec3::ZERO, room)
            .draw(camera)
            .open()
            .draw(0.0)
            .0
            .stage
            .eye
            .position;
        assert!(eye.x < 0.26 && eye.z < 1.76 && (0.24..2.26).contains(&eye.y), "{eye}");
        assert!(eye.distance(vec3(0.1, 1.5, 0.0)) > 0.7, "{eye}");
        assert!(yaw != 90.0 || pitch != -15.0 || eye.x < -2.5);
    }
}
