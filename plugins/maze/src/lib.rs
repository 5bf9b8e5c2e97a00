//! Mirror Maze: find the way out of a palace in which an arch may be open, glass or a mirror.
//!
//! This file holds the rules. `maze` carves the palace, `walker` moves through it, `powers` keeps
//! the switches, `laser` follows the beam, and `look` and `hud` draw it all.

mod achievements;
mod autopilot;
mod bird;
mod controls;
mod grid;
mod hud;
mod laser;
mod look;
mod maze;
mod measures;
mod powers;
mod walker;

use plugin_api::prelude::*;

use grid::CELLS;
use maze::{Maze, Plan, Wall};
use powers::{Powers, Switch};
use walker::{Bump, Walker};

const WIDTH: GameOption = GameOption::number("width", 3..=64, 8);
const HEIGHT: GameOption = GameOption::number("height", 3..=64, 8);

/// The score is this for each cell, divided by the seconds taken, so the best score is the best time.
const POINTS_PER_CELL: f32 = 10_000.0;

/// All that changes during a walk. The walls never do, so only their plan is here.
#[derive(Serialize, Deserialize)]
struct MirrorMaze {
    plan: Plan,
    walker: Walker,
    powers: Powers,
    /// Which way the bird's-eye view looks.
    bird: Gaze,
    laser: bool,
    /// The latest bump, and its time in seconds.
    bump: Option<(Bump, f32)>,
    /// Where the latest power-up was taken, and when.
    prize: Option<(Vec2, f32)>,
}

impl Game for MirrorMaze {
    const INFO: Info = Info::new("Mirror Maze")
        .about(
            "Find your way to the beacon through a palace where any arch may be open, glass or a \
             mirror. Only your laser tells the truth.",
        )
        .controls(controls::ALL)
        .achievements(achievements::ALL)
        .options(&[WIDTH, HEIGHT])
        .mouse_look()
        .sticks();
    type Tag = ();

    fn start(ctx: &mut Context) -> Self {
        let plan = Plan { seed: ctx.seed(), size: ivec2(ctx.option(WIDTH), ctx.option(HEIGHT)) };
        Self {
            plan,
            walker: Walker::at(CELLS.center(plan.porch())),
            powers: Powers::default(),
            bird: bird::FIRST_GAZE,
            laser: false,
            bump: None,
            prize: None,
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        let maze = self.plan.maze(ctx.assets());
        self.flip_switches(ctx);

        let on_foot = !self.powers.is_on(Switch::BirdsEye);
        self.laser = on_foot && ctx.held(controls::LASER);
        if on_foot {
            self.walker.gaze.turn(controls::look(ctx));
            self.walk(ctx, &maze);
            self.take_power_up(ctx, &maze);
        } else {
            self.bird.turn(controls::look(ctx));
            self.walker.velocity = Vec2::ZERO;
        }

        if CELLS.at(self.walker.position) == self.plan.terrace() {
            let cells = self.plan.size.element_product() as f32;
            ctx.add_score((POINTS_PER_CELL * cells / (ctx.time() + ctx.dt())).round() as i64);
            ctx.play("win.ogg");
            ctx.win();
            ctx.award(achievements::WAY_OUT);
            if cells >= 64.0 && self.powers.unlocked().is_empty() {
                ctx.award(achievements::UNAIDED);
            }
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let maze = self.plan.maze(frame.assets());
        look::draw(frame, self, &maze);
        hud::draw(frame, self, &maze);
        frame.music("music.ogg").volume(0.6);
    }

    fn autopilot(&self, pilot: &mut Pilot) {
        autopilot::play(self, pilot);
    }
}

impl MirrorMaze {
    fn flip_switches(&mut self, ctx: &Context) {
        for switch in Switch::ALL.into_iter().filter(|switch| ctx.pressed(controls::of(*switch))) {
            if !self.powers.unlocked().contains(&switch) {
                ctx.play("locked.ogg").caption("A lock rattles");
                continue;
            }
            self.powers.flip(switch);
            ctx.play("switch.ogg").pitch(if self.powers.is_on(switch) { 1.0 } else { 0.75 });
            if switch == Switch::BirdsEye {
                self.bird = bird::FIRST_GAZE;
            }
        }
    }

    fn walk(&mut self, ctx: &mut Context, maze: &Maze) {
        let footsteps = self.walker.strides.floor();
        if let Some(bump) = self.walker.walk(maze, controls::walk(ctx), ctx.dt()) {
            let (knock, caption) = match self.powers.turned(bump.wall) {
                Wall::Opaque => ("knock-stone.ogg", "A thud on stone"),
                Wall::Mirror => ("knock-mirror.ogg", "A knock on a mirror"),
                Wall::Glass => ("knock-glass.ogg", "A tap on glass"),
            };
            ctx.play(knock)
                .caption(caption)
                .volume(bump.force)
                .at(lifted(bump.point, walker::EYE_HEIGHT));
            self.bump = Some((bump, ctx.time()));
        }
        if self.walker.strides.floor() > footsteps {
            let pitch = ctx.random(0.88..1.12);
            ctx.play("step.ogg").pitch(pitch);
        }
    }

    fn take_power_up(&mut self, ctx: &Context, maze: &Maze) {
        if ctx.pressed(controls::TAKE)
            && let Some((number, place)) = self.powers.in_reach(maze, self.walker.position)
        {
            self.powers.take(number);
            self.prize = Some((place, ctx.time()));
            ctx.play("take.ogg");
            if self.powers.unlocked().len() == 5 {
                ctx.award(achievements::COLLECTOR);
            }
        }
    }
}

export_game!(MirrorMaze);
