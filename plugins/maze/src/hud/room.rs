//! The campaign's HUD: the room's name, the moves and the oil, lessons, hints and the hand mirror.

use std::f32::consts::PI;

use plugin_api::awards::Medal;
use plugin_api::math::sin;
use plugin_api::prelude::*;

use super::advice::{action, news};
use super::widgets::{self, ALARM, BRASS, IVORY, NIGHT, banner, plaque, prompt};
use crate::campaign::piece::Kind;
use crate::campaign::puzzle::{NAMES, Puzzle};
use crate::campaign::shade::{Deed, Shade, WARNING_DISTANCE};
use crate::campaign::{Campaign, SECONDS_PER_DROP};
use crate::grid::CELLS;
use crate::look::decor::Decor;
use crate::powers::Switch;
use crate::{MirrorMaze, controls};

/// With this few drops left, they flash.
const LOW_OIL: i32 = 3;
const DROPS_PER_ROW: i32 = 16;
/// Nearer than this many metres, a name would lie on the prompt.
const NAMING_DISTANCE: f32 = 5.5;
/// The hand mirror's glass, as shares of the screen's height, and the angle that it takes in.
const HAND_MIRROR_SIZE: Vec2 = vec2(0.6, 0.42);
const HAND_MIRROR_DEGREES: f32 = 62.0;

pub fn draw(frame: &Frame, game: &MirrorMaze, campaign: &Campaign, puzzle: &Puzzle) {
    if let Some(shade) = &campaign.shade {
        frost(frame, game, shade);
    }
    if frame.outcome() == Outcome::Lost {
        let size = frame.hud_size();
        frame.panel(Anchor::Center, size.x, size.y).rounded(0.0).color(NIGHT.alpha(0.55));
    }
    super::clock(frame);
    title(frame, campaign, puzzle);
    tally(frame, campaign, puzzle);
    if frame.outcome() != Outcome::Playing {
        return verdict(frame, campaign, puzzle);
    }

    let from_above = game.powers.is_on(Switch::BirdsEye);
    let mut keys = vec![
        Some((controls::BIRDS_EYE, "From above", from_above)),
        Some((controls::HINT, "Hint", campaign.is_hinting)),
        Some((controls::CHALK, "Chalk", false)),
    ];
    if puzzle.room.has_hand_mirror() {
        keys.push(Some((controls::HAND_MIRROR, "Hand mirror", campaign.is_mirror_raised)));
    }
    if campaign.is_mirror_raised {
        hand_mirror(frame, game);
    }
    widgets::key_bar(frame, &keys);
    if from_above {
        return super::from_above(frame, game, &puzzle.room.maze);
    }
    super::sight(frame);
    if puzzle.room.heading.is_practice && campaign.moves == 0 {
        name_the_pieces(frame, game, campaign, puzzle);
    }
    // Pillars and arches may hide the hint's shaft of light, so a pointer shows through them.
    if let Some(hinted) = campaign.hinted(puzzle, &game.walker)
        && let Some(spot) = frame.project(lifted(CELLS.center(hinted.cell), 2.0))
    {
        let spot = spot.by(0.0, 5.0 * sin(6.0 * frame.time()));
        let pointer = [vec2(-16.0, -26.0), vec2(16.0, -26.0), Vec2::ZERO];
        frame.polygon(spot, pointer).color(Color::GOLD);
        frame.polygon(spot, pointer).size(3.0).color(NIGHT);
    }
    if let Some((words, color, opacity)) = news(frame, game, campaign, puzzle) {
        banner(frame, Anchor::Top.by(0.0, 138.0), &words, color, opacity);
    }
    if let Some((key, words)) = action(frame, game, campaign, puzzle) {
        prompt(frame, super::ACTION, key, &words, 1.0);
    }
}

fn title(frame: &Frame, campaign: &Campaign, puzzle: &Puzzle) {
    let spot = Anchor::TopLeft.by(152.0, 44.0);
    let name = NAMES.get(campaign.level as usize - 1).unwrap_or(&"");
    let wing = format!("{}  ·  Room {}", Decor::of(puzzle.room.heading.wing).title, campaign.level);
    plaque(frame, spot, vec2(272.0, 54.0), 1.0);
    frame.text(spot.by(0.0, -13.0), wing).size(14.0).color(BRASS).align(Anchor::Center);
    frame.text(spot.by(0.0, 9.0), name).size(21.0).bold().color(IVORY).align(Anchor::Center);
}

/// The moves against par, over a drop for each that the lamp holds. The last one shrinks with time.
fn tally(frame: &Frame, campaign: &Campaign, puzzle: &Puzzle) {
    let (full, oil) = (puzzle.room.heading.oil as i32, campaign.oil(puzzle, frame.time()));
    let rows = (full + DROPS_PER_ROW - 1) / DROPS_PER_ROW;
    let (spot, height) = (Anchor::TopRight.by(-162.0, 17.0), 37.0 + 17.0 * rows as f32);
    plaque(frame, spot.by(0.0, height / 2.0), vec2(296.0, height), 1.0);
    let moves = format!("Moves {}  ·  Par {}", campaign.moves, puzzle.par);
    frame.text(spot.by(-112.0, 17.0), moves).size(18.0).bold().color(IVORY).align(Anchor::Left);
    let is_low = oil <= LOW_OIL;
    let color = if is_low { ALARM.mix(IVORY, 0.4 + 0.4 * sin(8.0 * frame.time())) } else { BRASS };
    let left = frame.text(spot.by(112.0, 17.0), format!("Oil {}", oil.max(0)));
    left.size(18.0).bold().color(color).align(Anchor::Right);

    let burnt = (frame.time() / SECONDS_PER_DROP).fract();
    for drop in 0..full {
        let (column, row) = ((drop % DROPS_PER_ROW) as f32, (drop / DROPS_PER_ROW) as f32);
        let spot = spot.by(14.4 * column - 108.0, 40.0 + 17.0 * row);
        widgets::drop(frame, spot, 1.0, IVORY.alpha(0.15));
        if drop < oil {
            let size = if drop == oil - 1 { 1.0 - 0.6 * burnt } else { 1.0 };
            widgets::drop(frame, spot, size, color);
        }
    }
}

/// In a practice room, each thing that the motto speaks of says what it is.
fn name_the_pieces(frame: &Frame, game: &MirrorMaze, campaign: &Campaign, puzzle: &Puzzle) {
    for piece in puzzle.room.pieces.iter().filter(|it| !matches!(it.kind, Kind::Landmark(_))) {
        let foot = CELLS.center(piece.pose(campaign.layout).cell);
        if foot.distance(game.walker.position) > NAMING_DISTANCE
            && let Some(spot) = frame.project(lifted(foot, 0.0))
        {
            widgets::tag(frame, spot.by(0.0, 24.0), &piece.name().to_uppercase(), IVORY);
        }
    }
}

/// A rear view, in a silver frame.
fn hand_mirror(frame: &Frame, game: &MirrorMaze) {
    /// How much larger the frame's picture is than its opening.
    const FRAME: Vec2 = vec2(1.3, 1.9 / 0.7);
    // On a small screen it shrinks by more, to keep clear of the prompt.
    let height = frame.hud_size().y;
    let (eye, size) = (frame.eye(), HAND_MIRROR_SIZE * height.min(1.8 * height - 530.0));
    let behind = -game.walker.gaze.walk(0.0, 1.0);
    // It looks out from just behind the head, which would otherwise fill it.
    let place = Body::at(eye.position + behind * 0.35).facing(behind - Vec3::Y * 0.12);
    let spot = Anchor::Center.by(-0.62 * size.x - 30.0, 0.0);
    let camera = Camera::at(place).fov_degrees(HAND_MIRROR_DEGREES);
    frame.viewport(camera, spot, size.x, size.y).flipped();
    let picture = size * FRAME;
    frame.image("hand-mirror.png", spot, picture.x, picture.y).align(Anchor::Center);
}

/// Frost creeps in from the edges as the shade comes near.
fn frost(frame: &Frame, game: &MirrorMaze, shade: &Shade) {
    let nearness = 1.0 - shade.position.distance(game.walker.position) / WARNING_DISTANCE;
    let mut opacity = if shade.rest == 0.0 { nearness } else { 0.0 };
    if let Some((Deed::Touches, _, time)) = shade.latest {
        opacity = opacity.max(frame.freshness(time, 2.0));
    }
    if opacity > 0.0 && !game.powers.is_on(Switch::BirdsEye) {
        let size = frame.hud_size();
        frame.image("frost.png", Anchor::Center, size.x, size.y).color(Color::WHITE.alpha(opacity));
    }
}

/// The medal and how to better it, or why the room was lost. The host's own card lies below.
fn verdict(frame: &Frame, campaign: &Campaign, puzzle: &Puzzle) {
    let spot = Anchor::Center.by(0.0, -50.0);
    if frame.outcome() != Outcome::Won {
        widgets::drop(frame, spot, 7.0, ALARM);
        frame.path(spot, [vec2(-48.0, 48.0), vec2(48.0, -48.0)]).size(7.0).color(IVORY);
        return banner(frame, spot.by(0.0, 100.0), "The lamp has burnt all its oil", ALARM, 1.0);
    }
    let (par, silver) = (puzzle.par, puzzle.silver());
    let (name, metal, words) = match campaign.medal(puzzle) {
        Medal::Gold => ("GOLD", 0xffd040, "No shorter way exists".into()),
        Medal::Silver => ("SILVER", 0xdce4f0, format!("Gold is par, {par}, with no hint")),
        _ => ("BRONZE", 0xe09058, format!("Silver is {silver} moves, with one hint at most")),
    };
    let metal = Color::hex(metal);
    for (size, turn, color) in [
        (176.0, PI / 8.0, metal),
        (166.0, PI / 8.0, NIGHT),
        (160.0, 0.0, IVORY),
        (150.0, 0.0, metal),
    ] {
        frame.image("badge.png", spot, size, size).rotate(turn).color(color).align(Anchor::Center);
    }
    frame.dot(spot, 50.0).size(2.0).color(NIGHT.alpha(0.6));
    frame.text(spot, name).size(21.0).bold().color(NIGHT).align(Anchor::Center);
    banner(frame, spot.by(0.0, 116.0), &words, IVORY, 1.0);
}
