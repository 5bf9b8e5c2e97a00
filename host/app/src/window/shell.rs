use std::fs;

use cabinet_driver::Failure;
use cabinet_stored::Profile;
use cabinet_ui::{Feed, Screens};
use cabinet_window::Shell;
use image::RgbImage;

use super::front_end::LastRun;
use super::stall::StallWatch;
use crate::output;

pub struct NativeShell {
    pub profile: Profile,
    pub stall: StallWatch,
    pub run: LastRun,
}

impl Shell for NativeShell {
    fn begin_drawing(&self, feed: Option<&Feed>) {
        self.stall.begin(feed);
    }

    fn end_drawing(&self) {
        self.stall.end();
    }

    fn on_frame(&self, _: &Screens, status: &dyn Fn() -> serde_json::Value) {
        output::print_frame_status(status);
    }

    fn save_screenshot(&self, subject: &str, photo: &RgbImage) -> String {
        let named =
            |number: u32| self.profile.of_game("screenshots", subject, &format!("-{number}.png"));
        let path = (1..).map(named).find(|path| !path.exists()).unwrap_or_default();
        let _ = path.parent().map(fs::create_dir_all);
        match output::write_picture(&path, photo) {
            Ok(()) => format!("Saved {}", path.display()),
            Err(failure) => failure.to_string(),
        }
    }

    fn begin_closing(&self) {
        self.stall.leave();
    }

    fn close(&self, was_playing: bool, failure: Option<Failure>) -> Result<(), Failure> {
        let ended = self.run.close(was_playing);
        failure.map_or(ended, Err)
    }
}
