//! Signs that point at things: where to go next, sharks that are close, and points won.

use plugin_api::math::sin;
use plugin_api::prelude::*;

use super::map::LEVEL_BAND;
use super::{
    GOOD, Icon, JELLYFISH, LABEL, Room, SHARK, TREASURE, icon, pointer, prize_color, shout,
};
use crate::sea::{self, Sea};
use crate::shark::{Shark, Species};
use crate::{SAFE_TICKS, Undersea, bubble, controls};

/// How far a badge's tip reaches past its rim.
const TIP: f32 = 16.0;
const NOTE_SIZE: Vec2 = vec2(96.0, 22.0);

pub fn draw(frame: &Frame, game: &Undersea, sea: &Sea, room: &mut Room) {
    let me = frame.predicted(game.starfish.body);
    if game.campaign.is_none() {
        points(frame, game, room);
    }
    if sea.stream == 0.0 && sea.past_edge(me.position) > -0.5 {
        let y = frame.hud_size().y / 2.0 - 150.0;
        if let Some(spot) = room.try_claim(vec2(0.0, y), vec2(230.0, 26.0)) {
            shout(frame, spot, "The edge of the sea", 22.0, LABEL);
        }
    }
    for shark in game.sharks.iter().filter(|shark| !shark.is_stunned()) {
        let is_hunting =
            shark.is_hunting() || game.campaign.is_none() && game.round.ticks >= SAFE_TICKS;
        if is_hunting && shark.threat(me.position) + f32::from(shark.is_hunting()) > 0.0 {
            warn(frame, shark, &me, room);
        }
    }
    let unseen = game
        .kraken()
        .filter(|it| it.is_striking() && in_view(frame, &Body::at(it.face())).is_none());
    if let Some(kraken) = unseen {
        alarm(frame, &me, kraken.face(), Icon::Kraken, 1.0, true, room);
    }
    let mark = bubble::mark(game).filter(|_| game.starfish.bubble_wait == 0);
    if let Some(spot) = mark.and_then(|body| in_view(frame, &body)) {
        frame.dot(spot, 34.0).size(2.5).color(SHARK.alpha(0.9));
        let key = frame.label(controls::FIRE);
        let size = vec2(14.0 * key.chars().count() as f32, 22.0);
        if let Some(spot) = room.try_claim(spot.offset + Vec2::Y * 50.0, size) {
            shout(frame, spot, &key, 20.0, Color::WHITE);
        }
    }
    let errand = game.dive(frame.assets()).map(|(campaign, dive)| campaign.errand(game, &dive));
    let jellyfish = || Some((Icon::Jellyfish, game.nearest_jellyfish()?));
    if let Some((picture, place)) = errand.unwrap_or_else(jellyfish) {
        guide(frame, game, picture, place, room);
    }
}

fn points(frame: &Frame, game: &Undersea, room: &mut Room) {
    let Some((prize, age)) = game.round.fresh_prize(1.1) else { return };
    let color = prize_color(prize).alpha(sea::ease(3.0 - 3.0 * age));
    let spot = Anchor::Center.by(0.0, -10.0 - 50.0 * age.sqrt());
    room.claim(spot, vec2(110.0, 54.0));
    shout(frame, spot, &format!("{:+}", prize.points()), 54.0, color);
    if (0..prize.points()).contains(&(frame.score() - game.level.target)) {
        room.claim(Anchor::Top.by(0.0, 116.0), vec2(430.0, 30.0));
        shout(
            frame,
            Anchor::Top.by(0.0, 130.0),
            "Target reached! Now stay alive",
            28.0,
            GOOD.alpha(color.a),
        );
    }
}

/// A shark that is in view has a sign over its head, and one that is not has a badge.
fn warn(frame: &Frame, shark: &Shark, me: &Body, room: &mut Room) {
    let (threat, sign) = (shark.threat(me.position), if shark.is_striking() { "!!" } else { "!" });
    if in_view(frame, &shark.body).is_some() {
        let over = in_view(frame, &Body::at(shark.body.position + Vec3::Y * 3.0))
            .filter(|_| shark.is_hunting());
        if let Some(spot) = over.and_then(|over| room.try_claim(over.offset, Vec2::splat(34.0))) {
            frame.dot(spot, 17.0).color(SHARK);
            frame.text(spot, sign).size(26.0).bold().align(Anchor::Center);
        }
        return;
    }
    let picture = if shark.species == Species::Angler { Icon::Angler } else { Icon::Shark };
    alarm(frame, me, shark.body.position, picture, threat, shark.is_striking(), room);
}

/// A badge towards a threat that is out of view. It grows and throbs as the threat nears 1.
fn alarm(
    frame: &Frame,
    me: &Body,
    place: Vec3,
    picture: Icon,
    threat: f32,
    is_striking: bool,
    room: &mut Room,
) {
    let way = Vec2::from_angle(sea::bearing(me, place)).rotate(Vec2::NEG_Y);
    let radius = if is_striking { 38.0 } else { 14.0 + 18.0 * threat };
    if let Some(middle) = room.claim_towards(way, Vec2::splat(2.0 * radius + TIP)) {
        badge(
            frame,
            middle,
            way,
            picture,
            SHARK,
            radius * (1.0 + 0.1 * threat * sin(12.0 * frame.time())),
        );
        if is_striking {
            shout(frame, middle.by(26.0, -24.0), "!!", 34.0, Color::WHITE);
        }
    }
}

/// Depth is hard to judge in open water, so the sign says whether to climb or to dive. In a dive,
/// whose card shows no keys, it names the key.
fn guide(frame: &Frame, game: &Undersea, picture: Icon, place: Vec3, room: &mut Room) {
    const RADIUS: f32 = 20.0;
    let me = frame.predicted(game.starfish.body);
    let (rise, distance) = (place.y - me.position.y, place.distance(me.position));
    let color = if picture == Icon::Jellyfish { JELLYFISH } else { TREASURE };
    let size = vec2(NOTE_SIZE.x, 2.0 * (RADIUS + TIP) + NOTE_SIZE.y);
    let note = match in_view(frame, &Body::at(place + Vec3::Y * 1.5)) {
        Some(top) if picture == Icon::Jellyfish || distance < 22.0 => {
            let middle = room.try_claim(top.offset - Vec2::Y * 22.0, NOTE_SIZE * vec2(1.0, 2.0));
            middle.map(|middle| {
                if distance > 10.0 {
                    pointer(frame, middle.by(0.0, 12.0), Vec2::Y * 9.0, Color::WHITE);
                }
                middle.by(0.0, -NOTE_SIZE.y / 2.0)
            })
        }
        Some(top) => room.try_claim(top.offset - Vec2::Y * size.y / 2.0, size).map(|middle| {
            badge(frame, middle.by(0.0, NOTE_SIZE.y / 2.0), Vec2::Y, picture, color, RADIUS);
            middle.by(0.0, -RADIUS - 6.0)
        }),
        None => {
            let way =
                vec2(sea::bearing(&me, place), -rise / distance.max(1.0)).normalize_or(Vec2::NEG_Y);
            room.claim_towards(way, size).map(|middle| {
                badge(frame, middle.by(0.0, -NOTE_SIZE.y / 2.0), way, picture, color, RADIUS);
                middle.by(0.0, RADIUS + TIP)
            })
        }
    };
    let band = if game.campaign.is_some() { 1.6 * LEVEL_BAND } else { LEVEL_BAND };
    if let Some(spot) = note.filter(|_| rise.abs() > band) {
        let (arrow, word, key) = if rise > 0.0 {
            ("↑", "above", controls::UP)
        } else {
            ("↓", "below", controls::DOWN)
        };
        let note =
            if game.campaign.is_some() { format!("[{}]", frame.label(key)) } else { word.into() };
        shout(frame, spot, &format!("{arrow} {note}"), 17.0, Color::hex(0xdff1ff));
    }
}

fn in_view(frame: &Frame, body: &Body) -> Option<Spot> {
    frame.project(body).filter(|spot| spot.offset.abs().cmplt(frame.hud_size() / 2.0 - 30.0).all())
}

/// A round picture, with a tip that points along `way`.
fn badge(frame: &Frame, middle: Spot, way: Vec2, picture: Icon, color: Color, radius: f32) {
    let tip = way * (radius + 7.0);
    pointer(frame, middle.by(tip.x, tip.y), way * 9.0, color);
    frame.dot(middle, radius).color(color.mix(Color::BLACK, 0.55).alpha(0.7));
    frame.dot(middle, radius).size(2.5).color(color);
    icon(frame, picture, middle, 1.7 * radius);
}
