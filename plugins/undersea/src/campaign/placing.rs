//! Turns the coordinates on a line of a dive's file into places in its sea.

use std::f32::consts::TAU;

use plugin_api::lines::Line;
use plugin_api::math::sin;
use plugin_api::prelude::*;

use crate::reef::{Kind, Piece};
use crate::sea::{self, Sea};

/// X is measured from the middle of the sea, however that winds, and the height from the bed.
fn point(line: &mut Line, sea: &Sea, has_height: bool) -> Result<Vec3, String> {
    let x = line.number("X", -sea.reach.x..=sea.reach.x)?;
    let height = if has_height { line.number("the height", 0.0..=sea::DEPTH - 4.0)? } else { 0.0 };
    let z = line.number("Z", -sea.reach.y..=sea.reach.y)?;
    let place = sea.on_bed(vec3(x + sea.middle(z), 0.0, z));
    Ok(place.with_y((place.y + height).min(sea::DEPTH - 2.0)))
}

pub fn in_water(line: &mut Line, sea: &Sea) -> Result<Vec3, String> {
    point(line, sea, true)
}

pub fn on_bed(line: &mut Line, sea: &Sea) -> Result<Vec3, String> {
    point(line, sea, false)
}

/// Keeps the bed bare round a place, and returns the place.
pub fn clear(place: Vec3, radius: f32, sea: &mut Sea) -> Vec3 {
    sea.clearings.push((place.xz(), radius));
    place
}

/// So many places from one point to another, or in a ring round the first that begins at the second.
pub fn swarm(line: &mut Line, sea: &Sea) -> Result<Vec<Vec3>, String> {
    let is_ring = line.choice("the shape", &[("line", false), ("ring", true)])?;
    let count = line.number("the number of jellyfish", 1..=30_usize)?;
    let (from, to) = (in_water(line, sea)?, in_water(line, sea)?);
    let berth = |index: usize| {
        let place = if is_ring {
            from + Quat::from_rotation_y(TAU * index as f32 / count as f32) * (to - from)
        } else {
            from.lerp(to, index as f32 / (count - 1).max(1) as f32)
        };
        sea.submerge(sea.within_edge(place + Vec3::Y * 0.5 * sin(2.0 * index as f32)), 3.0)
    };
    Ok((0..count).map(berth).collect())
}

pub fn thicket(line: &mut Line, sea: &mut Sea) -> Result<(Vec3, f32), String> {
    const GROUND_PER_PLANT: f32 = 4.5;
    let (middle, radius) = (on_bed(line, sea)?, line.number("the radius", 4.0..=12.0_f32)?);
    let plants = (radius * radius / GROUND_PER_PLANT) as usize;
    for index in 0..plants {
        let (turn, out) = (2.4 * index as f32, ((index + 1) as f32 / plants as f32).sqrt());
        let root =
            sea.on_bed(middle + Quat::from_rotation_y(turn) * Vec3::X * out * (radius - 1.0));
        sea.landmarks.push(Piece::upright(Kind::BullKelp, root, turn, 1.3 - 0.35 * out));
    }
    Ok((clear(middle, radius, sea), radius))
}
