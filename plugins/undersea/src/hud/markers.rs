//! Signs that point at things: the nearest jellyfish, sharks that are close, and points won.

use plugin_api::math::sin;
use plugin_api::prelude::*;

use super::map::LEVEL_BAND;
use super::{GOOD, Icon, JELLYFISH, LABEL, SHARK, icon, pointer, prize_color, shout};
use crate::{Undersea, bubble, sea};

/// Signs for what is out of view lie on an oval of these radii.
const RING: Vec2 = vec2(400.0, 215.0);

pub fn draw(frame: &Frame, game: &Undersea) {
    let me = frame.predicted(game.starfish.body);
    nearest_jellyfish(frame, game, &me);
    for shark in &game.sharks {
        let threat = shark.threat(me.position);
        if threat > 0.0 && !shark.is_stunned() && in_view(frame, &shark.body).is_none() {
            let way = Vec2::from_angle(sea::bearing(&me, shark.body.position)).rotate(Vec2::NEG_Y);
            let throb = 1.0 + 0.12 * threat * sin(12.0 * frame.time());
            sign(frame, way, Icon::Shark, SHARK, (14.0 + 20.0 * threat) * throb);
        }
    }
    let mark = bubble::mark(&me, &game.sharks).filter(|_| game.starfish.bubble_wait == 0);
    if let Some(spot) = mark.and_then(|shark| in_view(frame, &shark.body)) {
        frame.dot(spot, 34.0).size(2.5).color(SHARK.alpha(0.9));
        shout(frame, spot.by(0.0, -50.0), "F", 20.0, Color::WHITE);
    }
    if let Some((prize, age)) = game.round.fresh_prize(1.1) {
        let color = prize_color(prize).alpha(sea::ease(3.0 - 3.0 * age));
        let spot = Anchor::Center.by(0.0, -30.0 - 70.0 * age.sqrt());
        shout(frame, spot, &format!("{:+}", prize.points()), 54.0, color);
        if (0..prize.points()).contains(&(frame.score() - game.level.target)) {
            let text = "Target reached! Now stay alive";
            shout(frame, Anchor::Top.by(0.0, 140.0), text, 28.0, GOOD.alpha(color.a));
        }
    }
    if me.position.xz().abs().max_element() > sea::EDGE - 0.5 {
        shout(frame, Anchor::Bottom.by(0.0, -96.0), "The edge of the reef", 22.0, LABEL);
    }
}

/// Depth is hard to judge in open water, so the sign says whether to climb or to dive.
fn nearest_jellyfish(frame: &Frame, game: &Undersea, me: &Body) {
    let distance = |body: &Body| body.position.distance(me.position);
    let bodies = game.jellyfish.iter().map(|jellyfish| frame.predicted(jellyfish.body));
    let Some(body) = bodies.min_by(|a, b| distance(a).total_cmp(&distance(b))) else { return };
    let rise = body.position.y - me.position.y;
    let spot = match in_view(frame, &Body::at(body.position + Vec3::Y * 1.5)) {
        Some(top) => top.by(0.0, -16.0),
        None => {
            let way = vec2(sea::bearing(me, body.position), -rise / distance(&body).max(1.0));
            sign(frame, way.normalize_or(Vec2::NEG_Y), Icon::Jellyfish, JELLYFISH, 20.0)
                .by(0.0, 44.0)
        }
    };
    if rise.abs() > LEVEL_BAND {
        let text = if rise > 0.0 { "↑ above" } else { "↓ below" };
        shout(frame, spot, text, 17.0, Color::hex(0xdff1ff));
    }
}

fn in_view(frame: &Frame, body: &Body) -> Option<Spot> {
    frame.project(body).filter(|spot| spot.offset.abs().cmplt(frame.hud_size() / 2.0 - 30.0).all())
}

/// A badge on the ring, with a tip that points outwards. Returns its middle.
fn sign(frame: &Frame, way: Vec2, picture: Icon, color: Color, radius: f32) -> Spot {
    let middle = Anchor::Center.by(way.x * RING.x, way.y * RING.y);
    let tip = way * (radius + 7.0);
    pointer(frame, middle.by(tip.x, tip.y), way * 9.0, color);
    frame.dot(middle, radius).color(color.mix(Color::BLACK, 0.55).alpha(0.7));
    frame.dot(middle, radius).size(2.5).color(color);
    icon(frame, picture, middle, 1.7 * radius);
    middle
}
