use std::collections::BTreeMap;

use cabinet_driver::Failure;
use cabinet_native::block_on;
use cabinet_net::Match;
use cabinet_protocol::Fault;
use cabinet_render::{Headless, Quality};
use cabinet_scene::Composer;
use cabinet_session::{Difference, InputSource, tree};
use plugin_api::Outcome;
use plugin_api::wire::{Standing, View};
use serde::Serialize;
use serde_json::{Value, json};

use crate::cli::Run;
use crate::deadline::draw_within;
use crate::home::Home;
use crate::playing::{RunConfig, check_sounds};
use crate::{games, output};

#[derive(Serialize, Clone, Default)]
struct Report {
    game: String,
    seed: u64,
    ticks: u64,
    outcome: Outcome,
    score: i64,
    /// Null if the game faulted before it had one.
    state: Value,
    state_hash: Option<String>,
    fault: Option<Fault>,
    /// The script's expectations that were not met.
    failures: Vec<String>,
    /// Where the replay parted from its recording.
    difference: Option<Difference>,
    /// How many times each effect was played.
    sounds: BTreeMap<String, u64>,
    /// What is wrong with the game's files, its drawing and the size of its state.
    warnings: Vec<String>,
    /// Every player's score and outcome.
    players: Vec<Standing>,
    network: Option<Value>,
}

fn network_report(game: &Match) -> Value {
    let left = game.departures.iter().map(|(player, tick)| json!({"player": player, "tick": tick}));
    json!({
        "player": game.seat(),
        "ping_ms": game.worst_ping().map(output::milliseconds),
        "rollbacks": game.rollbacks,
        "left": left.collect::<Value>(),
        "cut_off": game.cut_off.map(|cut_off| cut_off.tick),
        "desync": game.desync().map(|desync| desync.tick),
    })
}

pub fn run(home: &Home, flags: &Run) -> Result<(), Failure> {
    let mut report = Report { game: flags.playing.game.display().to_string(), ..Report::default() };
    let origin = games::origin(home, &flags.playing.game)?;
    let mut config = RunConfig::new(&flags.playing, &origin)?;
    flags.screenshot.as_deref().map(output::check_writable).transpose()?;
    config.library = Some(origin.library(home)?);
    config.plan.role = flags.network.role();
    // Even a run of no ticks is recorded, so that is left to `play`.
    config.plan.is_recorded = false;
    let result = block_on(play(home, flags, &config, &mut report));
    report.warnings.splice(..0, config.launch.assets.take_warnings());
    conclude(flags, report, result)
}

/// Prints the report, unless the command was misused.
fn conclude(flags: &Run, mut report: Report, result: Result<(), Failure>) -> Result<(), Failure> {
    match &result {
        Err(Failure::Usage(_)) => return result,
        Err(Failure::Fault(fault)) => report.fault = Some(*fault.clone()),
        Err(Failure::Check(_) | Failure::Reported) | Ok(()) => {}
    }
    if flags.json {
        output::print(json!(report));
    } else if let Report { game, seed, ticks, outcome, score, state_hash: Some(hash), .. } = &report
    {
        let outcome = format!("{outcome:?}").to_lowercase();
        output::print(format_args!(
            "{game}: {outcome} after {ticks} ticks, score {score} (seed {seed}, state {hash})"
        ));
    }
    result
}

async fn play(
    home: &Home,
    flags: &Run,
    config: &RunConfig,
    report: &mut Report,
) -> Result<(), Failure> {
    let mut driver = config.start(home).await;
    report.seed = config.plan.fixed_seed().unwrap_or_default();
    if let Some(build) = driver.loaded() {
        report.game.clone_from(&build.description.id);
    }
    let run = driver.fast_forward(flags.ticks, &[]).await?;

    let (picture, assets) = (flags.playing.picture, &config.launch.assets);
    let quality = picture.quality(Quality::High);
    let view = View { detail: quality.detail_factor(), ..picture.view(run.viewers().len()) };
    let mut composer = Composer::new(assets.clone());
    let mut scenes = composer.scenes(run.draw(|_| view.clone()).await);
    check_sounds(assets, run.session.sound_counts().keys(), scenes.first());
    run.session.close().await;
    report.warnings = assets.take_warnings();
    report.warnings.extend(composer.problems().chain(driver.take_output().await.warnings));
    let verdict = driver.finish().await;

    let run = driver.run()?;
    report.describe(run).await;
    if let Some(path) = &config.record {
        output::write(path, &run.recording().await.to_bytes())?;
    }
    if let Some(path) = flags.screenshot.as_ref().filter(|_| !scenes.is_empty()) {
        scenes.iter_mut().for_each(|scene| scene.hud.retain(|_| !flags.no_hud));
        let mut camera =
            Headless::open(flags.playing.picture.graphics()).map_err(Failure::usage)?;
        let give_up = |failure| conclude(flags, report.clone(), Err(failure));
        let draw = || camera.screenshot(&scenes, picture.pixels(), quality);
        let image = draw_within(flags.time_limit, give_up, draw);
        output::write_picture(path, &image.map_err(Failure::usage)?)?;
        report.warnings.extend(camera.renderer.take_warnings());
    }
    verdict
}

impl Report {
    async fn describe(&mut self, run: &mut cabinet_driver::Run) {
        let (snapshot, status) = (run.session.snapshot().await, run.session.status());
        self.seed = run.session.setup().seed;
        self.ticks = snapshot.tick;
        Standing { outcome: self.outcome, score: self.score, .. } = status.first();
        self.state = snapshot.parts().map(|parts| tree::to_json(&parts.game)).unwrap_or_default();
        self.state_hash = Some(format!("{:016x}", snapshot.hash()));
        self.players.clone_from(&status.players);
        self.sounds.clone_from(run.session.sound_counts());
        self.network = run.online.as_ref().map(network_report);
        match &run.input {
            InputSource::Replay(playback) => self.difference = playback.difference().cloned(),
            input => self.failures = input.failures(),
        }
    }
}
