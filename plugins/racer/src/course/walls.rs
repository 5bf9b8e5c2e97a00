//! A course's walls. They are smooth, so a ship that grazes one slides along it.

use plugin_api::prelude::*;

use super::{Course, PieceKind, shortcut};
use crate::circuit::{HALF_WIDTH, Lane};

const STEP: f32 = 5.0;
const THICKNESS: f32 = 3.0;
/// Higher than a jump goes.
const HEIGHT: f32 = 24.0;

/// One straight length of wall, whose face lies on the edge of the road.
pub struct Wall {
    /// The middle of its face, facing the way of the race.
    pub place: Body,
    pub length: f32,
    /// -1 on the left, and 1 on the right.
    pub side: f32,
    /// None on the shortcut.
    pub along: Option<f32>,
}

impl Wall {
    fn between(from: Vec3, to: Vec3, side: f32, along: Option<f32>) -> Self {
        let place = Body::at(from.midpoint(to)).facing(to - from);
        Self { place, length: from.distance(to), side, along }
    }

    pub fn add_collider<T: Copy + 'static>(&self, out: &mut Colliders<T>, tag: T) {
        let position = self.place.position + self.place.right() * self.side * THICKNESS / 2.0;
        let size = vec3(THICKNESS, HEIGHT, self.length + 0.2);
        out.cuboid(tag, Body { position, ..self.place }, size);
    }
}

pub fn all(course: &Course, lane: &Lane) -> Vec<Wall> {
    let mut walls = Vec::new();
    for side in [-1.0, 1.0] {
        let edge = |along: f32| lane.point(along, side * HALF_WIDTH);
        let lengths = stretches(lane.length)
            .map(|(from, to)| Wall::between(edge(from), edge(to), side, Some(from.midpoint(to))));
        walls.extend(lengths.filter(|wall| !is_open(course, wall)));

        let Some(cut) = &course.shortcut else { continue };
        let edge = |distance: f32| {
            cut.centre(distance).point(Vec3::X * side * shortcut::HALF_WIDTH).position
        };
        let marks = lane.marks(cut.from, cut.to);
        let is_outside_lane = |wall: &Wall| {
            let along = lane.nearest_among(wall.place.position, &marks);
            lane.point(along, 0.0).distance(wall.place.position) > HALF_WIDTH + 0.5
        };
        let lengths =
            stretches(cut.length).map(|(from, to)| Wall::between(edge(from), edge(to), side, None));
        walls.extend(lengths.filter(is_outside_lane));
    }
    walls
}

fn stretches(length: f32) -> impl Iterator<Item = (f32, f32)> {
    let count = (length / STEP).round();
    (0..count as u32).map(move |it| (it as f32 * length / count, (it + 1) as f32 * length / count))
}

/// The lane has no wall over a jump, beside the moon, or across the mouths of the shortcut.
fn is_open(course: &Course, wall: &Wall) -> bool {
    let (along, position) = (wall.along.unwrap_or_default(), wall.place.position);
    let is_mouth = course.shortcut.as_ref().is_some_and(|cut| {
        (cut.from..cut.to).contains(&along)
            && cut.measure(position).is_some_and(|(_, aside)| aside < shortcut::HALF_WIDTH)
    });
    is_mouth
        || course.piece_at(PieceKind::Jump, along).is_some()
        || course.moon_at(along).is_some_and(|moon| moon.side == wall.side)
}
