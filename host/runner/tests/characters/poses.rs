use cabinet_mock::finish;
use serde_json::json;

use crate::stage::*;

#[test]
fn a_clip_goes_on_when_it_is_played_again_and_moves_between_ticks() {
    let mut stage = Stage::of(|it, ctx| _ = it.pose.play(ctx, "RISE"));
    let heights = [0.0, 0.25, 0.5].map(|lead| stage.run(10).leg(lead).y);
    assert_near(heights.into(), [10.0, 20.25, 30.5]);
    assert_near(stage.run(100).leg(0.0), [0.0, 10.0, 0.0]);
    stage.assert_warns(&[]);
}

#[test]
fn a_clip_that_plays_once_ends_on_its_last_frame_and_says_so() {
    let mut stage = Stage::of(|it, ctx| {
        it.pose.play(ctx, "rise").once().speed(if it.flag { -2.0 } else { 1.0 });
        it.note(ctx, "ended", it.pose.has_ended(ctx, "rise") && !it.pose.is_playing(ctx, "rise"));
        it.flag = ctx.tick() >= 199;
    });
    for ticks in [120, 1, 79] {
        assert_near(stage.run(ticks).leg(0.5), [0.0, 120.0, 0.0]);
    }
    assert_eq!(stage.state().ticks_of("ended")[0], 120);
    assert_near(stage.run(30).leg(0.0), [0.0, 60.0, 0.0]);
    assert_near(stage.run(99).leg(0.0), Vec3::ZERO);
}

#[test]
fn a_moment_is_passed_once_in_each_lap_whatever_the_speed_does() {
    let mut stage = Stage::of(|it, ctx| {
        it.note(ctx, "before", it.pose.passes(ctx, "rise", 0.25));
        let speed = if ctx.tick() < 240 { 1.0 } else { ctx.random(0.0..9.0) };
        it.pose.play(ctx, "rise").speed(speed);
        it.number += speed / 120.0;
        it.note(ctx, "after", it.pose.passes(ctx, "rise", 0.25));
    });
    let state = stage.run(900).state();
    assert_eq!(state.ticks_of("after")[..2], [30, 150]);
    assert_eq!(state.ticks_of("before"), state.ticks_of("after"));
    assert!((state.ticks_of("after").len() as f32 - state.number).abs() < 1.0);
}

#[test]
fn a_fade_that_is_interrupted_has_no_snap_and_no_pull_towards_rest() {
    let mut stage = Stage::of(|it, ctx| {
        if ctx.tick() == 0 || ctx.rng().chance(0.3) {
            let clip = *ctx.rng().pick(&["east", "north", "south"]);
            let is_once = ctx.rng().chance(0.3);
            let playing = it.pose.play(ctx, clip).fade(0.5);
            _ = if is_once { playing.once().again() } else { playing };
        }
    });
    let path =
        Vec::from_iter((0..1200).map(|half| stage.run(1 - half % 2).leg((half % 2) as f32 / 2.0)));
    assert!(path.iter().all(|at| (at.x - 10.0).abs() < 0.01), "each of the clips holds X at 10");
    // A smooth fade over 8 units and 60 half ticks moves 0.2 in one at most.
    let steps = Vec::from_iter(path.windows(2).map(|pair| pair[0].distance(pair[1])));
    assert!(steps.iter().all(|step| *step < 0.3), "{:?}", steps.iter().copied().reduce(f32::max));
    assert!(steps.iter().sum::<f32>() > 10.0);
    assert!(finish(stage.session.snapshot()).state.len() < 2000);
}

#[test]
fn a_blend_follows_its_number_smoothly_and_keeps_its_clips_in_step() {
    let gaits = [(0.0, "north"), (2.0, "south"), (6.0, "rise")];
    let mut stage = Stage::of(move |it, ctx| {
        it.pose.blend(ctx, [f32::NAN, 0.5, 4.0, 99.0][ctx.tick() as usize / 90], &gaits);
    });
    assert_near(stage.run(90).leg(0.0), [10.0, 0.0, -4.0]);
    let starting = [0.0, 0.5].map(|lead| stage.run(u64::from(lead == 0.0)).leg(lead).z);
    assert!(-4.0 < starting[0] && starting[0] < starting[1] && starting[1] < -3.0, "{starting:?}");
    assert_near(stage.run(89).leg(0.0), [10.0, 0.0, -2.0]);
    assert_near(stage.run(90).leg(0.0), [5.0, 15.0, 2.0]);
    assert_near(stage.run(80).leg(0.0), [0.0, 110.0, 0.0]);
}

#[test]
fn a_clip_over_a_bone_leaves_the_rest_alone_and_fades_out_at_its_end_or_when_stopped() {
    let mut stage = Stage::of(|it, ctx| {
        it.pose.play(ctx, "east");
        match ctx.tick() {
            0 | 200 => _ = it.pose.play(ctx, "swing").once().over("Spine"),
            260 => it.pose.stop(ctx, "swing"),
            300 => _ = it.pose.play(ctx, "north").over_all(),
            _ => {}
        }
    });
    for (ticks, hand) in [
        (60, [10.0, 1.0, -1.0]),
        (60, [9.0, 1.0, 0.0]),
        (10, [11.0, 1.0, 0.0]),
        (130, [10.0, 1.0, -1.0]),
        (10, [11.0, 1.0, 0.0]),
    ] {
        assert_near(stage.run(ticks).hand(0.0), hand);
        assert_near(stage.leg(0.0), [10.0, 0.0, 0.0]);
    }
    assert_near(stage.run(60).leg(0.0), [10.0, 0.0, -4.0]);
}

#[test]
fn what_is_on_a_bone_is_in_the_hand_in_every_frame_of_a_fast_swing_and_a_fade() {
    let update = |it: &mut Play, ctx: &mut Context| {
        if ctx.tick() == 0 {
            it.pose = Pose::of(MODEL).forwards().scale(2.0);
            it.body = Body { spin: Vec3::Y * 5.0, ..Body::default().moving(Vec3::X * 30.0) };
        }
        it.body.step(ctx.dt());
        it.pose.play(ctx, ["swing", "north"][ctx.tick() as usize / 7 % 2]).speed(14.0);
    };
    let mut stage = Stage::new(update, |it, frame| {
        let doll =
            frame.model(MODEL, it.body).pose(&it.pose).turn("hips", Quat::from_rotation_z(0.4));
        let hand = doll.attach("hand", "sword.glb").bone("hand");
        frame.sphere(hand, 1.0);
    });
    stage.write("sword.glb", &crate::gltf_file::GltfFile::triangle());
    for frame in 0..120 {
        let lead = (frame % 3) as f32 / 3.0;
        let [(sword, _), _, (hand, _)] = stage.run(u64::from(lead == 0.0)).corners(lead)[..] else {
            panic!()
        };
        let scene = stage.scene(lead);
        assert_near(sword, hand);
        assert_near(
            scene.batches().find(|it| it.shape.is_some()).unwrap().instances[0].position.into(),
            hand,
        );
        assert_near(scene.batches().next().unwrap().instances[0].scale.into(), [2.0; 3]);
    }
}

#[test]
fn update_finds_a_bone_where_the_last_frame_drew_it() {
    let mut stage = Stage::of(|it, ctx| {
        if ctx.tick() == 0 {
            it.pose = Pose::of(MODEL).forwards().scale(0.5);
            it.body = Body::at(vec3(1.0, 2.0, 3.0)).facing(Vec3::X);
        }
        it.pose.play(ctx, "swing");
        it.text = serde_json::to_string(&it.pose.bone(ctx, "hand", it.body).position).unwrap();
    });
    let drawn = stage.run(40).hand(0.0);
    assert_near(serde_json::from_str(&stage.run(1).state().text).unwrap(), drawn);
}

#[test]
fn a_clip_that_carries_a_model_far_away_takes_its_bounds_along() {
    let mut stage = Stage::of(|it, ctx| _ = it.pose.play(ctx, "rise"));
    let bounds = stage.run(100).scene(0.0).objects.items[0].bounds;
    assert_near(bounds.centre.into(), [1.0, 101.0, 0.0]);
}

#[test]
fn nodes_are_hidden_shown_tinted_turned_and_morphed_also_where_no_clip_moves_them() {
    type Change = fn(plugin_api::Object) -> plugin_api::Object;
    let (leg, hand, white) = (Vec3::ZERO, vec3(1.0, 1.0, 0.0), Vec3::ONE);
    let cases: [(Change, &[(Vec3, Vec3)]); 6] = [
        (|it| it.hide("spine"), &[(leg, white)]),
        (|it| it.show("HAND").hide("hips"), &[(hand, white)]),
        (
            |it| it.tint("hips", Color::hex(0xffff00)).tint("hand", Color::hex(0x00ffff)),
            &[(leg, vec3(1.0, 1.0, 0.0)), (hand, Vec3::Y)],
        ),
        (
            |it| it.turn("spine", Quat::from_rotation_z(90_f32.to_radians())),
            &[(leg, white), (Vec3::Y * 2.0, white)],
        ),
        (|it| it.morph("smile", 0.5), &[(Vec3::Z * 1.5, white), (hand.with_z(1.5), white)]),
        (|it| it.forwards().forwards(), &[(leg, white), (hand.with_x(-1.0), white)]),
    ];
    let mut statue = doll();
    statue.json["animations"] = json!([]);
    for (change, expected) in cases {
        for file in [MODEL, "statue.glb"] {
            let mut stage =
                Stage::new(|_, _| {}, move |_, frame| _ = change(frame.model(file, Vec3::ZERO)));
            stage.write("statue.glb", &statue);
            let found = stage.corners(0.0);
            assert_eq!(found.len(), expected.len());
            for (found, expected) in found.iter().zip(expected) {
                assert_near(found.0, expected.0);
                assert_near(found.1, expected.1);
            }
            stage.assert_warns(&[]);
        }
    }
}

#[test]
fn a_fitted_model_stays_centred_when_it_is_turned_forwards() {
    let mut stage =
        Stage::new(|_, _| {}, |_, frame| _ = frame.model(MODEL, Vec3::ZERO).fit(2.0).forwards());
    assert_near(stage.scene(0.0).objects.items[0].bounds.centre.into(), Vec3::ZERO);
}

#[test]
fn the_clips_of_one_file_play_on_another_with_the_same_bones_in_any_order() {
    let (mut statue, mut moves, mut stranger) = (doll(), doll(), doll());
    statue.json["animations"] = json!([]);
    statue.json["nodes"][0]["children"] = json!([2, 1]);
    moves.json["nodes"] = json!([{"name": "hips", "children": [1, 2]}, {}, {"name": "spine"}]);
    stranger.json["nodes"][2]["name"] = json!("Bip01");
    for (own, source) in [("statue.glb", "moves.glb"), (MODEL, MODEL), (MODEL, "stranger.glb")] {
        let update = move |it: &mut Play, ctx: &mut Context| {
            it.pose = if ctx.tick() == 0 { Pose::of(own) } else { it.pose.clone() };
            it.pose.play(ctx, "swing").from(source);
        };
        let mut stage = Stage::new(update, |it, frame| {
            _ = frame.model("statue.glb", Vec3::ZERO).pose(&it.pose)
        });
        for (name, file) in
            [("statue.glb", &statue), ("moves.glb", &moves), ("stranger.glb", &stranger)]
        {
            stage.write(name, file);
        }
        if source == "stranger.glb" {
            stage.run(60).assert_warns(&["their bones have other names"]);
        } else {
            assert_near(stage.run(60).corners(0.0)[0].0, [0.0, 1.0, -1.0]);
            stage.assert_warns(&[]);
        }
    }
}

#[test]
fn each_wrong_name_and_a_second_animate_is_one_warning_that_says_what_there_is() {
    let update = |it: &mut Play, ctx: &mut Context| {
        it.pose.play(ctx, "dance");
        it.body = it.pose.bone(ctx, "paw", Vec3::Y);
    };
    let mut stage = Stage::new(update, |it, frame| {
        frame.model(MODEL, it.body).pose(&it.pose).hide("paw").morph("frown", 1.0);
        frame.model(MODEL, it.body).animate("east", 0.0).animate("north", 0.0);
    });
    stage.run(3).assert_warns(&[
        "no clip \"dance\", so it is drawn at rest; it has: east, north",
        "no node or bone \"paw\"; it has: hips, leg, spine, hand",
        "no morph \"frown\"; it has: Smile",
        "a second `animate`",
    ]);
    assert_near(stage.leg(0.0), Vec3::Y);
}

#[test]
fn of_many_names_the_nearest_is_offered_first() {
    let mut crowd = doll();
    for name in ["Badge_Shield", "Round_Shield", "Round_Table", "Shield"] {
        crowd.push("nodes", json!({"name": name}));
    }
    let mut stage = Stage::new(
        |_, _| {},
        |_, frame| _ = frame.model("crowd.glb", Vec3::ZERO).hide("roundshild"),
    );
    stage.write("crowd.glb", &crowd);
    stage.assert_warns(&["the nearest are: Round_Shield, "]);
}

#[test]
fn a_rewind_into_a_fade_gives_the_same_pose() {
    let mut stage = Stage::of(|it, ctx| {
        it.pose.blend(ctx, ctx.time(), &[(0.0, "swing"), (2.0, "rise")]);
        if ctx.tick() == 65 {
            it.pose.play(ctx, "south").once().over_all().fade(0.5);
        }
    });
    let first = stage.run(75).hand(0.5);
    finish(stage.run(100).session.seek(75));
    assert_eq!(stage.hand(0.5), first);
}
