use std::collections::BTreeMap;

use cabinet_net::Match;
use cabinet_render::{Headless, Quality};
use cabinet_sim::{Difference, Fault, Launch, Recording, Session, Source, tree};
use plugin_api::Outcome;
use plugin_api::wire::{Standing, View};
use serde::Serialize;

use super::play::launch;
use crate::checks::check_sounds;
use crate::cli::{Picture, Run};
use crate::failure::Failure;
use crate::games::{self, Origin};
use crate::home::Home;
use crate::meeting::Meeting;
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
    /// Every player's score and outcome.
    players: Vec<Standing>,
    network: Option<Network>,
}

#[derive(Serialize)]
struct Network {
    /// This process's player, from 0.
    player: u32,
    /// The longest to any other player, when last measured.
    ping_ms: Option<f64>,
    rollbacks: u64,
    left: Vec<Departure>,
    /// The first tick at which the players' states differed.
    desync: Option<u64>,
}

#[derive(Serialize)]
struct Departure {
    player: u32,
    tick: u64,
}

impl Network {
    fn of(game: &Match) -> Self {
        Self {
            player: game.seat(),
            ping_ms: game.worst_ping().map(output::milliseconds),
            rollbacks: game.rollbacks,
            left: game
                .departures
                .iter()
                .map(|&(player, tick)| Departure { player, tick })
                .collect(),
            desync: game.desync().map(|desync| desync.tick),
        }
    }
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
    let plan = Plan { role: flags.network.role(), ..Plan::new(playing)? };
    screenshot.as_deref().map(output::check_writable).transpose()?;
    report.seed = plan.fixed_seed().unwrap_or_default();
    let library = origin.library(None)?;
    let runner = home.load(&library, launch).map_err(|error| Failure::load(&library, error))?;
    report.game = runner.build.description.id.clone();
    let (mut game, mut session, mut source) = match &plan.role {
        Some(role) => Meeting::open(&plan, role, runner, launch)?
            .wait()
            .map(|(game, session, source)| (Some(game), session, source))?,
        None => plan.begin(runner).map(|(session, source)| (None, session, source))?,
    };
    let ticks = flags
        .ticks
        .or(source.end().map(|end| end.saturating_sub(session.tick())))
        .unwrap_or_default();
    match &mut game {
        Some(game) => {
            game.limit = ticks;
            game.run(&mut session, &mut source).inspect_err(|_| game.leave(&mut session))?
        }
        None => source.advance(&mut session, ticks, &[])?,
    }
    let (seat, desync) = (game.as_ref().map(Match::seat), game.as_ref().and_then(Match::desync));
    report.network = game.as_ref().map(Network::of);

    let viewers = plan.viewers(&session, seat);
    let (size, quality) = (playing.picture.pixels(), playing.picture.quality(Quality::High));
    let view = View {
        detail: quality.detail_factor(),
        ..Picture::pane_view(size.as_vec2(), viewers.len())
    };
    let mut scenes: Vec<_> =
        viewers.filter_map(|player| session.draw(View { player, ..view.clone() })).collect();
    check_sounds(&launch.assets, session.sound_counts().keys(), scenes.first());
    session.close();
    let verdict =
        desync.map_or_else(|| plan.verdict(&session, &mut source), |desync| Err(desync.into()));
    report.describe(&mut session, &source);
    if let Some(path) = &playing.record {
        output::write(path, &Recording::of(&mut session).seen_by(seat).to_bytes())?;
    }
    if let Some(path) = screenshot.as_ref().filter(|_| !scenes.is_empty()) {
        scenes.iter_mut().for_each(|scene| scene.hud.retain(|_| !flags.no_hud));
        let mut camera = Headless::open()?;
        output::write_picture(path, &camera.split_screenshot(&scenes, size, quality)?)?;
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
        self.players.clone_from(&session.status().players);
        self.sounds = session.sound_counts().clone();
        self.state_hash = Some(format!("{:016x}", snapshot.hash()));
        match source {
            Source::Replay(playback) => self.difference = playback.difference().cloned(),
            _ => self.failures = source.failures(),
        }
    }
}
