//! What `cabinet test` checks in one game.

mod monkey;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use cabinet_driver::{Driver, Failure, Plan, PlannedInput, Run};
use cabinet_native::block_on;
use cabinet_protocol::MAX_PLAYERS;
use cabinet_scene::{Composer, Scene, ShaderSource};
use cabinet_session::{InputSource, Session, Snapshot, tree};
use cabinet_ui::check_sounds;
use plugin_api::abi::Input;
use plugin_api::wire::{Description, Standing, View};
use serde::{Deserialize, Serialize};

use crate::home::Home;
use crate::playing::{RunConfig, script_input};

/// A game that ends early is started again with the next seed, this many times at most.
const MAX_RANDOM_ROUNDS: u64 = 8;
/// A round's states are kept up to this much. Larger ones are compared less often.
const KEPT_BYTES: u64 = 64 << 20;
const TICKS_PER_DRAW: u64 = 7;
const TICKS_PER_RESTORE: u64 = 53;
/// A round's picture is of this tick, or of its last if it is a script's.
const PICTURE_TICK: u64 = 120;

const ENDS_AT_ONCE: &str =
    "the game ends on its first tick, so the checks have seen next to nothing of it";
const WHY_NAN: &str =
    "the usual causes: normalising a zero vector (use `normalize_or_zero`), or 0.0 / 0.0";
const WHY_RUNS_DIFFER: &str = "the usual causes: looping over a `HashMap` or `HashSet` (use `BTreeMap`), the wall clock \
    (use `ctx.time()`), randomness from elsewhere (use `ctx.random`), a thread, or a static or `Cell` that `draw` changes";
const WHY_RESTORES_DIFFER: &str = "the usual causes: state kept in a static or `thread_local!`, a field with `#[serde(skip)]`, \
    looping over a `HashMap`, a `cached` or `mesh` key that leaves out something that it depends on, \
    or a `physics` that changes the state";

#[derive(Serialize, Deserialize, Clone, Debug)]
pub struct Check {
    pub name: String,
    pub passed: bool,
    pub message: Option<String>,
}

impl Check {
    pub fn new(name: impl Into<String>, result: Result<(), Failure>) -> Self {
        let message = result.err().map(|failure| failure.to_string());
        Self { name: name.into(), passed: message.is_none(), message }
    }
}

/// One run with no fault, for other runs to be compared with.
struct Round {
    /// Such as "seed 3" or "win.play".
    name: String,
    plan: Plan,
    began: SystemTime,
    /// From the tick of the first state on.
    inputs: Vec<Vec<Input>>,
    states: Vec<Snapshot>,
}

impl Round {
    fn keep(&mut self, state: Snapshot) -> Result<(), Failure> {
        if let Some(path) = state.parts().ok().and_then(|parts| tree::find_nan(&parts.game)) {
            let place = format!("at tick {} of {}", state.tick, self.name);
            return Err(Failure::Check(format!("{place}, `state.{path}` is NaN\n{WHY_NAN}")));
        }
        self.states.push(state.without_solver());
        Ok(())
    }
}

pub struct Checker<'a> {
    pub home: &'a Home,
    pub config: RunConfig,
    pub time_limit: Duration,
    pub began: Instant,
    pub view: View,
    pub findings: Findings,
}

/// What the checks have seen on their way.
#[derive(Default)]
pub struct Findings {
    pub picture: Option<Scene>,
    /// By their hashes.
    pub shaders: BTreeMap<u64, Arc<ShaderSource>>,
    /// Where the last script ended. With none it is the autopilot's run, or else random input's.
    pub standing: Option<Standing>,
    pub warnings: BTreeSet<String>,
    rounds: Vec<Round>,
}

impl Checker<'_> {
    /// Random input reaches only part of a game, so the runs of its autopilot and of the scripts
    /// are repeated and restored too.
    pub fn check(&mut self, game: &Description, ticks: u64, scripts: &[PathBuf]) -> Vec<Check> {
        let random = Check::new("random input", self.explore(game, ticks));
        let scripts: Vec<Check> = scripts.iter().map(|script| self.script(script)).collect();
        let repeat = |ready: bool, restoring: bool| match ready {
            true => {
                self.findings.rounds.iter().try_for_each(|it| block_on(self.repeat(it, restoring)))
            }
            false => Err(Failure::Check("not run, as the check before it failed".into())),
        };
        let twice = Check::new("two runs agree", repeat(random.passed, false));
        let restored = Check::new("save and restore", repeat(twice.passed, true));
        [vec![random, twice, restored], scripts].concat()
    }

    /// Plays with random input, with several players, and by autopilot.
    pub fn explore(&mut self, game: &Description, ticks: u64) -> Result<(), Failure> {
        let (plan, mut left) = (self.config.plan.clone(), ticks);
        for round in 0..MAX_RANDOM_ROUNDS {
            if left > 0 {
                let seed = plan.seed.unwrap_or_default().wrapping_add(round);
                let plan = Plan { seed: Some(seed), ..plan.clone() };
                left -= block_on(self.observe(format!("seed {seed}"), plan, left))?;
            }
        }
        let players = game.max_players.min(MAX_PLAYERS);
        if players > *game.players().start() {
            let plan = Plan { players: Some(players), ..plan.clone() };
            let name = format!("the run of {players} players");
            block_on(self.observe(name, plan, ticks.div_ceil(4)))?;
        }
        let plan = Plan { input: PlannedInput::Autopilot, ..plan };
        block_on(self.observe("the autopilot's run".into(), plan, ticks)).map(drop)
    }

    fn script(&mut self, path: &Path) -> Check {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let result = script_input(path).and_then(|input| {
            let plan = Plan { input, ..self.config.plan.clone() };
            if plan.script().is_some_and(|script| script.is_empty()) {
                return Err(Failure::Check("the script is empty, so it tests nothing".into()));
            }
            block_on(self.observe(name.to_string(), plan, 0)).map(drop)
        });
        // The check is already named after the file.
        let prefix = format!("{}: ", path.display());
        let result = result.map_err(|it| Failure::Check(it.to_string().replace(&prefix, "")));
        Check::new(&*name, result)
    }

    /// Plays a round tick by tick, to its script's end or else for `ticks`. Returns how many ran.
    async fn observe(&mut self, name: String, plan: Plan, ticks: u64) -> Result<u64, Failure> {
        let began = SystemTime::now();
        let mut driver = self.start(&plan).await;
        let Run { session, input, .. } = driver.fast_forward(Some(0), &[]).await?;
        let (first, end) = (session.tick(), input.end().unwrap_or(ticks));
        let (is_scripted, least) =
            (input.end().is_some(), *session.build().description.players().start());
        let random = monkey::inputs(&session.build().description, session.setup(), ticks);
        let mut round = Round { name, plan, began, inputs: Vec::new(), states: Vec::new() };
        let (mut composer, mut picture) = (Composer::new(self.config.launch.assets.clone()), None);
        let last = loop {
            let session = &mut driver.run()?.session;
            let tick = session.tick();
            if (tick > first || session.status().is_over())
                && (is_scripted || session.setup().players == least)
            {
                self.findings.standing = Some(session.status().first());
            }
            self.findings
                .warnings
                .extend(session.take_warning().filter(|_| self.findings.rounds.is_empty()));
            self.check_progress(session)?;
            let is_last = tick >= end || session.status().is_over();
            let bytes = round.states.last().map_or(0, |it| it.state.len() as u64 * (end - first));
            if is_last || tick.is_multiple_of(bytes.div_ceil(KEPT_BYTES).max(1)) {
                round.keep(session.snapshot().await)?;
            }
            if is_last || tick.is_multiple_of(TICKS_PER_DRAW) {
                let player = (tick % u64::from(session.setup().players)) as u32;
                let view =
                    View { player, lead: if is_last { 0.0 } else { 0.5 }, ..self.view.clone() };
                let scene = composer.scenes(session.draw(vec![view]).await).pop();
                let assets = &self.config.launch.assets;
                check_sounds(assets, session.sound_counts().keys(), scene.as_ref());
                picture = scene.filter(|_| is_scripted || tick <= PICTURE_TICK).or(picture);
                self.findings.picture = self.findings.picture.take().or(picture.clone());
                self.findings.warnings.extend(composer.problems());
                self.findings.shaders.extend(composer.shaders().map(|it| (it.hash, it.clone())));
            }
            if is_last {
                if tick <= 1 && session.status().is_over() {
                    self.findings.warnings.insert(ENDS_AT_ONCE.into());
                }
                session.close().await;
                break tick;
            }
            let input = random.get(tick as usize..).unwrap_or_default();
            let Run { session, .. } = match driver.fast_forward(Some(1), input).await {
                // A game need not have an autopilot.
                Err(_) if !is_scripted => return Ok(0),
                run => run?,
            };
            round.inputs.push(session.timeline().inputs_for(session.build(), tick));
        };
        self.findings.picture = picture;
        self.findings.rounds.push(round);
        driver.finish().await.map(|()| last - first)
    }

    /// Plays a round again in another process, and with `restoring` in a new one again and again.
    async fn repeat(&self, round: &Round, restoring: bool) -> Result<(), Failure> {
        // A game that reads the wall clock in whole seconds must see another second.
        let began = round.began.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let next_second = SystemTime::UNIX_EPOCH + Duration::from_secs(began.as_secs() + 1);
        let wait = next_second.duration_since(SystemTime::now()).unwrap_or_default();
        thread::sleep(wait.min(Duration::from_secs(1)));

        let (theirs, why) = match restoring {
            true => ("without restoring", WHY_RESTORES_DIFFER),
            false => ("in the first run", WHY_RUNS_DIFFER),
        };
        let mut driver = self.start(&round.plan).await;
        driver.run()?.input = InputSource::Live;
        let first = driver.run()?.session.tick();
        let (mut tick, mut next_restore) = (first, first + 1);
        for expected in &round.states {
            let inputs = round.inputs.get((tick - first) as usize..).unwrap_or_default();
            let due = expected.tick.saturating_sub(tick);
            let Run { session, .. } = driver.fast_forward(Some(due), inputs).await?;
            tick = session.tick();
            if restoring && tick >= next_restore {
                next_restore = tick + TICKS_PER_RESTORE;
                session.close().await;
                self.check_progress(session)?;
                session.seek(tick).await;
            }
            let found = session.save().await;
            self.check_progress(session)?;
            if found != *expected {
                let field = tree::first_difference(&found.state, &expected.state, theirs);
                let (field, name) = (field.unwrap_or("the state differs".into()), &round.name);
                return Err(Failure::Check(format!("at tick {tick} of {name}, {field}\n{why}")));
            }
        }
        Ok(())
    }

    async fn start(&self, plan: &Plan) -> Driver {
        RunConfig { plan: plan.clone(), ..self.config.clone() }.start(self.home).await
    }

    /// Fails if the game has faulted, or its time has run out.
    fn check_progress(&self, session: &Session) -> Result<(), Failure> {
        session.fault().cloned().map_or(Ok(()), Err)?;
        if self.began.elapsed() > self.time_limit {
            let (limit, tick) = (self.time_limit.as_secs(), session.tick());
            let cause = format!("the time limit of {limit} s ran out at tick {tick}");
            return Err(Failure::Check(cause + "; --time-limit raises it"));
        }
        Ok(())
    }
}
