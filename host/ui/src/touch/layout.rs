//! Where a scheme's sticks and buttons are on the screen.

use cabinet_session::Source;
use egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::scheme::{MOST_BUTTONS, Scheme};
use crate::input::HostAction;

pub const STICK_RADIUS: f32 = 62.0;
/// From a bottom corner to the middle of its stick.
const STICK_INSET: Vec2 = vec2(116.0, 124.0);
/// Each button's middle from the bottom right corner, and its radius. They lie round the thumb.
const PLACES: [(f32, f32, f32); MOST_BUTTONS] = [
    (92.0, 100.0, 50.0),
    (198.0, 72.0, 39.0),
    (176.0, 172.0, 39.0),
    (80.0, 208.0, 39.0),
    (286.0, 60.0, 34.0),
    (266.0, 146.0, 34.0),
];
/// The host's own buttons go down the left edge from here, as a share of the height.
const HOST_TOP: f32 = 0.27;
const HOST_INSET: f32 = 14.0;
const HOST_SIZE: f32 = 46.0;
const DRAWER_BUTTON: Vec2 = vec2(168.0, 46.0);
const GAP: f32 = 8.0;
/// A finger that is this far outside a button still presses it.
const REACH: f32 = 14.0;

/// Which of the controls are of use at present.
#[derive(Clone, Copy)]
pub struct Offer {
    pub plays: bool,
    pub pauses: bool,
    pub rewinds: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Game(Source),
    Host(HostAction),
    Drawer,
}

/// Its ends are round.
pub struct TouchButton {
    pub purpose: Purpose,
    pub label: String,
    pub rect: Rect,
}

pub struct Layout {
    pub screen: Rect,
    pub is_playing: bool,
    /// Where each rests.
    pub sticks: Vec<Pos2>,
    pub buttons: Vec<TouchButton>,
}

impl Default for Layout {
    fn default() -> Self {
        Self { screen: Rect::ZERO, is_playing: false, sticks: Vec::new(), buttons: Vec::new() }
    }
}

impl Layout {
    pub fn new(scheme: &Scheme, screen: Rect, offer: Offer, is_drawer_open: bool) -> Self {
        let mut layout = Self { screen, is_playing: offer.plays, ..Self::default() };
        let mut at = pos2(screen.left() + HOST_INSET, screen.top() + HOST_TOP * screen.height());
        for (is_offered, label, purpose) in [
            (offer.pauses, "pause", Purpose::Host(HostAction::Pause)),
            (offer.rewinds, "rewind", Purpose::Host(HostAction::Rewind)),
            (offer.plays && !scheme.drawer.is_empty(), "more", Purpose::Drawer),
        ] {
            if is_offered {
                layout.add(label, purpose, Rect::from_min_size(at, Vec2::splat(HOST_SIZE)));
            }
            at.y += HOST_SIZE + GAP;
        }
        if offer.plays {
            layout.add_thumb_controls(scheme, is_drawer_open);
        }
        if offer.plays && is_drawer_open {
            layout.add_drawer(scheme);
        }
        layout
    }

    /// Moves the host's buttons to the right edge, or up or down it, if they would lie on a game's menu.
    pub fn make_way(&mut self, menus: &[Rect]) {
        let (across, height) =
            (self.screen.width() - 2.0 * HOST_INSET - HOST_SIZE, self.screen.height());
        let (up, down) = (
            HOST_INSET - HOST_TOP * height,
            (1.0 - HOST_TOP) * height - 2.0 * HOST_SIZE - GAP - HOST_INSET,
        );
        let mut own = Vec::from_iter(
            self.buttons.iter_mut().filter(|it| matches!(it.purpose, Purpose::Host(_))),
        );
        let is_free = |shift: &Vec2| {
            own.iter()
                .all(|it| menus.iter().all(|menu| !menu.intersects(it.rect.translate(*shift))))
        };
        let shifts =
            [Vec2::ZERO, vec2(0.0, up), vec2(across, 0.0), vec2(across, up), vec2(across, down)];
        let shift = shifts.into_iter().find(is_free).unwrap_or_default();
        own.iter_mut().for_each(|it| it.rect = it.rect.translate(shift));
    }

    pub fn button_at(&self, at: Pos2) -> Option<Purpose> {
        let beyond_rim = |TouchButton { rect, .. }: &TouchButton| {
            let radius = rect.height() / 2.0;
            rect.shrink(radius).distance_to_pos(at) - radius
        };
        let near = self.buttons.iter().filter(|button| beyond_rim(button) < REACH);
        near.min_by(|a, b| beyond_rim(a).total_cmp(&beyond_rim(b))).map(|button| button.purpose)
    }

    fn add_thumb_controls(&mut self, scheme: &Scheme, is_drawer_open: bool) {
        let (left, right) = (self.screen.left_bottom(), self.screen.right_bottom());
        let homes = [left + STICK_INSET * vec2(1.0, -1.0), right - STICK_INSET];
        self.sticks = homes[..scheme.sticks.len()].into();
        // A second stick has the corner, and the buttons are above it.
        let lift = if self.sticks.len() > 1 { STICK_INSET.y + STICK_RADIUS - 24.0 } else { 0.0 };
        let buttons = scheme.buttons.iter().zip(PLACES).filter(|_| !is_drawer_open);
        for ((label, source), (x, y, radius)) in buttons {
            let rect = Rect::from_center_size(right - vec2(x, y + lift), Vec2::splat(2.0 * radius));
            self.add(label, Purpose::Game(*source), rect);
        }
    }

    /// In columns from the right thumb's corner, in place of its usual buttons.
    fn add_drawer(&mut self, scheme: &Scheme) {
        let room = self.screen.shrink2(vec2(24.0, 40.0));
        let pitch = DRAWER_BUTTON + Vec2::splat(GAP);
        let most_rows = ((room.height() / pitch.y) as usize).max(1);
        let rows = scheme.drawer.len().div_ceil(scheme.drawer.len().div_ceil(most_rows).max(1));
        for (index, (label, source)) in scheme.drawer.iter().enumerate() {
            let back = vec2((1 + index / rows) as f32, (rows - index % rows) as f32) * pitch;
            let rect = Rect::from_min_size(room.right_bottom() - back, DRAWER_BUTTON);
            self.add(label, Purpose::Game(*source), rect);
        }
    }

    fn add(&mut self, label: &str, purpose: Purpose, rect: Rect) {
        self.buttons.push(TouchButton { purpose, label: label.into(), rect });
    }
}
