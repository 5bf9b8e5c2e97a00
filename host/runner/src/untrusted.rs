//! Holds a stranger's game to what the adapter in an honest one would send.
//!
//! The rest of the host counts on those rules, such as that a tick adds one to the count of ticks.

use std::mem;

use cabinet_protocol::{Fault, MAX_PLAYERS, Reply, Unfit, cut_short, decode};
use plugin_api::abi::{Input, Instance};
use plugin_api::state::{self, MAX_BYTES as MAX_STATE_BYTES};
use plugin_api::wire::{self, Description, Request, Response, Sound, Status, Ticked};

use crate::{LoadedGame, Replies, read_description};

const MAX_DESCRIPTION_BYTES: usize = 64 << 10;
const MAX_ID_LETTERS: usize = 64;
const MAX_CONTROLS: usize = 64;
const MAX_KEYS: usize = 4;
/// Of a `Response` or a `Ticked`.
const MAX_ANSWER_BYTES: usize = 5 << 20;
const MAX_SOUNDS: usize = 256;
const MAX_NAME_BYTES: usize = 4096;
const MAX_KEEPSAKE_BYTES: usize = 64 << 10;
const MAX_ERROR_LETTERS: usize = 2000;
/// Of a drawing, and again of its objects.
const MAX_DRAWING_BYTES: usize = 400 << 20;
/// One byte can stand for a record that takes a hundred and more once it is read.
const MAX_VALUES: usize = 16_000_000;
const MAX_COLLECTIONS: usize = 2_000_000;

/// The same as [`read_description`], with the limits that `Info` keeps as a game is compiled.
pub fn read_untrusted_description(bytes: &[u8]) -> Result<Description, Unfit> {
    let unfit = |cause: String| Err(Unfit::BadInfo(cause));
    if bytes.len() > MAX_DESCRIPTION_BYTES {
        return unfit(format!("it is over the limit of {} kB", MAX_DESCRIPTION_BYTES >> 10));
    }
    let game = read_description(bytes)?;
    if game.id.chars().count() > MAX_ID_LETTERS {
        unfit(format!("its id has over {MAX_ID_LETTERS} letters"))
    } else if game.controls.len() > MAX_CONTROLS {
        unfit(format!("it has over {MAX_CONTROLS} controls"))
    } else if game.controls.iter().any(|control| control.keys.len() > MAX_KEYS) {
        unfit(format!("a control has over {MAX_KEYS} keys"))
    } else if !(1..=MAX_PLAYERS).contains(&game.max_players) {
        unfit(format!("a game takes 1 to {MAX_PLAYERS} players"))
    } else if game.options.iter().any(|it| !(it.min..=it.max).contains(&it.default)) {
        unfit("an option's default lies outside its range".into())
    } else {
        Ok(game)
    }
}

/// A game whose every answer is checked.
pub struct Untrusted<G> {
    game: G,
    /// What its last answer said.
    status: Status,
}

impl<G> Untrusted<G> {
    pub fn new(game: G) -> Self {
        Self { game, status: Status::default() }
    }

    fn advance_to(&mut self, status: Status, (tick, players): (u64, usize)) -> Result<(), Fault> {
        require(status.tick == tick, || format!("it is at tick {tick}, and says {}", status.tick))?;
        let said = status.players.len();
        require(said == players, || format!("it has {players} playing, and says {said}"))?;
        self.status = status;
        Ok(())
    }
}

impl<G: LoadedGame> LoadedGame for Untrusted<G> {
    fn call(&mut self, request: &[u8], state: &[u8]) -> Result<(Vec<u8>, Vec<u8>), Fault> {
        let (answer, returned) = self.game.call(request, state)?;
        check_size("an answer", &answer, MAX_ANSWER_BYTES)?;
        check_size("a state", &returned, MAX_STATE_BYTES)?;
        let mut response: Response = decode(&answer)?;
        if let Some(error) = &mut response.error {
            *error = cut_short(error, MAX_ERROR_LETTERS);
            return Ok((wire::encode(&response), Vec::new()));
        }
        match decode(request)? {
            Request::Start(setup) => {
                self.advance_to(response.status, (0, setup.players.max(1) as usize))?
            }
            Request::Restore | Request::RollBack | Request::Carry => {
                self.advance_to(response.status, place_of(state)?)?
            }
            Request::Save => self.advance_to(self.status.clone(), place_of(&returned)?)?,
            Request::Survey | Request::Close => {}
        }
        Ok((answer, returned))
    }

    fn tick(&mut self, inputs: &[Input]) -> Result<Vec<u8>, Fault> {
        let answer = self.game.tick(inputs)?;
        check_size("a tick's answer", &answer, MAX_ANSWER_BYTES)?;
        let Ticked { status, sounds, keepsakes, .. } = decode(&answer)?;
        let is_named = |sound: &Sound| sound.file.len() <= MAX_NAME_BYTES;
        require(sounds.len() <= MAX_SOUNDS && sounds.iter().all(is_named), || {
            format!("a tick plays over {MAX_SOUNDS} sounds, or one has an endless name")
        })?;
        let fits =
            |(name, value): (&String, &Vec<u8>)| name.len() + value.len() <= MAX_KEEPSAKE_BYTES;
        require(keepsakes.iter().all(fits), || {
            format!("it keeps a value of over {} kB", MAX_KEEPSAKE_BYTES >> 10)
        })?;
        let before = mem::take(&mut self.status);
        self.advance_to(status, (before.tick + 1, before.players.len()))?;
        Ok(answer)
    }

    fn autopilot(&mut self, player: u32) -> Result<Option<Input>, Fault> {
        self.game.autopilot(player)
    }

    fn draw(&mut self, view: &[u8], replies: &mut dyn Replies) -> Result<(), Fault> {
        let mut gate = Gate { replies, verdict: Ok(()) };
        self.game.draw(view, &mut gate)?;
        gate.verdict
    }
}

/// Passes a drawing on only if the host can afford to read it.
struct Gate<'a> {
    replies: &'a mut dyn Replies,
    verdict: Result<(), Fault>,
}

impl Replies for Gate<'_> {
    fn send(&mut self, reply: Reply) {
        self.replies.send(reply);
    }

    fn send_drawing(&mut self, drawing: &[u8], objects: &[Instance]) {
        self.verdict = check_drawing(drawing, bytemuck::cast_slice(objects));
        if self.verdict.is_ok() {
            self.replies.send_drawing(drawing, objects);
        }
    }
}

fn check_drawing(drawing: &[u8], objects: &[u8]) -> Result<(), Fault> {
    check_size("a drawing", drawing, MAX_DRAWING_BYTES)?;
    check_size("a drawing", objects, MAX_DRAWING_BYTES)?;
    let is_small = drawing.len() <= MAX_COLLECTIONS;
    let (values, collections) = if is_small { (0, 0) } else { state::census(drawing) };
    require(values <= MAX_VALUES && collections <= MAX_COLLECTIONS, || {
        format!(
            "a drawing has over {MAX_VALUES} values, or over {MAX_COLLECTIONS} lists and records"
        )
    })
}

/// The tick of a state, and how many play in it.
fn place_of(state: &[u8]) -> Result<(u64, usize), Fault> {
    /// Over a thousand years of play.
    const MAX_TICK: u64 = 1 << 42;
    let context = state::read_context(state).ok_or_else(|| broken("its state has no context"))?;
    let Status { tick, players } = context.status;
    let is_sound = tick < MAX_TICK
        && (1..=MAX_PLAYERS).contains(&context.setup.players)
        && players.len() == context.setup.players as usize;
    require(is_sound, || "its state has an impossible tick or number of players".into())?;
    Ok((tick, players.len()))
}

fn check_size(what: &str, bytes: &[u8], most: usize) -> Result<(), Fault> {
    require(bytes.len() <= most, || format!("{what} is over the limit of {} MB", most >> 20))
}

fn require(holds: bool, cause: impl FnOnce() -> String) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(broken(&cause())) }
}

fn broken(cause: &str) -> Fault {
    Fault::refusal("the game's answer is refused", cause)
}
