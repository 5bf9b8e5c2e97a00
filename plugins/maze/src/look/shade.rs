//! The shade, which only mirrors show, and the sounds that give it away.

use plugin_api::math::sin;
use plugin_api::prelude::*;

use super::fittings::PHANTOM;
use super::lights;
use crate::campaign::shade::{Deed, Shade};
use crate::walker::Walker;

pub fn draw(frame: &Frame, shade: &Shade, walker: &Walker) {
    let now = frame.time();
    let tremble = shade.dread * 0.06 * sin(70.0 * now);
    let place = lifted(shade.position + tremble, 0.15 + 0.1 * sin(1.7 * now));
    let towards = lifted((walker.position - shade.position).normalize_or(Vec2::Y), 0.0);
    let body = Body::at(place).facing(towards);
    frame.model("shade.glb", body).glow(2.0 * shade.dread).only_in_mirrors();
    let aura = frame.sprite(Texture::DOT, place + Vec3::Y * 1.3 - towards * 0.5, 3.4);
    aura.color(PHANTOM.alpha(0.5 + 0.5 * shade.dread)).additive().only_in_mirrors();
    if shade.rest == 0.0 {
        let whisper = frame.sound("shade", "whisper.ogg").caption("Something whispers");
        whisper.at(place).reach(12.0).pitch(1.0 + shade.dread);
    }
    if let Some((Deed::Flees, position, time)) = shade.latest {
        lights::glitter(frame, lifted(position, 1.4), PHANTOM, now - time);
    }
}
