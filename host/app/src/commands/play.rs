use cabinet_sim::Launch;

use crate::cli::Playing;
use crate::director::{Brief, Events};
use crate::failure::Failure;
use crate::games::{self, Origin};
use crate::home::Home;
use crate::meeting::Role;
use crate::plan::Plan;
use crate::window::{self, Opening};

pub fn play(
    home: &Home,
    flags: &Playing,
    role: Option<Role>,
    resumes: bool,
) -> Result<(), Failure> {
    let origin = games::origin(home, &flags.game)?;
    let mut brief = brief(flags, &origin)?;
    (brief.plan.shuffle, brief.keeps, brief.resumes) = (true, true, resumes);
    brief.plan.role = role;
    brief.library = Some(origin.library(None)?);
    window::open(home, flags.picture, Opening::Play(brief))
}

pub fn launch(flags: &Playing, origin: &Origin) -> Launch {
    let assets = flags.assets.open(origin.assets());
    Launch { in_process: flags.in_process, assets, ..Launch::default() }
}

pub fn brief(flags: &Playing, origin: &Origin) -> Result<Brief, Failure> {
    Ok(Brief {
        plan: Plan::new(flags)?,
        launch: launch(flags, origin),
        record: flags.record.clone(),
        events: Events::Words,
        scripts: ".".into(),
        ..Brief::default()
    })
}
