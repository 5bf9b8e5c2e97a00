use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};

use super::{Color, Frame, Spot, Widget};
use crate::Place;

/// Dots and arrows that are off the map wait this far inside its edge.
const EDGE_MARGIN: f32 = 7.0;

/// A square map of the world from above, with -Z at the top. Draw on it with places in the world.
///
/// ```
/// # use plugin_api::prelude::*;
/// # fn draw(frame: &Frame, player: Body, shark: Body) {
/// let map = frame.minimap(Anchor::BottomLeft, 180.0, Vec3::ZERO, 100.0);
/// map.dot(shark, 4.0).color(Color::RED);
/// map.arrow(player, 7.0);
/// # }
/// ```
#[derive(Clone, Copy)]
pub struct Minimap<'a> {
    frame: &'a Frame,
    middle: Spot,
    half_size: f32,
    center: Vec2,
    /// From the world's X and Z to HUD units, as a complex number.
    scale: Vec2,
}

impl Frame {
    /// A map `size` HUD units wide, that shows `span` units of the world around `center`.
    #[track_caller]
    pub fn minimap(
        &self,
        spot: impl Into<Spot>,
        size: f32,
        center: impl Place,
        span: f32,
    ) -> Minimap<'_> {
        let spot: Spot = spot.into();
        self.panel(spot, size, size);
        self.panel(spot, size, size).size(1.5).color(Color::WHITE.alpha(0.25));
        Minimap {
            frame: self,
            middle: Spot { offset: spot.offset + (0.5 - spot.anchor.fraction()) * size, ..spot },
            half_size: size / 2.0,
            center: self.predict(center.body()).position.xz(),
            scale: Vec2::X * size / span,
        }
    }
}

impl<'a> Minimap<'a> {
    /// Turns it so that this direction is at the top.
    pub fn facing(self, direction: Vec3) -> Self {
        let ahead = direction.xz().normalize_or(Vec2::NEG_Y);
        Self { scale: -ahead.yx() * self.scale.length(), ..self }
    }

    /// Where a place is on the HUD. If it is off the map, that is at the edge.
    pub fn spot(&self, place: impl Place) -> Spot {
        let offset = self.offset(self.frame.predict(place.body()).position);
        let beyond = offset.abs().max_element() / (self.half_size - EDGE_MARGIN).max(1.0);
        let offset = offset / beyond.max(1.0);
        self.middle.by(offset.x, offset.y)
    }

    /// A circle, with a radius in HUD units.
    pub fn dot(&self, place: impl Place, radius: f32) -> Widget<'a> {
        self.frame.dot(self.spot(place), radius)
    }

    /// A triangle that points the way that the place faces.
    pub fn arrow(&self, place: impl Place, radius: f32) -> Widget<'a> {
        let ahead =
            self.scale.rotate(place.body().forward().xz()).normalize_or(Vec2::NEG_Y) * radius;
        let corners = [Vec2::X, Vec2::new(-0.7, 0.65), Vec2::new(-0.7, -0.65)];
        self.frame.polygon(self.spot(place), corners.map(|corner| ahead.rotate(corner)))
    }

    /// A line through points.
    pub fn path(&self, points: impl IntoIterator<Item = Vec3>) -> Widget<'a> {
        self.clipped(
            self.frame.path(self.middle, points.into_iter().map(|point| self.offset(point))),
        )
    }

    /// The ground between two opposite corners, such as a room.
    pub fn area(&self, a: Vec3, b: Vec3) -> Widget<'a> {
        let (min, max) = (a.min(b), a.max(b));
        let corners = [min, min.with_x(max.x), max, max.with_x(min.x)];
        self.clipped(self.frame.polygon(self.middle, corners.map(|corner| self.offset(corner))))
    }

    fn offset(&self, point: Vec3) -> Vec2 {
        self.scale.rotate(point.xz() - self.center)
    }

    fn clipped(&self, widget: Widget<'a>) -> Widget<'a> {
        let clip = [-1.0, 1.0].map(|side| self.middle.offset + side * (self.half_size - 4.0));
        widget.change(|item| item.clip = Some(clip))
    }
}
