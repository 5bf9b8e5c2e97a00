//! Gives each item of a menu its rectangle. Widths come from above, and heights from below.

use std::ops::Range;

use egui::{Pos2, Rect, Vec2, vec2};
use plugin_api::wire::{Item, Kind};

use super::pen::{Pen, Style};
use crate::hud::units::offset;

const PADDING: f32 = 26.0;
const GAP: f32 = 10.0;
const CONTROL_HEIGHT: f32 = 54.0;
const ENTRY_HEIGHT: f32 = 44.0;
/// Above a list or a speech that has a label.
pub const CAPTION_HEIGHT: f32 = 32.0;
/// Beside a list that scrolls.
pub const ARROWS_WIDTH: f32 = 48.0;

pub struct Tree<'a> {
    pub items: &'a [Item],
    pub children: Vec<Vec<usize>>,
}

#[derive(Default)]
pub struct Layout {
    pub size: Vec2,
    /// Of the items that show, parents first, from the menu's own corner.
    pub rects: Vec<(usize, Rect)>,
}

impl<'a> Tree<'a> {
    pub fn new(items: &'a [Item]) -> Self {
        let mut children = vec![Vec::new(); items.len()];
        for (index, item) in items.iter().enumerate() {
            item.parent.into_iter().for_each(|parent| children[parent as usize].push(index));
        }
        Self { items, children }
    }

    pub fn lay_out(&self, pen: &Pen, root: usize, width: f32) -> Layout {
        let mut rects = Vec::new();
        let height = self.place(pen, root, Pos2::ZERO, width, &mut rects);
        Layout { size: vec2(width, height), rects }
    }

    /// Which of an item's children show.
    pub fn shown(&self, index: usize) -> Range<usize> {
        let count = self.children[index].len();
        match self.items[index].kind {
            Kind::List { first, rows } => {
                count.min(first as usize)..count.min(first.saturating_add(rows) as usize)
            }
            _ => 0..count,
        }
    }

    /// Returns its height.
    fn place(
        &self,
        pen: &Pen,
        index: usize,
        corner: Pos2,
        width: f32,
        rects: &mut Vec<(usize, Rect)>,
    ) -> f32 {
        let (Item { label, kind, .. }, scale) = (&self.items[index], pen.scale);
        let (children, slot) = (&self.children[index][self.shown(index)], rects.len());
        rects.push((index, Rect::NOTHING));
        let caption = if label.is_empty() { 0.0 } else { CAPTION_HEIGHT * scale };
        let mut stack = |from: Vec2, width: f32, gap: f32| {
            let below = children.iter().fold(from.y, |y, child| {
                y + self.place(pen, *child, corner + vec2(from.x, y), width, rects) + gap
            });
            from.y.max(below - gap)
        };
        let height = match kind {
            Kind::Menu { .. } => {
                let padding = PADDING * scale;
                stack(Vec2::splat(padding), width - 2.0 * padding, GAP * scale) + padding
            }
            Kind::Column => stack(Vec2::ZERO, width, GAP * scale),
            Kind::List { .. } => {
                let scrolls = children.len() < self.children[index].len();
                stack(
                    vec2(0.0, caption),
                    width - f32::from(scrolls) * ARROWS_WIDTH * scale,
                    4.0 * scale,
                )
            }
            Kind::Row => {
                let pitch = (width + GAP * scale) / children.len().max(1) as f32;
                let cell = |(number, child): (usize, &usize)| {
                    self.place(
                        pen,
                        *child,
                        corner + vec2(pitch * number as f32, 0.0),
                        pitch - GAP * scale,
                        rects,
                    )
                };
                children.iter().enumerate().map(cell).fold(0.0, f32::max)
            }
            Kind::Space => GAP * scale,
            Kind::Heading => pen.paragraph(label, Style::HEADING, width).size().y + 6.0 * scale,
            Kind::Text => pen.paragraph(label, Style::TEXT, width).size().y + 6.0 * scale,
            Kind::Speech { text, .. } => {
                caption + pen.paragraph(text, Style::SPEECH, width).size().y
            }
            Kind::Image(size) => {
                let size = offset(*size).max(Vec2::splat(1.0)) * scale;
                size.y * (width / size.x).min(1.0)
            }
            Kind::Entry { .. } => ENTRY_HEIGHT * scale,
            _ => CONTROL_HEIGHT * scale,
        };
        rects[slot].1 = Rect::from_min_size(corner, vec2(width.max(0.0), height.max(0.0)));
        height
    }
}
