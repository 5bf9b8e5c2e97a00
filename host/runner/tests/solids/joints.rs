use crate::lab::*;

const EDGE: Vec3 = vec3(-0.5, 0.0, 0.0);

fn joined(first: Body, join: impl Fn(&Body, &mut World<Tag>) + 'static) -> Rules {
    bodies([first]).physics(move |lab, world| {
        world.cuboid("", &mut lab.bodies[0], vec3(1.0, 2.0, 0.1)).mass(2.0);
        join(&lab.bodies[0], world);
    })
}

fn angle(body: &Body) -> f32 {
    body.orientation.to_scaled_axis().y
}

#[test]
fn a_hinge_holds_its_door_and_obeys_its_limits_motor_and_spring() {
    type Options = fn(JointOptions) -> JointOptions;
    let cases: [(Options, f32); 4] = [
        (|it| it.motor(1.0, 100.0), 2.0),
        (|it| it.motor(1.0, 100.0).limits(-0.5..=0.8), 0.8),
        (|it| it.spring(-0.6, 20.0), -0.6),
        // The door's moment of inertia about its edge is 2/3.
        (|it| it.motor(9.0, 0.2), 0.53),
    ];
    for (options, expected) in cases {
        let hinge = move |door: &Body, world: &mut World<Tag>| {
            _ = options(world.hinge((door, EDGE), EDGE, Vec3::Y))
        };
        let door = joined(Body::default(), hinge).end(120).bodies[0];
        assert_near(angle(&door), expected, 0.06);
        assert_near(door.point(EDGE).position, EDGE, 0.005);
    }
}

#[test]
fn a_slider_a_spring_a_rope_a_ball_joint_and_a_weld_each_hold_as_they_should() {
    let end = |first, join: fn(&Body, &mut World<Tag>)| joined(first, join).end(400).bodies[0];
    let lift = end(Body::default(), |it, world| {
        _ = world.slider(it, Vec3::ZERO, Vec3::Y).motor(1.0, 99.0).limits(0.0..=3.0)
    });
    assert_near(lift.position, Vec3::Y * 3.0, 0.01);
    let hung = end(at(0.0, -1.0, 0.0), |it, world| _ = world.spring(it, Vec3::ZERO, 1.0, 40.0));
    assert_near(hung.position.y, -1.0 - 2.0 * 9.81 / 40.0, 0.01);
    let tied = end(at(0.0, -1.0, 0.0), |it, world| world.rope(it, Vec3::ZERO, 3.0));
    assert_near(tied.position.y, -3.0, 0.01);
    let swung =
        end(Body::default(), |it, world| _ = world.ball_joint((it, EDGE), EDGE).damping(2.0));
    assert_near(swung.position, vec3(-0.5, -0.5, 0.0), 0.03);
    let held = end(Body::default(), |it, world| world.weld((it, EDGE), EDGE));
    assert_near(held.position, Vec3::ZERO, 0.01);
}

#[test]
fn a_joint_that_is_no_longer_listed_lets_go_and_a_rope_can_be_wound_in() {
    let rules = bodies([at(0.0, -3.0, 0.0)])
        .start(|lab, _| lab.numbers.push(3.0))
        .update(|lab, ctx| lab.numbers[0] -= if ctx.tick() >= 100 { ctx.dt() } else { 0.0 })
        .physics(|lab, world| {
            world.cube("", &mut lab.bodies[0], 0.5);
            if lab.numbers[0] > 1.0 {
                world.rope(&lab.bodies[0], Vec3::ZERO, lab.numbers[0]);
            }
        });
    let states = rules.run(320);
    assert_near(states[160].bodies[0].position.y, -2.0, 0.05);
    assert!(states[320].bodies[0].position.y < -9.0);
}

#[test]
fn a_joint_that_cannot_work_is_named() {
    type Join = fn(&Body, &mut World<Tag>);
    let cases: [(Join, &str); 4] = [
        (|it, world| world.weld(&it.clone(), Vec3::ZERO), "not listed with `&mut`"),
        (|_, world| world.weld(Vec3::X, Vec3::ZERO), "joins nothing that is loose"),
        (|it, world| _ = world.hinge(it, Vec3::ZERO, Vec3::ZERO), "an axis that is zero"),
        (|it, world| world.rope(it, Vec3::ZERO, f32::NAN), "a length that are NaN"),
    ];
    for (join, cause) in cases {
        let mut rig = joined(Body::default(), join).open();
        assert!(rig.play(30).states[29].bodies[0].position.y < -1.0);
        let warnings = rig.store.take_warnings().join("\n");
        assert!(warnings.starts_with("the `") && warnings.contains(cause), "{warnings}");
    }
}

#[test]
fn a_walker_crosses_a_hanging_bridge_which_gives_under_it() {
    let plank = |number: usize| at(number as f32 + 0.5, -0.1, 0.0);
    let rules = bodies((0..8).map(plank))
        .walker(vec3(-2.0, 0.0, 0.0))
        .update(|lab, ctx| lab.walkers[0].walk(Vec3::X * 3.0 * f32::from(ctx.tick() > 120)))
        .physics(|lab, world| {
            for x in [-5.1, 13.1] {
                world.cuboid("bank", vec3(x, -1.0, 0.0), vec3(10.0, 2.0, 9.0));
            }
            world.walker("hero", &mut lab.walkers[0], FIGURE);
            lab.bodies.iter_mut().for_each(|it| {
                _ = world.cuboid("plank", it, vec3(0.9, 0.2, 2.0)).mass(10.0).damping(1.0, 1.0)
            });
            let [near, far] = [-0.51, 0.51].map(|x| Vec3::X * x);
            lab.bodies
                .windows(2)
                .for_each(|two| _ = world.hinge((&two[0], far), (&two[1], near), Vec3::Z));
            world.hinge((&lab.bodies[0], near), vec3(0.0, -0.1, 0.0), Vec3::Z);
            world.hinge((&lab.bodies[7], far), vec3(8.0, -0.1, 0.0), Vec3::Z);
        });
    let states = rules.run(380);
    assert!(
        states[380].walkers[0].position.x > 9.0
            && states[2..].iter().all(|it| it.walkers[0].is_on_ground())
    );
    let lowest = most(states[120..].iter().map(|it| -it.bodies[1].position.y));
    assert!(lowest > -states[120].bodies[1].position.y + 0.03);
}
