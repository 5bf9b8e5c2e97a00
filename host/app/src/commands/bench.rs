//! Measures how long a game's frames take.

use std::sync::Arc;
use std::time::{Duration, Instant};

use cabinet_render::{Governor, Headless, Quality, Renderer};
use cabinet_scene::Scene;
use cabinet_sim::{Launch, Library, NoAutopilot, Recording, Runner, Session, Source};
use glam::UVec2;
use plugin_api::wire::View;
use serde::Serialize;

use super::play::launch;
use crate::cli::{self, Picture};
use crate::failure::Failure;
use crate::home::Home;
use crate::output::{self, milliseconds};
use crate::plan::{Plan, PlannedInput};
use crate::{games, window};

/// The first frames load files and compile shaders.
const WARM_UP_FRAMES: u64 = 10;

/// Where the frames go.
pub trait Canvas {
    fn renderer(&self) -> &Renderer;
    fn size(&self) -> UVec2;
    /// Draws each player's scene and its HUD, and waits for the GPU.
    fn show(&mut self, scenes: &[Scene], quality: Quality) -> Result<(), Failure>;
}

struct Offscreen {
    target: cabinet_render::Target,
    headless: Headless,
}

impl Canvas for Offscreen {
    fn renderer(&self) -> &Renderer {
        &self.headless.renderer
    }

    fn size(&self) -> UVec2 {
        self.target.size()
    }

    fn show(&mut self, scenes: &[Scene], quality: Quality) -> Result<(), Failure> {
        self.headless.draw(scenes, &self.target, quality)?;
        self.headless.renderer.finish();
        Ok(())
    }
}

struct Sample {
    frame: Duration,
    tick: Duration,
    collision: Duration,
    rollback: Duration,
    draw: Duration,
    render: Duration,
    draw_calls: usize,
}

#[derive(Serialize)]
struct Report {
    game: String,
    frames: usize,
    frame_ms: f64,
    frame_p99_ms: f64,
    tick_ms: f64,
    collision_ms: f64,
    rollback_ms: Option<f64>,
    draw_ms: f64,
    render_ms: f64,
    draw_calls: usize,
    renderer: String,
    quality: String,
    size: [u32; 2],
}

struct Bench<'a> {
    flags: &'a cli::Bench,
    plan: Plan,
    launch: Launch,
    library: Arc<Library>,
    session: Session,
    source: Source,
    frames_drawn: u64,
    samples: Vec<Sample>,
}

pub fn bench(home: &Home, flags: &cli::Bench) -> Result<(), Failure> {
    let playing = &flags.playing;
    let (origin, mut plan) = (games::origin(home, &playing.game)?, Plan::new(playing)?);
    if matches!(plan.input, PlannedInput::Player) {
        plan.input = PlannedInput::Autopilot;
    }
    let (path, launch) = (origin.library(None)?, launch(playing, &origin));
    let library = home.copy(&path).map_err(|error| Failure::load(&path, error))?;
    let (session, source) = begin(&plan, &launch, &library)?;
    let mut bench = Bench {
        flags,
        plan,
        launch,
        library,
        session,
        source,
        frames_drawn: 0,
        samples: Vec::new(),
    };

    let report = if flags.headless {
        let headless = Headless::open()?;
        let mut canvas = Offscreen { target: headless.target(playing.picture.pixels())?, headless };
        loop {
            if let Some(report) = bench.frame(&mut canvas)? {
                break report;
            }
        }
    } else {
        window::flat_out(playing.picture, &mut |canvas| bench.frame(canvas))?
    };
    if let Some(path) = &playing.record {
        output::write(path, &Recording::of(&mut bench.session).to_bytes())?;
    }
    output::print(if flags.json {
        serde_json::json!(report).to_string()
    } else {
        report.in_words()
    });
    Ok(())
}

fn begin(
    plan: &Plan,
    launch: &Launch,
    library: &Arc<Library>,
) -> Result<(Session, Source), Failure> {
    let runner = Runner::open(launch, library.clone());
    plan.begin(runner.map_err(|error| Failure::load(&library.source, error))?)
}

impl Bench<'_> {
    /// Returns the report after the last frame.
    fn frame(&mut self, canvas: &mut dyn Canvas) -> Result<Option<Report>, Failure> {
        let has_run_out = self.source.end().is_some_and(|end| self.session.tick() >= end);
        if self.session.status().is_over() || has_run_out {
            (self.session, self.source) = begin(&self.plan, &self.launch, &self.library)?;
        }
        let suitable = Governor::new(canvas.renderer()).detail().quality;
        let quality = self.flags.playing.picture.quality(suitable);

        let began = Instant::now();
        if let Err(missing) = self.tick() {
            if self.flags.playing.autopilot || !matches!(self.source, Source::Autopilot) {
                return Err(missing.into());
            }
            log::warn!("the game has no autopilot, so nobody plays it");
            (self.source, self.plan.input) = (Source::Player, PlannedInput::Player);
        }
        let rollback = self.roll_back();
        let ticked = Instant::now();
        let viewers = self.plan.viewers(&self.session, None);
        let view = Picture::pane_view(canvas.size().as_vec2(), viewers.len());
        let scenes: Vec<Scene> = viewers
            .filter_map(|player| self.session.draw(View { player, ..view.clone() }))
            .collect();
        self.session.fault().cloned().map_or(Ok(()), Err)?;
        let drawn = Instant::now();
        canvas.show(&scenes, quality)?;

        self.frames_drawn += 1;
        if self.frames_drawn > WARM_UP_FRAMES {
            self.samples.push(Sample {
                render: drawn.elapsed(),
                frame: began.elapsed(),
                tick: self.session.tick_time().whole,
                collision: self.session.tick_time().collision,
                rollback,
                draw: drawn - ticked,
                draw_calls: canvas.renderer().draw_calls(),
            });
        }
        Ok((self.samples.len() as u64 == self.flags.frames).then(|| self.report(canvas, quality)))
    }

    fn tick(&mut self) -> Result<(), NoAutopilot> {
        if self.flags.rollback.is_none() {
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
        let (Some(ticks), session) = (self.flags.rollback, &mut self.session) else {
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

    fn report(&self, canvas: &dyn Canvas, quality: Quality) -> Report {
        let time = |percent, of: fn(&Sample) -> Duration| {
            milliseconds(percentile(self.samples.iter().map(of), percent))
        };
        Report {
            game: self.session.build().description.id.clone(),
            frames: self.samples.len(),
            frame_ms: time(50, |sample| sample.frame),
            frame_p99_ms: time(99, |sample| sample.frame),
            tick_ms: time(50, |sample| sample.tick),
            collision_ms: time(50, |sample| sample.collision),
            rollback_ms: self.flags.rollback.map(|_| time(50, |sample| sample.rollback)),
            draw_ms: time(50, |sample| sample.draw),
            render_ms: time(50, |sample| sample.render),
            draw_calls: percentile(self.samples.iter().map(|sample| sample.draw_calls), 50),
            renderer: canvas.renderer().name(),
            quality: format!("{quality:?}").to_lowercase(),
            size: canvas.size().into(),
        }
    }
}

impl Report {
    fn in_words(&self) -> String {
        let Self { game, frames, renderer, quality, size: [width, height], draw_calls, .. } = self;
        let Self { frame_ms, frame_p99_ms, tick_ms, collision_ms, draw_ms, render_ms, .. } = self;
        let rollback =
            self.rollback_ms.map(|time| format!("\n  rollback {time:5.2} ms")).unwrap_or_default();
        format!(
            "{game}: medians of {frames} frames at {width}x{height}, quality {quality}, on {renderer}\n  \
             frame  {frame_ms:7.2} ms  (99% within {frame_p99_ms:.2} ms)\n  \
             tick   {tick_ms:7.2} ms  (collision {collision_ms:.2} ms)\n  \
             draw   {draw_ms:7.2} ms\n  \
             render {render_ms:7.2} ms  ({draw_calls} draw calls){rollback}"
        )
    }
}

/// The least value that this share of them do not exceed.
fn percentile<T: Ord + Copy + Default>(values: impl Iterator<Item = T>, percent: usize) -> T {
    let mut values: Vec<T> = values.collect();
    values.sort_unstable();
    values
        .get((values.len() * percent).div_ceil(100).saturating_sub(1))
        .copied()
        .unwrap_or_default()
}

#[test]
fn a_percentile_is_the_value_of_that_rank() {
    assert_eq!([50, 99].map(|percent| percentile((1..=200).rev(), percent)), [100, 198]);
    assert_eq!([50, 99].map(|percent| percentile([9, 1, 4].into_iter(), percent)), [4, 9]);
}
