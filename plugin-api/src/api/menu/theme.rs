use crate::wire::{self, Menus, ShownMenus, View};
use crate::{Color, Frame};

/// How a game's menus look. Give one to [`Frame::theme`].
///
/// ```
/// # use plugin_api::{menu::*, prelude::*};
/// const PAPER: Theme = Theme::new(Color::hex(0xfdf3dc), Color::hex(0x4a3423), Color::ORANGE);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    panel: Color,
    text: Color,
    accent: Color,
    button: Option<Color>,
    rounding: f32,
    font: &'static str,
    panel_image: &'static str,
    button_image: &'static str,
}

impl Theme {
    const USUAL: Self =
        Self::new(Color::hex(0x13172b).alpha(0.92), Color::hex(0xf0f3ff), Color::GOLD);

    /// From the colours of the panel behind a menu, of its text, and of what has the focus.
    pub const fn new(panel: Color, text: Color, accent: Color) -> Self {
        let [font, panel_image, button_image] = [""; 3];
        Self { panel, text, accent, button: None, rounding: 12.0, font, panel_image, button_image }
    }

    /// Sets the colour of buttons and their kin. The default lies between the panel's and the text's.
    pub const fn buttons(self, color: Color) -> Self {
        Self { button: Some(color), ..self }
    }

    /// Sets the radius of corners. The default is 12.
    pub const fn rounded(self, radius: f32) -> Self {
        Self { rounding: radius, ..self }
    }

    /// Writes all text in a TTF or OTF file of the game's own.
    pub const fn font(self, file: &'static str) -> Self {
        Self { font: file, ..self }
    }

    /// Draws panels with an image, tinted by their colour. Its middle third stretches each way,
    /// and its corners do not.
    pub const fn panel_image(self, file: &'static str) -> Self {
        Self { panel_image: file, ..self }
    }

    /// The same for buttons and their kin.
    pub const fn button_image(self, file: &'static str) -> Self {
        Self { button_image: file, ..self }
    }

    fn describe(&self) -> wire::Theme {
        let Self { panel, text, accent, rounding, .. } = *self;
        wire::Theme {
            panel,
            button: self.button.unwrap_or(panel.mix(text, 0.13).alpha(1.0)),
            text,
            accent,
            rounding,
            font: self.font.into(),
            panel_image: self.panel_image.into(),
            button_image: self.button_image.into(),
        }
    }
}

impl Frame {
    /// Sets how the menus look in this frame.
    #[track_caller]
    pub fn theme(&self, theme: Theme) {
        if let Some(menus) = &mut self.this_frame().menus {
            menus.theme = theme.describe();
        }
    }
}

pub(crate) fn shown_menus(menus: Menus, view: &View) -> Option<ShownMenus> {
    let viewers = [view.player, view.player + view.sharers + 1];
    (menus != Menus::default()).then(|| ShownMenus {
        menus,
        theme: Theme::USUAL.describe(),
        viewers,
    })
}
