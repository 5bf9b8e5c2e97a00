//! A ship: its model, its flames, its trails and its shield.

use plugin_api::math::sin;
use plugin_api::prelude::*;

use crate::ship::Ship;

/// From the ship's centre, on its right side.
const NOZZLE: Vec3 = vec3(0.52, 0.0, 1.42);
const RETRO: Vec3 = vec3(0.52, 0.0, -0.25);
const WING_TIP: Vec3 = vec3(1.55, -0.12, 0.75);
const FLAME: Color = Color::hex(0x2890ff);
const RETRO_FLAME: Color = Color::hex(0xff8838);
const BANK_RADIANS: f32 = 0.6;

pub fn draw(frame: &Frame, ship: &Ship, paint: Color) {
    let (helm, body) = (&ship.helm, frame.predicted(ship.body));
    let pose = Body {
        orientation: body.orientation * Quat::from_rotation_z(-BANK_RADIANS * helm.bank),
        ..body
    };
    frame.model("hull.obj", pose).one_sided();
    frame.model("livery.obj", pose).one_sided().color(paint).glow(0.12);

    let flicker = 1.0 + 0.1 * sin(47.0 * frame.time() + 9.0 * paint.g);
    if frame.detail() >= 1.0 {
        let behind = pose.position - pose.forward() * (NOZZLE.z + 1.0) + pose.up() * 0.6;
        frame.light(behind, FLAME, 7.0).brightness((0.4 + helm.burn.max(0.0)) * flicker);
    }
    let retro = (-helm.burn).max(helm.braking);
    for side in [vec3(-1.0, 1.0, 1.0), Vec3::ONE] {
        let [nozzle, front] =
            [NOZZLE, RETRO].map(|point| pose.position + pose.orientation * (point * side));
        jet(frame, nozzle, -pose.forward(), (0.25 + helm.burn.max(0.0)) * flicker, FLAME);
        jet(
            frame,
            front,
            pose.forward() + pose.right() * side.x * 0.35,
            0.8 * retro * flicker,
            RETRO_FLAME,
        );

        let tip = pose.orientation * (WING_TIP * side);
        let points = [pose.position].into_iter().chain(ship.wake.iter().copied().skip(1));
        frame.trail(points.map(|point| point + tip), 0.28).color(paint.alpha(0.8)).glow(0.6);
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
            .color(paint.mix(Color::WHITE, 0.4).alpha(helm.jolt))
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
            .sprite(Texture::DOT, from + way * 0.1, 0.5 + 0.8 * strength)
            .color(color)
            .additive()
            .glow(0.4);
    }
}

/// It fades as the player nears it, so that it never hides the way.
pub fn ghost(frame: &Frame, ghost: Body, player: &Body) {
    let strength = (ghost.position.distance(player.position) / 8.0).clamp(0.15, 0.7);
    for model in ["hull.obj", "livery.obj"] {
        frame.model(model, ghost).color(Color::hex(0xa0d8ff).alpha(strength)).additive();
    }
}
