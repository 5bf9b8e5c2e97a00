use cabinet_sim::Launch;

use crate::cli::Playing;
use crate::director::{Brief, Events};
use crate::failure::Failure;
use crate::games;
use crate::home::Home;
use crate::plan::Plan;
use crate::window::{self, Opening};

pub fn play(home: &Home, flags: &Playing) -> Result<(), Failure> {
    let mut brief = brief(flags)?;
    brief.plan.shuffle = true;
    brief.library = Some(games::library(home, &flags.game)?);
    window::open(home, flags.picture, Opening::Play(brief))
}

pub fn brief(flags: &Playing) -> Result<Brief, Failure> {
    Ok(Brief {
        plan: Plan::new(flags)?,
        launch: Launch { in_process: flags.in_process, ..Launch::default() },
        record: flags.record.clone(),
        events: Events::Words,
        scripts: ".".into(),
        ..Brief::default()
    })
}
