//! The ship's model, flames and shield. Its nose points along -Z.

use std::f32::consts::TAU;

use plugin_api::prelude::*;

use super::loft::loft;
use crate::ship::{self, Helm};

const PAINT: Color = Color::hex(0xeef2fa);
const TRIM: Color = Color::hex(0xff7a1a);
const METAL: Color = Color::hex(0x6d7a9e);
const GLASS: Color = Color::hex(0x1565b8);
const FLAME: Color = Color::hex(0x3fb6ff);
const FLAME_PUFFS: u32 = 6;
const BANK_DEGREES: f32 = 32.0;
/// The mouth of the right engine.
const NOZZLE: Vec3 = vec3(0.52, 0.02, 1.2);
/// The front of the right wing tip.
const WING_TIP: Vec3 = vec3(1.42, -0.14, 0.1);

pub fn draw(frame: &Frame, ship: &Body, helm: &Helm) {
    let bank = Quat::from_rotation_z(-helm.bank * BANK_DEGREES.to_radians());
    let place = (ship.position, ship.orientation * bank);
    frame.mesh("ship", place, model).gloss(0.6).glow(0.12);

    let flicker = 1.0 + 0.08 * (frame.time() * 47.0).sin();
    let light = |at: Vec3, size: Vec3, color: Color| {
        frame.shape(Shape::Sphere, place).offset(at).stretch(size).color(color).halo();
    };
    for side in [-1.0, 1.0] {
        let mirror = vec3(side, 1.0, 1.0);
        let mouth = frame.shape(Shape::Sphere, place).offset(NOZZLE * mirror);
        mouth.stretch(vec3(0.32, 0.32, 0.1)).color(FLAME.mix(Color::WHITE, 0.6)).unlit();
        // A row of puffs, because one long halo all but vanishes when it is seen end on.
        let length = 0.2 + 1.8 * helm.burn.max(0.0) * flicker;
        for puff in 0..FLAME_PUFFS {
            let out = puff as f32 / FLAME_PUFFS as f32;
            let width = 0.7 - 0.5 * out;
            let at = NOZZLE * mirror + Vec3::Z * (0.1 + out * length);
            light(at, vec3(width, width, 0.5 + 0.3 * length), FLAME.alpha(0.85 - 0.6 * out));
        }

        let retro = helm.braking.max(-helm.burn) * flicker;
        if retro > 0.05 {
            let size = vec3(0.5, 0.5, 1.6) * retro;
            light(WING_TIP * mirror - Vec3::Z * size.z * 0.4, size, Color::ORANGE);
        }
    }
    if helm.shield > 0.02 {
        frame.sphere(place, 1.7 * ship::RADIUS).color(Color::CYAN.alpha(helm.shield)).halo();
    }
}

fn model() -> Mesh {
    let mut mesh = Mesh::default();
    let body = |y, z, width, height| octagon(vec3(0.0, y, z), width, height);
    let (neck, waist) = (body(-0.03, -1.15, 0.19, 0.12), body(0.04, 0.75, 0.4, 0.27));
    loft(&mut mesh, &[body(-0.07, -1.85, 0.03, 0.02), neck], TRIM);
    loft(&mut mesh, &[neck, body(0.02, -0.1, 0.38, 0.25), waist], PAINT);
    loft(&mut mesh, &[waist, body(0.04, 1.1, 0.22, 0.14)], METAL);
    let canopy =
        [body(0.1, -0.95, 0.06, 0.03), body(0.25, -0.2, 0.21, 0.2), body(0.25, 0.55, 0.1, 0.08)];
    loft(&mut mesh, &canopy, GLASS);
    for side in [-1.0, 1.0] {
        add_side(&mut mesh, vec3(side, 1.0, 1.0));
    }
    mesh
}

/// A wing, its tip, an engine and a fin.
fn add_side(mesh: &mut Mesh, mirror: Vec3) {
    let wing = |x, y, z, chord| blade(vec3(x, y, z) * mirror, chord, Vec3::Y);
    let stripe = wing(1.08, -0.09, 0.2, 0.78);
    loft(mesh, &[wing(0.3, 0.0, -0.6, 1.45), stripe], PAINT);
    loft(mesh, &[stripe, wing(1.4, -0.14, 0.52, 0.52)], TRIM);

    let tube = |at: Vec3, z, radius| octagon(at.with_z(z) * mirror, radius, radius);
    let tip = [(WING_TIP.z, 0.02), (0.5, 0.08), (1.15, 0.06)];
    loft(mesh, &tip.map(|(z, radius)| tube(WING_TIP, z, radius)), PAINT);
    let engine = [(-0.05, 0.13), (0.3, 0.23), (0.95, 0.25), (NOZZLE.z, 0.2)];
    loft(mesh, &engine.map(|(z, radius)| tube(NOZZLE, z, radius)), METAL);

    let fin = |x, y, z, chord| blade(vec3(x, y, z) * mirror, chord, Vec3::X);
    loft(mesh, &[fin(0.55, 0.2, 0.3, 0.75), fin(0.82, 0.8, 0.98, 0.3)], TRIM);
}

fn octagon(centre: Vec3, half_width: f32, half_height: f32) -> [Vec3; 8] {
    std::array::from_fn(|corner| {
        let (sin, cos) = ((corner as f32 + 0.5) * TAU / 8.0).sin_cos();
        centre + vec3(cos * half_width, sin * half_height, 0.0)
    })
}

/// A slim diamond that runs back from `front`, and is thick along `thickness`.
fn blade(front: Vec3, chord: f32, thickness: Vec3) -> [Vec3; 4] {
    let (middle, bulge) = (front + Vec3::Z * chord * 0.55, thickness * chord * 0.07);
    [front, middle + bulge, front + Vec3::Z * chord, middle - bulge]
}
