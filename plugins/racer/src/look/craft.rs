//! A ship: its model, its flames, its trails and its shield.

use plugin_api::math::sin;
use plugin_api::prelude::*;

use crate::handling::Craft;
use crate::ship::Ship;

const FLAME: Color = Color::hex(0x2890ff);
const BOOST_FLAME: Color = Color::hex(0xff9030);
const RETRO_FLAME: Color = Color::hex(0xff8838);
const BANK_RADIANS: f32 = 0.6;
/// Another's ship is unseen this near to the camera, and whole at the second distance.
const FADING: (f32, f32) = (4.8, 7.6);
const SPARKS: Particles =
    Particles::SPARKS.count(40).speed(10.0).spread_degrees(50.0).life(0.3).gravity(Vec3::ZERO);
/// The sparks of a drift, for each cell that is full.
const DRIFT_SPARKS: [Color; 4] =
    [Color::hex(0x70c8ff), Color::hex(0xffd040), Color::hex(0xff7030), Color::hex(0xff60e0)];

/// A make of ship's files, and places from its centre, on its right side.
struct Build {
    hull: &'static str,
    livery: &'static str,
    nozzle: Vec3,
    wing_tip: Vec3,
}

impl Build {
    fn of(craft: Craft) -> Self {
        let (hull, livery, nozzle, wing_tip) = match craft {
            Craft::Kestrel => {
                ("hull.obj", "livery.obj", vec3(0.52, 0.0, 1.42), vec3(1.55, -0.12, 0.75))
            }
            Craft::Wasp => {
                ("wasp.obj", "wasp-livery.obj", vec3(0.24, 0.0, 1.45), vec3(1.5, 0.3, -0.4))
            }
            Craft::Bison => {
                ("bison.obj", "bison-livery.obj", vec3(0.9, 0.0, 1.55), vec3(1.45, 0.0, 1.0))
            }
            Craft::Lance => {
                ("lance.obj", "lance-livery.obj", vec3(0.2, 0.0, 1.75), vec3(1.05, 0.0, 1.2))
            }
        };
        Self { hull, livery, nozzle, wing_tip }
    }
}

pub fn draw(frame: &Frame, ship: &Ship, paint: Color, is_viewers: bool) {
    let (helm, body, build) = (&ship.helm, frame.predicted(ship.body), Build::of(ship.craft));
    let (unseen, whole) = FADING;
    let distance = body.position.distance(frame.eye().position);
    let opacity = if is_viewers { 1.0 } else { ((distance - unseen) / (whole - unseen)).min(1.0) };
    if opacity <= 0.0 {
        return;
    }
    let pose = Body {
        orientation: body.orientation * Quat::from_rotation_z(-BANK_RADIANS * helm.bank),
        ..body
    };
    frame.model(build.hull, pose).one_sided().color(Color::WHITE.alpha(opacity));
    frame.model(build.livery, pose).one_sided().color(paint.alpha(opacity)).glow(0.12);

    let flicker = opacity * (1.0 + 0.1 * sin(47.0 * frame.time() + 9.0 * paint.g));
    let (blaze, retro) = (ship.boost.blaze, (-helm.burn).max(helm.braking));
    let (flame, burn) = (FLAME.mix(BOOST_FLAME, blaze), helm.burn.max(0.0) + 0.9 * blaze);
    if frame.detail() >= 1.0 {
        let behind = pose.point(vec3(0.0, 0.6, build.nozzle.z + 1.0));
        frame.light(behind, flame, 7.0).brightness((0.4 + burn) * flicker);
    }
    for side in [vec3(-1.0, 1.0, 1.0), Vec3::ONE] {
        let nozzle = build.nozzle * side;
        jet(frame, pose.point(nozzle).position, -pose.forward(), (0.25 + burn) * flicker, flame);
        let outwards = pose.forward() + pose.right() * side.x * 0.35;
        jet(
            frame,
            pose.point(nozzle.with_z(-0.25)).position,
            outwards,
            0.8 * retro * flicker,
            RETRO_FLAME,
        );

        let tip = pose.orientation * (build.wing_tip * side);
        let points = [pose.position].into_iter().chain(ship.wake.iter().copied().skip(1));
        let trail = frame.trail(points.map(|point| point + tip), 0.28 + 0.2 * blaze);
        trail.color(paint.alpha(0.8 * opacity)).glow(0.6);
        if ship.boost.is_charging {
            let sparks = frame.particles(SPARKS, pose.position + tip, frame.time());
            sparks.along(-body.forward()).tint(DRIFT_SPARKS[ship.boost.charge as usize]);
        }
    }
    if let Some(normal) = ship.scraping {
        let wall = body.position - normal * crate::ship::RADIUS;
        frame.particles(SPARKS, wall, frame.time()).along(normal - 2.0 * body.forward());
    }

    // The assist's thrusters blow against the drift.
    let push = helm.side_burn.length();
    if push > 0.1 {
        let way = helm.side_burn / -push;
        for along in [-0.9, 0.7] {
            let port = pose.position + pose.forward() * -along + way * (0.75 + 0.5 * along);
            jet(frame, port, way, 0.45 * push * flicker, Color::WHITE);
        }
    }
    if helm.jolt > 0.03 {
        frame
            .sphere(pose, 2.1)
            .color(paint.mix(Color::WHITE, 0.4).alpha(helm.jolt * opacity))
            .additive()
            .shader("shield.glsl");
    }
}

fn jet(frame: &Frame, from: Vec3, way: Vec3, strength: f32, color: Color) {
    if strength > 0.05 {
        let flame = frame.model("flame.obj", Body::at(from).facing(-way));
        flame
            .stretch(vec3(strength.sqrt(), strength.sqrt(), 1.9 * strength))
            .color(color)
            .additive()
            .glow(0.8)
            .shader("flame.glsl");
        frame
            .sprite(Texture::DOT, from + way * 0.1, 0.5 + 0.8 * strength.min(1.4))
            .color(color)
            .additive()
            .glow(0.4);
    }
}

/// Streaks that rush past the camera, in a boost or a slipstream.
pub fn rush(frame: &Frame, ship: &Ship) {
    const STREAKS: u64 = 26;
    let (strength, eye) = (ship.boost.blaze.max(0.6 * ship.boost.slipstream), frame.eye());
    if strength < 0.05 {
        return;
    }
    let axis = Body::at(eye.position).facing(ship.body.velocity);
    let color = Color::hex(0xb0e8ff).mix(Color::hex(0xffe0b0), ship.boost.blaze);
    for streak in 0..STREAKS {
        let age = 3.2 * frame.time() + streak as f32 / STREAKS as f32;
        let mut rng = Rng::new(age as u64 * STREAKS + streak);
        let aside = rng.direction().xy().normalize_or(Vec2::X) * rng.range(4.0..8.0);
        let [head, tail] =
            [0.0, 7.0].map(|it| axis.point(aside.extend(24.0 * (age.fract() - 1.0) - it)));
        frame.beam(head, tail, 0.09).color(color.alpha(strength * age.fract()));
    }
}

/// It fades as the player nears it, so that it never hides the way.
pub fn ghost(frame: &Frame, ghost: Body, player: &Ship) {
    let strength = (ghost.position.distance(player.body.position) / 8.0).clamp(0.15, 0.7);
    let seen = (ghost.position.distance(frame.eye().position) - FADING.0).clamp(0.0, 1.0);
    let Build { hull, livery, .. } = Build::of(player.craft);
    for model in [hull, livery] {
        frame.model(model, ghost).color(Color::hex(0xa0d8ff).alpha(strength * seen)).additive();
    }
}
