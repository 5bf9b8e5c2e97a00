use std::collections::VecDeque;

use plugin_api::wire::{MenuEvent, Step};

/// Past this many, as from a huge paste, further events are dropped.
pub const MAX_MENU_EVENTS: usize = 4096;

/// What a player has done with a game's menus. A tick takes one event, so all arrive in order.
#[derive(Clone, Debug, Default)]
pub struct MenuEvents {
    waiting: VecDeque<MenuEvent>,
    /// A press may change the screen, and the game needs a tick to list the new one's menu.
    is_resting: bool,
}

impl MenuEvents {
    /// For a game that has yet to list its first menu.
    pub fn at_start() -> Self {
        Self { is_resting: true, ..Self::default() }
    }

    pub fn push(&mut self, event: MenuEvent) {
        // A pointer may move many times in a tick, and only where it ends up counts.
        self.waiting.pop_back_if(|last| {
            matches!((*last, event), (MenuEvent::Slide(_), MenuEvent::Slide(_)))
        });
        if self.waiting.len() < MAX_MENU_EVENTS {
            self.waiting.push_back(event);
        }
    }

    /// Call it once for each tick.
    pub fn take(&mut self) -> Option<MenuEvent> {
        let event = self.waiting.pop_front_if(|_| !self.is_resting);
        self.is_resting = matches!(
            event,
            Some(
                MenuEvent::Click(_)
                    | MenuEvent::NamedClick(_)
                    | MenuEvent::Step(Step::Confirm)
                    | MenuEvent::LetterStep(Step::Confirm)
            )
        );
        event
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty() && !self.is_resting
    }
}
