use egui::{Rangef, Rect};

/// A part of a menu that takes a click.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hotspot {
    pub rect: Rect,
    /// That of its item.
    pub id: u32,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// It only keeps the click from the game.
    Panel,
    Button,
    Field,
    /// With the two ends of its track.
    Slider(Rangef),
    /// The left arrow of a choice.
    Back,
    /// A list's arrow. Its item is an entry that is out of sight.
    Scroll,
}
