//! Measures how long a game's frames take.

mod player;

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use cabinet_render::{Governor, Headless, Quality, Renderer, Spent};
use cabinet_scene::Scene;
use glam::UVec2;
use serde::Serialize;

use super::play::launch;
use crate::director::{PATIENCE, STACK_BYTES};
use crate::failure::Failure;
use crate::home::Home;
use crate::output::{self, milliseconds};
use crate::{cli, games, window};
use player::{Costs, Frame, Player};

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
    costs: Costs,
    render: Duration,
    spent: Spent,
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
    triangles: usize,
    renderer: String,
    quality: String,
    size: [u32; 2],
}

struct Bench<'a> {
    flags: &'a cli::Bench,
    /// The player makes a frame for each order.
    orders: Sender<(UVec2, Quality)>,
    frames: Receiver<Result<Frame, Failure>>,
    is_ordered: bool,
    frames_drawn: u64,
    samples: Vec<Sample>,
}

pub fn bench(home: &Home, flags: &cli::Bench) -> Result<(), Failure> {
    cabinet_sim::keep_freed_memory();
    let playing = &flags.playing;
    let origin = games::origin(home, &playing.game)?;
    let (path, launch) = (origin.library(None)?, launch(playing, &origin));
    let library = home.copy(&path).map_err(|error| Failure::load(&path, error))?;
    let report = thread::scope(|scope| {
        let ((orders, inbox), (outbox, frames)) = (mpsc::channel(), mpsc::channel());
        let play = move || -> Result<(), Failure> {
            let mut player = Player::new(flags, launch, library)
                .inspect_err(|it| _ = outbox.send(Err(it.clone())))?;
            inbox.iter().for_each(|order| _ = outbox.send(player.frame(order)));
            player.record(playing.record.as_deref())
        };
        let player = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, play);
        let player =
            player.map_err(|error| Failure::Usage(format!("cannot start a thread: {error}")))?;
        let report = Bench {
            flags,
            orders,
            frames,
            is_ordered: false,
            frames_drawn: 0,
            samples: Vec::new(),
        }
        .run();
        player.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(report)
    })?;
    output::print(if flags.json {
        serde_json::json!(report).to_string()
    } else {
        report.in_words()
    });
    Ok(())
}

impl Bench<'_> {
    fn run(mut self) -> Result<Report, Failure> {
        let picture = self.flags.playing.picture;
        if !self.flags.headless {
            return window::flat_out(picture, &mut |canvas| self.frame(canvas));
        }
        let headless = Headless::open()?;
        let mut canvas = Offscreen { target: headless.target(picture.pixels())?, headless };
        loop {
            if let Some(report) = self.frame(&mut canvas)? {
                return Ok(report);
            }
        }
    }

    /// Returns the report after the last frame.
    fn frame(&mut self, canvas: &mut dyn Canvas) -> Result<Option<Report>, Failure> {
        let quality =
            self.flags.playing.picture.quality(Governor::new(canvas.renderer()).detail().quality);
        let began = Instant::now();
        if !self.is_ordered {
            let _ = self.orders.send((canvas.size(), quality));
        }
        let Frame { game, scenes, costs } = self.frames.recv().map_err(|_| Failure::Reported)??;
        self.frames_drawn += 1;
        let is_last = self.frames_drawn == WARM_UP_FRAMES + self.flags.frames;
        // As in a game's window.
        self.is_ordered = costs.whole > PATIENCE
            && !is_last
            && self.orders.send((canvas.size(), quality)).is_ok();
        let made = Instant::now();
        canvas.show(&scenes, quality)?;
        drop(scenes);
        if self.frames_drawn > WARM_UP_FRAMES {
            self.samples.push(Sample {
                frame: began.elapsed(),
                costs,
                render: made.elapsed(),
                spent: canvas.renderer().spent(),
            });
        }
        Ok(is_last.then(|| self.report(game, canvas, quality)))
    }

    fn report(&self, game: String, canvas: &dyn Canvas, quality: Quality) -> Report {
        let time = |percent, of: fn(&Sample) -> Duration| {
            milliseconds(percentile(self.samples.iter().map(of), percent))
        };
        let count =
            |of: fn(Spent) -> usize| percentile(self.samples.iter().map(|it| of(it.spent)), 50);
        Report {
            game,
            frames: self.samples.len(),
            frame_ms: time(50, |sample| sample.frame),
            frame_p99_ms: time(99, |sample| sample.frame),
            tick_ms: time(50, |sample| sample.costs.tick.whole),
            collision_ms: time(50, |sample| sample.costs.tick.collision),
            rollback_ms: self.flags.rollback.map(|_| time(50, |sample| sample.costs.rollback)),
            draw_ms: time(50, |sample| sample.costs.draw),
            render_ms: time(50, |sample| sample.render),
            draw_calls: count(|spent| spent.draw_calls),
            triangles: count(|spent| spent.triangles),
            renderer: canvas.renderer().name(),
            quality: format!("{quality:?}").to_lowercase(),
            size: canvas.size().into(),
        }
    }
}

impl Report {
    fn in_words(&self) -> String {
        let Self {
            game,
            frames,
            renderer,
            quality,
            size: [width, height],
            draw_calls,
            triangles,
            ..
        } = self;
        let Self { frame_ms, frame_p99_ms, tick_ms, collision_ms, draw_ms, render_ms, .. } = self;
        let rollback =
            self.rollback_ms.map(|time| format!("\n  rollback {time:5.2} ms")).unwrap_or_default();
        format!(
            "{game}: medians of {frames} frames at {width}x{height}, quality {quality}, on {renderer}\n  \
             frame  {frame_ms:7.2} ms  (99% within {frame_p99_ms:.2} ms)\n  \
             tick   {tick_ms:7.2} ms  (collision {collision_ms:.2} ms)\n  \
             draw   {draw_ms:7.2} ms\n  \
             render {render_ms:7.2} ms  ({draw_calls} draw calls, {triangles} triangles){rollback}"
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
