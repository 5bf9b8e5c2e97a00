//! The road under the lane. It is not solid: it shows the edges, the slope and the speed.

use plugin_api::math::powi;
use plugin_api::prelude::*;

use super::space::Air;
use crate::circuit::{Circuit, HALF_WIDTH, Track};
use crate::course::{PieceKind, SHORTCUT_HALF_WIDTH, Style};
use crate::ship::Ship;

/// How far it lies below the middle of the lane.
pub const DEPTH: f32 = 2.4;
/// It is made in pieces of about this length, so that the host can leave out those not in view.
const PIECE_LENGTH: f32 = 40.0;
const ROWS_PER_PIECE: u32 = 20;
const RAIL_WIDTH: f32 = 1.5;
/// Before a jump the road rises by so much, over this length.
const RAMP: (f32, f32) = (1.9, 22.0);
const RAMP_COLOR: Color = Color::hex(0xffc030);
pub const SHORTCUT_COLOR: Color = Color::hex(0xff58c8);

/// One unbroken length of road.
struct Ribbon<'a> {
    from: f32,
    to: f32,
    half_width: f32,
    /// It takes a distance along the road.
    row: &'a dyn Fn(f32) -> Row,
}

/// A line across the road. The deck and both rails are made from the same ones.
struct Row {
    middle: Vec3,
    right: Vec3,
    /// The left one's, and the right's.
    rail_colors: [Color; 2],
}

pub fn draw(frame: &Frame, track: Track, circuit: &Circuit) {
    let (lane, course) = (&circuit.lane, circuit.course.as_ref());
    let pieces = course.iter().flat_map(|course| &course.plan.pieces);
    let mut jumps: Vec<_> = pieces.filter(|piece| piece.kind == PieceKind::Jump).collect();
    jumps.sort_by(|a, b| a.from.total_cmp(&b.from));

    let starts = [0.0].into_iter().chain(jumps.iter().map(|jump| jump.to));
    let ends = jumps.iter().map(|jump| Some(jump.from)).chain([None]);
    for (number, (from, lip)) in starts.zip(ends).enumerate() {
        let (height, length) = RAMP;
        let rise = |along: f32| lip.map_or(0.0, |lip| (1.0 - (lip - along) / length).max(0.0));
        let ribbon = Ribbon {
            from,
            to: lip.unwrap_or(lane.length),
            half_width: HALF_WIDTH,
            row: &|along| Row {
                middle: lane.middle(along) + Vec3::Y * (height * powi(rise(along), 2)),
                right: lane.right(along),
                rail_colors: lane.wall_colors(along),
            },
        };
        ribbon.draw(frame, (track, number), circuit);
        let Some(lip) = lip else { continue };
        let ramp = frame.mesh((track, number), Vec3::NEG_Y * (DEPTH - 0.1), || {
            strip(&ribbon.rows(lip - 2.0 * length, lip), [-HALF_WIDTH, HALF_WIDTH], &|_| RAMP_COLOR)
        });
        ramp.texture("arrows.png").repeat(3.0, 6.0).additive().glow(0.8).two_sided();
    }
    if let Some(shortcut) = course.and_then(|course| course.shortcut.as_ref()) {
        let ribbon = Ribbon {
            from: 0.0,
            to: shortcut.length,
            half_width: SHORTCUT_HALF_WIDTH,
            row: &|distance| Row {
                // A little lower, so that the lane covers it where the two meet.
                middle: shortcut.centre(distance).point(Vec3::NEG_Y * 0.3).position,
                right: shortcut.centre(distance).right(),
                rail_colors: [SHORTCUT_COLOR; 2],
            },
        };
        ribbon.draw(frame, (track, usize::MAX), circuit);
    }
    let line = frame
        .plane(lane.centre(0.0), 2.0 * HALF_WIDTH - 2.0, 3.0)
        .offset(Vec3::NEG_Y * (DEPTH - 0.1));
    line.texture("chequers.png").repeat(9.0, 1.5).pixelated().unlit();
}

impl Ribbon<'_> {
    fn draw(&self, frame: &Frame, key: (Track, usize), circuit: &Circuit) {
        let style = circuit.course.as_ref().map_or(Style::Rock, |course| course.plan.style);
        let pieces = ((self.to - self.from) / PIECE_LENGTH).round().max(1.0);
        for piece in 0..pieces as u32 {
            let [from, to] =
                [piece, piece + 1].map(|it| self.from.lerp(self.to, it as f32 / pieces));
            let rows = self.rows(from, to);
            let deck = frame.mesh((key, piece), Vec3::NEG_Y * DEPTH, || {
                strip(&rows, [-self.half_width, self.half_width], &|_| Color::WHITE)
            });
            match style {
                Style::Rock => deck.texture("lane.png").unlit(),
                Style::Light => {
                    deck.texture("road-light.png").color(Air::of(circuit.theme).road).unlit()
                }
                Style::Ice => deck.texture("road-ice.jpg").gloss(0.7).glow(0.25),
                Style::Steel => deck.texture("road-steel.jpg").gloss(0.45).glow(0.12),
            }
            .repeat(1.0, 2.0)
            .two_sided();
            for (side, way) in [-1.0, 1.0].into_iter().enumerate() {
                let middle = way * (self.half_width - 0.6);
                let edges = [middle - RAIL_WIDTH, middle + RAIL_WIDTH];
                let rail = || strip(&rows, edges, &|row| row.rail_colors[side]);
                let rail = frame.mesh((key, piece, side), Vec3::NEG_Y * (DEPTH - 0.05), rail);
                rail.texture(Texture::BEAM).additive().glow(1.0).two_sided();
            }
        }
    }

    fn rows(&self, from: f32, to: f32) -> Vec<Row> {
        let row = |row: u32| (self.row)(from.lerp(to, row as f32 / ROWS_PER_PIECE as f32));
        (0..=ROWS_PER_PIECE).map(row).collect()
    }
}

fn strip(rows: &[Row], [left, right]: [f32; 2], color: &dyn Fn(&Row) -> Color) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.sheet(1, ROWS_PER_PIECE, |u, v| {
        let row = &rows[(v * ROWS_PER_PIECE as f32 + 0.5) as usize];
        (row.middle + row.right * left.lerp(right, u), Vec3::Y, color(row))
    });
    mesh
}

/// A ship's light on the road, which shows how high above it the ship is.
pub fn glow_under(frame: &Frame, circuit: &Circuit, ship: &Ship, paint: Color) {
    let (position, centre) = (frame.predicted(ship.body).position, ship.race.road(circuit));
    let offset = position - centre.position;
    let height = offset.dot(centre.up()) + DEPTH;
    if height > 0.0
        && !ship.is_aloft
        && offset.dot(centre.right()).abs() < HALF_WIDTH
        && offset.length() < 2.0 * HALF_WIDTH
    {
        let spot =
            frame.plane((position - centre.up() * (height - 0.15), centre.orientation), 4.5, 6.0);
        spot.texture(Texture::DOT).color(paint.alpha(0.6)).additive();
    }
}
