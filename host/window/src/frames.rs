//! One frame of the window: from the screens to the surface, and on to where they ask to go.

use std::time::Duration;

use cabinet_driver::Failure;
use cabinet_render::Correction;
use cabinet_ui::{Device, Dial, Screens, Transition};
use web_time::Instant;

use crate::Shell;
use crate::surface::{Extras, NAME, Painted, Surface, WindowOptions};
use crate::words::Words;

pub struct Frames {
    pub screens: Screens,
    pub options: WindowOptions,
    pub words: Words,
    /// Whether the last frame was one of a moving picture.
    is_moving: bool,
    /// When the launcher or a game was asked for, until it shows.
    asked: Option<Instant>,
}

impl Frames {
    pub fn new(screens: Screens, options: WindowOptions) -> Self {
        Self {
            screens,
            options,
            words: Words::default(),
            is_moving: false,
            asked: Some(Instant::now()),
        }
    }

    /// Returns how soon another frame is wanted, or nothing if the window is to close.
    pub fn draw(
        &mut self,
        surface: &mut Surface,
        shell: &dyn Shell,
    ) -> Result<Option<Duration>, Failure> {
        let screens = &mut self.screens;
        if !surface.has_context()? {
            screens.play.iter_mut().for_each(|play| play.pause());
            return Ok(Some(Duration::MAX));
        }
        let quality = screens.preferences.settings.quality();
        surface.quality = self.options.quality.unwrap_or(quality);
        surface.frame_cap = screens.preferences.settings.frame_cap();
        surface.set_vsync(screens.preferences.settings.is_on(Dial::Vsync));
        if surface.set_full_screen(screens.preferences.settings.is_on(Dial::FullScreen)) {
            screens.preferences.step(Dial::FullScreen, 1);
        }
        let is_moving = screens.advance(&surface.state());
        // The wait for an event is no frame time.
        let frame_time = (is_moving && self.is_moving).then(|| surface.frame_time());
        self.is_moving = is_moving;

        let (shot, mut transition) = (screens.screenshot.take(), None);
        let layout = surface.lay_out(screens.menu_scale(surface.size(), surface.density()), |ui| {
            transition = transition.take().or(screens.show(ui, shot, frame_time));
        });
        self.words = Words::of(&layout);
        self.options.quality.take_if(|_| screens.preferences.settings.quality() != quality);
        let front_end = screens.preferences.front_end.clone();
        surface.set_title(&match (front_end.standalone_title(), screens.game()) {
            (Some(title), _) => title.into(),
            (None, Some(game)) => format!("{} - {NAME}", game.title),
            (None, None) => NAME.into(),
        });
        surface.set_typing(screens.play.as_ref().is_some_and(|play| play.is_typing()));
        let wants_mouse = screens.preferences.device != Device::Touch
            && screens.play.as_ref().is_some_and(|play| play.wants_mouse());
        if surface.capture_mouse(wants_mouse) {
            screens.play.iter_mut().for_each(|play| play.pause());
        }
        let settings = &screens.preferences.settings;
        let is_calm = settings.is_on(Dial::Calm) && screens.play.is_some();
        let extras = Extras {
            is_moving,
            is_played: screens.play.is_some(),
            correction: Correction {
                color_blindness: settings.color_blindness(),
                dimming: frame_time.filter(|_| is_calm).map(|time| time.as_secs_f32()),
            },
            wants_photo: shot.is_some(),
            wants_thumbnail: screens.play.as_mut().is_some_and(|play| play.wants_picture()),
        };
        let Painted { repaint, interval, photo, thumbnail } =
            match surface.paint(screens.scenes(), layout, extras) {
                Err(_) if !surface.has_context()? => return Ok(Some(Duration::ZERO)),
                painted => painted?,
            };
        screens.play.iter_mut().for_each(|play| play.feed.presented(interval));
        if let Some(asked) = self.asked.take_if(|_| screens.is_whole()) {
            log::debug!("on screen after {} ms", asked.elapsed().as_millis());
        }
        if let Some((play, picture)) = screens.play.as_ref().zip(thumbnail) {
            play.feed.send_picture(picture);
        }
        if let Some(photo) = photo {
            let subject = screens.game().map_or("launcher", |game| &game.id);
            screens.say(shell.save_screenshot(subject, &photo));
        }

        let mut warnings = surface.screen.renderer.take_warnings();
        warnings.retain(|_| screens.play.is_some());
        warnings.extend(front_end.storage().take_warnings());
        let has_news = shot.is_some() || transition.is_some() || !warnings.is_empty();
        screens.notices.warn(warnings);
        match transition {
            Some(Transition::Quit) => return Ok(None),
            Some(Transition::Play(_)) => self.asked = Some(Instant::now()),
            _ => {}
        }
        transition.map(|transition| screens.go_to(transition)).transpose()?;
        Ok(Some(if is_moving || has_news { Duration::ZERO } else { repaint }))
    }
}
