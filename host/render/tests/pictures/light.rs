use cabinet_render::Quality;
use glam::{Vec3, vec3};
use plugin_api::wire::{Finish, Light};
use plugin_api::{Color, Shape};

use crate::studio::*;

#[test]
fn the_side_that_faces_the_sun_is_the_brighter_even_under_a_negative_scale() {
    let mut studio = Studio::new();
    studio.drawing.stage.sun_direction = Vec3::X;
    studio.add(Shape::Sphere, Finish::Lit, Vec3::ZERO, 8.0, Color::WHITE);
    for width in [8.0, -8.0] {
        studio.objects[0].scale[0] = width;
        let picture = studio.snap();
        let [sunny, shaded] = [-3.0, 3.0].map(|x| picture.at(Vec3::X * x)[1]);
        assert!(sunny > shaded + 50 && shaded > 20, "{sunny} and {shaded}");
    }
}

#[test]
fn light_adds_up_in_linear_space_and_is_shown_in_srgb() {
    let mut studio = Studio::dark_wall();
    let grey = Light {
        direction: Vec3::NEG_Z,
        color: Color::hex(0x808080),
        brightness: 1.0,
        ..Light::default()
    };
    // Twice the light of 128 is 176 in sRGB.
    for expected in [128, 176] {
        studio.drawing.lights.push(grey);
        let shown = studio.snap().at(Vec3::ZERO)[0];
        assert!(shown.abs_diff(expected) <= 2, "{shown}");
    }
}

#[test]
fn light_that_is_too_bright_burns_towards_white_instead_of_clipping() {
    let mut studio = Studio::dark_wall();
    let mut greens = Vec::new();
    for brightness in [1.0, 4.0, 40.0] {
        studio.drawing.lights =
            vec![Light { direction: Vec3::NEG_Z, color: RED, brightness, ..Light::default() }];
        greens.push(studio.snap().at(Vec3::ZERO)[1]);
    }
    assert!(
        greens[0] < 40 && greens[0] < greens[1] && greens[1] < greens[2] && greens[2] > 200,
        "{greens:?}"
    );
}

#[test]
fn a_lamp_fades_to_nothing_at_its_reach() {
    let mut studio = Studio::dark_wall();
    studio.drawing.lights.push(lamp(Vec3::Z, RED, 5.0));
    let picture = studio.snap();
    let [near, middle, far] = [0.0, 2.5, 5.0].map(|x| picture.at(Vec3::X * x)[0]);
    assert!(near > 230 && (40..200).contains(&middle) && far == 0, "{near}, {middle} and {far}");
}

#[test]
fn a_spotlight_has_a_soft_cone() {
    let mut studio = Studio::dark_wall();
    let spot = Light {
        direction: Vec3::NEG_Z,
        cone_degrees: Some(90.0),
        ..lamp(Vec3::Z * 4.0, RED, 30.0)
    };
    studio.drawing.lights.push(spot);
    let picture = studio.snap();
    let [core, edge, outside] = [1.0, 3.4, 4.2].map(|x| picture.at(Vec3::X * x)[0]);
    assert!(
        core > 230 && (30..200).contains(&edge) && outside == 0,
        "{core}, {edge} and {outside}"
    );
}

#[test]
fn each_of_many_objects_gets_its_own_lamp() {
    let mut studio = Studio::dark_wall();
    studio.objects.clear();
    let places = (0..40).map(|n| vec3((n % 8) as f32 * 2.0 - 7.0, (n / 8) as f32 * 2.0 - 4.0, 0.0));
    for place in places.clone() {
        studio.add(Shape::Quad, Finish::Lit, place, 1.0, Color::WHITE);
        studio.drawing.lights.push(lamp(place + Vec3::Z * 0.3, GREEN, 1.2));
    }
    let picture = studio.snap();
    assert_eq!(places.filter(|place| picture.at(*place)[1] > 200).count(), 40);
}

#[test]
fn gloss_makes_a_highlight() {
    let mut studio = Studio::new();
    studio.drawing.stage.sun_direction = Vec3::NEG_Z;
    studio.add(Shape::Sphere, Finish::Lit, Vec3::ZERO, 8.0, BLUE);
    assert_eq!(studio.snap().hue(Vec3::ZERO), "b");
    studio.objects[0].gloss = 0.9;
    let picture = studio.snap();
    assert_eq!([picture.hue(Vec3::ZERO), picture.hue(Vec3::X * 3.0)], ["rgb", "b"]);
}

#[test]
fn a_floor_of_one_piece_takes_every_lamp_that_lies_on_it() {
    let mut studio = Studio::dark_wall();
    let places = (0..200).map(|n| vec3((n % 20) as f32 - 9.5, (n / 20) as f32 - 4.5, 0.0));
    studio.drawing.lights.extend(places.clone().map(|at| lamp(at + Vec3::Z * 0.15, GREEN, 0.45)));
    let picture = studio.shoot(Quality::Medium);
    assert_eq!(places.clone().filter(|place| picture.at(*place)[1] > 150).count(), 200);
    assert!(places.into_iter().all(|place| picture.at(place + vec3(0.5, 0.5, 0.0)) == [0; 3]));
}

#[test]
fn a_plain_colour_is_the_one_that_was_asked_for_at_every_quality() {
    let mut studio = Studio::new();
    studio.drawing.stage.sky = plugin_api::Sky::plain(Color::hex(0x2080f0));
    let colors = [0xffffff, 0xff8000, 0x102030, 0x808080, 0xf0e0c0_u32];
    let place = |number: usize| Vec3::X * (3.0 * number as f32 - 6.0);
    for (number, color) in colors.into_iter().enumerate() {
        studio.cube(place(number), 2.0, Color::hex(color));
    }
    for picture in QUALITIES.map(|quality| studio.shoot(quality)) {
        assert_close(picture.at(Vec3::Y * 4.0), [0x20, 0x80, 0xf0], 1);
        for (number, [_, color @ ..]) in colors.map(u32::to_be_bytes).into_iter().enumerate() {
            assert_close(picture.at(place(number)), color, 1);
        }
    }
}

#[test]
fn above_low_what_is_see_through_is_blended_as_light_before_it_is_tone_mapped() {
    let mut studio = Studio::dark_wall();
    studio.add(Shape::Quad, Finish::Lit, Vec3::Z, 4.0, Color::BLACK.alpha(0.75));
    let sun =
        Light { direction: Vec3::NEG_Z, color: Color::WHITE, brightness: 2.0, ..Light::default() };
    studio.drawing.lights.push(sun);
    // A quarter of twice white is a half, which is 188.
    assert_close(studio.shoot(Quality::Medium).at(Vec3::ZERO), [188; 3], 2);
}

#[test]
fn fog_hides_what_is_far_unless_it_is_excused() {
    let mut studio = Studio::new();
    (studio.drawing.stage.fog_color, studio.drawing.stage.fog_distance) = (Some(BLUE), 50.0);
    let places = [Vec3::Z * 7.0, vec3(15.0, 0.0, -40.0), vec3(-15.0, 0.0, -40.0)];
    places.into_iter().for_each(|place| _ = studio.cube(place, 1.0, RED));
    studio.drawing.looks[2].style.no_fog = true;
    let picture = studio.snap();
    assert_eq!(places.map(|place| picture.hue(place)), ["r", "b", "r"]);
}
