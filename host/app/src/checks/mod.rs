//! What `cabinet test` checks in one game.

mod monkey;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use cabinet_media::Store;
use cabinet_scene::Scene;
use cabinet_sim::{Drive, Launch, Library, MAX_PLAYERS, Runner, Session, Snapshot, tree};
use plugin_api::abi::Input;
use plugin_api::wire::View;
use serde::Serialize;

use crate::failure::Failure;
use crate::plan::{Plan, PlannedInput};

/// A game that ends early is started again with the next seed, this many times at most.
const MAX_RANDOM_ROUNDS: u64 = 8;
/// A round's states are kept up to this much. Larger ones are compared less often.
const KEPT_BYTES: usize = 64 << 20;
const TICKS_PER_DRAW: u64 = 7;
const TICKS_PER_RESTORE: u64 = 53;
/// A round's picture is of this tick, or of its last if it is a script's.
const PICTURE_TICK: u64 = 120;

const WHY_NAN: &str =
    "the usual causes: normalising a zero vector (use `normalize_or_zero`), or 0.0 / 0.0";
const WHY_RUNS_DIFFER: &str = "the usual causes: looping over a `HashMap` or `HashSet` (use `BTreeMap`), the wall clock \
    (use `ctx.time()`), randomness from elsewhere (use `ctx.random`), a thread, or a static or `Cell` that `draw` changes";
const WHY_RESTORES_DIFFER: &str = "the usual causes: state kept in a static or `thread_local!`, a field with `#[serde(skip)]`, \
    looping over a `HashMap`, or a `cached` key that leaves out something that its colliders depend on";

#[derive(Serialize, Clone, Debug)]
pub struct Check {
    pub name: String,
    pub passed: bool,
    pub message: Option<String>,
}

impl Check {
    pub fn new(name: impl Into<String>, result: Result<(), Failure>) -> Self {
        Self {
            name: name.into(),
            passed: result.is_ok(),
            message: result.err().map(|failure| failure.to_string()),
        }
    }
}

/// Reads the sounds that a run has asked for, so that a bad one is warned of where none is heard.
pub fn check_sounds(
    assets: &Store,
    effects: impl IntoIterator<Item = impl AsRef<str>>,
    scene: Option<&Scene>,
) {
    effects.into_iter().for_each(|file| _ = assets.sound(file.as_ref()));
    scene.iter().flat_map(|scene| &scene.loops).for_each(|sound| _ = assets.sound(&sound.file));
}

/// One run with no fault, for other runs to be compared with.
pub struct Round {
    /// Such as "seed 3" or "win.play".
    name: String,
    plan: Plan,
    began: SystemTime,
    /// From the tick of the first state on.
    inputs: Vec<Vec<Input>>,
    states: Vec<Snapshot>,
}

pub struct Checker {
    pub library: Arc<Library>,
    pub launch: Launch,
    pub plan: Plan,
    pub time_limit: Duration,
    pub began: Instant,
    pub view: View,
    pub picture: Option<Scene>,
    pub rounds: Vec<Round>,
}

impl Checker {
    /// Random input reaches only part of a game, so the runs of its autopilot and of the scripts
    /// are repeated and restored too.
    pub fn check(&mut self, ticks: u64, scripts: &[PathBuf]) -> Vec<Check> {
        let random = Check::new("random input", self.explore(ticks));
        let scripts: Vec<Check> = scripts.iter().map(|script| self.script(script)).collect();
        let repeat = |ready: bool, restoring: bool| match ready {
            true => self.rounds.iter().try_for_each(|round| self.repeat(round, restoring)),
            false => Err(Failure::Check("not run, as the check before it failed".into())),
        };
        let twice = Check::new("two runs agree", repeat(random.passed, false));
        let restored = Check::new("save and restore", repeat(twice.passed, true));
        [vec![random, twice, restored], scripts].concat()
    }

    fn explore(&mut self, ticks: u64) -> Result<(), Failure> {
        let mut left = ticks;
        for round in 0..MAX_RANDOM_ROUNDS {
            if left > 0 {
                let seed = self.plan.seed.unwrap_or_default().wrapping_add(round);
                left -= self.observe(
                    format!("seed {seed}"),
                    Plan { seed: Some(seed), ..self.plan.clone() },
                    left,
                )?;
            }
        }
        let players = self.runner()?.build.description.max_players.min(MAX_PLAYERS);
        if players > 1 {
            let plan = Plan { players: Some(players), ..self.plan.clone() };
            self.observe(format!("the run of {players} players"), plan, ticks.div_ceil(4))?;
        }
        self.observe(
            "the autopilot's run".into(),
            Plan { input: PlannedInput::Autopilot, ..self.plan.clone() },
            ticks,
        )
        .map(drop)
    }

    fn script(&mut self, path: &Path) -> Check {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let result = PlannedInput::script(path).and_then(|input| match input {
            PlannedInput::Script(_, script) if script.is_empty() => {
                Err(Failure::Check("the script is empty, so it tests nothing".into()))
            }
            input => {
                self.observe(name.to_string(), Plan { input, ..self.plan.clone() }, 0).map(drop)
            }
        });
        // The check is already named after the file.
        let brief = |failure: Failure| {
            Failure::Check(failure.to_string().replace(&format!("{}: ", path.display()), ""))
        };
        Check::new(&*name, result.map_err(brief))
    }

    /// Plays a round tick by tick, to its script's end or else for `ticks`. Returns how many ran.
    fn observe(&mut self, name: String, plan: Plan, ticks: u64) -> Result<u64, Failure> {
        let began = SystemTime::now();
        let (mut session, mut source) = plan.begin(self.runner()?)?;
        let (first, end, scripted) =
            (session.tick(), source.end().unwrap_or(ticks), source.end().is_some());
        let random = monkey::inputs(&session.build().description, session.setup(), ticks);
        let mut round = Round { name, plan, began, inputs: Vec::new(), states: Vec::new() };
        let mut picture = None;
        source.advance(&mut session, 0, &[])?;
        loop {
            self.check_progress(&session)?;
            let (tick, last) =
                (session.tick(), session.tick() >= end || session.status().is_over());
            let stride = round.states.last().map_or(1, |state| {
                (state.state.len() as u64 * (end - first)).div_ceil(KEPT_BYTES as u64)
            });
            if last || tick.is_multiple_of(stride) {
                let state = session.snapshot();
                if let Some(path) = state.parts().ok().and_then(|parts| tree::find_nan(&parts.game))
                {
                    return Err(Failure::Check(format!(
                        "at tick {tick} of {}, `state.{path}` is NaN\n{WHY_NAN}",
                        round.name
                    )));
                }
                round.states.push(state);
            }
            if last || tick.is_multiple_of(TICKS_PER_DRAW) {
                let scene = session.draw(View {
                    player: (tick % u64::from(session.setup().players)) as u32,
                    lead: if last { 0.0 } else { 0.5 },
                    ..self.view.clone()
                });
                check_sounds(&self.launch.assets, session.sound_counts().keys(), scene.as_ref());
                picture = scene.filter(|_| scripted || tick <= PICTURE_TICK).or(picture);
                self.picture = self.picture.take().or(picture.clone());
            }
            if last {
                break;
            }
            match source.advance(&mut session, 1, random.get(tick as usize..).unwrap_or_default()) {
                // A game need not have an autopilot.
                Err(_) if !scripted => return Ok(0),
                result => result?,
            }
            round.inputs.push(session.timeline().inputs_for(session.build(), tick));
        }
        self.picture = picture;
        session.close();
        let verdict = round.plan.verdict(&session, &mut source);
        self.rounds.push(round);
        verdict.map(|()| session.tick() - first)
    }

    /// Plays a round again in another process, and with `restoring` in a new one again and again.
    fn repeat(&self, round: &Round, restoring: bool) -> Result<(), Failure> {
        // A game that reads the wall clock in whole seconds must see another second.
        let into_second =
            round.began.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().subsec_nanos();
        let since =
            round.began.elapsed().unwrap_or_default() + Duration::from_nanos(into_second.into());
        thread::sleep(Duration::from_secs(1).saturating_sub(since));

        let (theirs, why) = if restoring {
            ("without restoring", WHY_RESTORES_DIFFER)
        } else {
            ("in the first run", WHY_RUNS_DIFFER)
        };
        let mut session = round.plan.begin(self.runner()?)?.0;
        let (mut inputs, mut next_restore) = (round.inputs.iter(), session.tick() + 1);
        for expected in &round.states {
            let due = inputs.by_ref().take(expected.tick.saturating_sub(session.tick()) as usize);
            session.advance(due.map(|input| Drive::Inputs(input.clone())).collect())?;
            if restoring && session.tick() >= next_restore {
                next_restore = session.tick() + TICKS_PER_RESTORE;
                session.restore_afresh();
            }
            let found = session.save();
            self.check_progress(&session)?;
            if found != *expected {
                let field = tree::first_difference(&found.state, &expected.state, theirs)
                    .unwrap_or_else(|| "the state differs".into());
                return Err(Failure::Check(format!(
                    "at tick {} of {}, {field}\n{why}",
                    found.tick, round.name
                )));
            }
        }
        Ok(())
    }

    /// Fails if the game has faulted, or its time has run out.
    fn check_progress(&self, session: &Session) -> Result<(), Failure> {
        session.fault().cloned().map_or(Ok(()), Err)?;
        if self.began.elapsed() > self.time_limit {
            let (limit, tick) = (self.time_limit.as_secs(), session.tick());
            return Err(Failure::Check(format!(
                "the time limit of {limit} s ran out at tick {tick}; --time-limit raises it"
            )));
        }
        Ok(())
    }

    pub fn runner(&self) -> Result<Runner, Failure> {
        Runner::open(&self.launch, self.library.clone())
            .map_err(|error| Failure::load(&self.library.source, error))
    }
}
