//! A road of light under the lane. It is not solid: it shows the edges, the slope and the speed.

use plugin_api::prelude::*;

use crate::circuit::{HALF_WIDTH, Lane, Track};
use crate::ship::Ship;

/// How far it lies below the middle of the lane.
const DEPTH: f32 = 2.4;
/// It is made in pieces of about this length, so that the host can leave out those not in view.
const PIECE_LENGTH: f32 = 40.0;
const ROWS_PER_PIECE: u32 = 20;
const RAIL_WIDTH: f32 = 1.5;

pub fn draw(frame: &Frame, track: Track, lane: &Lane) {
    let pieces = (lane.length / PIECE_LENGTH).round();
    for piece in 0..pieces as u32 {
        let along = |v: f32| (piece as f32 + v) * lane.length / pieces;
        let strip = |from: f32, to: f32, color: &dyn Fn(f32) -> Color| {
            let mut mesh = Mesh::default();
            mesh.sheet(1, ROWS_PER_PIECE, |u, v| {
                (lane.point(along(v), from.lerp(to, u)), Vec3::Y, color(along(v)))
            });
            mesh
        };
        let deck = frame.mesh((track, piece), Vec3::NEG_Y * DEPTH, || {
            strip(-HALF_WIDTH, HALF_WIDTH, &|_| Color::WHITE)
        });
        deck.texture("lane.png").repeat(1.0, 2.0).unlit().two_sided();
        for side in [-1_i8, 1] {
            let middle = f32::from(side) * (HALF_WIDTH - 0.6);
            let rail = || {
                strip(middle - RAIL_WIDTH, middle + RAIL_WIDTH, &|along| {
                    lane.wall_color(along, middle)
                })
            };
            let rail = frame.mesh((track, piece, side), Vec3::NEG_Y * (DEPTH - 0.05), rail);
            rail.texture(Texture::BEAM).additive().glow(1.0).two_sided();
        }
    }
    let line = frame
        .plane(lane.centre(0.0), 2.0 * HALF_WIDTH - 2.0, 3.0)
        .offset(Vec3::NEG_Y * (DEPTH - 0.1));
    line.texture("chequers.png").repeat(9.0, 1.5).pixelated().unlit();
}

/// A ship's light on the road, which shows how high above it the ship is.
pub fn glow_under(frame: &Frame, lane: &Lane, ship: &Ship, paint: Color) {
    let (position, centre) = (frame.predicted(ship.body).position, lane.centre(ship.race.along));
    let offset = position - centre.position;
    let height = offset.dot(centre.up()) + DEPTH;
    if height > 0.0
        && offset.dot(centre.right()).abs() < HALF_WIDTH
        && offset.length() < 2.0 * HALF_WIDTH
    {
        let spot =
            frame.plane((position - centre.up() * (height - 0.15), centre.orientation), 4.5, 6.0);
        spot.texture(Texture::DOT).color(paint.alpha(0.6)).additive();
    }
}
