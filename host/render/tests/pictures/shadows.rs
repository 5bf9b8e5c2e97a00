use cabinet_render::Quality;
use glam::{Quat, Vec3, vec3};
use plugin_api::wire::{Finish, Light};
use plugin_api::{Color, Shape};

use crate::studio::*;

#[test]
fn the_shadow_falls_away_from_the_light() {
    let mut studio = Studio::new();
    studio.add(Shape::Quad, Finish::Lit, Vec3::ZERO, 30.0, Color::WHITE);
    studio.add(Shape::Cube, Finish::Lit, Vec3::Z * 4.0, 1.5, RED);
    studio.drawing.stage.shadows = Some(true);
    for (quality, way) in QUALITIES.into_iter().zip([Vec3::X, -Vec3::X, Vec3::Y]) {
        studio.drawing.stage.sun_direction = way - Vec3::Z;
        let picture = studio.shoot(quality);
        let [beyond, before] = [4.0, -4.0].map(|along| picture.at(way * along)[1]);
        assert!(beyond + 40 < before, "{quality:?}: {beyond} and {before}");
    }

    let shadowed = |studio: &mut Studio, quality| {
        let picture = studio.shoot(quality);
        picture.at(Vec3::Y * 4.0) != picture.at(Vec3::Y * -4.0)
    };
    studio.drawing.stage.shadows = None;
    assert_eq!(QUALITIES.map(|quality| shadowed(&mut studio, quality)), [false, true, true]);
    studio.drawing.looks[1].style.no_shadow = true;
    assert!(!shadowed(&mut studio, Quality::High));
}

#[test]
fn a_surface_does_not_shadow_itself() {
    let mut studio = Studio::new();
    studio.add(Shape::Quad, Finish::Lit, Vec3::ZERO, 30.0, Color::WHITE);
    for (quality, steepness) in
        QUALITIES.into_iter().flat_map(|quality| [(quality, 1.0), (quality, 0.15)])
    {
        studio.drawing.stage.sun_direction = vec3(0.8, -0.6, -steepness);
        let [without, with] = [false, true].map(|on| {
            studio.drawing.stage.shadows = Some(on);
            studio.shoot(quality).image
        });
        assert!(without == with, "{quality:?} at {steepness}");
    }
}

#[test]
fn the_suns_shadows_fall_far_past_their_reach() {
    for away in [30.0, 120.0, 700.0] {
        let mut studio = Studio::new();
        studio.drawing.stage.sun_direction = vec3(1.0, 0.0, -1.0);
        let wall = Vec3::NEG_Z * away;
        studio.add(Shape::Quad, Finish::Lit, wall, 3.0 * away, Color::WHITE);
        studio.add(Shape::Cube, Finish::Lit, wall + Vec3::Z * 0.3 * away, 0.1 * away, RED);
        let picture = studio.shoot(Quality::Medium);
        let [beyond, before] =
            [0.3, -0.3].map(|along| picture.at(wall + Vec3::X * along * away)[1]);
        assert!(beyond + 40 < before, "at {away}: {beyond} and {before}");
    }
}

#[test]
fn the_edge_of_a_shadow_stays_put_as_the_camera_moves() {
    let mut studio = Studio::new();
    studio.add(Shape::Quad, Finish::Lit, Vec3::ZERO, 30.0, Color::WHITE);
    studio.add(Shape::Cube, Finish::Lit, vec3(-3.0, 0.0, 3.0), 0.5, RED).instance.rotation =
        Quat::from_rotation_z(0.4).into();
    // A pixel is a hundredth of a unit, which is finer than the map.
    (studio.drawing.stage.sun_direction, studio.drawing.stage.eye.height) =
        (vec3(1.0, 0.0, -1.0), Some(1.44));
    let [first, others @ ..] = [0, 1, 2, 3, 7].map(|pixels| {
        studio.drawing.stage.eye.position.x = 0.01 * pixels as f32;
        image::imageops::crop_imm(&studio.shoot(Quality::Medium).image, 20 - pixels, 0, 220, 144)
            .to_image()
    });
    assert!(first[(108, 72)][1] + 40 < first[(0, 0)][1]);
    for other in others {
        first.pixels().zip(other.pixels()).for_each(|(a, b)| assert_close(a.0, b.0, 2));
    }
}

#[test]
fn a_lamp_and_a_spotlight_cast_shadows_every_way_if_they_are_asked_to() {
    let mut studio = Studio::dark_wall();
    let ways = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y];
    for way in ways {
        studio.add(Shape::Cube, Finish::Lit, way * 2.0 + Vec3::Z * 1.5, 0.5, RED);
    }
    for (cone_degrees, shadows) in [(None, true), (Some(124.0), true), (None, false)] {
        let light =
            Light { direction: Vec3::NEG_Z, softness: 0.01, ..lamp(Vec3::Z * 3.0, GREEN, 30.0) };
        studio.drawing.lights = vec![Light { cone_degrees, shadows, ..light }];
        let picture = studio.shoot(Quality::Medium);
        assert_eq!(ways.map(|way| picture.hue(way * 4.0)), [if shadows { "" } else { "g" }; 4]);
        assert_eq!([Vec3::ZERO, vec3(2.8, 2.8, 0.0)].map(|at| picture.hue(at)), ["g"; 2]);
    }
}

#[test]
fn at_high_a_corner_gets_less_of_the_ambient_light_and_an_open_wall_all_of_it() {
    let mut studio = Studio::dark_wall();
    studio.drawing.stage.ambient = Color::WHITE;
    studio.add(Shape::Cube, Finish::Lit, Vec3::X * 6.0, 6.0, Color::WHITE);
    let [medium, high] = [Quality::Medium, Quality::High].map(|quality| {
        let picture = studio.shoot(quality);
        [2.8, -4.0].map(|x| picture.at(Vec3::X * x)[1])
    });
    assert!(medium == [high[1]; 2] && high[0] + 15 < high[1], "{medium:?} and {high:?}");
}
