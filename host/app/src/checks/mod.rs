//! What `cabinet test` checks in one game.

mod monkey;

use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use cabinet_scene::Scene;
use cabinet_sim::{Drive, Launch, Library, Runner, Session, Snapshot, tree};
use plugin_api::abi::Input;
use plugin_api::wire::View;
use serde::Serialize;

use crate::failure::Failure;
use crate::plan::{Plan, PlannedInput};

/// A game that ends early is started again with the next seed, this many times at most.
const MAX_ROUNDS: usize = 8;
/// The first run's states are kept up to this much. Larger ones are compared less often.
const KEPT_BYTES: usize = 256 << 20;
const TICKS_PER_DRAW: u64 = 7;
const TICKS_PER_RESTORE: u64 = 53;
/// The picture is of this tick, unless a script gives a better one.
const PICTURE_TICK: u64 = 120;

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

/// A run on random input, for other runs to be compared with.
struct Round {
    plan: Plan,
    began: SystemTime,
    inputs: Vec<Input>,
    states: Vec<Snapshot>,
}

pub struct Checker {
    pub library: Arc<Library>,
    pub launch: Launch,
    pub plan: Plan,
    pub time_limit: Duration,
    pub began: Instant,
    pub picture: Option<Scene>,
}

impl Checker {
    /// A check that could only fail for the same cause as an earlier one is left out.
    pub fn standard(&mut self, ticks: u64) -> Vec<Check> {
        let mut rounds = Vec::new();
        let random = Check::new("random input", self.random_input(ticks, &mut rounds));
        if !random.passed {
            return vec![random];
        }
        let twice = Check::new(
            "two runs agree",
            rounds.iter().try_for_each(|round| self.repeat(round, false)),
        );
        if !twice.passed {
            return vec![random, twice];
        }
        vec![
            random,
            twice,
            Check::new(
                "save and restore",
                rounds.iter().try_for_each(|round| self.repeat(round, true)),
            ),
        ]
    }

    pub fn script(&mut self, path: &Path) -> Check {
        let mut play = || {
            let plan = Plan { input: PlannedInput::script(path)?, ..self.plan.clone() };
            let (mut session, mut source) = plan.begin(self.runner()?)?;
            let end = source.end().unwrap_or_default();
            source.advance(&mut session, 0, &[])?;
            while session.tick() < end && !session.is_stopped() {
                self.check_time(&session)?;
                let ticks = (end - session.tick()).min(TICKS_PER_DRAW);
                source.advance(&mut session, ticks, &[])?;
            }
            self.picture = session.draw(View::default()).or(self.picture.take());
            plan.verdict(&session, &mut source)
        };
        Check::new(path.file_name().unwrap_or_default().to_string_lossy(), play())
    }

    fn random_input(&mut self, mut ticks: u64, rounds: &mut Vec<Round>) -> Result<(), Failure> {
        let all_ticks = ticks as usize;
        while ticks > 0 && rounds.len() < MAX_ROUNDS {
            let seed = self.plan.seed.unwrap_or_default().wrapping_add(rounds.len() as u64);
            let (plan, began) = (Plan { seed: Some(seed), ..self.plan.clone() }, SystemTime::now());
            let mut session = plan.begin(self.runner()?)?.0;
            let inputs = monkey::inputs(&session.build().description, seed, ticks);
            let mut states: Vec<Snapshot> = Vec::new();
            loop {
                let (tick, last) =
                    (session.tick(), session.tick() == ticks || session.status().is_over());
                let stride = states
                    .last()
                    .map_or(1, |state| (state.state.len() * all_ticks).div_ceil(KEPT_BYTES))
                    as u64;
                if last || tick.is_multiple_of(stride) {
                    let state = session.snapshot();
                    if let Some(path) =
                        state.parts().ok().and_then(|parts| tree::find_nan(&parts.game))
                    {
                        let why = "the usual causes: normalising a zero vector (use `normalize_or_zero`), or 0.0 / 0.0";
                        return Err(Failure::Check(format!(
                            "at tick {tick} of seed {seed}, `state.{path}` is NaN\n{why}"
                        )));
                    }
                    states.push(state);
                }
                if last || tick.is_multiple_of(TICKS_PER_DRAW) {
                    let scene = session.draw(View { lead: 0.5, ..View::default() });
                    self.picture = scene
                        .filter(|_| rounds.is_empty() && tick <= PICTURE_TICK)
                        .or(self.picture.take());
                }
                if last {
                    break;
                }
                self.play_to(&mut session, &inputs, tick + 1)?;
            }
            session.close();
            self.play_to(&mut session, &[], 0)?;
            ticks -= session.tick();
            rounds.push(Round { plan, began, inputs, states });
        }
        Ok(())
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
        let mut next_restore = 1;
        for expected in &round.states {
            self.play_to(&mut session, &round.inputs, expected.tick)?;
            if restoring && session.tick() >= next_restore {
                next_restore = session.tick() + TICKS_PER_RESTORE;
                session.restore_afresh();
                self.play_to(&mut session, &[], 0)?;
            }
            let found = session.save();
            if found != *expected {
                let field = tree::first_difference(&found.state, &expected.state, theirs)
                    .unwrap_or_else(|| "the state differs".into());
                return Err(Failure::Check(format!(
                    "at tick {} of seed {}, {field}\n{why}",
                    found.tick,
                    session.setup().seed
                )));
            }
        }
        Ok(())
    }

    /// Fails if the game has faulted, now or before.
    fn play_to(&self, session: &mut Session, inputs: &[Input], tick: u64) -> Result<(), Failure> {
        self.check_time(session)?;
        let inputs = inputs.get(session.tick() as usize..tick as usize).unwrap_or_default();
        session.advance(inputs.iter().map(|input| Drive::Inputs(vec![*input])).collect())?;
        session.fault().map_or(Ok(()), |fault| Err(fault.clone().into()))
    }

    fn check_time(&self, session: &Session) -> Result<(), Failure> {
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
