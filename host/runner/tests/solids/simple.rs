//! Colliders that a game moves itself.

use crate::lab::*;

type Response = fn(&mut Body, &Hit<Tag>);
const RESPONSES: [Response; 3] = [
    |body, hit| body.slide(hit),
    |body, hit| body.bounce(hit, 0.5),
    |body, hit| body.position += hit.escape,
];

fn responding(rules: Rules, respond: Response) -> Rules {
    rules.collide(move |lab, hit| {
        if hit.me == "me" && hit.other != "coin" {
            respond(&mut lab.bodies[0], &hit);
        }
    })
}

fn me<'a>(lab: &Lab, out: &'a mut Colliders<Tag>, shape: usize) -> plugin_api::ColliderOptions<'a> {
    match shape {
        0 => out.cube("me", lab.bodies[0], 1.0),
        1 => out.sphere("me", lab.bodies[0], 0.5),
        _ => out.capsule("me", lab.bodies[0], 0.5, 1.4),
    }
}

#[test]
fn a_wall_of_cubes_is_one_surface_for_every_shape_response_and_turn() {
    for (shape, turn) in
        (0..3).flat_map(|shape| [0.0, 0.7].map(|it| (shape, Quat::from_rotation_y(it))))
    {
        for respond in RESPONSES {
            let rules = bodies([Body { orientation: turn, ..Body::default() }])
                .update(move |lab, ctx| {
                    lab.bodies[0].velocity = turn * vec3(3.0, 0.0, -5.0);
                    lab.bodies[0].step(ctx.dt());
                })
                .colliders(move |lab, out| {
                    me(lab, out, shape);
                    for (x, y) in (0..5).flat_map(|x| [-0.7, 0.3].map(|y| (x as f32, y))) {
                        out.cube("wall", (turn * vec3(x, y, -1.0), turn), 1.0).fixed();
                    }
                });
            let states = responding(rules, respond).run(60);
            let places =
                Vec::from_iter(states.iter().map(|it| turn.inverse() * it.bodies[0].position));
            assert_near(places[60], vec3(3.0, 0.0, 0.0), 0.02);
            assert!(most(places.iter().map(|it| it.z.abs())) < 0.005, "{shape}");
        }
    }
}

#[test]
fn a_floor_of_tiles_is_crossed_aslant_as_one_box_is_and_a_wall_on_it_still_stops() {
    for (shape, is_swept) in (0..3).flat_map(|shape| [(shape, false), (shape, true)]) {
        let height = [0.5, 0.5, 0.7][shape];
        let first = Body {
            acceleration: Vec3::Y * -9.8,
            ..at(0.0, height, 0.0).moving(vec3(8.0, 0.0, 3.0))
        };
        let rules = bodies([first]).update(|lab, ctx| lab.bodies[0].step(ctx.dt())).colliders(
            move |lab, out| {
                let me = me(lab, out, shape);
                if is_swept {
                    me.swept();
                }
                out.cached((), |out| {
                    for tile in 0..13 * 8 {
                        out.cube(
                            "floor",
                            vec3((tile % 13) as f32 - 1.0, -0.5, (tile / 13) as f32 - 1.0),
                            1.0,
                        );
                    }
                    out.cuboid("wall", vec3(10.0, 1.0, 3.0), vec3(0.02, 2.0, 20.0));
                });
            },
        );
        let states = responding(rules, RESPONSES[0]).run(90);
        assert_near(states[60].bodies[0].position, vec3(8.0, height, 3.0), 0.01);
        assert_near(states[90].bodies[0].position, vec3(9.49, height, 4.5), 0.02);
        assert!(most(states.iter().map(|it| (it.bodies[0].position.y - height).abs())) < 0.003);
    }
}

#[test]
fn a_swept_ball_that_bounces_or_slides_keeps_its_way_and_skips_no_thin_trigger() {
    for respond in [RESPONSES[0], RESPONSES[1]] {
        let first =
            Body { acceleration: Vec3::Y * -9.8, ..at(0.0, 0.1, 0.0).moving(Vec3::X * 60.0) };
        let rules = bodies([first]).update(|lab, ctx| lab.bodies[0].step(ctx.dt())).colliders(
            |lab, out| {
                out.sphere("me", lab.bodies[0], 0.1).swept();
                out.cuboid("floor", Vec3::NEG_Y, vec3(400.0, 2.0, 9.0)).fixed();
                out.cuboid("coin", vec3(70.7, 0.0, 0.0), vec3(0.01, 1.0, 1.0)).trigger().fixed();
            },
        );
        let seen = responding(rules, respond).watch(90);
        assert_near(seen.states[60].bodies[0].position.x, 60.0, 0.01);
        assert!(seen.hits.iter().any(|(_, hit)| hit.other == "coin"));
    }
}

#[test]
fn two_tiles_give_one_escape_also_if_the_game_lets_the_first_pass() {
    let tiles = |lab: &Lab, out: &mut Colliders<Tag>| {
        out.cube("me", lab.bodies[0], 1.0);
        out.cube("coin", vec3(-0.5, -0.5, 0.0), 1.0).fixed();
        out.cube("floor", vec3(0.5, -0.5, 0.0), 1.0).fixed();
    };
    let by_hand = bodies([at(0.0, 0.3, 0.0)]).colliders(tiles).collide(|lab, hit| {
        lab.bodies[0].position += if hit.me == "me" { hit.escape } else { Vec3::ZERO };
    });
    assert_near(by_hand.end(1).bodies[0].position, Vec3::Y * 0.501, 1e-4);
    let second_only = responding(bodies([at(0.0, 0.3, 0.0)]).colliders(tiles), RESPONSES[0]);
    assert_near(second_only.end(1).bodies[0].position, Vec3::Y * 0.501, 1e-4);
}

#[test]
fn a_bounce_keeps_the_speed_along_the_wall() {
    let rules = bodies([at(0.0, 0.45, 0.0).moving(vec3(6.0, -4.0, 0.0))]).colliders(|lab, out| {
        out.sphere("me", lab.bodies[0], 0.5);
        out.cube("floor", Vec3::NEG_Y, 2.0);
    });
    assert_eq!(responding(rules, RESPONSES[1]).end(1).bodies[0].velocity, vec3(6.0, 2.0, 0.0));
}

#[test]
fn two_bodies_at_one_place_are_each_predicted_their_own_way() {
    let both = [Vec3::X, Vec3::NEG_X].map(|way| Body::default().moving(way * 60.0));
    let rules = bodies(both)
        .colliders(|lab, out| {
            lab.bodies.iter().for_each(|body| _ = out.sphere("ball", body, 0.5));
            out.cube("wall", Vec3::X * 1.25, 1.0);
        })
        .draw(|lab, frame| lab.bodies.iter().for_each(|body| _ = frame.sphere(body, 0.5)));
    let places = rules.open().draw(1.0).1;
    assert_near(places[0].x, 0.25, 0.01);
    assert_near(places[1].x, -1.0, 0.01);
}

#[test]
fn a_cast_of_the_wrong_type_is_refused_though_it_hits_nothing() {
    let mut rig =
        bodies([]).update(|_, ctx| _ = ctx.cast::<u8>(Cast::ray(Vec3::ZERO, Vec3::X, 1.0))).open();
    rig.try_play(1);
    let message = &rig.session.fault().unwrap().message;
    assert_eq!(message, "`cast::<u8>` must name the game's own `Tag` type, which is `&str`");
}

#[test]
fn a_collider_slides_into_the_corner_of_a_mesh_and_stays_out_of_floor_and_wall() {
    let first = Body { acceleration: vec3(3.0, -9.8, 0.0), ..at(0.0, 0.5, 0.3) };
    let rules =
        bodies([first]).update(|lab, ctx| lab.bodies[0].step(ctx.dt())).colliders(|lab, out| {
            out.sphere("me", lab.bodies[0], 0.5);
            out.mesh("level", (), Vec3::ZERO, || {
                let mut mesh = Mesh::height_field(20.0, 40, |_, _| 0.0);
                add_box(&mut mesh, vec3(4.0, 0.0, -5.0), vec3(5.0, 3.0, 5.0));
                mesh
            });
        });
    let states = responding(rules, RESPONSES[0]).run(150);
    assert_near(states[150].bodies[0].position, vec3(3.5, 0.5, 0.3), 0.003);
    assert!(most(states.iter().map(|it| (it.bodies[0].position.y - 0.5).abs())) < 0.003);
}
