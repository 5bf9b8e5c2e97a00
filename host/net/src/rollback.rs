//! One ggrs session: one set of members, from one tick on.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use ggrs::{GgrsError, GgrsRequest, Message, P2PSession, PlayerType, SessionBuilder, SessionState};
use plugin_api::TICKS_PER_SECOND;
use plugin_api::abi::Input;

use crate::link::Link;
use crate::packet::Body;
use crate::roster::{Members, Seat};

/// How far a game runs ahead of the input that it has. Past that it waits.
const MAX_GUESSED_TICKS: usize = 24;

/// An input, in a form that ggrs can send.
type PackedInput = [u64; size_of::<Input>() / 8];
type Inbox = Rc<RefCell<Vec<(Seat, Message)>>>;

struct Config;

impl ggrs::Config for Config {
    type Input = PackedInput;
    type InputPredictor = Self;
    /// The session keeps the states.
    type State = ();
    type Address = Seat;
}

impl ggrs::InputPredictor<PackedInput> for Config {
    /// What is held or tilted stays so. A press or a turn is not guessed to come again.
    fn predict(last: PackedInput) -> PackedInput {
        bytemuck::cast(Input { struck: [0; 3], look: [0; 2], wheel: 0, ..bytemuck::cast(last) })
    }
}

struct Socket {
    link: Arc<Link>,
    members: Members,
    inbox: Inbox,
}

impl ggrs::NonBlockingSocket<Seat> for Socket {
    fn send_to(&mut self, message: &Message, seat: &Seat) {
        self.link.send(*seat, Body::Inputs(self.members.0, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(Seat, Message)> {
        self.inbox.take()
    }
}

/// Ticks to run, of which some may have run before on a wrong guess.
pub struct Ticks {
    pub from: u64,
    /// For each, every seat's input.
    pub inputs: Vec<Vec<Input>>,
    /// The tick before which no input is a guess.
    pub confirmed: u64,
}

pub struct Rollback {
    ggrs: P2PSession<Config>,
    pub members: Members,
    players: u32,
    /// This player's number among the members, and the tick that ggrs counts from.
    handle: usize,
    first: u64,
    inbox: Inbox,
    /// The input that was sent for the next tick, which had to wait.
    pub sent: Option<Input>,
}

impl Rollback {
    pub fn new(link: &Arc<Link>, seat: Seat, members: Members, players: u32, first: u64) -> Self {
        let (inbox, count) = (Inbox::default(), members.seats().count());
        let socket = Socket { link: link.clone(), members, inbox: inbox.clone() };
        let start = || -> Result<P2PSession<Config>, GgrsError> {
            let mut builder = SessionBuilder::new()
                .with_num_players(count)?
                .with_fps(TICKS_PER_SECOND as usize)?
                .with_max_prediction_window(MAX_GUESSED_TICKS)
                // When ggrs drops a player, the others may disagree on that player's last input.
                .with_disconnect_timeout(Duration::from_secs(u32::MAX.into()));
            for (handle, member) in members.seats().enumerate() {
                let kind =
                    if member == seat { PlayerType::Local } else { PlayerType::Remote(member) };
                builder = builder.add_player(kind, handle)?;
            }
            builder.start_p2p_session(socket)
        };
        let ggrs = start().expect("each member is added once, and this player is one");
        let handle = members.seats().take_while(|member| *member < seat).count();
        Self { ggrs, members, players, handle, first, inbox, sent: None }
    }

    pub fn deliver(&mut self, from: Seat, message: Message) {
        self.inbox.borrow_mut().push((from, message));
    }

    /// Takes in what was delivered, and sends again what seems lost. Returns whether ticks can run.
    pub fn poll(&mut self) -> bool {
        self.ggrs.poll_remote_clients();
        self.ggrs.events().for_each(drop);
        self.ggrs.current_state() == SessionState::Running
    }

    /// How many ticks this game is ahead of the one that is furthest behind.
    pub fn lead(&self) -> i32 {
        self.ggrs.frames_ahead()
    }

    /// Tries to go on by one tick. If that must wait, `sent` holds the input, which stands.
    pub fn step(&mut self, input: Input) -> Option<Ticks> {
        let (before, input) = (self.ggrs.current_frame(), *self.sent.get_or_insert(input));
        self.ggrs.add_local_input(self.handle, bytemuck::cast(input)).ok()?;
        let (mut from, mut ticks) = (before, Vec::new());
        for request in self.ggrs.advance_frame().ok()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, None, None),
                GgrsRequest::LoadGameState { frame, .. } => from = frame,
                GgrsRequest::AdvanceFrame { inputs } => {
                    let mut all = vec![Input::gone(); self.players as usize];
                    for (seat, (packed, _)) in self.members.seats().zip(inputs) {
                        all[seat as usize] = bytemuck::cast(packed);
                    }
                    ticks.push(all);
                }
            }
        }
        let now = self.ggrs.current_frame();
        self.sent.take_if(|_| now > before);
        let confirmed = self.first + now.min(self.ggrs.confirmed_frame() + 1) as u64;
        Some(Ticks { from: self.first + from as u64, inputs: ticks, confirmed })
    }
}
