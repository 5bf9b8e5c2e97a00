//! What follows the player in the last wing. It shows only in mirrors, and cannot bear its own face.

use plugin_api::prelude::*;

use crate::grid::{CELLS, Cell};
use crate::maze::{Maze, Wall};
use crate::walker::Walker;

/// Metres a second: well under a walk, so it catches only one who stands and thinks.
const SPEED: f32 = 1.4;
/// Metres.
const TOUCH: f32 = 0.8;
/// How long it must touch the player to drink. One who walks through it loses nothing.
const THIRST_SECONDS: f32 = 1.0;
/// Metres.
pub const WARNING_DISTANCE: f32 = 7.5;
/// The cosine of the angle from straight behind within which the hand mirror holds it.
const MIRROR_CONE: f32 = 0.75;
/// How long it must be held there.
const DREAD_SECONDS: f32 = 0.9;
/// How long it rests in its lair: at first, and after each return.
const FIRST_REST_SECONDS: f32 = 6.0;
const REST_SECONDS: f32 = 22.0;

#[derive(Serialize, Deserialize)]
pub struct Shade {
    pub position: Vec2,
    /// Seconds until it sets out.
    pub rest: f32,
    /// From 0 to 1, at which it flees.
    pub dread: f32,
    /// From 0 to 1, at which it drinks.
    pub thirst: f32,
    pub touches: u32,
    pub flights: u32,
    /// What it did last, where, and when.
    pub latest: Option<(Deed, Vec2, f32)>,
}

/// Either sends it back to its lair.
#[derive(Serialize, Deserialize, Clone, Copy, PartialEq, Eq)]
pub enum Deed {
    Touches,
    Flees,
}

impl Shade {
    pub fn at(lair: Cell) -> Self {
        let position = CELLS.center(lair);
        Self {
            position,
            rest: FIRST_REST_SECONDS,
            dread: 0.0,
            thirst: 0.0,
            touches: 0,
            flights: 0,
            latest: None,
        }
    }

    pub fn update(
        &mut self,
        ctx: &Context,
        maze: &Maze,
        lair: Cell,
        walker: &Walker,
        is_mirror_raised: bool,
    ) -> Option<Deed> {
        self.rest = (self.rest - ctx.dt()).max(0.0);
        if self.rest > 0.0 {
            return None;
        }
        let behind = -walker.gaze.walk(0.0, 1.0).xz();
        let is_held = is_mirror_raised
            && self.is_near(ctx.assets(), maze, walker)
            && (self.position - walker.position).normalize_or_zero().dot(behind) > MIRROR_CONE;
        let change = ctx.dt() / DREAD_SECONDS;
        self.dread = (self.dread + if is_held { change } else { -change }).max(0.0);
        let is_touching = !is_held && self.position.distance(walker.position) < TOUCH;
        self.thirst = if is_touching { self.thirst + ctx.dt() / THIRST_SECONDS } else { 0.0 };
        if !is_held && !is_touching {
            self.follow(ctx, maze, walker);
        }

        let deed = if self.dread >= 1.0 {
            self.flights += 1;
            Deed::Flees
        } else if self.thirst >= 1.0 {
            self.touches += 1;
            Deed::Touches
        } else {
            return None;
        };
        let latest = Some((deed, self.position, ctx.time()));
        let Self { touches, flights, .. } = *self;
        *self = Self { rest: REST_SECONDS, touches, flights, latest, ..Self::at(lair) };
        Some(deed)
    }

    /// Whether it is awake and close, with no way round a wall still to go.
    pub fn is_near(&self, assets: &Assets, maze: &Maze, walker: &Walker) -> bool {
        let (here, goal) = (CELLS.at(self.position), CELLS.at(walker.position));
        self.rest == 0.0
            && self.position.distance(walker.position) < WARNING_DISTANCE
            && route(assets, maze, here, goal)
                .is_some_and(|(steps, _)| steps == here.manhattan_distance(goal))
    }

    fn follow(&mut self, ctx: &Context, maze: &Maze, walker: &Walker) {
        let here = CELLS.at(self.position);
        if let Some((steps, step)) = route(ctx.assets(), maze, here, CELLS.at(walker.position)) {
            let target = if steps <= 1 { walker.position } else { CELLS.center(here + step) };
            self.position = self.position.move_towards(target, SPEED * ctx.dt());
        }
    }
}

/// How many cells it has to go, and its first step. Only stone and mirrors stop it.
fn route(assets: &Assets, maze: &Maze, from: Cell, goal: Cell) -> Option<(u32, IVec2)> {
    let can_pass = |wall| !matches!(wall, Wall::Opaque | Wall::Mirror);
    let routes = assets.memo(("shade", maze.plan, goal), || maze.routes_past(goal, can_pass));
    routes.steps(from).zip(routes.step(from))
}
