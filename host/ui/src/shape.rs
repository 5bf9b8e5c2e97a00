//! How large the menus are. On a phone they are larger than the HUD, so that a finger can work them.

use cabinet_scene::hud_scale;
use egui::{Rect, Ui, vec2};
use glam::Vec2;

/// A screen on which a HUD unit is less than this many of the system's points is a small one.
const SMALL: f32 = 0.7;
/// There the menus have at least this much room, lying or upright, and are no larger than this.
const LOW_ROOM: Vec2 = Vec2::new(960.0, 480.0);
const NARROW_ROOM: Vec2 = Vec2::new(560.0, 960.0);
const MOST_POINTS: f32 = 0.9;

/// The room that the menus have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Roomy,
    /// A phone on its side, or a window with larger text.
    Low,
    /// A phone that is upright.
    Narrow,
}

impl Shape {
    pub fn of(ui: &Ui) -> Self {
        match ui.content_rect().size() {
            size if size.x < LOW_ROOM.x - 1.0 => Self::Narrow,
            size if size.y < 719.0 => Self::Low,
            _ => Self::Roomy,
        }
    }

    /// Between the launcher and the sides of the screen.
    pub fn margin(self) -> f32 {
        self.pick(72.0, 40.0, 24.0)
    }

    pub fn pick<T>(self, roomy: T, low: T, narrow: T) -> T {
        match self {
            Self::Roomy => roomy,
            Self::Low => low,
            Self::Narrow => narrow,
        }
    }
}

/// Each player's part of the screen, in the menus' units.
pub fn panes(ui: &Ui, players: usize) -> impl Iterator<Item = Rect> + use<> {
    let screen = ui.max_rect();
    cabinet_scene::panes(Vec2::new(screen.width(), screen.height()), players).map(
        move |(corner, size)| {
            Rect::from_min_size(screen.min + vec2(corner.x, corner.y), vec2(size.x, size.y))
        },
    )
}

/// Pixels for each unit of the menus. `density` is the pixels for each of the system's points, and `zoom` is
/// the player's factor on the size of text.
pub fn menu_scale(pixels: Vec2, density: f32, is_touch_screen: bool, zoom: f32) -> f32 {
    let usual = hud_scale(pixels);
    let wanted =
        if is_touch_screen && usual < SMALL * density { MOST_POINTS * density } else { usual };
    let room = if pixels.x > pixels.y { LOW_ROOM } else { NARROW_ROOM };
    (pixels / room).min_element().min(wanted * zoom)
}

#[test]
fn a_row_of_a_menu_is_large_enough_for_a_finger_and_a_mouse_gets_the_huds_size() {
    for points in [[844.0, 390.0], [390.0, 844.0], [667.0, 375.0], [768.0, 1024.0]] {
        let pixels = 3.0 * Vec2::from(points);
        assert!(46.0 * menu_scale(pixels, 3.0, true, 1.0) / 3.0 >= 30.0, "{points:?}");
        assert_eq!(menu_scale(pixels, 3.0, false, 1.0), hud_scale(pixels));
    }
}
