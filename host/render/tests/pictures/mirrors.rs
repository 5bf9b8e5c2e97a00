use cabinet_render::Quality;
use glam::{Quat, Vec3, vec3};
use plugin_api::wire::{Finish, Seen};
use plugin_api::{Color, Shape};

use crate::studio::*;

fn mirror(studio: &mut Studio, position: Vec3, size: f32) -> Added<'_> {
    studio.add(Shape::Quad, Finish::Mirror, position, size, Color::WHITE)
}

#[test]
fn the_mirror_shows_the_cube_that_is_behind_the_camera_and_not_what_is_behind_itself() {
    for shape in [Shape::Quad, Shape::Cube] {
        let mut studio = Studio::new();
        let added = mirror(&mut studio, Vec3::ZERO, 8.0);
        (added.look.shape, added.instance.scale[2]) = (shape, 0.01);
        studio.cube(vec3(4.0, 2.0, 14.0), 2.0, RED);
        studio.cube(vec3(-2.0, 0.0, -4.0), 2.0, BLUE);
        studio.cube(vec3(-14.0, 0.0, 14.0), 2.0, GREEN);
        for quality in QUALITIES {
            let picture = studio.shoot(quality);
            assert_eq!(picture.hue(vec3(4.0, 2.0, -14.0)), "r");
            assert_eq!([picture.count("b"), picture.count("g")], [0, 0]);
        }
    }
}

#[test]
fn a_reflection_is_lit_as_the_thing_itself_is() {
    let mut studio = Studio::new();
    studio.drawing.stage.sun_direction = Vec3::X;
    mirror(&mut studio, Vec3::ZERO, 12.0);
    studio.add(Shape::Sphere, Finish::Lit, Vec3::Z * 16.0, 10.0, Color::WHITE);
    let picture = studio.snap();
    assert!(picture.at(vec3(-4.0, 0.0, -16.0))[1] > picture.at(vec3(4.0, 0.0, -16.0))[1] + 50);
}

#[test]
fn what_stands_in_front_of_a_mirror_hides_it_and_the_own_body_shows_only_in_it() {
    let mut studio = Studio::new();
    mirror(&mut studio, Vec3::ZERO, 12.0);
    studio.cube(vec3(3.0, 0.0, 5.0), 1.0, RED).look.style.seen = Seen::InMirrors;
    studio.cube(vec3(-3.0, 0.0, 5.0), 1.0, GREEN).look.style.seen = Seen::InFront;
    studio.cube(vec3(0.0, 2.0, 5.0), 1.0, BLUE);
    let picture = studio.snap();
    let hues =
        |z| [vec3(3.0, 0.0, z), vec3(-3.0, 0.0, z), vec3(0.0, 2.0, z)].map(|at| picture.hue(at));
    assert_eq!([hues(5.0), hues(-5.0)], [["", "g", "b"], ["r", "", "b"]]);
}

#[test]
fn facing_mirrors_repeat_a_cube_three_times_at_low_and_at_least_six_at_high() {
    let mut studio = Studio::new();
    studio.drawing.stage.eye.position = Vec3::Z * 3.0;
    mirror(&mut studio, Vec3::ZERO, 40.0);
    mirror(&mut studio, Vec3::Z * 4.0, 40.0);
    studio.cube(vec3(3.0, 0.0, 2.0), 0.6, RED);
    let image = |bounces: u8| vec3(3.0, 0.0, 2.0 - 4.0 * f32::from(bounces));
    for (quality, deep) in [(Quality::Low, 3), (Quality::High, 6)] {
        let picture = studio.shoot(quality);
        let reds: Vec<u8> = (1..=deep).map(|bounces| picture.at(image(bounces))[0]).collect();
        assert!(
            reds.iter().all(|red| *red > 100) && reds.is_sorted_by(|a, b| a >= b),
            "{quality:?}: {reds:?}"
        );
    }
    assert_eq!(studio.snap().at(image(4)), [0; 3]);
}

#[test]
fn mirrors_in_one_plane_share_a_pass_and_hidden_ones_cost_nothing() {
    let mut studio = Studio::new();
    studio.cube(Vec3::Z * 14.0, 2.0, RED);
    let first = *mirror(&mut studio, Vec3::ZERO, 1.0).instance;
    let calls = |studio: &mut Studio| {
        studio.snap();
        studio.gpu.renderer.stats().draw_calls
    };
    let for_one = calls(&mut studio);
    let copy = |position: Vec3| plugin_api::abi::Instance { position: position.into(), ..first };
    studio.objects.extend((1..60).map(|n| copy(vec3((n % 10) as f32, (n / 10) as f32, 0.0))));
    assert_eq!(calls(&mut studio), for_one);

    studio.add(Shape::Quad, Finish::Unlit, Vec3::NEG_Z, 100.0, BLUE);
    studio.objects.extend((2..500).map(|n| copy(vec3((n % 9 - 4) as f32, 0.0, -n as f32))));
    assert_eq!(calls(&mut studio), for_one + 1);
}

#[test]
fn past_the_budget_of_passes_the_largest_mirrors_still_reflect() {
    let mut studio = Studio::new();
    studio.add(Shape::Quad, Finish::Unlit, Vec3::Z * 12.0, 500.0, RED);
    let place = |n: u8| {
        vec3(f32::from(n % 8) * 2.0 - 7.0, f32::from(n / 8) * 2.0 - 4.0, f32::from(n) * 0.01)
    };
    (0..40).for_each(|n| _ = mirror(&mut studio, place(n), if n % 5 == 0 { 1.8 } else { 0.7 }));
    let picture = studio.snap();
    let reflecting: Vec<u8> = (0..40).filter(|n| picture.hue(place(*n)) == "r").collect();
    assert!(
        reflecting.len() == 12 && (0..40).step_by(5).all(|n| reflecting.contains(&n)),
        "{reflecting:?}"
    );
}

#[test]
fn a_slab_of_glass_shifts_what_is_behind_it_as_snells_law_says() {
    let mut studio = Studio::new();
    studio.add(Shape::Quad, Finish::Unlit, Vec3::Z * -8.0, 0.6, RED);
    let slab = studio.add(Shape::Cube, Finish::Glass, Vec3::ZERO, 9.0, Color::WHITE);
    let (tilt, thickness) = (0.8_f32, 3.0);
    (slab.instance.scale[2], slab.instance.gloss) = (thickness, 1.0);
    slab.instance.rotation = Quat::from_rotation_y(tilt).into();
    // Without perspective, every ray meets the slab at the same angle.
    studio.drawing.stage.eye.height = Some(10.0);
    let inside = (tilt.sin() / 1.52).asin();
    let shift = thickness * (tilt - inside).sin() / inside.cos();
    for quality in QUALITIES {
        let picture = studio.shoot(quality);
        let hues = [0.0, shift - 0.45, shift - 0.15, shift + 0.15, shift + 0.45]
            .map(|x| picture.hue(Vec3::X * x));
        assert_eq!(hues, ["", "", "r", "r", ""], "{quality:?}");
    }
}

#[test]
fn a_ball_of_glass_turns_the_picture_over() {
    let mut studio = Studio::new();
    studio.add(Shape::Quad, Finish::Unlit, vec3(20.0, 0.0, -9.0), 40.0, RED);
    studio.add(Shape::Quad, Finish::Unlit, vec3(-20.0, 0.0, -9.0), 40.0, BLUE);
    studio.add(Shape::Sphere, Finish::Glass, Vec3::ZERO, 4.0, Color::WHITE).instance.gloss = 1.0;
    let picture = studio.snap();
    assert_eq!([-4.0, -1.2, 1.2, 4.0].map(|x| picture.hue(Vec3::X * x)), ["b", "r", "b", "r"]);
}

#[test]
fn glass_tints_what_is_behind_it_mirrors_included_and_not_what_is_in_front() {
    let mut studio = Studio::new();
    mirror(&mut studio, Vec3::Z * -2.0, 12.0);
    studio.add(Shape::Quad, Finish::Glass, Vec3::ZERO, 6.0, GREEN).instance.gloss = 1.0;
    studio.cube(Vec3::Z * 14.0, 4.0, Color::WHITE);
    studio.cube(vec3(1.5, 0.0, 2.0), 0.5, Color::WHITE);
    let picture = studio.snap();
    assert_eq!([picture.hue(Vec3::ZERO), picture.hue(vec3(1.5, 0.0, 2.0))], ["g", "rgb"]);
}
