use cabinet_driver::{Failure, Plan, Role};

use crate::cli::Playing;
use crate::games;
use crate::home::Home;
use crate::playing::RunConfig;
use crate::window::{self, Opening};

pub fn play(
    home: &Home,
    flags: &Playing,
    role: Option<Role>,
    resumes: bool,
) -> Result<(), Failure> {
    let origin = games::origin(home, &flags.game)?;
    let mut config = RunConfig::new(flags, &origin)?;
    config.plan = Plan { role, resumes, shuffles: true, is_kept: true, ..config.plan };
    config.library = Some(origin.library(None)?);
    window::open(home, flags.picture, Opening::Play(config))
}
