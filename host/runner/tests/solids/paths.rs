use std::path::PathBuf;

use cabinet_mock::finish;
use cabinet_session::TickInput;

use crate::lab::*;
use crate::rambler::Rambler;

/// A yard with a wall, stairs behind that up to a floor over the yard, and a closed cell.
fn house() -> Mesh {
    let mut mesh = Mesh::height_field(30.0, 6, |_, _| 0.0);
    add_box(&mut mesh, vec3(-15.0, 0.0, 0.0), vec3(8.0, 2.9, 0.3));
    add_box(&mut mesh, vec3(-6.0, 2.9, -8.0), vec3(0.0, 3.0, 6.0));
    for step in 0..10 {
        add_box(
            &mut mesh,
            vec3(0.0, 0.0, 4.0),
            vec3(4.0 - 0.4 * step as f32, 0.3 * (step + 1) as f32, 6.0),
        );
    }
    for (least, size) in [
        (9.0, -14.0, 5.0, 0.2),
        (9.0, -9.0, 5.0, 0.2),
        (9.0, -14.0, 0.2, 5.0),
        (13.8, -14.0, 0.2, 5.0),
    ]
    .map(|(x, z, width, depth)| (vec3(x, 0.0, z), vec3(width, 2.0, depth)))
    {
        add_box(&mut mesh, least, least + size);
    }
    mesh
}

fn in_house(rules: Rules, goal: fn(usize) -> Vec3) -> Rules {
    rules
        .update(move |lab, ctx| {
            let paths = ctx.assets().paths_over((), FIGURE, house);
            for (number, walker) in lab.walkers.iter_mut().enumerate() {
                assert!(
                    walker.walk_to(&paths, goal(number), 4.0),
                    "no way from {}",
                    walker.position
                );
            }
        })
        .physics(|lab, world| {
            world.mesh("house", (), Vec3::ZERO, house);
            lab.walkers.iter_mut().for_each(|it| _ = world.walker("guard", it, FIGURE));
        })
}

#[test]
fn a_way_leads_round_a_wall_and_up_the_stairs_to_the_floor_overhead() {
    const BELOW: Vec3 = vec3(-3.0, 0.0, -5.0);
    const ABOVE: Vec3 = vec3(-3.0, 3.0, -5.0);
    let rules = bodies([]).walker(BELOW).start(|_, ctx| {
        let paths = ctx.assets().paths_over((), FIGURE, house);
        assert_eq!(paths.route(BELOW, BELOW + Vec3::X * 5.0).unwrap().len(), 1);
        assert_near(paths.next(BELOW, ABOVE).unwrap(), vec3(8.3, 0.0, -0.4), 0.5);
        assert_near(paths.distance(BELOW, ABOVE).unwrap(), 35.0, 2.5);
        assert_near(paths.nearest(ABOVE + Vec3::Y).unwrap(), ABOVE, 0.1);
        assert_near(paths.nearest(BELOW + Vec3::Y).unwrap(), BELOW, 0.1);
        for nowhere in [vec3(11.5, 0.0, -11.5), Vec3::X * 99.0, Vec3::NAN] {
            assert_eq!(paths.next(BELOW, nowhere), None);
        }
        let spots = Vec::from_iter((0..200).map(|_| paths.random(BELOW, ctx.rng()).unwrap()));
        assert!(
            spots.iter().all(|it| paths.next(BELOW, *it).is_some())
                && spots.iter().any(|it| it.y > 2.9)
        );
    });
    assert_near(in_house(rules, |_| ABOVE).end(600).walkers[0].position, ABOVE, 0.05);
}

#[test]
fn two_crowds_pass_each_other_round_a_corner_and_keep_apart() {
    let spot = |number: usize| vec3(-8.0 + 2.0 * (number / 2) as f32, 0.0, [-3.0, 9.0][number % 2]);
    let rules = (0..12).map(spot).fold(bodies([]), Rules::walker);
    let goal =
        |number: usize| vec3(-8.0 + 2.0 * (number / 2) as f32, 0.0, [12.0, -11.0][number % 2]);
    let states = in_house(rules, goal).run(1000);
    for (number, walker) in states[1000].walkers.iter().enumerate() {
        assert_near(walker.position, goal(number), 0.1);
    }
    for walkers in states.iter().map(|it| &it.walkers) {
        let pairs = (0..12).flat_map(|a| (0..a).map(move |b| (a, b)));
        assert!(
            most(pairs.map(|(a, b)| 0.8 - walkers[a].position.distance(walkers[b].position)))
                < 0.03
        );
    }
}

#[test]
fn a_level_with_no_ground_for_a_figure_says_so() {
    let ledge = || Mesh::height_field(0.5, 1, |_, _| 0.0);
    let rules = bodies([]).start(move |lab, ctx| {
        lab.flag = ctx.assets().paths_over((), FIGURE, ledge).nearest(Vec3::ZERO).is_none()
    });
    let mut rig = rules.open();
    assert!(rig.play(1).states[0].flag);
    assert!(
        rig.store.take_warnings()[0]
            .starts_with("there are no paths over a mesh, since it has no ground")
    );
}

#[test]
fn an_autopilot_reaches_twenty_random_spots_of_a_real_arena() {
    let Some(corpus) = std::env::var_os("CABINET_TEST_ASSETS").map(PathBuf::from) else { return };
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(corpus.join("scene-corpus/arena/zdm2.glb"), folder.path().join("level.glb"))
        .unwrap();
    let seeds = std::env::var("CABINET_FUZZ").map_or(1, |rounds| rounds.parse().unwrap());
    let mut stuck = Vec::new();
    for seed in 1..=seeds {
        let mut rig = Rig::of::<Rambler>(folder.path(), seed);
        while !rig.session.is_stopped() {
            finish(rig.session.advance(vec![TickInput::Autopilot; 600])).unwrap();
        }
        assert_eq!(rig.session.fault().map(|it| &it.message), None);
        if rig.session.status().first().score != 20 {
            stuck.push(format!("{seed}: {}", finish(rig.session.save()).parts().unwrap().game));
        }
    }
    assert!(stuck.is_empty(), "{}", stuck.join("\n"));
}

#[test]
fn a_lawn_with_trees_on_it_has_ways_between_them() {
    for seed in 0..12 {
        let feet = move || {
            let mut rng = Rng::new(seed);
            (0..=seed).map(move |_| vec3(rng.range(-9.0..9.0), 0.0, rng.range(-9.0..9.0)))
        };
        let orchard = move || {
            let mut mesh = Mesh::lathe(&[(16.0, 0.0), (0.0, 0.0)]);
            feet().for_each(|foot| add_box(&mut mesh, foot, foot + vec3(0.5, 1.5, 0.5)));
            mesh
        };
        let rules = bodies([]).start(move |_, ctx| {
            let paths = ctx.assets().paths_over((), FIGURE, orchard);
            for way in [Vec3::X, Vec3::Z, vec3(0.7, 0.0, 0.7), vec3(0.7, 0.0, -0.7)] {
                let (from, to) = (way * 14.0, way * -14.0);
                let is_clear = feet().all(|foot| foot.reject_from(way).length() > 1.5);
                let detour = paths.distance(from, to).unwrap() / from.distance(to);
                assert!(detour < if is_clear { 1.001 } else { 1.15 }, "{detour} with seed {seed}");
            }
        });
        rules.run(1);
    }
}
