//! Plays the game that is measured, one tick a frame, and starts it again whenever it ends.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use cabinet_render::Quality;
use cabinet_scene::Scene;
use cabinet_sim::{Launch, Library, NoAutopilot, Recording, Runner, Session, Source, TickTime};
use glam::UVec2;
use plugin_api::wire::View;

use crate::cli::{self, Picture};
use crate::failure::Failure;
use crate::output;
use crate::plan::{Plan, PlannedInput};

pub struct Frame {
    pub game: String,
    pub scenes: Vec<Scene>,
    pub costs: Costs,
}

pub struct Costs {
    pub whole: Duration,
    pub tick: TickTime,
    pub rollback: Duration,
    pub draw: Duration,
}

pub struct Player {
    plan: Plan,
    launch: Launch,
    library: Arc<Library>,
    session: Session,
    source: Source,
    /// Whether the autopilot plays only because no input was asked for.
    is_stand_in: bool,
    rollback: Option<u64>,
}

fn begin(
    plan: &Plan,
    launch: &Launch,
    library: &Arc<Library>,
) -> Result<(Session, Source), Failure> {
    let runner = Runner::open(launch, library.clone());
    plan.begin(runner.map_err(|error| Failure::load(&library.source, error))?)
}

impl Player {
    pub fn new(flags: &cli::Bench, launch: Launch, library: Arc<Library>) -> Result<Self, Failure> {
        let mut plan = Plan::new(&flags.playing)?;
        let is_stand_in = matches!(plan.input, PlannedInput::Player);
        if is_stand_in {
            plan.input = PlannedInput::Autopilot;
        }
        let (session, source) = begin(&plan, &launch, &library)?;
        Ok(Self { plan, launch, library, session, source, is_stand_in, rollback: flags.rollback })
    }

    pub fn frame(&mut self, (size, quality): (UVec2, Quality)) -> Result<Frame, Failure> {
        let has_run_out = self.source.end().is_some_and(|end| self.session.tick() >= end);
        if self.session.status().is_over() || has_run_out {
            (self.session, self.source) = begin(&self.plan, &self.launch, &self.library)?;
        }
        let began = Instant::now();
        if let Err(missing) = self.tick() {
            if !self.is_stand_in {
                return Err(missing.into());
            }
            log::warn!("the game has no autopilot, so nobody plays it");
            (self.source, self.plan.input) = (Source::Player, PlannedInput::Player);
        }
        let (rollback, ticked) = (self.roll_back(), Instant::now());
        let viewers = self.plan.viewers(&self.session, None);
        let view = View {
            detail: quality.detail_factor(),
            ..Picture::pane_view(size.as_vec2(), viewers.len())
        };
        let scenes = viewers
            .filter_map(|player| self.session.draw(View { player, ..view.clone() }))
            .collect();
        self.session.fault().cloned().map_or(Ok(()), Err)?;
        let costs = Costs {
            whole: began.elapsed(),
            tick: self.session.tick_time(),
            rollback,
            draw: ticked.elapsed(),
        };
        Ok(Frame { game: self.session.build().description.id.clone(), scenes, costs })
    }

    pub fn record(mut self, path: Option<&Path>) -> Result<(), Failure> {
        path.map_or(Ok(()), |path| {
            output::write(path, &Recording::of(&mut self.session).to_bytes())
        })
    }

    fn tick(&mut self) -> Result<(), NoAutopilot> {
        if self.rollback.is_none() {
            return self.source.advance(&mut self.session, 1, &[]);
        }
        let players = 0..self.session.setup().players;
        let input =
            |player| Ok(self.source.input_of(&mut self.session, player)?.unwrap_or_default());
        let inputs = players.map(input).collect::<Result<_, _>>()?;
        self.session.revise(self.session.tick(), &[inputs]);
        Ok(())
    }

    /// Returns how long it took.
    fn roll_back(&mut self) -> Duration {
        let (Some(ticks), session) = (self.rollback, &mut self.session) else {
            return Duration::ZERO;
        };
        let from = session.tick().saturating_sub(ticks);
        let inputs: Vec<_> = (from..session.tick())
            .map(|tick| session.timeline().inputs_for(session.build(), tick))
            .collect();
        let began = Instant::now();
        session.revise(from, &inputs);
        session.confirm(from);
        began.elapsed()
    }
}
