//! What a player sees of Cabinet itself: the launcher, the menus and the developer's overlay.
//!
//! [`Screens`] takes a window's input and lays out its frames. It reaches files and threads only
//! through a [`FrontEnd`]. A game is watched through a [`Feed`], at whose far end a [`Presenter`]
//! turns what the driver draws into scenes.

mod access;
mod calendar;
mod captions;
mod cover;
mod feed;
mod front_end;
mod game_menus;
mod input;
mod keyboard;
mod lag;
mod launcher;
mod list;
mod listing;
mod menu;
mod notices;
mod overlay;
mod panels;
mod play;
mod preferences;
mod presenter;
mod report;
mod room;
mod screens;
mod settings;
mod shape;
mod sound;
mod splash;
mod theme;
mod touch;

pub use access::Focused;
pub use calendar::seconds_since_1970;
pub use cover::read_cover;
pub use feed::Feed;
pub use front_end::{
    Abilities, FrontEnd, InstallStep, Installation, Selection, Storage, Transition,
};
pub use input::{Device, Nav, PadId, beyond_dead_zone};
pub use listing::{
    GameEntry, GameKind, KEPT_RESULTS, Listing, MAX_SAVES, Player, Records, RunResult, Save,
};
pub use panels::NATIVE_CODE;
pub use presenter::{Costs, Presenter, Request, Update};
pub use report::{Report, check_sounds};
pub use screens::{Screens, Screenshot, WindowState};
pub use settings::{Dial, Scale, Settings};
pub use splash::Splash;
pub use theme::{capitalised, install_theme};
