//! A narrow, straight way from one place on the lane to a later one.

use plugin_api::prelude::*;

use super::Piece;
use crate::circuit::Lane;

pub const HALF_WIDTH: f32 = 7.0;
/// The lane must head along it at both ends, to within the angle that has this cosine.
const LEAST_ALIGNMENT: f32 = 0.95;

pub struct Shortcut {
    /// Where it leaves the lane and where it joins it again, as `along`s of the lane.
    pub from: f32,
    pub to: f32,
    pub length: f32,
    start: Body,
}

impl Shortcut {
    pub fn new(piece: &Piece, lane: &Lane) -> Result<Self, String> {
        let [start, end] = [piece.from, piece.to].map(|along| lane.centre(along));
        let way = end.position - start.position;
        if [start, end].iter().any(|it| it.forward().dot(way.normalize_or_zero()) < LEAST_ALIGNMENT)
        {
            return Err(
                "a shortcut is straight, so the lane must head along it at both ends".into()
            );
        }
        let start = Body::at(start.position).facing(way);
        Ok(Self { from: piece.from, to: piece.to, length: way.length(), start })
    }

    /// Its middle, so far from its start.
    pub fn centre(&self, distance: f32) -> Body {
        Body { position: self.start.position + self.start.forward() * distance, ..self.start }
    }

    /// How far from its start a position is, and how far from its middle, if that lies beside it.
    pub fn measure(&self, position: Vec3) -> Option<(f32, f32)> {
        let distance = (position - self.start.position).dot(self.start.forward());
        let aside = self.centre(distance).position.xz().distance(position.xz());
        (0.0..self.length).contains(&distance).then_some((distance, aside))
    }

    /// The lane's `along` that is as near to the end as this distance is.
    pub fn along(&self, distance: f32) -> f32 {
        self.from.lerp(self.to, distance / self.length)
    }

    /// How far from its start an `along` is, for a ship that takes it. That is below zero before it.
    pub fn distance(&self, along: f32) -> f32 {
        let within = along.clamp(self.from, self.to);
        (within - self.from) / (self.to - self.from) * self.length + along - within
    }
}
