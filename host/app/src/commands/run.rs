use cabinet_render::{Headless, Quality};
use cabinet_sim::{Difference, Fault, Launch, Recording, Session, Source, tree};
use plugin_api::Outcome;
use plugin_api::wire::View;
use serde::Serialize;

use crate::cli::{Picture, Run};
use crate::failure::Failure;
use crate::home::Home;
use crate::plan::Plan;
use crate::{games, output};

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
}

pub fn run(home: &Home, flags: &Run) -> Result<(), Failure> {
    let mut report = Report { game: flags.playing.game.display().to_string(), ..Report::default() };
    let result = play(home, flags, &mut report);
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

fn play(home: &Home, flags: &Run, report: &mut Report) -> Result<(), Failure> {
    let Run { playing, screenshot, .. } = flags;
    let plan = Plan::new(playing)?;
    screenshot.as_deref().map(output::check_writable).transpose()?;
    report.seed = plan.fixed_seed().unwrap_or_default();
    let library = games::library(home, &playing.game)?;
    let launch = Launch { in_process: playing.in_process, ..Launch::default() };
    let runner = home.load(&library, &launch).map_err(|error| Failure::load(&library, error))?;
    report.game = runner.build.description.id.clone();
    let (mut session, mut source) = plan.begin(runner)?;

    let ticks = flags.ticks.or(source.end().map(|end| end.saturating_sub(session.tick())));
    source.advance(&mut session, ticks.unwrap_or_default(), &[])?;
    let scene = session.draw(View::default());
    session.close();
    let verdict = plan.verdict(&session, &mut source);
    report.describe(&mut session, &source);

    if let Some(path) = &playing.record {
        output::write(path, &Recording::of(&mut session).to_bytes())?;
    }
    if let Some((path, mut scene)) = screenshot.as_ref().zip(scene) {
        scene.hud.retain(|_| !flags.no_hud);
        let (size, quality) = (
            playing.picture.size.unwrap_or(Picture::DEFAULT_SIZE),
            playing.picture.quality(Quality::High),
        );
        output::write_png(path, &Headless::open()?.screenshot(&scene, size, quality)?)?;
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
        self.state_hash = Some(format!("{:016x}", snapshot.hash()));
        match source {
            Source::Replay(playback) => self.difference = playback.difference().cloned(),
            _ => self.failures = source.failures(),
        }
    }
}
