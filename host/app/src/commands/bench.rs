//! Measures how long a game's frames take.

use std::time::{Duration, Instant};

use cabinet_driver::{Failure, Pace, Plan, PlannedInput};
use cabinet_render::{DrawStats, Headless, Quality, Renderer};
use cabinet_scene::Scene;
use cabinet_ui::{Costs, Feed};
use glam::UVec2;
use serde::Serialize;

use crate::deadline::{USUAL_SECONDS, draw_within};
use crate::home::Home;
use crate::output::{self, milliseconds};
use crate::playing::{EventFormat, RunConfig};
use crate::window::Canvas;
use crate::{cli, games, window};

/// The first frames load files and compile shaders.
const WARM_UP_FRAMES: u64 = 10;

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
        self.headless.play(scenes, &self.target, quality).map_err(Failure::usage)?;
        self.headless.renderer.finish();
        Ok(())
    }
}

struct Sample {
    frame: Duration,
    costs: Costs,
    render: Duration,
    drawn: DrawStats,
}

#[derive(Serialize)]
struct Report {
    game: String,
    frames: usize,
    frame_ms: f64,
    frame_p99_ms: f64,
    frame_max_ms: f64,
    tick_ms: f64,
    collision_ms: f64,
    rollback_ms: Option<f64>,
    draw_ms: f64,
    render_ms: f64,
    draw_calls: usize,
    triangles: usize,
    /// How many shaders were first needed in the frames that were measured.
    late_shaders: usize,
    renderer: String,
    graphics: String,
    quality: String,
    size: [u32; 2],
}

struct Bench<'a> {
    flags: &'a cli::Bench,
    feed: Feed,
    frames_drawn: u64,
    samples: Vec<Sample>,
}

/// The game is played just as in a window, but one tick a frame and again whenever it ends.
pub fn bench(home: &Home, flags: &cli::Bench) -> Result<(), Failure> {
    cabinet_native::keep_freed_memory();
    let origin = games::origin(home, &flags.playing.game)?;
    let mut config = RunConfig::new(&flags.playing, &origin)?;
    config.library = Some(origin.library(home)?);
    config.events = EventFormat::Silent;
    config.plan = Plan { repeats: true, rollback: flags.rollback, ..config.plan };
    if matches!(config.plan.input, PlannedInput::Live) {
        config.plan.input = PlannedInput::Demo;
    }
    let (feed, run) = config.spawn(home, None, || {})?;
    let report = Bench { flags, feed, frames_drawn: 0, samples: Vec::new() }.run();
    // A script's expectations are not a benchmark's concern.
    if let Err(failure @ Failure::Usage(_)) = run.wait() {
        return Err(failure);
    }
    let report = report?;
    output::print(if flags.json {
        serde_json::json!(report).to_string()
    } else {
        report.in_words()
    });
    Ok(())
}

impl Bench<'_> {
    fn run(mut self) -> Result<Report, Failure> {
        self.await_update()?;
        let picture = self.flags.playing.picture;
        if !self.flags.headless {
            return window::flat_out(picture, &mut |canvas| self.frame(canvas));
        }
        let headless = Headless::open(picture.graphics()).map_err(Failure::usage)?;
        let target = headless.target(picture.pixels()).map_err(Failure::usage)?;
        let mut canvas = Offscreen { target, headless };
        loop {
            if let Some(report) = self.frame(&mut canvas)? {
                return Ok(report);
            }
        }
    }

    fn await_update(&mut self) -> Result<(), Failure> {
        self.feed.receive(Duration::MAX).then_some(()).ok_or(Failure::Reported)
    }

    /// Returns the report after the last frame.
    fn frame(&mut self, canvas: &mut dyn Canvas) -> Result<Option<Report>, Failure> {
        let auto = canvas.renderer().governor().detail().quality;
        let quality = self.flags.playing.picture.quality(auto);
        self.feed.view.detail = quality.detail_factor();
        self.feed.resize(canvas.size().as_vec2(), 1.0);
        let began = Instant::now();
        if self.feed.is_idle() {
            self.feed.frame(Pace::Step, &mut []);
        }
        while !self.feed.is_idle() {
            self.await_update()?;
        }
        self.feed.info().failure.clone().map_or(Ok(()), Err)?;
        self.feed.latest.unread = Default::default();
        self.frames_drawn += 1;
        if self.frames_drawn == 1 && self.feed.info().progress.is_live {
            log::warn!("the game has no autopilot, so nobody plays it");
        }
        let is_last = self.frames_drawn == WARM_UP_FRAMES + self.flags.frames;
        let costs = self.feed.costs();
        if self.feed.works_ahead() && !is_last {
            self.feed.frame(Pace::Step, &mut []);
        }
        let made = Instant::now();
        let mut show = || canvas.show(self.feed.scenes(), quality);
        // The limit costs a thread, so the frames that are measured go without it.
        let is_measured = self.frames_drawn > WARM_UP_FRAMES;
        if is_measured { show() } else { draw_within(USUAL_SECONDS, Err, show) }?;
        self.feed.presented(made.elapsed());
        if is_measured {
            let (frame, render) = (began.elapsed(), made.elapsed());
            self.samples.push(Sample { frame, costs, render, drawn: canvas.renderer().stats() });
        }
        Ok(is_last.then(|| self.report(canvas, quality)))
    }

    fn report(&self, canvas: &dyn Canvas, quality: Quality) -> Report {
        let time = |percent, of: fn(&Sample) -> Duration| {
            milliseconds(percentile(self.samples.iter().map(of), percent))
        };
        let count =
            |of: fn(DrawStats) -> usize| percentile(self.samples.iter().map(|it| of(it.drawn)), 50);
        let game = self.feed.info().build.as_ref().map(|build| build.description.id.clone());
        Report {
            game: game.unwrap_or_default(),
            frames: self.samples.len(),
            frame_ms: time(50, |sample| sample.frame),
            frame_p99_ms: time(99, |sample| sample.frame),
            frame_max_ms: time(100, |sample| sample.frame),
            tick_ms: time(50, |sample| sample.costs.tick.whole),
            collision_ms: time(50, |sample| sample.costs.tick.collision),
            rollback_ms: self.flags.rollback.map(|_| time(50, |sample| sample.costs.rollback)),
            draw_ms: time(50, |sample| sample.costs.draw),
            render_ms: time(50, |sample| sample.render),
            draw_calls: count(|drawn| drawn.draw_calls),
            triangles: count(|drawn| drawn.triangles),
            late_shaders: self.samples.iter().map(|sample| sample.drawn.new_programs).sum(),
            renderer: canvas.renderer().name(),
            graphics: canvas.renderer().graphics(),
            quality: format!("{quality:?}").to_lowercase(),
            size: canvas.size().into(),
        }
    }
}

impl Report {
    fn in_words(&self) -> String {
        let Self { game, frames, renderer, graphics, quality, draw_calls, triangles, .. } = self;
        let [width, height] = self.size;
        let Self { frame_ms, frame_p99_ms, tick_ms, collision_ms, draw_ms, render_ms, .. } = self;
        let Self { frame_max_ms, late_shaders, .. } = self;
        let rollback =
            self.rollback_ms.map(|time| format!("\n  rollback {time:5.2} ms")).unwrap_or_default();
        format!(
            "{game}: medians of {frames} frames at {width}x{height}, quality {quality}, on {renderer}, with {graphics}\n  \
             frame  {frame_ms:7.2} ms  (99% within {frame_p99_ms:.2} ms, and all within {frame_max_ms:.2})\n  \
             tick   {tick_ms:7.2} ms  (collision {collision_ms:.2} ms)\n  \
             draw   {draw_ms:7.2} ms\n  \
             render {render_ms:7.2} ms  ({draw_calls} draw calls, {triangles} triangles, {late_shaders} late shaders){rollback}"
        )
    }
}

/// The least value that this share of them do not exceed.
fn percentile<T: Ord + Copy + Default>(values: impl Iterator<Item = T>, percent: usize) -> T {
    let mut values: Vec<T> = values.collect();
    values.sort_unstable();
    let rank = (values.len() * percent).div_ceil(100);
    values.get(rank.saturating_sub(1)).copied().unwrap_or_default()
}

#[test]
fn a_percentile_is_the_value_of_that_rank() {
    assert_eq!([50, 99].map(|percent| percentile((1..=200).rev(), percent)), [100, 198]);
    assert_eq!([50, 99].map(|percent| percentile([9, 1, 4].into_iter(), percent)), [4, 9]);
}
