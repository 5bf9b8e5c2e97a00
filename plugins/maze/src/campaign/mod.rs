//! The campaign's rules: turn and slide mirrors until the beam opens the way out, before the lamp
//! has burnt its oil.

pub mod chalk;
pub mod light;
pub mod piece;
pub mod puzzle;
pub mod room;
mod room_file;
pub mod seen;
pub mod shade;
mod signs;
pub mod solver;

use std::rc::Rc;

use plugin_api::awards::Medal;
use plugin_api::prelude::*;

use crate::controls::Lesson;
use crate::grid::{CELLS, Cell};
use crate::hue::Hue;
use crate::measures::BEAM_HEIGHT;
use crate::walker::Walker;
use crate::{achievements, controls};
use chalk::Chalk;
use light::Light;
use piece::{Kind, Layout, Move};
use puzzle::Puzzle;
use room::EXIT;
use seen::Seen;
use shade::{Deed, Shade};

/// The lamp burns a drop in this time, whatever the player does.
pub const SECONDS_PER_DROP: f32 = 120.0;
/// What the shade drinks at a touch.
pub const DROPS_PER_TOUCH: u32 = 3;
/// A lesson gives way to the next after this long, if its key is not tried.
const LESSON_SECONDS: f32 = 20.0;
/// The score for a room at par, and what each hint takes off.
const POINTS_AT_PAR: u32 = 1000;
const POINTS_PER_HINT: u32 = 50;
/// Par in a room of this many moves or more is an achievement.
const LONG_PAR: u32 = 9;

/// All that changes in a room, apart from the walker.
#[derive(Serialize, Deserialize, Default)]
pub struct Campaign {
    pub level: i32,
    pub layout: Layout,
    pub moves: u32,
    /// The layout before the latest move, and when that was made.
    pub before: Option<(Layout, f32)>,
    pub hints: u32,
    /// Whether the next move is being pointed out.
    pub is_hinting: bool,
    pub is_mirror_raised: bool,
    pub seen: Seen,
    pub chalk: Chalk,
    pub shade: Option<Shade>,
    /// Which of the room's lessons is showing, and since when.
    pub lesson: (usize, f32),
}

impl Campaign {
    pub fn new(level: i32, puzzle: &Puzzle) -> Self {
        Self { level, shade: puzzle.room.lair.map(Shade::at), ..Self::default() }
    }

    pub fn puzzle(&self, assets: &Assets) -> Rc<Puzzle> {
        Puzzle::of_level(assets, self.level)
    }

    /// One tick, after the walker has moved. From above, the player only looks, and the shade waits.
    pub fn update(&mut self, ctx: &mut Context, walker: &mut Walker, is_on_foot: bool) {
        let puzzle = self.puzzle(ctx.assets());
        self.is_mirror_raised =
            is_on_foot && puzzle.room.has_hand_mirror() && ctx.held(controls::HAND_MIRROR);
        if is_on_foot {
            if ctx.pressed(controls::TAKE) {
                self.work_a_mirror(ctx, &puzzle, walker);
            }
            if ctx.pressed(controls::CHALK) {
                let is_drawn = self.chalk.draw_or_rub_out(&puzzle.room.maze, walker);
                ctx.play("chalk.ogg").pitch(if is_drawn { 1.0 } else { 0.7 });
            }
            self.haunt(ctx, &puzzle, walker);
        }
        if ctx.pressed(controls::HINT) && !self.is_hinting {
            self.is_hinting = true;
            self.hints += u32::from(self.hinted(&puzzle, walker).is_some());
            ctx.play("hint.ogg");
        }
        self.teach(ctx, &puzzle, walker);

        let here = CELLS.at(walker.position);
        let doors = puzzle.light(ctx.assets(), self.layout).doors;
        self.seen.look_round(&puzzle.room.maze, doors, here);
        if here == puzzle.room.maze.terrace {
            self.win(ctx, &puzzle);
        } else if self.is_lamp_out(&puzzle, here, ctx.time()) {
            ctx.play("gutter.ogg").caption("The lamp goes out");
            ctx.lose();
        }
    }

    /// The drops that are left. It is below zero once one more was needed.
    pub fn oil(&self, puzzle: &Puzzle, now: f32) -> i32 {
        let heading = &puzzle.room.heading;
        let moved = if heading.is_practice { 0 } else { self.moves };
        let drunk = self.shade.as_ref().map_or(0, |shade| shade.touches * DROPS_PER_TOUCH);
        heading.oil as i32 - (moved + drunk) as i32 - (now / SECONDS_PER_DROP) as i32
    }

    /// The move that is being pointed out.
    pub fn hinted(&self, puzzle: &Puzzle, walker: &Walker) -> Option<Move> {
        let here = CELLS.at(walker.position);
        self.is_hinting.then(|| puzzle.solver.best(&puzzle.room, self.layout, here))?
    }

    /// The medal for leaving after the moves that have been made.
    pub fn medal(&self, puzzle: &Puzzle) -> Medal {
        if self.moves <= puzzle.par && self.hints == 0 {
            Medal::Gold
        } else if self.moves <= puzzle.silver() && self.hints <= 1 {
            Medal::Silver
        } else {
            Medal::Bronze
        }
    }

    /// The last drop may be spent on the move that opens the way out.
    fn is_lamp_out(&self, puzzle: &Puzzle, here: Cell, now: f32) -> bool {
        let oil = self.oil(puzzle, now);
        oil < 0 || (oil == 0 && puzzle.solver.moves_left(self.layout, here) != Some(0))
    }

    fn work_a_mirror(&mut self, ctx: &Context, puzzle: &Puzzle, walker: &mut Walker) {
        let Some(chosen) = puzzle.aimed_move(self.layout, walker) else {
            if puzzle.aimed_piece(self.layout, walker).is_some() {
                ctx.play("locked.ogg").caption("It will not move");
            }
            return;
        };
        let [old, new] = [self.layout, chosen.result].map(|it| puzzle.light(ctx.assets(), it));
        self.before = Some((self.layout, ctx.time()));
        self.layout = chosen.result;
        self.moves += 1;
        self.is_hinting = false;
        // A door that shuts on the walker must leave them on the mirror's side.
        walker.keep_clear(|point| puzzle.obstacles(self.layout, new.doors, point));

        let sound = if chosen.step == IVec2::ZERO { "turn.ogg" } else { "slide.ogg" };
        ctx.play(sound).at(lifted(CELLS.center(chosen.cell), BEAM_HEIGHT));
        announce(ctx, puzzle, &old, &new);
    }

    fn haunt(&mut self, ctx: &Context, puzzle: &Puzzle, walker: &Walker) {
        let (Some(shade), Some(lair)) = (&mut self.shade, puzzle.room.lair) else { return };
        match shade.update(ctx, &puzzle.room.maze, lair, walker, self.is_mirror_raised) {
            Some(Deed::Touches) => _ = ctx.play("drink.ogg").caption("The shade drinks your oil"),
            Some(Deed::Flees) => _ = ctx.play("banish.ogg").caption("The shade flees"),
            None => {}
        }
    }

    fn teach(&mut self, ctx: &Context, puzzle: &Puzzle, walker: &Walker) {
        let (number, since) = self.lesson;
        if let Some((lesson, _)) = puzzle.room.heading.lessons.get(number) {
            // A stick walks with no key, so walking is known by its footsteps.
            let is_walking_lesson = *lesson == Lesson::Walk;
            let is_learnt = if is_walking_lesson {
                walker.strides > 2.0
            } else {
                ctx.released(lesson.control())
            };
            if is_learnt || (ctx.time() > since + LESSON_SECONDS && !is_walking_lesson) {
                self.lesson = (number + 1, ctx.time());
            }
        }
    }

    fn win(&self, ctx: &mut Context, puzzle: &Puzzle) {
        let points = POINTS_AT_PAR * puzzle.par.max(1) / self.moves.max(puzzle.par).max(1);
        ctx.add_score(points.saturating_sub(POINTS_PER_HINT * self.hints));
        ctx.play("win.ogg");
        ctx.win();
        ctx.award(self.medal(puzzle));
        if self.medal(puzzle) == Medal::Gold && puzzle.par >= LONG_PAR {
            ctx.award(achievements::NOT_A_DROP);
        }
        if self.shade.as_ref().is_some_and(|shade| shade.touches == 0 && shade.flights > 0) {
            ctx.award(achievements::FACE_TO_FACE);
        }
        if self.seen.covers(&puzzle.room.maze) && !self.chalk.marks.is_empty() {
            ctx.award(achievements::SURVEYOR);
        }
        if self.level as usize == puzzle::NAMES.len() {
            ctx.award(achievements::LAST_DOOR);
        }
    }
}

/// Plays what a move has changed. Each hue has a note of its own.
fn announce(ctx: &Context, puzzle: &Puzzle, old: &Light, new: &Light) {
    const PITCHES: [f32; 8] = [1.0, 0.75, 0.891, 1.122, 1.189, 1.335, 1.498, 1.0];
    let room = &puzzle.room;
    for (number, piece) in room.pieces.iter().enumerate() {
        let pitch = PITCHES[new.on_pieces[number].index()];
        let is_new_light = new.on_pieces[number] - old.on_pieces[number] != Hue::DARK;
        match (piece.kind, old.is_lit(room, number), new.is_lit(room, number)) {
            (Kind::Receiver { .. }, false, true) => {
                ctx.play("lit.ogg").pitch(pitch).caption("A receiver chimes");
            }
            (Kind::Receiver { .. }, _, false) if is_new_light => {
                ctx.play("wrong.ogg").caption("A receiver buzzes: the colour is wrong");
            }
            (Kind::Sleeper, false, true) => {
                ctx.play("wrong.ogg").pitch(0.6).caption("A sleeper wakes");
            }
            _ => {}
        }
    }
    for door in 0..=EXIT {
        match (old.doors.is_open(door), new.doors.is_open(door)) {
            (false, true) if door == EXIT => {
                _ = ctx.play("solved.ogg").caption("The way out opens")
            }
            (false, true) => _ = ctx.play("door.ogg").caption("A door opens"),
            (true, false) => _ = ctx.play("door.ogg").pitch(0.75).caption("A door shuts"),
            _ => {}
        }
    }
}
