use serde::{Deserialize, Serialize};

use crate::{Anchor, Context};

const WIDTH: f32 = 860.0;

/// Pages of speech that type themselves out at the foot of the screen. The default one is closed.
///
/// ```
/// # use plugin_api::{menu::*, prelude::*};
/// # fn update(talk: &mut Dialogue, ctx: &mut Context) {
/// if ctx.pressed(Key::E) && !talk.is_open() {
///     talk.say("Owl", "Who goes there?");
///     talk.say("You", "Only me.");
/// }
/// talk.show(ctx);
/// # }
/// ```
#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
pub struct Dialogue {
    /// Who speaks on each page, and what they say.
    pages: Vec<(String, String)>,
    /// How many of the first page's letters show. There is one more in each tick.
    letters: usize,
}

impl Dialogue {
    /// Adds a page.
    pub fn say(&mut self, speaker: &str, text: &str) {
        self.pages.push((speaker.into(), text.into()));
    }

    /// Whether any page is left.
    pub fn is_open(&self) -> bool {
        !self.pages.is_empty()
    }

    /// Shows its first page in this tick, as a menu with the button `Next`. That shows the whole
    /// page, and then turns it. Returns whether the last page has just been closed.
    pub fn show(&mut self, ctx: &Context) -> bool {
        let Some((speaker, text)) = self.pages.first() else { return false };
        let (menu, whole) = (ctx.menu(Anchor::Bottom).width(WIDTH), text.chars().count());
        self.letters = whole.min(self.letters + 1);
        menu.speech(speaker, text, self.letters);
        let row = menu.row();
        (0..3).for_each(|_| row.space());
        if !row.button("Next") {
            return false;
        }
        if self.letters < whole {
            self.letters = whole;
            return false;
        }
        self.pages.remove(0);
        self.letters = 0;
        !self.is_open()
    }
}
