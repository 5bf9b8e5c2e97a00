//! Metal, roughness, transmission and their maps, on a game's own shapes.

use cabinet_render::Quality::Medium;
use glam::{Vec3, vec3};
use plugin_api::wire::{Exact, Finish, Resource, Stage, Substance};
use plugin_api::{Color, Shape};

use crate::studio::*;

fn real(metal: f32, roughness: f32) -> Substance {
    Substance {
        metal: Some(Exact(metal)),
        roughness: Some(Exact(roughness)),
        ..Substance::default()
    }
}

/// The middle of a picture in which the first object is made of this.
fn middle(studio: &mut Studio, substance: Substance) -> [u8; 3] {
    studio.drawing.looks[0].substance = Some(studio.resource(Resource::Substance(substance)));
    studio.shoot(Medium).at(Vec3::ZERO)
}

/// A white ball with no sun, under a panorama whose light goes by each column's part of the width.
fn ball_under(light: impl Fn(f32) -> [u8; 4]) -> Studio {
    let mut studio = Studio::new();
    let pixels = (0..64 * 32).flat_map(|at| light((at % 64) as f32 / 64.0));
    let head = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 32 +X 64\n";
    let file = Vec::from_iter(head.iter().copied().chain(pixels));
    studio.drawing.stage.skybox = Some(studio.file("sky.hdr", file));
    studio.drawing.stage.sun_color = Color::BLACK;
    studio.add(Shape::Sphere, Finish::Lit, Vec3::ZERO, 8.0, Color::WHITE);
    studio
}

#[test]
fn under_an_even_sky_nothing_white_makes_or_loses_light() {
    // A half, which is 188.
    let mut studio = ball_under(|_| [128; 4]);
    for (metal, roughness) in [(0.0, 1.0), (0.0, 0.1), (1.0, 0.0), (1.0, 0.5), (1.0, 1.0)] {
        assert_close(middle(&mut studio, real(metal, roughness)), [188; 3], 3);
    }
}

#[test]
fn metal_mirrors_what_is_behind_the_camera_until_it_is_rough() {
    let is_behind = |across: f32| (across - 0.5).abs() > 0.44;
    let mut studio =
        ball_under(|at| if is_behind(at) { [250, 0, 0, 128] } else { [0, 0, 250, 128] });
    assert_eq!([0.0, 1.0].map(|rough| hue(middle(&mut studio, real(1.0, rough)))), ["r", "rb"]);
    studio.objects[0].color = GREEN.to_array();
    assert_eq!(hue(middle(&mut studio, real(1.0, 0.0))), "");
}

#[test]
fn with_no_set_up_gold_is_gold_and_shows_a_sky_above_a_ground() {
    let mut studio = Studio::new();
    studio.drawing.stage = Stage { eye: studio.drawing.stage.eye, ..Stage::default() };
    studio.add(Shape::Sphere, Finish::Lit, Vec3::ZERO, 8.0, Color::GOLD);
    middle(&mut studio, real(1.0, 0.2));
    let picture = studio.shoot(Medium);
    let [above, below] = [1.0, -1.0].map(|y| picture.at(vec3(-1.0, y, 3.7)));
    assert!(
        hue(above) == "rg" && below[0] > 60 && above[0] > below[0] + 30,
        "{above:?} and {below:?}"
    );
}

#[test]
fn a_normal_map_turns_a_surface_with_red_to_the_right_and_green_up() {
    let mut studio = Studio::dark_wall();
    studio.drawing.stage.sun_color = Color::WHITE;
    for (texel, way) in [([218, 128, 218, 255], Vec3::X), ([128, 218, 218, 255], Vec3::Y)] {
        let normal_map = Some(studio.file("bumps.png", png(1, &[texel])));
        let hues = [way, -way].map(|from| {
            studio.drawing.stage.sun_direction = -from - Vec3::Z;
            hue(middle(&mut studio, Substance { normal_map, ..Substance::default() }))
        });
        assert_eq!(hues, ["rgb", ""]);
    }
}

#[test]
fn each_map_is_read_from_its_own_channel() {
    let mut studio =
        ball_under(|at| if (at - 0.5).abs() > 0.44 { [250, 0, 0, 128] } else { [0, 0, 250, 128] });
    for (texel, same) in [([0, 0, 255, 255], real(1.0, 0.0)), ([0, 255, 0, 255], real(0.0, 1.0))] {
        let roughness_map = Some(studio.file("map.png", png(1, &[texel])));
        let mapped = middle(&mut studio, Substance { roughness_map, ..real(1.0, 1.0) });
        assert_close(mapped, middle(&mut studio, same), 1);
    }
    let occlusion_map = Some(studio.file("map.png", png(1, &[[0, 255, 255, 255]])));
    let closed = Substance { occlusion_map, ..real(0.0, 1.0) };
    assert_close(middle(&mut studio, closed), [0; 3], 1);
    let emission_map = Some((studio.file("glow.png", png(1, &[[0, 60, 0, 255]])), Exact(2.0)));
    // Twice the light of 60 is 85.
    assert_close(middle(&mut studio, Substance { emission_map, ..closed }), [0, 85, 0], 2);
}

#[test]
fn transmission_tints_what_is_behind_and_roughness_frosts_it() {
    let mut studio = Studio::dark_wall();
    studio.objects[0].color = Color::hex(0xffff00).to_array();
    studio.cube(Vec3::NEG_Z * 2.0, 2.5, Color::hex(0x00c8c8));
    let glass = |roughness| Substance { transmission: Some(Exact(1.0)), ..real(0.0, roughness) };
    assert_close(middle(&mut studio, glass(0.0)), [0, 197, 0], 4);
    let frosted = middle(&mut studio, glass(0.7))[1];
    assert!((10..150).contains(&frosted), "{frosted}");
}
