//! What the window shows: the launcher or a game, and perhaps a dialog over either.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use cabinet_sim::Button;
use egui::Ui;
use image::RgbImage;

use super::input::{HostAction, Nav, PadId, nav};
use super::launcher::Launcher;
use super::notices::Notices;
use super::panels::{Answer, Install, SettingsPanel, Together};
use super::play::Play;
use super::preferences::Preferences;
use super::surface::Surface;
use super::{Request, Waker, start};
use crate::cli::Picture;
use crate::director::Ending;
use crate::failure::Failure;
use crate::home::Home;
use crate::output;
use crate::stored::settings::Dial;

enum Dialog {
    Settings(SettingsPanel),
    Install(Install),
    Together(Together),
}

/// What the next frame's screenshot shows.
#[derive(Clone, Copy, PartialEq)]
enum Shot {
    All,
    GameAlone,
}

pub struct Screens {
    pub preferences: Preferences,
    pub picture: Picture,
    pub play: Option<Play>,
    /// It is shown while no game is played.
    launcher: Option<Launcher>,
    dialog: Option<Dialog>,
    /// For the dialog, or else for the launcher.
    steps: Vec<Nav>,
    notices: Notices,
    /// Games that were left, and may still be saving.
    endings: Vec<Ending>,
    shot: Option<Shot>,
    was_moving: bool,
    /// When the launcher or a game was asked for, until it shows.
    pub asked: Option<Instant>,
    waker: Waker,
}

impl Screens {
    pub fn new(home: &Home, picture: Picture, waker: Waker, play: Option<Play>) -> Self {
        let (preferences, (launcher, dialog, steps, notices, endings, shot)) =
            (Preferences::new(home), Default::default());
        Self {
            preferences,
            picture,
            play,
            launcher,
            dialog,
            steps,
            notices,
            endings,
            shot,
            was_moving: false,
            asked: None,
            waker,
        }
    }

    pub fn is_listening(&self) -> bool {
        self.play.as_ref().is_some_and(Play::is_listening)
    }

    /// `pad` is the gamepad that the button is on.
    pub fn press(&mut self, button: Button, pad: Option<PadId>, repeat: bool) {
        self.preferences.uses_pad = button.pad().is_some();
        let action = self.preferences.action(button).filter(|_| !repeat && !self.is_listening());
        match (action, &mut self.play) {
            (Some(HostAction::Screenshot), _) => self.shot = Some(Shot::All),
            (Some(HostAction::FullScreen), _) => self.preferences.step(Dial::FullScreen, 1),
            (_, Some(play)) if self.dialog.is_none() => {
                play.press(button, pad, repeat, &mut self.preferences)
            }
            _ => self.steps.extend(nav(button, repeat)),
        }
    }

    pub fn release(&mut self, button: Button, pad: Option<PadId>) {
        self.play.iter_mut().for_each(|play| play.release(button, pad, &self.preferences));
    }

    pub fn step(&mut self, step: Nav) {
        match self.play.as_mut().filter(|_| self.dialog.is_none()) {
            Some(play) => play.step(step),
            None => self.steps.push(step),
        }
    }

    pub fn scrolled(&mut self, notches: f32) {
        match (&mut self.play, &mut self.launcher) {
            (Some(play), _) => play.scrolled(notches),
            (None, Some(launcher)) if self.dialog.is_none() => launcher.scrolled(notches),
            _ => {}
        }
    }

    pub fn dropped(&mut self, file: &Path) {
        if matches!(self.dialog, Some(Dialog::Install(_))) {
            return self.say(format!("Drop \"{}\" again when this is closed", file.display()));
        }
        self.play.iter_mut().for_each(Play::pause);
        self.dialog = Some(Dialog::Install(Install::new(&self.preferences.home, file)));
    }

    pub fn say(&mut self, notice: String) {
        log::info!("{notice}");
        self.notices.say(notice);
    }

    /// Returns how soon another frame is wanted, or nothing if the window is to close.
    pub fn frame(&mut self, surface: &mut Surface) -> Result<Option<Duration>, Failure> {
        let settings = &self.preferences.settings;
        surface.quality = self.picture.or_setting(settings.get(Dial::Quality)).fixed_quality();
        surface.set_full_screen(settings.is_on(Dial::FullScreen));
        let moving = self.advance(surface);
        // The wait for an event is no frame time.
        let frame_time = (moving && self.was_moving).then(|| surface.frame_time());
        self.was_moving = moving;

        let (shot, mut request) = (self.shot.take(), None);
        let layout =
            surface.lay_out(|ui| request = request.take().or(self.show(ui, shot, frame_time)));
        surface.set_title(self.play.as_ref().and_then(Play::game).map(|game| &*game.title));
        surface.capture_mouse(self.play.as_ref().is_some_and(Play::wants_mouse));
        surface.wants_photo = shot.is_some();
        let scenes = match &self.play {
            Some(play) => &play.feed.scenes,
            None => self.launcher.as_ref().map_or(&[][..], Launcher::scenes),
        };
        let repaint = surface.paint(scenes, layout, moving)?;
        let is_whole = self
            .play
            .as_ref()
            .map_or(self.launcher.as_ref().is_some_and(Launcher::has_cards), |_| {
                !scenes.is_empty()
            });
        if let Some(asked) = self.asked.take_if(|_| is_whole) {
            log::debug!("on screen after {} ms", asked.elapsed().as_millis());
        }
        surface.photo.take().inspect(|photo| self.keep(photo));

        let shaders = Some(surface.take_warnings()).filter(|_| self.play.is_some());
        let warnings =
            [shaders.unwrap_or_default(), self.preferences.home.take_warnings()].concat();
        let is_changing = moving
            || shot.is_some()
            || request.is_some()
            || !warnings.is_empty()
            || !self.endings.is_empty();
        self.notices.warn(warnings);
        match request {
            Some(Request::Quit) => return Ok(None),
            Some(Request::Launcher) => {
                self.endings.extend(self.play.take().map(|play| play.feed.end()))
            }
            Some(Request::Play(brief)) => {
                self.asked = Some(Instant::now());
                // It may go on from the save that the last one is still writing.
                self.endings.drain(..).for_each(report);
                self.play = Some(start(&self.preferences.home, *brief, &self.waker, false)?);
            }
            Some(Request::Together(brief, most)) => {
                self.dialog =
                    Some(Dialog::Together(Together::new(&self.preferences.home, brief, most)))
            }
            Some(Request::Settings) => {
                self.dialog = Some(Dialog::Settings(SettingsPanel::default()))
            }
            Some(Request::Portrait) => self.shot = Some(Shot::GameAlone),
            None => {}
        }
        Ok(Some(if is_changing { Duration::ZERO } else { repaint }))
    }

    /// How the game that is still being played ends.
    pub fn close(self) -> Result<(), Failure> {
        self.endings.into_iter().for_each(report);
        self.play.map_or(Ok(()), |play| play.feed.end().wait())
    }

    /// Returns whether the picture is moving.
    fn advance(&mut self, surface: &Surface) -> bool {
        let has_ended =
            self.endings.extract_if(.., |ending| ending.is_done()).map(report).count() > 0;
        let detail = surface.detail().quality.detail_factor();
        if let Some(play) = &mut self.play {
            surface.pointer().into_iter().for_each(|(pixel, size)| play.point(pixel, size));
            play.feed.resize(surface.hud_size());
            play.feed.detail = detail;
            return play.advance(&self.preferences);
        }
        let launcher =
            self.launcher.get_or_insert_with(|| Launcher::new(&self.preferences.home, &self.waker));
        if has_ended {
            launcher.read_records();
        }
        launcher.advance(surface.context(), surface.has_focus(), surface.hud_size(), detail)
    }

    fn show(
        &mut self,
        ui: &mut Ui,
        shot: Option<Shot>,
        frame_time: Option<Duration>,
    ) -> Option<Request> {
        match (&self.play, &self.launcher) {
            (Some(play), _) => play.show_game(ui),
            (None, launcher) => launcher.as_ref()?.backdrop(ui),
        }
        if shot == Some(Shot::GameAlone) {
            return None;
        }
        let beside_overlay = self.play.as_ref().is_some_and(|play| play.overlay.is_open());
        self.notices.show(ui, self.play.as_mut().map(|play| &mut play.feed), beside_overlay);

        let (steps, quality) =
            (std::mem::take(&mut self.steps), self.preferences.settings.get(Dial::Quality));
        let stays = match (&mut self.dialog, &mut self.play) {
            (Some(Dialog::Settings(panel)), _) => panel.show(ui, &mut self.preferences, &steps),
            (Some(Dialog::Install(install)), _) => install.show(ui, &steps),
            (Some(Dialog::Together(together)), _) => match together.show(ui, &steps) {
                Answer::Play(brief) => {
                    self.dialog = None;
                    return Some(Request::Play(brief));
                }
                answer => matches!(answer, Answer::Open),
            },
            (None, Some(play)) => return play.show(ui, &mut self.preferences, frame_time),
            (None, None) => {
                return self.launcher.as_mut()?.show(ui, &steps, self.preferences.uses_pad);
            }
        };
        if self.preferences.settings.get(Dial::Quality) != quality {
            self.picture = self.picture.without_quality();
        }
        if !stays {
            self.dialog = None;
            ui.request_repaint();
        }
        None
    }

    fn keep(&mut self, photo: &RgbImage) {
        let (home, game) = (&self.preferences.home, self.play.as_ref().and_then(Play::game));
        let id = game.map_or("launcher", |game| &game.id);
        let named = |number: u32| home.of_game("screenshots", id, &format!("-{number}.png"));
        let path = (1..).map(named).find(|path| !path.exists()).unwrap_or_default();
        let _ = path.parent().map(fs::create_dir_all);
        match output::write_picture(&path, photo) {
            Ok(()) => self.say(format!("Saved {}", path.display())),
            Err(failure) => self.say(failure.to_string()),
        }
    }
}

/// A game that was left no longer decides the exit status.
fn report(ending: Ending) {
    match ending.wait() {
        Ok(()) | Err(Failure::Reported) => {}
        Err(failure) => log::warn!("{failure}"),
    }
}
