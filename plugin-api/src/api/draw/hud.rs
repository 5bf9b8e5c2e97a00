use std::fmt::Display;

use glam::Vec2;

use super::texture::cell_crop;
use super::{Anchor, Color, Frame, Spot, Texture};
use crate::Place;
use crate::wire::{Figure, HudItem};

/// A piece of the HUD that is being drawn. Later pieces cover earlier ones.
pub struct Widget<'a> {
    frame: &'a Frame,
    index: usize,
}

impl Widget<'_> {
    /// Sets its colour.
    pub fn color(self, color: Color) -> Self {
        self.change(|item| item.color = color)
    }

    /// Sets the height of text (28 by default) or the width of a path (2). On a panel, dot or
    /// polygon, draws only an outline of this width.
    pub fn size(self, size: f32) -> Self {
        self.change(|item| item.size = size)
    }

    /// Makes text bold.
    pub fn bold(self) -> Self {
        self.change(|item| item.bold = true)
    }

    /// Sets the radius of a panel's or bar's corners.
    pub fn rounded(self, radius: f32) -> Self {
        self.change(|item| item.rounding = radius)
    }

    /// Says which point of a text, panel, bar or image lies on its spot. By default that is the spot's own
    /// anchor, so text at `TopRight` ends at the right.
    pub fn align(self, anchor: Anchor) -> Self {
        self.change(|item| item.pivot = anchor.fraction())
    }

    /// Writes text in a TTF or OTF file of the game's own.
    pub fn font(self, file: &str) -> Self {
        let font = self.frame.name(file);
        self.change(|item| item.resource = Some(font))
    }

    /// Breaks text into lines that are at most this wide.
    pub fn wrap(self, width: f32) -> Self {
        self.change(|item| item.wrap = Some(width))
    }

    /// Turns an image clockwise about its centre.
    pub fn rotate(self, radians: f32) -> Self {
        self.change(|item| item.angle = radians)
    }

    /// Shows one cell of an image; see [`Object::cell`](crate::Object::cell).
    pub fn cell(self, index: u32, columns: u32, rows: u32) -> Self {
        self.change(|item| item.crop = cell_crop(index, columns, rows))
    }

    pub(super) fn change(self, change: impl FnOnce(&mut HudItem)) -> Self {
        change(&mut self.frame.this_frame().hud[self.index]);
        self
    }
}

/// # The HUD
impl Frame {
    /// Text, which may have several lines.
    #[track_caller]
    pub fn text(&self, spot: impl Into<Spot>, text: impl Display) -> Widget<'_> {
        self.widget(spot.into(), Figure::Text(text.to_string())).size(28.0)
    }

    /// Text that stands over a place in the world, unless that is behind the camera. Set the camera
    /// first. For a bar or an image there, see [`project`](Self::project).
    #[track_caller]
    pub fn text_over(&self, place: impl Place, text: impl Display) -> Widget<'_> {
        match self.project(place) {
            Some(spot) => self.text(spot, text).size(22.0).align(Anchor::Bottom),
            None => self.widget(Spot::default(), Figure::Nothing),
        }
    }

    /// A rectangle, dark and see-through unless you give it a colour.
    #[track_caller]
    pub fn panel(&self, spot: impl Into<Spot>, width: f32, height: f32) -> Widget<'_> {
        let panel = self.widget(spot.into(), Figure::Panel(Vec2::new(width, height)));
        panel.color(Color::hex(0x0a0e1c).alpha(0.6)).rounded(12.0)
    }

    /// A gauge that is filled from the left by `fraction`, from 0 to 1.
    #[track_caller]
    pub fn bar(&self, spot: impl Into<Spot>, width: f32, height: f32, fraction: f32) -> Widget<'_> {
        self.widget(spot.into(), Figure::Bar(Vec2::new(width, height), fraction))
            .rounded(height / 2.0)
    }

    /// A picture: a file's name, or a [`Texture`]. A colour tints it.
    #[track_caller]
    pub fn image<'a>(
        &self,
        texture: impl Into<Texture<'a>>,
        spot: impl Into<Spot>,
        width: f32,
        height: f32,
    ) -> Widget<'_> {
        let texture = texture.into().key(self);
        self.widget(spot.into(), Figure::Image(Vec2::new(width, height)))
            .change(|item| item.resource = Some(texture))
    }

    /// How many HUD units are on screen. That is at least 1280 by 720, or 853 by 480 with larger text or
    /// on a small split screen.
    pub fn hud_size(&self) -> Vec2 {
        self.view.hud_size
    }

    /// A circle centred on the spot.
    #[track_caller]
    pub fn dot(&self, spot: impl Into<Spot>, radius: f32) -> Widget<'_> {
        self.widget(spot.into(), Figure::Dot(radius))
    }

    /// A line through points that are measured from the spot.
    #[track_caller]
    pub fn path(
        &self,
        spot: impl Into<Spot>,
        points: impl IntoIterator<Item = Vec2>,
    ) -> Widget<'_> {
        self.widget(spot.into(), Figure::Path(points.into_iter().collect())).size(2.0)
    }

    /// A convex shape whose corners are measured from the spot.
    #[track_caller]
    pub fn polygon(
        &self,
        spot: impl Into<Spot>,
        corners: impl IntoIterator<Item = Vec2>,
    ) -> Widget<'_> {
        self.widget(spot.into(), Figure::Polygon(corners.into_iter().collect()))
    }

    #[track_caller]
    fn widget(&self, spot: Spot, figure: Figure) -> Widget<'_> {
        let hud = &mut self.this_frame().hud;
        hud.push(HudItem { figure, spot, pivot: spot.anchor.fraction(), ..HudItem::default() });
        Widget { frame: self, index: hud.len() - 1 }
    }
}
