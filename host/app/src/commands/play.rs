use std::path::{Path, PathBuf};

use cabinet_driver::{Failure, Plan, Role};
use cabinet_stored::{file_name, runs};

use crate::cli::{Picture, Playing};
use crate::games::{self, Origin};
use crate::home::{Code, Home};
use crate::package::Opened;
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
    start(home, config, &origin, flags.picture)
}

/// Goes straight into the game, from its save if it has one.
pub fn play_standalone(home: &Home, package: &Path, picture: Picture) -> Result<(), Failure> {
    let opened = Opened::of(home, package)?;
    let mut home = home.clone();
    home.profile = home.profile.apart(&format!("standalone/{}", file_name(&opened.id)));
    home.standalone = Some((opened.title.clone(), opened.module.clone()));
    let resumes = runs::saved(&home.profile, &opened.id, None).is_some();
    let origin = Origin::Package(opened);
    let mut config = RunConfig::new(&Playing::default(), &origin)?;
    config.plan = Plan { resumes, shuffles: true, is_kept: true, ..config.plan };
    config.loops = home.profile.data.join("loops");
    start(&home, config, &origin, picture)
}

fn start(
    home: &Home,
    mut config: RunConfig,
    origin: &Origin,
    picture: Picture,
) -> Result<(), Failure> {
    let code = origin.library(home)?;
    let is_new = matches!(&code, Code::Copied(library) if library.is_new_module());
    let title =
        if let Origin::Package(opened) = origin { Some(opened.title.clone()) } else { None };
    config.library = Some(code);
    window::open(home, picture, Opening::Play(config, title.filter(|_| is_new)))
}
