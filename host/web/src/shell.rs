use std::cell::{Cell, RefCell};

use cabinet_driver::Failure;
use cabinet_ui::{Screens, capitalised};
use cabinet_window::Shell;
use image::RgbImage;
use image::codecs::png::PngEncoder;

use crate::page;

#[derive(Default)]
pub struct PageShell {
    has_shown: Cell<bool>,
    focus: RefCell<String>,
}

impl Shell for PageShell {
    fn on_frame(&self, screens: &Screens, status: &dyn Fn() -> serde_json::Value) {
        let has_failed =
            || screens.play.as_ref().is_some_and(|it| it.feed.info().failure.is_some());
        if !self.has_shown.get() && (screens.is_whole() || has_failed()) {
            self.has_shown.set(true);
            page::show_play_button();
        }
        if page::note_frame() {
            page::set_frame_status(&status().to_string());
        }
    }

    fn on_focus(&self, name: &str) {
        if *self.focus.borrow() != name {
            self.focus.replace(name.into());
            page::announce(name);
        }
    }

    fn save_screenshot(&self, subject: &str, photo: &RgbImage) -> String {
        let (name, mut bytes) = (format!("{subject}.png"), Vec::new());
        if let Err(error) = photo.write_with_encoder(PngEncoder::new(&mut bytes)) {
            return format!("cannot write {name}: {error}");
        }
        page::save_file(&name, &bytes);
        format!("Saved {name}")
    }

    fn close(&self, _: bool, failure: Option<Failure>) -> Result<(), Failure> {
        failure.inspect(|failure| page::show_failure(&capitalised(&failure.to_string())));
        Ok(())
    }
}
