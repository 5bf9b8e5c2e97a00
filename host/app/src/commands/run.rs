use std::collections::BTreeMap;

use cabinet_render::{Headless, Quality};
use cabinet_sim::{Difference, Fault, Launch, Recording, Session, Source, tree};
use plugin_api::Outcome;
use serde::Serialize;

use super::play::launch;
use crate::checks::check_sounds;
use crate::cli::{Picture, Run};
use crate::failure::Failure;
use crate::games::{self, Origin};
use crate::home::Home;
use crate::output;
use crate::plan::Plan;

#[derive(Serialize, Default)]
struct Report {
    game: String,
    seed: u64,
    ticks: u64,
    outcome: Outcome,
    score: i64,
    /// Null if the game faulted before it had one.
    state: serde_json::Value,
    state_hash: Option<String>,
    fault: Option<Fault>,
    /// The script's expectations that were not met.
    failures: Vec<String>,
    /// Where the replay parted from its recording.
    difference: Option<Difference>,
    /// How many times each effect was played.
    sounds: BTreeMap<String, u64>,
    /// What is wrong with the game's files and shaders.
    warnings: Vec<String>,
}

pub fn run(home: &Home, flags: &Run) -> Result<(), Failure> {
    let mut report = Report { game: flags.playing.game.display().to_string(), ..Report::default() };
    let origin = games::origin(home, &flags.playing.game)?;
    let launch = launch(&flags.playing, &origin);
    let result = play(home, flags, &origin, &launch, &mut report);
    report.warnings.splice(..0, launch.assets.take_warnings());
    match &result {
        Err(Failure::Usage(_)) => return result,
        Err(Failure::Fault(fault)) => report.fault = Some(*fault.clone()),
        Err(Failure::Check(_) | Failure::Reported) | Ok(()) => {}
    }
    if flags.json {
        output::print(serde_json::json!(report));
    } else if let Report { game, seed, ticks, outcome, score, state_hash: Some(hash), .. } = &report
    {
        let outcome = format!("{outcome:?}").to_lowercase();
        output::print(format_args!(
            "{game}: {outcome} after {ticks} ticks, score {score} (seed {seed}, state {hash})"
        ));
    }
    result
}

fn play(
    home: &Home,
    flags: &Run,
    origin: &Origin,
    launch: &Launch,
    report: &mut Report,
) -> Result<(), Failure> {
    let Run { playing, screenshot, .. } = flags;
    let plan = Plan::new(playing)?;
    screenshot.as_deref().map(output::check_writable).transpose()?;
    report.seed = plan.fixed_seed().unwrap_or_default();
    let library = origin.library(None)?;
    let runner = home.load(&library, launch).map_err(|error| Failure::load(&library, error))?;
    report.game = runner.build.description.id.clone();
    let (mut session, mut source) = plan.begin(runner)?;

    let ticks = flags.ticks.or(source.end().map(|end| end.saturating_sub(session.tick())));
    source.advance(&mut session, ticks.unwrap_or_default(), &[])?;
    let scene = session.draw(Picture::view(playing.picture.pixels()));
    check_sounds(&launch.assets, session.sound_counts().keys(), scene.as_ref());
    session.close();
    let verdict = plan.verdict(&session, &mut source);
    report.describe(&mut session, &source);

    if let Some(path) = &playing.record {
        output::write(path, &Recording::of(&mut session).to_bytes())?;
    }
    if let Some((path, mut scene)) = screenshot.as_ref().zip(scene) {
        scene.hud.retain(|_| !flags.no_hud);
        let (size, quality) = (playing.picture.pixels(), playing.picture.quality(Quality::High));
        let mut camera = Headless::open()?;
        output::write_picture(path, &camera.screenshot(&scene, size, quality)?)?;
        report.warnings = camera.renderer.take_warnings();
    }
    verdict
}

impl Report {
    fn describe(&mut self, session: &mut Session, source: &Source) {
        let snapshot = session.snapshot();
        let standing = session.status().first();
        (self.seed, self.ticks, self.outcome, self.score) =
            (session.setup().seed, snapshot.tick, standing.outcome, standing.score);
        self.state = snapshot.parts().map(|parts| tree::to_json(&parts.game)).unwrap_or_default();
        self.sounds = session.sound_counts().clone();
        self.state_hash = Some(format!("{:016x}", snapshot.hash()));
        match source {
            Source::Replay(playback) => self.difference = playback.difference().cloned(),
            _ => self.failures = source.failures(),
        }
    }
}
