//! Shadows show how high a creature swims. At quality low they are blots, which cost far less.
//! A jellyfish lets the light through, and has none.

use plugin_api::prelude::*;

use super::water::SUN_DIRECTION;
use crate::Undersea;
use crate::sea::Sea;
use crate::wanderer::Kind;

/// Far enough to reach the bed from the surface.
const REACH: f32 = 60.0;
const SHADE: Color = Color::hex(0x0c3440).alpha(0.6);
const BLOT_SQUARES: u32 = 3;
/// Keeps a blot clear of the sand, whose triangles only roughly follow the bed.
const BLOT_LIFT: f32 = 0.3;

pub fn draw(frame: &mut Frame, game: &Undersea, sea: &Sea) {
    let is_plain = super::is_plain(frame);
    frame.shadows(game.switches.shadows && !is_plain && sea.place.is_sunlit());
    frame.shadow_reach(REACH);
    if !(game.switches.shadows && is_plain) {
        return;
    }
    let blot = |body, width, length| blot(frame, sea, frame.predicted(body), vec2(width, length));
    blot(game.starfish.body, 4.2 * game.starfish.size, 4.2 * game.starfish.size);
    game.sharks.iter().filter(|it| it.is_known()).for_each(|shark| blot(shark.body, 3.6, 11.0));
    for wanderer in game.wanderers.iter().filter(|it| it.is_seen()) {
        match wanderer.kind {
            Kind::Octopus => blot(wanderer.body, 4.6, 4.6),
            Kind::Barracuda => blot(wanderer.body, 1.6, 6.0),
        }
    }
}

fn blot(frame: &Frame, sea: &Sea, body: Body, size: Vec2) {
    let height = body.position.y - sea.bed(body.position);
    let middle = sea.on_bed(body.position + SUN_DIRECTION * height);
    if middle.distance(frame.eye().position) > REACH {
        return;
    }
    let ahead = body.forward().with_y(0.0).normalize_or(Vec3::NEG_Z);
    let mut mesh = Mesh::default();
    mesh.sheet(BLOT_SQUARES, BLOT_SQUARES, |u, v| {
        let aside = ahead.cross(Vec3::Y) * (u - 0.5) * size.x + ahead * (v - 0.5) * size.y;
        (sea.on_bed(middle + aside) - middle + Vec3::Y * BLOT_LIFT, Vec3::Y, SHADE)
    });
    let disc = frame.paint("blot", 32, 32, |u, v| {
        Color::WHITE.alpha(crate::sea::ease(2.0 - 4.0 * vec2(u - 0.5, v - 0.5).length()))
    });
    frame.changing_mesh(middle, &mesh).texture(disc).unlit();
}
