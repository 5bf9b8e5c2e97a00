//! The player: a hand in front of the eye, and a clockwork pilgrim in the mirrors.

use std::f32::consts::{FRAC_PI_2, PI};

use plugin_api::Object;
use plugin_api::math::{cos, sin};
use plugin_api::prelude::*;

use crate::MirrorMaze;
use crate::walker::{EYE_HEIGHT, SPEED, Walker};

/// From the eye: the jewel at the fingertip, and the point under the sight that it aims at.
const MUZZLE: Vec3 = vec3(0.15, -0.125, -0.47);
const AIM: Vec3 = vec3(0.0, 0.0, -5.0);
/// From the fingertip.
const WRIST: Vec3 = vec3(0.1, -0.06, 0.24);
/// From the ground between the feet.
const SHOULDER: Vec3 = vec3(0.2, 1.28, 0.0);
const HIP: Vec3 = vec3(0.1, 0.75, 0.0);
/// How far the hand reaches out to work a mirror.
const PUSH: Vec3 = vec3(-0.05, 0.03, -0.1);
const PUSH_SECONDS: f32 = 0.35;
const COAT: Color = Color::hex(0xc8324a);

/// Draws the figure that the camera is in. Returns the place that the laser leaves from.
pub fn draw_own(frame: &Frame, game: &MirrorMaze) -> Body {
    let muzzle = figure(frame, &game.walker, frame.eye(), |part| part.only_in_mirrors());
    let latest_move = game.campaign.as_ref().and_then(|campaign| campaign.before);
    let pushed = latest_move.map_or(0.0, |(_, time)| sin(PI * frame.freshness(time, PUSH_SECONDS)));
    frame.model("hand.glb", muzzle).offset(PUSH * pushed).in_front();
    muzzle
}

/// Draws it for the bird, with a mark that can be seen in a view that is `span` metres high.
pub fn draw_marked(frame: &Frame, walker: &Walker, span: f32) {
    let eye = Body { orientation: walker.gaze.rotation(), ..walker.eye() };
    figure(frame, walker, eye, |part| part);

    let over = Body::at(lifted(walker.position, 3.4)).facing(walker.gaze.walk(0.0, 1.0));
    let size = 0.04 * span;
    frame.model("marker.obj", over).scale(size).unlit();
    let pulse = frame.time().fract();
    let ring = frame.plane(over, 1.0, 1.0).scale(size * (1.0 + 2.5 * pulse));
    ring.texture("ring.png").color(Color::hex(0xff5060).alpha(1.0 - pulse)).additive();
}

fn figure<'a>(
    frame: &'a Frame,
    walker: &Walker,
    eye: Body,
    show: fn(Object<'a>) -> Object<'a>,
) -> Body {
    let orientation =
        eye.orientation * Quat::from_rotation_arc(Vec3::NEG_Z, (AIM - MUZZLE).normalize());
    let muzzle = Body { orientation, ..Body::at(eye.position + eye.orientation * MUZZLE) };
    let feet = Body::at(eye.position - Vec3::Y * EYE_HEIGHT).facing(eye.forward().with_y(0.0));
    show(frame.model("head.obj", eye));
    show(frame.model("far-hand.glb", muzzle));
    show(frame.model("coat.obj", feet));

    let swing = 0.55 * cos(PI * walker.strides) * walker.velocity.length() / SPEED;
    for side in [-1.0, 1.0] {
        let leg = frame.model("leg.obj", feet).offset(HIP.with_x(HIP.x * side));
        show(leg.rotate(Quat::from_rotation_x(swing * side)));
    }

    let shoulder = feet.position + feet.orientation * SHOULDER;
    let wrist = muzzle.position + muzzle.orientation * WRIST;
    let arm = Body::at(shoulder.midpoint(wrist)).facing(wrist - shoulder);
    let sleeve = frame.cylinder(arm, 0.05, shoulder.distance(wrist));
    show(sleeve.rotate(Quat::from_rotation_x(FRAC_PI_2)).color(COAT));
    muzzle
}
