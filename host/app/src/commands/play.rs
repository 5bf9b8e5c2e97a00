use std::path::PathBuf;

use cabinet_driver::{Failure, Plan, Role};

use crate::cli::Playing;
use crate::games;
use crate::home::Home;
use crate::playing::{RunConfig, read_recording};
use crate::window::{self, Opening};

/// `resumes` has a file if the save to continue is not the game's own.
pub fn play(
    home: &Home,
    flags: &Playing,
    role: Option<Role>,
    resumes: Option<Option<PathBuf>>,
) -> Result<(), Failure> {
    let origin = games::origin(home, &flags.game)?;
    let mut config = RunConfig::new(flags, &origin)?;
    if let Some(Some(path)) = &resumes {
        config.save = Some(read_recording("continue", path)?);
    }
    config.plan =
        Plan { role, resumes: resumes.is_some(), shuffles: true, is_kept: true, ..config.plan };
    config.library = Some(origin.library(home)?);
    window::open(home, flags.picture, Opening::Play(config))
}
