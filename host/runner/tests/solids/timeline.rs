//! Physics through restores, rollbacks, swaps and saves.

use cabinet_mock::finish;
use cabinet_session::{Recording, Session};

use crate::lab::*;

/// A ball hits a stack at tick 75, on land of many patches, among a hull, a pendulum, a walker and a car.
fn yard() -> Rules {
    let stack = (0..6).map(|y| at(0.0, 0.5 + y as f32, 0.0));
    let others = [at(-9.0, 0.5, 0.1), at(3.0, 3.0, 3.0), at(-3.0, 4.0, -3.0)];
    bodies(others.into_iter().chain(stack))
        .walker(vec3(6.0, 0.0, 0.0))
        .car(vec3(0.0, 1.0, 20.0))
        .update(|lab, ctx| {
            lab.walkers[0].walk(Vec3::NEG_X * 2.0);
            lab.cars[0].drive(1.0, 0.0);
            match ctx.tick() {
                60 => lab.bodies[0].velocity = vec3(32.0, 6.0, 0.0),
                110 => _ = lab.bodies.remove(5),
                120 => lab.bodies.push(at(1.0, 5.0, 0.0)),
                _ => {}
            }
        })
        .physics(|lab, world| {
            world.mesh("land", 0, Vec3::ZERO, || {
                Mesh::height_field(60.0, 60, |x, z| 1e-4 * x * x * z)
            });
            world.cube("zone", Vec3::ZERO, 3.0).trigger();
            world.walker("hero", &mut lab.walkers[0], FIGURE);
            world.car("car", &mut lab.cars[0], vec3(1.8, 0.6, 3.6), 0.4);
            world.sphere("ball", &mut lab.bodies[0], 0.5).mass(5.0);
            world.mesh("cone", 1, &mut lab.bodies[1], || {
                Mesh::lathe(&[(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)])
            });
            lab.bodies[2..].iter_mut().for_each(|body| _ = world.cube("cube", body, 1.0));
            world.hinge((&lab.bodies[2], Vec3::X), vec3(-2.0, 4.0, -3.0), Vec3::Z);
        })
        .collide(|lab, hit| lab.numbers.extend(hit.began.then_some(hit.impulse)))
}

fn hash_after(ticks: usize) -> u64 {
    let mut rig = yard().open();
    rig.play(ticks);
    rig.hash()
}

#[test]
fn a_snapshot_of_any_tick_goes_on_bit_for_bit_in_a_new_runner() {
    let (mut plain, mut restored) = (yard().open(), yard().open());
    for tick in 1..=240 {
        plain.play(1);
        restored.play(1);
        if (70..85).contains(&tick) || tick % 11 == 0 {
            finish(restored.session.close());
            finish(restored.session.seek(tick));
        }
        assert_eq!(restored.hash(), plain.hash(), "at tick {tick}");
    }
    assert!(
        plain.play(1).states[0].bodies[3..].iter().all(|it| it.position.y < 3.0),
        "the stack fell"
    );
}

#[test]
fn rewinds_rollbacks_and_a_continued_save_all_end_as_plain_play_does() {
    let expected = hash_after(200);
    let mut rig = yard().open();
    rig.play(150);
    finish(rig.session.seek(77));
    rig.play(23);
    let save = Recording::from_bytes(&finish(rig.session.saved_game()).to_bytes()).unwrap();
    rig.play(100);
    assert_eq!(rig.hash(), expected);

    rig.session = finish(Session::resume(connect::<Lab>(&rig.store), &save)).unwrap().0;
    rig.play(100);
    assert_eq!(rig.hash(), expected);
    finish(rig.session.seek(70));
    rig.play(130);
    assert_eq!(rig.hash(), expected);

    let mut online = yard().open();
    for end in 1..=200_u64 {
        let from = end.saturating_sub(1 + end % 7);
        finish(online.session.predict(from, vec![vec![Default::default()]; (end - from) as usize]));
        online.session.confirm(end.saturating_sub(8));
    }
    assert_eq!(online.hash(), expected);
    finish(online.session.seek(130));
    online.play(70);
    assert_eq!(online.hash(), expected);
}

#[test]
fn a_swap_in_every_tick_leaves_a_stack_standing_and_begins_no_contact_twice() {
    let rules = || {
        bodies((0..8).map(|y| at(0.0, 0.5 + y as f32, 0.0)).chain([at(5.0, 9.0, 0.0)])).physics(
            |lab, world| {
                floor(world);
                world.cube("zone", Vec3::ZERO, 1.5).trigger();
                lab.bodies.iter_mut().for_each(|body| _ = world.cube("cube", body, 1.0));
            },
        )
    };
    let mut rig = rules().open();
    rig.play(60);
    let mut begun = Vec::new();
    for _ in 0..90 {
        rig.swap();
        let seen = rig.play(1);
        begun.extend(
            seen.hits
                .iter()
                .filter(|(_, it)| it.began && it.me == "floor")
                .map(|(_, it)| it.point.x.round()),
        );
        assert!(seen.hits.iter().all(|(_, it)| !it.began || it.point.x > 4.0));
    }
    assert_eq!(begun.len(), 1, "only the falling cube lands");
    assert_near(rig.play(120).states[119].bodies[7].position, Vec3::Y * 7.5, 0.05);
}

#[test]
fn a_level_adds_nothing_to_a_save_and_a_replay_holds_no_solver() {
    let sizes = [30, 300].map(|cells| {
        let land = move || Mesh::height_field(cells as f32, cells, |x, z| 0.1 * (x * z).sin());
        let mut rig = bodies([at(0.3, 1.0, 0.3)])
            .physics(move |lab, world| {
                world.mesh("land", (), Vec3::ZERO, land);
                world.cube("cube", &mut lab.bodies[0], 1.0);
            })
            .open();
        rig.play(50);
        [finish(rig.session.saved_game()), finish(rig.session.recording())]
            .map(|it| it.to_bytes().len())
    });
    assert!(
        sizes[1][0] < sizes[0][0] * 5 / 4 && sizes[1][1] < 900 && sizes[1][0] > 1500,
        "{sizes:?}"
    );
}

#[test]
fn a_solid_that_is_placed_by_the_time_is_where_update_has_it_also_after_a_restore() {
    use plugin_api::animation::{Ease, Eased, Now};
    fn gate(now: &impl Now) -> Vec3 {
        GATE.get().get(now)
    }
    thread_local!(static GATE: std::cell::Cell<Eased<Vec3>> = std::cell::Cell::default());
    let rules = bodies([])
        .start(|_, ctx| {
            let mut gate = Eased::default();
            gate.to(ctx, Vec3::X * 120.0, 2.0, Ease::Linear);
            GATE.set(gate);
        })
        .update(|_, ctx| {
            for (height, tag) in [(0.0, "solid"), (5.0, "collider")] {
                let hit =
                    ctx.cast::<Tag>(Cast::ray(vec3(-9.0, height, 0.0), Vec3::X, 999.0)).unwrap();
                assert_eq!(hit.tag, tag);
                assert_near(hit.point.x, gate(ctx).x - 0.5, 0.01);
            }
        })
        .physics(|_, world| _ = world.cube("solid", gate(world), 1.0))
        .colliders(|_, out| _ = out.cube("collider", gate(out) + Vec3::Y * 5.0, 1.0));
    let mut rig = rules.open();
    rig.play(90);
    finish(rig.session.seek(70));
    rig.play(9);
}
