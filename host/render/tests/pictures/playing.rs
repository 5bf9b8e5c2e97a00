//! While a game is played, no frame waits for a shader.

use cabinet_render::{DrawStats, Quality};
use cabinet_scene::Scene;
use glam::Vec3;
use plugin_api::wire::{Facing, Finish, Resource, Shading};
use plugin_api::{Color, Shape};

use crate::studio::{BLUE, QUALITIES, RED, SIZE, Studio, hue, lamp, png};

/// The next frame of one run: the colour in its middle, and what it took.
fn play(studio: &mut Studio, quality: Quality) -> ([u8; 3], DrawStats) {
    let (scene, target) = (Scene { run: 1, ..studio.scene() }, studio.gpu.target(SIZE).unwrap());
    studio.gpu.play(&[scene], &target, quality).unwrap();
    (target.read()[(SIZE.x / 2, SIZE.y / 2)].0, studio.gpu.renderer.stats())
}

/// Each frame until the middle passes a test. A driver that compiles in the background takes a while.
fn play_until(
    studio: &mut Studio,
    quality: Quality,
    is_done: impl Fn([u8; 3]) -> bool,
) -> Vec<[u8; 3]> {
    let mut middles = Vec::new();
    while middles.last().is_none_or(|last| !is_done(*last)) {
        let (middle, stats) = play(studio, quality);
        assert!(stats.awaited_programs == 0 && middles.len() < 5000, "{stats:?}");
        middles.push(middle);
    }
    middles
}

#[test]
fn the_first_frame_is_whole_and_readies_what_is_out_of_view_and_what_games_often_add() {
    for quality in QUALITIES {
        let mut studio = Studio::new();
        studio.drawing.lights.push(lamp(Vec3::Z * 50.0, Color::WHITE, 9.0));
        studio.cube(Vec3::ZERO, 1.0, RED).instance.glow = 0.1;
        let texture = Some(studio.quarters());
        studio.add(Shape::Cone, Finish::Lit, Vec3::Z * 40.0, 2.0, BLUE).look.texture = texture;
        assert_eq!(hue(play(&mut studio, quality).0), "r");

        studio.objects[1].position = [3.0, 0.0, 0.0];
        studio.drawing.lights[0].position = Some(Vec3::Z * 2.0);
        let texture = Some(studio.file("soft.png", png(2, &[[255, 255, 255, 128]; 4])));
        let spark = studio.add(Shape::Quad, Finish::Additive, Vec3::Z * 3.0, 1.0, BLUE).look;
        (spark.texture, spark.style.facing) = (texture, Facing::Screen);
        assert_eq!(play(&mut studio, quality).1.new_programs, 0, "{quality:?}");
    }
}

#[test]
fn above_low_a_first_lamp_fog_or_gloss_needs_no_new_shader_and_play_looks_as_a_screenshot_does() {
    let changes: [fn(&mut Studio); 6] = [
        |_| {},
        |it| it.objects[0].gloss = 0.9,
        |it| it.drawing.looks[0].style.two_sided = true,
        |it| it.drawing.lights.push(lamp(Vec3::new(0.0, 5.0, 2.0), Color::WHITE, 12.0)),
        |it| it.drawing.lights[0].shadows = true,
        |it| (it.drawing.stage.fog_color, it.drawing.stage.fog_distance) = (Some(BLUE), 30.0),
    ];
    for quality in [Quality::Medium, Quality::High] {
        let mut studio = Studio::new();
        studio.drawing.stage.shadows = Some(true);
        studio.add(Shape::Sphere, Finish::Lit, Vec3::ZERO, 3.0, RED).instance.gloss = 0.0;
        studio.cube(Vec3::NEG_Y * 5.0, 6.0, Color::WHITE);
        studio.add(Shape::Quad, Finish::Mirror, Vec3::new(3.0, 2.0, -3.0), 4.0, Color::WHITE);
        let target = studio.gpu.target(SIZE).unwrap();
        for (number, change) in changes.into_iter().enumerate() {
            change(&mut studio);
            let scenes = [Scene { run: 1, ..studio.scene() }];
            studio.gpu.play(&scenes, &target, quality).unwrap();
            let (played, stats) = (target.read(), studio.gpu.renderer.stats());
            assert!(number == 0 || stats.new_programs == 0, "{quality:?} {number}");
            let still = studio.gpu.screenshot(&scenes, SIZE, quality).unwrap();
            let apart = played.iter().zip(still.iter()).map(|(a, b)| a.abs_diff(*b)).max();
            assert!(apart <= Some(1), "{quality:?} {number}: {apart:?}");
        }
    }
}

#[test]
fn an_object_is_drawn_with_a_similar_shader_until_its_own_is_ready() {
    let mut studio = Studio::new();
    studio.add(Shape::Sphere, Finish::Lit, Vec3::ZERO, 3.0, RED);
    let (before, _) = play(&mut studio, Quality::Low);
    (studio.drawing.stage.fog_color, studio.drawing.stage.fog_distance) = (Some(BLUE), 2.0);
    let middles = play_until(&mut studio, Quality::Low, |middle| hue(middle) == "b");
    assert_eq!((middles[0], hue(before)), (before, "r".into()));
}

#[test]
fn one_that_nothing_can_stand_in_for_comes_a_little_late_but_a_still_picture_waits() {
    for is_moving in [true, false] {
        let mut studio = Studio::new();
        play(&mut studio, Quality::Low);
        studio.write(
            "green.glsl",
            "void surface(inout Surface s) { s.color = vec3(0.0, 1.0, 0.0); }",
        );
        let shading =
            Resource::Shading(Shading { file: "green.glsl".into(), ..Shading::default() });
        studio.cube(Vec3::ZERO, 3.0, RED).look.shading = Some(studio.resource(shading));
        if is_moving {
            assert_eq!(play_until(&mut studio, Quality::Low, |it| hue(it) == "g")[0], [0; 3]);
            continue;
        }
        let (scene, target) =
            (Scene { run: 1, ..studio.scene() }, studio.gpu.target(SIZE).unwrap());
        studio.gpu.renderer.play(&[scene], &target, Quality::Low.into(), false).unwrap();
        assert_eq!(hue(target.read()[(SIZE.x / 2, SIZE.y / 2)].0), "g");
    }
}

#[test]
fn a_change_of_quality_leaves_nothing_out_and_waits_for_nothing() {
    let mut studio = Studio::new();
    studio.add(Shape::Sphere, Finish::Lit, Vec3::ZERO, 3.0, RED);
    play(&mut studio, Quality::Medium);
    for quality in [Quality::Low, Quality::Low, Quality::High, Quality::High] {
        let (middle, stats) = play(&mut studio, quality);
        assert_eq!((hue(middle), stats.awaited_programs), ("r".into(), 0), "{quality:?}");
    }
}
