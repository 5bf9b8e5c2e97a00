use cabinet_driver::Failure;
use cabinet_ui::{Feed, Screens};
use image::RgbImage;

/// What a window needs of the program that has opened it.
pub trait Shell {
    /// These two come round each call that may wait for the GPU.
    fn begin_drawing(&self, _feed: Option<&Feed>) {}
    fn end_drawing(&self) {}

    /// Comes after each frame. `status` says what that showed, for a test that cannot see it.
    fn on_frame(&self, screens: &Screens, status: &dyn Fn() -> serde_json::Value);

    /// Comes after each frame, with the name of what has the focus, for where AccessKit cannot say it.
    fn on_focus(&self, _name: &str) {}

    /// `subject` is a game's id, or names the launcher. Returns what to tell the player.
    fn save_screenshot(&self, subject: &str, photo: &RgbImage) -> String;

    /// The window is about to go.
    fn begin_closing(&self) {}

    /// Comes once the game has been left, with what has closed the window, if that was a failure.
    /// Returns how it all ended.
    fn close(&self, was_playing: bool, failure: Option<Failure>) -> Result<(), Failure>;
}
