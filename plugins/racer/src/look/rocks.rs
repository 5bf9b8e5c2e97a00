//! The asteroids, and the beacons on them.

use plugin_api::Object;
use plugin_api::prelude::*;

use crate::circuit::{Asteroid, Kind};

/// Three shapes, each in three degrees of detail.
pub const MODELS: [[&str; 3]; 3] = [
    ["rock-a-near.obj", "rock-a.obj", "rock-a-far.obj"],
    ["rock-b-near.obj", "rock-b.obj", "rock-b-far.obj"],
    ["rock-c-near.obj", "rock-c.obj", "rock-c-far.obj"],
];
/// The next degree of detail takes over at so many radii from the camera.
const DETAIL_RADII: [f32; 2] = [9.0, 26.0];
/// A beacon lights the rocks only within this distance of the camera.
const LIGHT_METRES: f32 = 120.0;
pub const STONE: Color = Color::hex(0xd8d0cc);
pub const WARNING: Color = Color::hex(0xffb040);

pub fn draw(frame: &Frame, asteroids: &[Asteroid]) {
    let (eye, time) = (frame.eye(), frame.time());
    let ahead = eye.forward();
    for (number, rock) in asteroids.iter().enumerate() {
        let away = rock.position - eye.position;
        // What is well behind the camera casts no shadow into view either.
        if away.dot(ahead) < -20.0 - rock.radius {
            continue;
        }
        let turn = Quat::from_scaled_axis(rock.spin * (time + 100.0));
        let model = model(frame, number, (rock.position, turn), rock.radius);
        match rock.kind {
            Kind::Wall(color) => model.color(STONE.mix(color, 0.55)).glow(0.16),
            Kind::Obstacle => model.color(STONE.mix(WARNING, 0.55)).glow(0.45),
            Kind::Belt => model.color(STONE.mix(Color::BLACK, 0.2)),
        };
    }
}

/// One of the shapes, with the detail that its distance calls for.
pub fn model<'a>(frame: &'a Frame, number: usize, place: (Vec3, Quat), radius: f32) -> Object<'a> {
    let radii = place.0.distance(frame.eye().position) / radius / frame.detail();
    let detail = DETAIL_RADII.iter().filter(|limit| radii > **limit).count();
    frame.model(MODELS[number % 3][detail], place).scale(radius).one_sided().gloss(0.0)
}

/// A lamp floats over every second asteroid of a wall.
fn beacon_places(asteroids: &[Asteroid]) -> impl Iterator<Item = (Vec3, Color)> {
    asteroids.iter().step_by(2).filter_map(|rock| match rock.kind {
        Kind::Wall(color) => Some((rock.position + Vec3::Y * 3.9, color)),
        _ => None,
    })
}

pub fn beacons(frame: &Frame, asteroids: &[Asteroid]) {
    for (place, color) in beacon_places(asteroids) {
        frame.model("beacon.obj", place).one_sided().color(color).unlit().glow(2.0);
        frame.sprite(Texture::DOT, place, 2.6).color(color).additive();
    }
}

pub fn beacon_lights(frame: &Frame, asteroids: &[Asteroid]) {
    for (place, color) in beacon_places(asteroids) {
        let nearness = 1.0 - place.distance(frame.eye().position) / LIGHT_METRES;
        if nearness > 0.0 {
            frame.light(place, color, 9.0).brightness((4.0 * nearness).min(1.5));
        }
    }
}
