//! One frame of the window: from the screens to the surface, and on to where they ask to go.

use std::fs;
use std::rc::Rc;
use std::time::{Duration, Instant};

use cabinet_driver::Failure;
use cabinet_ui::{Dial, Screens, Transition};
use image::RgbImage;

use super::catalogue::read_cover;
use super::front_end::NativeFrontEnd;
use super::surface::{NAME, Surface};
use crate::cli::Picture;
use crate::home::Home;
use crate::output;

pub struct Frames {
    pub screens: Screens,
    pub picture: Picture,
    /// Whether the last frame was one of a moving picture.
    is_moving: bool,
    home: Home,
    /// A standalone game's cover, until the window has it.
    icon: Option<egui::ColorImage>,
    /// When the launcher or a game was asked for, until it shows.
    asked: Option<Instant>,
}

impl Frames {
    pub fn new(front_end: Rc<NativeFrontEnd>, picture: Picture) -> Self {
        let (home, asked) = (front_end.home.clone(), Some(Instant::now()));
        let icon = home
            .standalone
            .as_ref()
            .and_then(|(_, module)| read_cover(&module.with_file_name("assets")));
        Self { screens: Screens::new(front_end), picture, is_moving: false, home, icon, asked }
    }

    /// Returns how soon another frame is wanted, or nothing if the window is to close.
    pub fn draw(&mut self, surface: &mut Surface) -> Result<Option<Duration>, Failure> {
        self.icon.take().inspect(|cover| surface.set_icon(cover));
        let screens = &mut self.screens;
        let quality = screens.preferences.settings.get(Dial::Quality);
        surface.quality = self.picture.or_setting(quality).fixed_quality();
        surface.set_full_screen(screens.preferences.settings.is_on(Dial::FullScreen));
        let is_moving = screens.advance(&surface.state());
        // The wait for an event is no frame time.
        let frame_time = (is_moving && self.is_moving).then(|| surface.frame_time());
        self.is_moving = is_moving;

        let (shot, mut transition) = (screens.screenshot.take(), None);
        let layout = surface.lay_out(|ui| {
            transition = transition.take().or(screens.show(ui, shot, frame_time));
        });
        if screens.preferences.settings.get(Dial::Quality) != quality {
            self.picture = self.picture.without_quality();
        }
        surface.set_title(&match (&self.home.standalone, screens.game()) {
            (Some((title, _)), _) => title.clone(),
            (None, Some(game)) => format!("{} - {NAME}", game.title),
            (None, None) => NAME.into(),
        });
        surface.capture_mouse(screens.play.as_ref().is_some_and(|play| play.wants_mouse()));
        let (repaint, photo) =
            surface.paint(screens.scenes(), layout, is_moving, shot.is_some())?;
        if let Some(asked) = self.asked.take_if(|_| screens.is_whole()) {
            log::debug!("on screen after {} ms", asked.elapsed().as_millis());
        }
        if let Some(photo) = photo {
            self.save_screenshot(&photo);
        }

        let mut warnings = surface.screen.renderer.take_warnings();
        warnings.retain(|_| self.screens.play.is_some());
        warnings.extend(self.home.take_warnings());
        let has_news = shot.is_some() || transition.is_some() || !warnings.is_empty();
        self.screens.notices.warn(warnings);
        match transition {
            Some(Transition::Quit) => return Ok(None),
            Some(Transition::Play(_)) => self.asked = Some(Instant::now()),
            _ => {}
        }
        transition.map(|transition| self.screens.go_to(transition)).transpose()?;
        Ok(Some(if is_moving || has_news { Duration::ZERO } else { repaint }))
    }

    fn save_screenshot(&mut self, photo: &RgbImage) {
        let id = self.screens.game().map_or("launcher", |game| &game.id);
        let named = |number: u32| self.home.of_game("screenshots", id, &format!("-{number}.png"));
        let path = (1..).map(named).find(|path| !path.exists()).unwrap_or_default();
        let _ = path.parent().map(fs::create_dir_all);
        self.screens.say(match output::write_picture(&path, photo) {
            Ok(()) => format!("Saved {}", path.display()),
            Err(failure) => failure.to_string(),
        });
    }
}
