//! Another player's hero: a helmed figure in that player's colour.

use std::f32::consts::{FRAC_PI_2, PI};

use plugin_api::math::{cos, sin};
use plugin_api::prelude::*;

use super::lighting::clear_tint;
use crate::hero::Hero;
use crate::site::Site;

pub const COLORS: [Color; 4] =
    [Color::hex(0xff9a3c), Color::hex(0x4cc8ff), Color::hex(0x7ce868), Color::hex(0xf080e8)];
const STEEL: Color = Color::hex(0xa8b0c0);
const LEATHER: Color = Color::hex(0x5c4030);
/// Heroes can squeeze past each other, and one this near would fill the view.
const NEAREST_METRES: f32 = 0.6;
const FLASH_SECONDS: f32 = 0.085;

/// Rings of (radius, height) from the bottom up, joined into a round solid.
type Outline = &'static [(f32, f32)];
const HELM: Outline = &[
    (0.0, -0.16),
    (0.17, -0.16),
    (0.15, -0.1),
    (0.155, 0.07),
    (0.12, 0.16),
    (0.04, 0.21),
    (0.0, 0.3),
];
const COAT: Outline =
    &[(0.0, 0.6), (0.31, 0.55), (0.25, 0.8), (0.2, 1.0), (0.26, 1.25), (0.24, 1.38), (0.0, 1.45)];
const BOOT: Outline =
    &[(0.0, -0.8), (0.1, -0.8), (0.075, -0.66), (0.105, -0.42), (0.085, -0.4), (0.11, 0.0)];

pub fn draw(frame: &Frame, hero: &Hero, site: &Site) {
    let feet = frame.predicted(hero.feet()).position;
    if hero.is_standing() && feet.xz().distance(frame.eye().position.xz()) < NEAREST_METRES {
        return;
    }
    let light = clear_tint(site, feet + Vec3::Y * 1.2);
    let (color, level) = (COLORS[hero.player], Gaze::new(hero.gaze.yaw_degrees, 0.0).rotation());
    let body = match hero.is_standing() {
        true => (feet, level),
        false => (feet + vec3(0.0, 0.22, -0.8), Quat::from_rotation_x(FRAC_PI_2)),
    };
    let part = |name: &str, outline: Outline| frame.mesh(name, body, || shaded(outline)).gloss(0.0);
    let swing = 0.6 * sin(PI * hero.strides) * hero.pace();
    let nod = Quat::from_rotation_x(0.6 * hero.gaze.pitch_degrees.to_radians());

    part("coat", COAT).stretch(vec3(1.0, 1.0, 0.78)).color(color * light);
    frame
        .cylinder(body, 0.215, 0.07)
        .stretch(vec3(1.0, 1.0, 0.8))
        .offset(Vec3::Y)
        .color(LEATHER * light);
    part("helm", HELM).offset(Vec3::Y * 1.58).rotate(nod).color(STEEL * light);
    let visor = frame.cuboid(body, vec3(0.2, 0.035, 0.1)).offset(Vec3::Y * 1.58).rotate(nod);
    visor.offset(vec3(0.0, 0.02, -0.115)).color(color).unlit().glow(f32::from(hero.is_standing()));
    for side in [-1.0, 1.0] {
        part("boot", BOOT)
            .offset(vec3(0.12 * side, 0.8, 0.0))
            .rotate(Quat::from_rotation_x(swing * side))
            .color(LEATHER * light);
        part("helm", HELM)
            .stretch(vec3(0.85, 0.45, 0.85))
            .offset(vec3(0.27 * side, 1.35, 0.0))
            .color(STEEL * light);
        let reach = Quat::from_rotation_y(0.42 * side)
            * Quat::from_rotation_x(if hero.is_standing() { 1.25 } else { 0.0 });
        part("boot", BOOT)
            .scale(0.66)
            .offset(vec3(0.27 * side, 1.31, 0.0))
            .rotate(reach)
            .color(color.mix(LEATHER, 0.5) * light);
    }
    frame
        .plane(feet + Vec3::Y * 0.03, 1.3, 1.3)
        .texture(Texture::DOT)
        .color(Color::BLACK.alpha(0.75))
        .unlit();
    if hero.is_standing() {
        let grip = feet + level * vec3(0.05, 1.14, -0.45);
        let model = format!("{}.obj", hero.arms.held.specs().name);
        frame.model(&model, (grip, hero.gaze.rotation())).scale(1.25).color(light);
        let flash = hero.moments.shot.map_or(0.0, |(_, time)| frame.freshness(time, FLASH_SECONDS));
        if flash > 0.0 {
            frame
                .sprite(
                    "flash.png",
                    grip + Vec3::Y * 0.1 + hero.gaze.forward() * 0.6,
                    0.8 * flash.sqrt(),
                )
                .additive()
                .glow(0.8);
        }
    }
}

/// The light is the same from every side here, so the shading is painted on.
fn shaded(outline: Outline) -> Mesh {
    let mut mesh = Mesh::lathe(outline);
    for vertex in &mut mesh.vertices {
        let fold = 0.07 * cos(10.0 * PI * vertex.uv.x);
        let shade = (1.0 - 0.45 * vertex.uv.y) * (0.82 - 0.18 * vertex.normal.z + fold);
        vertex.color = Color::rgb(shade, shade, shade);
    }
    mesh
}
