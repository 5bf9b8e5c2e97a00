use serde::{Deserialize, Serialize};

use crate::animation::{Ease, Eased};
use crate::{Color, Context, Frame};

/// To go dark, and again to clear.
const SECONDS: f32 = 0.3;

/// A fade from one screen to the next. `T` is whatever names your screens or levels.
///
/// ```
/// # use plugin_api::{menu::*, prelude::*};
/// # fn game(fade: &mut Fade<u32>, level: &mut u32, ctx: &mut Context, frame: &mut Frame) {
/// fade.to(ctx, *level + 1); // when the level is won
/// if let Some(next) = fade.arrived(ctx) {
///     *level = next; // while the screen is covered
/// }
/// frame.fade(fade, Color::BLACK); // in `draw`
/// # }
/// ```
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct Fade<T> {
    next: Option<T>,
    cover: Eased<f32>,
}

impl<T> Default for Fade<T> {
    fn default() -> Self {
        Self { next: None, cover: Eased::default() }
    }
}

impl<T> Fade<T> {
    /// Starts to cover the screen, unless it is on its way somewhere already.
    pub fn to(&mut self, ctx: &Context, next: T) {
        self.next.get_or_insert(next);
        self.cover.to(ctx, 1.0, SECONDS, Ease::InOut);
    }

    /// Gives what it was sent to, once the screen is covered, and starts to clear. Call it in
    /// every tick.
    pub fn arrived(&mut self, ctx: &Context) -> Option<T> {
        let next = self.next.take_if(|_| !self.cover.is_moving(ctx))?;
        self.cover.to(ctx, 0.0, SECONDS, Ease::InOut);
        Some(next)
    }
}

impl Frame {
    /// Covers the picture, the HUD and the menus with a colour, as far as a [`Fade`] has come.
    #[track_caller]
    pub fn fade<T>(&self, fade: &Fade<T>, color: Color) {
        let cover = fade.cover.get(self);
        self.this_frame().veil = (cover > 0.0).then(|| color.alpha(color.a * cover));
    }
}
