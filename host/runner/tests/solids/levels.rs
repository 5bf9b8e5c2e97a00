//! Models and meshes as solids, and a file's nodes.

use std::fs;

use serde_json::json;

use crate::lab::*;

/// A square of this half side at this height, with the given nodes beside it.
fn write_level(folder: &std::path::Path, height: f32, nodes: serde_json::Value) {
    let corners =
        [[-9.0, 9.0], [9.0, 9.0], [9.0, -9.0], [-9.0, 9.0], [9.0, -9.0], [-9.0_f32, -9.0]];
    let bytes = corners.iter().flat_map(|[x, z]| [*x, height, *z]).flat_map(f32::to_le_bytes);
    // A new length shows the change, however coarse the disk's clock is.
    fs::write(folder.join("level.bin"), Vec::from_iter(bytes.chain(vec![0; height as usize])))
        .unwrap();
    let nodes =
        [nodes.as_array().unwrap().clone(), vec![json!({"mesh": 0, "name": "Floor"})]].concat();
    let file = json!({
        "asset": {"version": "2.0"},
        "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3", "min": [-9, 0, -9], "max": [9, 9, 9]}],
        "bufferViews": [{"buffer": 0, "byteLength": 72}],
        "buffers": [{"uri": "level.bin", "byteLength": 72}],
    });
    fs::write(folder.join("level.gltf"), file.to_string()).unwrap();
}

#[test]
fn a_game_reads_named_nodes_in_the_models_space_and_their_properties() {
    let folder = tempfile::tempdir().unwrap();
    let extras =
        json!({"worth": 5, "Kind": "gold", "hidden": true, "typed": " 2.5", "way": [1, 2, 3]});
    let nodes = json!([
        {"name": "Room", "translation": [10, 0, 0], "rotation": [0, 1, 0, 0], "scale": [2, 2, 2], "children": [1]},
        {"name": "Coin.010", "translation": [1, 2, 3], "extras": extras},
        {"name": "Coin"}, {"name": "Coin.002"}, {"name": "Coinage"}, {"name": "Coin.old"}, {},
    ]);
    write_level(folder.path(), 0.0, nodes);
    let rules = bodies([]).start(|lab, ctx| {
        let coins = ctx.assets().nodes("level.gltf", "coin");
        assert_eq!(
            Vec::from_iter(coins.iter().map(|it| &*it.name)),
            ["Coin", "Coin.002", "Coin.010"]
        );
        let coin = ctx.assets().node("LEVEL.gltf", "coin.010");
        assert_near(coin.position, vec3(8.0, 4.0, -6.0), 1e-5);
        assert_near(Place::body(&coin).forward(), Vec3::Z, 1e-5);
        assert_near(coin.scale, 2.0, 1e-5);
        let numbers = ["worth", "typed", "kind", "none"].map(|it| coin.number(it));
        assert_eq!(numbers, [Some(5.0), Some(2.5), None, None]);
        assert_eq!(
            (coin.text("kind"), coin.vector("way")),
            (Some("gold"), Some(vec3(1.0, 2.0, 3.0)))
        );
        assert!(coin.flag("hidden") && !coin.flag("none"));
        lab.flag = ctx.assets().node("level.gltf", "Spawn").position == Vec3::ZERO;
    });
    let mut rig = rules.open_in(folder.path());
    assert!(rig.play(1).states[0].flag);
    let warnings = rig.store.take_warnings().join("\n");
    assert!(
        warnings.contains("has no node \"Spawn\", so the origin stands in; it has Coin, Coin.002"),
        "{warnings}"
    );
}

#[test]
fn saving_the_level_changes_the_running_game_and_the_past_keeps_the_old_one() {
    let folder = tempfile::tempdir().unwrap();
    write_level(folder.path(), 3.0, json!([]));
    let rules = bodies([at(2.0, 4.0, 0.0)]).walker(Vec3::Y * 4.0).physics(|lab, world| {
        world.model("level", "level.gltf", Vec3::ZERO);
        world.cube("crate", &mut lab.bodies[0], 1.0);
        world.walker("hero", &mut lab.walkers[0], FIGURE);
    });
    let heights = |lab: Lab| vec3(lab.bodies[0].position.y - 0.5, lab.walkers[0].position.y, 0.0);
    let mut rig = rules.open_in(folder.path());
    rig.play(90);
    let before = rig.hash();
    assert_near(heights(rig.play(30).states.pop().unwrap()), vec3(3.0, 3.0, 0.0), 0.005);
    write_level(folder.path(), 1.0, json!([]));
    rig.swap();
    assert_near(heights(rig.play(120).states.pop().unwrap()), vec3(1.0, 1.0, 0.0), 0.005);
    cabinet_mock::finish(rig.session.seek(90));
    assert_eq!(rig.hash(), before);
}

#[test]
fn casts_meet_every_kind_of_solid_also_in_start_and_slip_through_no_grid_line() {
    let valley = || Mesh::height_field(8.0, 8, |x, _| x.abs());
    let rules = bodies([at(20.0, 0.0, 0.0)])
        .physics(move |lab, world| {
            world.gravity(Vec3::ZERO);
            world.mesh("fixed", (), Vec3::ZERO, valley);
            world.mesh("hull", (), &mut lab.bodies[0], valley);
            world.cylinder("cylinder", Vec3::X * 40.0, 2.0, 6.0);
            world.mesh("scaled", (), Vec3::X * 60.0, valley).scale(0.5);
            world.model("missing", "nothing.glb", Vec3::X * 80.0);
        })
        .colliders(move |_, out| {
            out.cached((), |out| _ = out.mesh("cached", (), Vec3::X * 100.0, valley));
            out.cylinder("collider", Vec3::X * 120.0, 2.0, 2.0);
        })
        .start(|lab, ctx| {
            ctx.load_world(lab);
            let down = |x: f32, z: f32| Cast::ray(vec3(x, 10.0, z), Vec3::NEG_Y, 50.0);
            let expected = [
                ("fixed", 0.3),
                ("hull", 4.0),
                ("cylinder", 3.0),
                ("scaled", 0.3),
                ("missing", 0.5),
                ("cached", 0.3),
                ("collider", 1.0),
            ];
            for (number, (tag, height)) in expected.into_iter().enumerate() {
                let impact = ctx.cast::<Tag>(down(20.0 * number as f32 + 0.3, 0.1)).unwrap();
                assert_eq!(impact.tag, tag);
                assert_near(impact.point.y, height, 0.002);
            }
            for (x, z) in
                (-8..=8).flat_map(|x| (-8..=8).map(move |z| (x as f32 / 2.0, z as f32 / 2.0)))
            {
                assert_near(ctx.cast::<Tag>(down(x, z)).unwrap().distance, 10.0 - x.abs(), 1e-4);
            }
            let ball = ctx.cast::<Tag>(down(0.0, 0.3).sphere(1.0)).unwrap();
            assert_near(ball.distance, 10.0 - 2_f32.sqrt(), 0.005);
            lab.flag = true;
        });
    assert!(rules.open().play(1).states[0].flag);
}

#[test]
fn a_mesh_that_moves_lands_on_its_hull_even_if_it_is_flat() {
    let cone = || Mesh::lathe(&[(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)]);
    let rules = bodies([at(0.0, 2.0, 0.0), at(5.0, 1.0, 0.0)]).physics(move |lab, world| {
        floor(world);
        world.mesh("cone", 0, &mut lab.bodies[0], cone);
        world.mesh("sheet", 1, &mut lab.bodies[1], || Mesh::height_field(2.0, 3, |_, _| 0.0));
    });
    let found = rules.end(150).bodies;
    assert_near(found[0].position, Vec3::ZERO, 0.03);
    assert_near(found[1].position, Vec3::X * 5.0, 0.04);
}

#[test]
fn the_outline_has_bodies_joints_and_walkable_ground() {
    use cabinet_protocol::WireKind;
    let land = || Mesh::height_field(20.0, 4, |_, _| 0.0);
    let rules = bodies([at(0.0, 3.0, 0.0)])
        .update(move |_, ctx| _ = ctx.assets().paths_over((), FIGURE, land))
        .physics(move |lab, world| {
            world.mesh("land", (), Vec3::ZERO, land);
            world.cube("lamp", &mut lab.bodies[0], 1.0);
            world.rope(&lab.bodies[0], Vec3::Y * 5.0, 2.0);
        });
    let mut rig = rules.open();
    rig.play(2);
    let wires = cabinet_mock::finish(rig.session.outline([0.0; 3]));
    let count = |kind| wires.iter().filter(|wire| wire.kind == kind).count();
    assert_eq!([WireKind::Fixed, WireKind::Moving, WireKind::Joint].map(count), [96, 12, 7]);
    assert!(count(WireKind::Ground) >= 6);
}
