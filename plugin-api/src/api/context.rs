use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use glam::Vec2;

use crate::abi::Input;
use crate::animation::Now;
use crate::api::link::Link;
use crate::awards::Award;
use crate::menu::{Board, withhold_steering};
use crate::wire::{self, Keepsakes, SavedContext, Setup, Standing, Status};
use crate::{Assets, Button, Cast, GameOption, Impact, Outcome, Player, Pointer, Rng, Sound, Span};

/// How many times a second [`Game::update`](crate::Game::update) runs.
pub const TICKS_PER_SECOND: u32 = 60;
pub(crate) const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// A tick's input, time, randomness and score. The host saves it along with the game.
///
/// Input and score are the first player's. For the others, see [`player`](Self::player),
/// [`add_score_for`](Self::add_score_for) and [`finish`](Self::finish).
pub struct Context {
    pub(crate) saved: SavedContext,
    pub(crate) inputs: Vec<Input>,
    /// What earlier runs kept, while `start` runs; and what this tick has asked to keep.
    pub(crate) earlier_keepsakes: Option<Keepsakes>,
    pub(crate) new_keepsakes: Keepsakes,
    pub(crate) awards: RefCell<Vec<wire::Award>>,
    pub(crate) link: Rc<Link>,
    pub(crate) board: Rc<RefCell<Board>>,
}

impl Context {
    pub(crate) fn fresh(mut setup: Setup, link: Rc<Link>) -> Self {
        setup.players = setup.players.max(1);
        let players = setup.players as usize;
        let earlier_keepsakes = Some(std::mem::take(&mut setup.keepsakes));
        let saved = SavedContext {
            status: Status { tick: 0, players: vec![Standing::default(); players] },
            rng: Rng::new(setup.seed),
            held: vec![[0; 3]; players],
            setup,
            ..SavedContext::default()
        };
        Self { earlier_keepsakes, ..Self::restored(saved, link) }
    }

    pub(crate) fn restored(saved: SavedContext, link: Rc<Link>) -> Self {
        Self {
            saved,
            inputs: Vec::new(),
            earlier_keepsakes: None,
            new_keepsakes: Keepsakes::new(),
            awards: RefCell::default(),
            link,
            board: Rc::default(),
        }
    }

    pub(crate) fn begin_tick(&mut self, inputs: &[Input]) {
        inputs.clone_into(&mut self.inputs);
        let menus = std::mem::take(&mut self.saved.menus);
        for (player, input) in (0..).zip(&mut self.inputs) {
            if menus.reachable(player).next().is_some() {
                withhold_steering(input, self.link.info.controls);
            }
        }
        self.board.replace(Board::begin(menus, inputs, &self.saved.status, self.assets()));
        for player in 0..self.players() {
            if self.player(player).has_left() {
                self.finish(player, Outcome::Lost);
            }
        }
    }

    pub(crate) fn end_tick(&mut self) {
        self.saved.status.tick += 1;
        self.saved.menus = self.board.borrow_mut().end(self.players());
        for (held, input) in self.saved.held.iter_mut().zip(&self.inputs) {
            *held = input.held;
        }
    }

    /// The length of a tick in seconds. It is always 1/60.
    pub fn dt(&self) -> f32 {
        TICK_SECONDS
    }

    /// How many ticks ran before this one.
    pub fn tick(&self) -> u64 {
        self.saved.status.tick
    }

    /// Seconds of play before this tick.
    pub fn time(&self) -> f32 {
        self.tick() as f32 / TICKS_PER_SECOND as f32
    }

    /// The number that this run's randomness grows from.
    pub fn seed(&self) -> u64 {
        self.saved.setup.seed
    }

    /// A random number in a range, such as `-5.0..5.0` or `1..=6`.
    #[track_caller]
    pub fn random<T>(&mut self, range: impl Span<T>) -> T {
        self.saved.rng.range(range)
    }

    /// The run's random generator, for more than [`random`](Self::random) offers.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.saved.rng
    }

    /// The value that the player chose for an option.
    #[track_caller]
    pub fn option(&self, option: GameOption) -> i32 {
        self.link.info.value_of(option, &self.saved.setup)
    }

    /// Returns `default`, unless its slider in the developer overlay has been moved.
    #[track_caller]
    pub fn tune(&self, name: &str, default: f32, range: RangeInclusive<f32>) -> f32 {
        self.link.tune(&self.saved.tuned, name, default, range)
    }

    /// The first collider in a cast's way. `T` is the game's `Tag`.
    ///
    /// In `update` it sees the colliders as they were when the tick began. For `start`, see
    /// [`load_world`](Self::load_world).
    #[track_caller]
    pub fn cast<T: Copy + 'static>(&self, cast: Cast) -> Option<Impact<T>> {
        self.link.cast(cast)
    }

    /// Plays a sound file once: `ctx.play("coin.ogg").volume(0.5).at(coin)`.
    ///
    /// For what goes on, see [`Frame::sound`](crate::Frame::sound) and
    /// [`Frame::music`](crate::Frame::music).
    pub fn play(&self, file: &str) -> Sound {
        Sound::effect(&self.link, file)
    }

    /// The game's files, and values that are worked out once.
    pub fn assets(&self) -> &Assets {
        &self.link.assets
    }

    /// See [`Player::held`].
    #[track_caller]
    pub fn held(&self, button: impl Button) -> bool {
        self.player(0).held(button)
    }

    /// See [`Player::pressed`].
    #[track_caller]
    pub fn pressed(&self, button: impl Button) -> bool {
        self.player(0).pressed(button)
    }

    /// See [`Player::released`].
    #[track_caller]
    pub fn released(&self, button: impl Button) -> bool {
        self.player(0).released(button)
    }

    /// See [`Player::axis`].
    #[track_caller]
    pub fn axis(&self, negative: impl Button, positive: impl Button) -> f32 {
        self.player(0).axis(negative, positive)
    }

    /// See [`Player::steering`].
    #[track_caller]
    pub fn steering<B: Button>(&self, buttons: [B; 4]) -> Vec2 {
        self.player(0).steering(buttons)
    }

    /// See [`Player::look`].
    #[track_caller]
    pub fn look(&self) -> Vec2 {
        self.player(0).look()
    }

    /// See [`Player::wheel`].
    pub fn wheel(&self) -> f32 {
        self.player(0).wheel()
    }

    /// See [`Player::pointer`].
    #[track_caller]
    pub fn pointer(&self) -> Pointer {
        self.player(0).pointer()
    }

    /// The score so far.
    pub fn score(&self) -> i64 {
        self.score_of(0)
    }

    /// Adds to the score, or takes from it.
    pub fn add_score(&mut self, points: impl Into<i64>) {
        self.add_score_for(0, points);
    }

    /// Gives the player an [achievement or a medal](crate::awards). Giving one again does nothing.
    #[track_caller]
    pub fn award(&self, award: impl Award) {
        let (award, mut awards) =
            (award.among(self.link.info.achievements), self.awards.borrow_mut());
        if !awards.contains(&award) {
            awards.push(award);
        }
    }

    /// Ends the run after this tick. All who are still playing have won.
    pub fn win(&mut self) {
        (0..self.players()).for_each(|player| self.finish(player, Outcome::Won));
    }

    /// Ends the run after this tick. All who are still playing have lost.
    pub fn lose(&mut self) {
        (0..self.players()).for_each(|player| self.finish(player, Outcome::Lost));
    }

    /// How many are playing.
    pub fn players(&self) -> usize {
        self.saved.status.players.len()
    }

    /// A player's input, counting from 0.
    #[track_caller]
    pub fn player(&self, player: usize) -> Player {
        Player {
            info: self.link.info,
            input: self.inputs.get(checked(player, self.players())).copied().unwrap_or_default(),
            held_before: self.saved.held.get(player).copied().unwrap_or_default(),
        }
    }

    /// A player's score.
    #[track_caller]
    pub fn score_of(&self, player: usize) -> i64 {
        self.saved.status.players[checked(player, self.players())].score
    }

    /// Adds to a player's score.
    #[track_caller]
    pub fn add_score_for(&mut self, player: usize, points: impl Into<i64>) {
        let score = self.score_of(player).saturating_add(points.into());
        self.saved.status.players[player].score = score;
    }

    /// How a player's run stands.
    #[track_caller]
    pub fn outcome_of(&self, player: usize) -> Outcome {
        self.saved.status.players[checked(player, self.players())].outcome
    }

    /// Decides a player's outcome. The first decision stands, and the run ends with the last player's.
    #[track_caller]
    pub fn finish(&mut self, player: usize, outcome: Outcome) {
        let player = checked(player, self.players());
        let standing = &mut self.saved.status.players[player];
        if standing.outcome == Outcome::Playing {
            standing.outcome = outcome;
        }
    }
}

impl Now for Context {
    fn ticks(&self) -> f64 {
        self.tick() as f64
    }

    fn files(&self) -> &Assets {
        &self.link.assets
    }
}

#[track_caller]
pub(crate) fn checked(player: usize, count: usize) -> usize {
    assert!(
        player < count,
        "there is no player {player}: this run has {count}, counted from 0; loop over `0..ctx.players()`"
    );
    player
}
