//! A game's own menus, dialogue and fades.
//!
//! List a menu in each `update` in which it is to show. The host lays it out and draws it, and it
//! works by mouse, keys, pad and touch. What a player does with it is part of the tick's input, so
//! it replays and rewinds.
//!
//! ```
//! # use plugin_api::prelude::*;
//! # fn update(name: &mut String, is_playing: &mut bool, ctx: &mut Context) {
//! let menu = ctx.menu(Anchor::Center);
//! menu.heading("Hopper");
//! menu.field("Name", name, 12);
//! if menu.button("Play") {
//!     *is_playing = true;
//! }
//! if menu.button("Quit") {
//!     ctx.quit();
//! }
//! # }
//! ```

mod board;
mod dialogue;
mod fade;
mod items;
mod navigation;
mod theme;

pub(crate) use board::Board;
pub use dialogue::Dialogue;
pub use fade::Fade;
pub use items::Menu;
pub(crate) use navigation::withhold_steering;
pub use theme::Theme;
pub(crate) use theme::shown_menus;
