//! The campaign's HUD: the room's name, the moves and the oil, lessons, hints and the hand mirror.

use plugin_api::awards::Medal;
use plugin_api::math::sin;
use plugin_api::prelude::*;

use super::widgets::{self, BRASS, IVORY, MINT, NIGHT, banner, plaque, prompt};
use crate::campaign::piece::Kind;
use crate::campaign::puzzle::{NAMES, Puzzle};
use crate::campaign::room::EXIT;
use crate::campaign::shade::{Deed, Shade, WARNING_DISTANCE};
use crate::campaign::{Campaign, DROPS_PER_TOUCH, SECONDS_PER_DROP};
use crate::grid::CELLS;
use crate::look::decor::Decor;
use crate::powers::Switch;
use crate::{MirrorMaze, controls};

const MOTTO_SECONDS: f32 = 14.0;
const NEWS_SECONDS: f32 = 3.0;
/// With this few drops left, they flash.
const LOW_OIL: i32 = 3;
const DROPS_PER_ROW: i32 = 16;
/// Nearer than this many metres, a name would lie on the prompt.
const NAMING_DISTANCE: f32 = 5.5;
const ALARM: Color = Color::hex(0xff8070);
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

/// The most pressing thing to say, with its colour and opacity.
fn news(
    frame: &Frame,
    game: &MirrorMaze,
    campaign: &Campaign,
    puzzle: &Puzzle,
) -> Option<(String, Color, f32)> {
    if let Some((deed, _, time)) = campaign.shade.as_ref().and_then(|shade| shade.latest)
        && frame.time() < time + NEWS_SECONDS
    {
        let (words, color) = match deed {
            Deed::Touches => (format!("The shade drank {DROPS_PER_TOUCH} drops of oil"), ALARM),
            Deed::Flees => ("The shade has seen its own face, and fled".into(), MINT),
        };
        return Some((words, color, super::until(frame, time + NEWS_SECONDS)));
    }
    if campaign.is_mirror_raised {
        return None;
    }
    let left = puzzle.solver.moves_left(campaign.layout, CELLS.at(game.walker.position));
    if let (Some(hinted), Some(left)) = (campaign.hinted(puzzle, &game.walker), left) {
        let verb = if hinted.step == IVec2::ZERO { "Turn" } else { "Slide" };
        let name = puzzle.room.pieces[hinted.piece].name();
        let rest = match left {
            _ if left as i32 > campaign.oil(puzzle, frame.time()) => {
                "But too little oil is left: restart from the pause menu.".into()
            }
            1 => "It is the last move.".into(),
            _ => format!("{left} moves are left to make."),
        };
        return Some((format!("{verb} the {name} under the golden light. {rest}"), BRASS, 1.0));
    }
    let light = puzzle.light(frame.assets(), campaign.layout);
    if light.doors.is_open(EXIT) {
        return Some(("The way out is open. Walk to the green beacon".into(), MINT, 1.0));
    }
    let since_move =
        campaign.before.map_or(0.0, |(_, time)| super::until(frame, time + NEWS_SECONDS));
    if since_move > 0.0 {
        if light.wakes_a_sleeper(&puzzle.room) {
            return Some(("A sleeper is awake".into(), ALARM, since_move));
        }
        for (piece, _, wants) in puzzle.room.receivers() {
            let has = light.on_pieces[piece];
            if !has.is_dark() && !light.is_lit(&puzzle.room, piece) {
                let words = format!("A receiver wants {}, and has {}", wants.name(), has.name());
                return Some((words, IVORY, since_move));
            }
        }
    }
    let opacity = super::until(frame, MOTTO_SECONDS);
    (opacity > 0.0 && !puzzle.room.heading.motto.is_empty())
        .then(|| (puzzle.room.heading.motto.clone(), IVORY, opacity))
}

/// The key that is wanted now, and what it would do.
fn action(
    frame: &Frame,
    game: &MirrorMaze,
    campaign: &Campaign,
    puzzle: &Puzzle,
) -> Option<(Control, String)> {
    let is_near = |shade: &Shade| shade.is_near(frame.assets(), &puzzle.room.maze, &game.walker);
    if campaign.shade.as_ref().is_some_and(is_near) {
        let words = match campaign.is_mirror_raised {
            true => "Turn until you see it, and hold it there",
            false => "It is near. Find it in the hand mirror",
        };
        return Some((controls::HAND_MIRROR, words.into()));
    }
    if let Some(aimed) = puzzle.aimed_move(campaign.layout, &game.walker) {
        let name = puzzle.room.pieces[aimed.piece].name();
        let words = match aimed.step.as_vec2().dot(game.walker.gaze.walk(0.0, 1.0).xz()) {
            _ if aimed.step == IVec2::ZERO => format!("Turn the {name}"),
            0.5.. => format!("Push the {name} away"),
            ..-0.5 => format!("Pull the {name} this way"),
            _ if aimed.step.as_vec2().dot(game.walker.gaze.walk(1.0, 0.0).xz()) > 0.0 => {
                format!("Slide the {name} to the right")
            }
            _ => format!("Slide the {name} to the left"),
        };
        return Some((controls::TAKE, words));
    }
    let (lesson, words) = puzzle.room.heading.lessons.get(campaign.lesson.0)?;
    Some((lesson.control(), words.clone()))
}

/// A rear view, in a silver frame.
fn hand_mirror(frame: &Frame, game: &MirrorMaze) {
    /// How much larger the frame's picture is than its opening.
    const FRAME: Vec2 = vec2(1.3, 1.9 / 0.7);
    let (eye, size) = (frame.eye(), HAND_MIRROR_SIZE * frame.hud_size().y);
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

/// Why the run ended as it did. It keeps to the foot of the screen, clear of the host's own card.
fn verdict(frame: &Frame, campaign: &Campaign, puzzle: &Puzzle) {
    let (par, silver) = (puzzle.par, puzzle.silver());
    let (words, color) = match (frame.outcome(), campaign.medal(puzzle)) {
        (Outcome::Won, Medal::Gold) => ("Gold: no shorter way exists".into(), BRASS),
        (Outcome::Won, Medal::Silver) => {
            (format!("Silver. Gold is par, {par}, with no hint"), IVORY)
        }
        (Outcome::Won, _) => (
            format!("Bronze. Silver is {silver} moves, with one hint at most"),
            Color::hex(0xf0a878),
        ),
        _ => ("The lamp has burnt all its oil".into(), ALARM),
    };
    banner(frame, Anchor::Bottom.by(0.0, -30.0), &words, color, 1.0);
}
