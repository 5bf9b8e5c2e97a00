use cabinet_driver::{Stats, Stored};
use cabinet_session::Recording;

use crate::runs::Slot;
use crate::{Profile, keepsakes, player, results, stats};

/// Stores what one driver gives it.
pub struct Slots {
    save: Slot,
    latest: Slot,
    /// Whether the launcher has been told to open on this game.
    is_last_game: bool,
}

impl Default for Slots {
    fn default() -> Self {
        Self { save: Slot::SAVE, latest: Slot::LATEST, is_last_game: false }
    }
}

impl Slots {
    /// The latest replay that the game has now is the one that may be replaced. Its saves all stay.
    pub fn begin(&mut self, profile: &Profile, game: &str) -> Stats {
        self.latest.claim(profile, game);
        stats::load(profile, game)
    }

    /// The save that is being continued is the one that may be replaced, wherever it lies.
    pub fn continue_from(&mut self, save: &Recording) {
        self.save.claim_only(save);
    }

    pub fn store(&mut self, profile: &Profile, stored: Stored) {
        match stored {
            Stored::Keepsakes(game, kept) => keepsakes::add(profile, &game, kept),
            Stored::Stats(game, more) => {
                stats::add(profile, &game, more);
                if !std::mem::replace(&mut self.is_last_game, true) {
                    player::set_last_game(profile, &game);
                }
            }
            Stored::Name(game, name) => {
                player::set_name(profile, &name);
                results::sign_newest(profile, &game, &name);
            }
            Stored::Save(mut run) => {
                run.label.time = cabinet_ui::seconds_since_1970();
                self.save.replace(profile, run);
            }
            Stored::Latest(run) => self.latest.replace(profile, run),
            Stored::Ended(run) => {
                self.save.close(profile, &run);
                self.latest.replace(profile, run);
            }
        }
    }
}
