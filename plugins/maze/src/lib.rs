//! Mirror Maze: a palace in which an arch may be open, glass or a mirror. In the classic mode you
//! find the way out, and in the campaign you lead beams of light to the doors.
//!
//! This file holds the classic rules and what both modes share, and `campaign` holds its own. `maze`
//! is the palace, `walker` moves through it, `powers` keeps the switches, `laser` follows the beam
//! from the hand, and `look` and `hud` draw it all.

mod achievements;
mod autopilot;
mod bird;
mod campaign;
mod carving;
mod controls;
mod grid;
mod hud;
mod hue;
mod laser;
mod look;
mod maze;
mod measures;
mod powers;
mod sigil;
mod walker;

use plugin_api::prelude::*;

use campaign::Campaign;
use campaign::puzzle::{self, Puzzle};
use grid::CELLS;
use maze::{Maze, Plan, Wall};
use powers::{Powers, Switch};
use walker::{Bump, Walker};

const MODE: GameOption = GameOption::choice("mode", &["classic", "campaign"], 0);
const LEVEL: GameOption = GameOption::stages(puzzle::NAMES).only_in("campaign");
const WIDTH: GameOption =
    GameOption::number("width", 3..=64, 8).only_in("classic").about("Cells from west to east.");
const HEIGHT: GameOption =
    GameOption::number("height", 3..=64, 8).only_in("classic").about("Cells from south to north.");
const PILOT: GameOption = GameOption::choice("pilot", &["good", "clumsy"], 0).hidden();

/// The classic score is this for each cell, divided by the seconds taken, so the best score is the best time.
const POINTS_PER_CELL: f32 = 10_000.0;

/// All that changes during a walk. The walls never do, so only their plan is here.
#[derive(Serialize, Deserialize)]
struct MirrorMaze {
    plan: Plan,
    walker: Walker,
    powers: Powers,
    /// Which way the bird's-eye view looks.
    bird: Gaze,
    /// How many times that view is enlarged.
    zoom: f32,
    laser: bool,
    /// The latest bump, and its time in seconds.
    bump: Option<(Bump, f32)>,
    /// Where the latest power-up was taken, and when.
    prize: Option<(Vec2, f32)>,
    campaign: Option<Campaign>,
}

impl Game for MirrorMaze {
    const INFO: Info = Info::new("Mirror Maze")
        .about(
            "Turn mirrors to lead beams of light through twenty rooms, or find your way out of a maze \
             of arches, glass and mirrors.",
        )
        .controls(controls::ALL)
        .achievements(achievements::ALL)
        .options(&[MODE, LEVEL, WIDTH, HEIGHT, PILOT])
        .mouse_look()
        .sticks();
    type Tag = ();

    fn start(ctx: &mut Context) -> Self {
        if ctx.option(MODE) == 1 {
            let level = ctx.option(LEVEL);
            return Self::in_room(level, &Puzzle::of_level(ctx.assets(), level));
        }
        let plan = Plan { seed: ctx.seed(), size: ivec2(ctx.option(WIDTH), ctx.option(HEIGHT)) };
        Self::on_porch(&plan.maze(ctx.assets()))
    }

    fn update(&mut self, ctx: &mut Context) {
        // A room starts again when its plan has been edited.
        if let Some(campaign) = &self.campaign
            && let puzzle = campaign.puzzle(ctx.assets())
            && puzzle.room.maze.plan.seed != self.plan.seed
        {
            *self = Self::in_room(campaign.level, &puzzle);
        }
        self.flip_switches(ctx);

        let on_foot = !self.powers.is_on(Switch::BirdsEye);
        self.laser = on_foot && ctx.held(controls::LASER);
        if on_foot {
            self.walker.gaze.turn(controls::look(ctx));
            self.walk(ctx);
        } else {
            self.zoom = bird::zoomed(self.plan, self.zoom, controls::zoom(ctx));
            self.bird.turn(controls::look(ctx) / self.zoom);
            self.walker.velocity = Vec2::ZERO;
        }

        match &mut self.campaign {
            Some(campaign) => campaign.update(ctx, &mut self.walker, on_foot),
            None if on_foot => {
                self.take_power_up(ctx, &self.plan.maze(ctx.assets()));
                self.win_at_the_beacon(ctx);
            }
            None => {}
        }
    }

    fn draw(&self, frame: &mut Frame) {
        if let Some(campaign) = &self.campaign {
            let puzzle = campaign.puzzle(frame.assets());
            look::room(frame, self, campaign, &puzzle);
            hud::room::draw(frame, self, campaign, &puzzle);
        } else {
            let maze = self.plan.maze(frame.assets());
            look::classic(frame, self, &maze);
            hud::classic::draw(frame, self, &maze);
        }
    }

    fn autopilot(&self, pilot: &mut Pilot) {
        match &self.campaign {
            Some(campaign) => autopilot::puzzler::play(self, campaign, pilot),
            None => autopilot::sightseer::play(self, pilot),
        }
    }
}

impl MirrorMaze {
    fn on_porch(maze: &Maze) -> Self {
        Self {
            plan: maze.plan,
            walker: Walker::at(CELLS.center(maze.porch)),
            powers: Powers::default(),
            bird: bird::FIRST_GAZE,
            zoom: 1.0,
            laser: false,
            bump: None,
            prize: None,
            campaign: None,
        }
    }

    fn in_room(level: i32, puzzle: &Puzzle) -> Self {
        Self { campaign: Some(Campaign::new(level, puzzle)), ..Self::on_porch(&puzzle.room.maze) }
    }

    /// The campaign has the bird's-eye view from the start, and none of the other switches.
    fn flip_switches(&mut self, ctx: &Context) {
        let is_classic = self.campaign.is_none();
        let switches = if is_classic { &Switch::ALL[..] } else { &[Switch::BirdsEye] };
        for &switch in switches.iter().filter(|switch| ctx.pressed(controls::of(**switch))) {
            if is_classic && !self.powers.unlocked().contains(&switch) {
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

    fn walk(&mut self, ctx: &mut Context) {
        let (footsteps, wish) = (self.walker.strides.floor(), controls::walk(ctx));
        let bump = if let Some(campaign) = &self.campaign {
            let (puzzle, layout) = (campaign.puzzle(ctx.assets()), campaign.layout);
            let doors = puzzle.light(ctx.assets(), layout).doors;
            self.walker.walk(wish, ctx.dt(), |point| puzzle.obstacles(layout, doors, point))
        } else {
            let maze = self.plan.maze(ctx.assets());
            self.walker.walk(wish, ctx.dt(), |point| walker::walls_near(&maze, point).collect())
        };
        if let Some(bump) = bump {
            let (knock, caption) = match self.powers.turned(bump.wall) {
                Wall::Mirror => ("knock-mirror.ogg", "A knock on a mirror"),
                Wall::Glass | Wall::Stained(_) => ("knock-glass.ogg", "A tap on glass"),
                Wall::Door(_) => ("locked.ogg", "A shut door rattles"),
                Wall::Opaque | Wall::Railing | Wall::Kerb | Wall::Phantom => {
                    ("knock-stone.ogg", "A thud on stone")
                }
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

    fn win_at_the_beacon(&self, ctx: &mut Context) {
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
