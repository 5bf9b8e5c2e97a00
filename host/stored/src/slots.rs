use cabinet_driver::Stored;
use cabinet_session::Recording;

use crate::runs::Slot;
use crate::{Profile, keepsakes};

/// Stores what one driver gives it.
pub struct Slots {
    save: Slot,
    latest: Slot,
}

impl Default for Slots {
    fn default() -> Self {
        Self { save: Slot::SAVE, latest: Slot::LATEST }
    }
}

impl Slots {
    /// The save and the latest replay that the game has now are the ones that may be replaced.
    pub fn claim(&mut self, profile: &Profile, game: &str) {
        self.save.claim(profile, game);
        self.latest.claim(profile, game);
    }

    /// The save that is being continued is the one that may be replaced, wherever it lies.
    pub fn continue_from(&mut self, save: &Recording) {
        self.save.claim_only(save);
    }

    pub fn store(&mut self, profile: &Profile, stored: Stored) {
        match stored {
            Stored::Keepsakes(game, kept) => keepsakes::add(profile, &game, kept),
            Stored::Save(run) => self.save.replace(profile, run),
            Stored::Latest(run) => self.latest.replace(profile, run),
            Stored::Ended(run) => {
                self.save.close(profile, &run);
                self.latest.replace(profile, run);
            }
        }
    }
}
