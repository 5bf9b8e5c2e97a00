//! What the director does in a network game, which goes on whether or not frames are asked for.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use cabinet_net::Match;
use cabinet_sim::{Clock, Session, Source};
use plugin_api::abi::Input;

use super::{Command, Director, Network};
use crate::failure::Failure;
use crate::meeting::{Meeting, Role};

/// With no frame for this long, as in a hidden window, ticks run with nothing pressed.
const UNATTENDED_AFTER: Duration = Duration::from_millis(300);
const POLL: Duration = Duration::from_millis(15);

pub(super) enum Stage {
    Meeting(Box<Meeting>),
    Playing(Box<Match>),
}

impl Command {
    /// Whether it would change the game for one player alone.
    pub(super) fn is_meddling(&self) -> bool {
        matches!(
            self,
            Self::Seek(_)
                | Self::Edit(..)
                | Self::Tune(_)
                | Self::Loop(_)
                | Self::SettleStartChanges { .. }
                | Self::News(_)
                | Self::Reload(_)
        )
    }
}

impl Director {
    /// Nothing once the feed has gone. News from the network comes as a command that only redraws.
    pub(super) fn await_command(&mut self, inbox: &Receiver<Command>) -> Option<Command> {
        let (mut patience, mut clock) = (UNATTENDED_AFTER, Clock::default());
        loop {
            let began = Instant::now();
            match &self.stage {
                Some(Stage::Meeting(_)) => patience = POLL,
                Some(Stage::Playing(game)) if !game.is_finished() => {}
                _ => return inbox.recv().ok(),
            }
            match inbox.recv_timeout(patience) {
                Err(RecvTimeoutError::Timeout) => patience = POLL,
                command => return command.ok(),
            }
            if self.meet() {
                return Some(Command::Resize(self.hud_size));
            }
            clock.pass(began.elapsed());
            self.play_online(&vec![Vec::new(); clock.take_ticks() as usize]);
            if self.game().is_some_and(Match::is_finished) {
                return Some(Command::Resize(self.hud_size));
            }
        }
    }

    pub(super) fn game(&self) -> Option<&Match> {
        if let Some(Stage::Playing(game)) = &self.stage { Some(game) } else { None }
    }

    pub(super) fn network(&self) -> Option<Network> {
        Some(match self.stage.as_ref()? {
            Stage::Meeting(meeting) => Network::Gathering(meeting.gathering.clone()),
            Stage::Playing(game) => Network::Playing(game.peers()),
        })
    }

    /// Returns whether there is news from the lobby.
    pub(super) fn meet(&mut self) -> bool {
        let Some(Stage::Meeting(meeting)) = &mut self.stage else { return false };
        let before = meeting.gathering.clone();
        match meeting.poll(Duration::ZERO) {
            Ok(None) => return meeting.gathering != before,
            Ok(Some((game, session, source))) => {
                self.start_online(game, session, source, before.address.to_string())
            }
            Err(failure) => (self.stage, self.failure) = (None, Some(failure)),
        }
        true
    }

    pub(super) fn play_online(&mut self, ticks: &[Vec<Input>]) {
        let (Some(Stage::Playing(game)), Some(session)) = (&mut self.stage, &mut self.session)
        else {
            return;
        };
        let live: Vec<Input> =
            ticks.iter().map(|inputs| inputs.first().copied().unwrap_or_default()).collect();
        let known = game.departures.len();
        if let Err(missing) = game.advance(session, &mut self.source, &live) {
            self.failure = Some(missing.into());
            game.leave(session);
        }
        self.failure = self.failure.take().or(game.desync().map(Failure::from));
        self.notices.extend(
            game.departures[known..]
                .iter()
                .map(|(seat, _)| format!("Player {} has left", seat + 1)),
        );
    }

    /// If there is a next game, it waits for those who stayed to the end of this one.
    pub(super) fn leave_online(&mut self) {
        if let (Some(Stage::Playing(game)), Some(session)) = (&mut self.stage, &mut self.session) {
            game.leave(session);
            if let Some(Role::Host(_)) = self.brief.plan.role {
                let stayed = session.setup().players - game.departures.len() as u32;
                self.brief.plan.players = Some(stayed.max(2));
            }
        }
    }

    fn start_online(&mut self, game: Match, session: Session, source: Source, address: String) {
        // The next game is at the same port, and there a guest follows the host in everything.
        let plan = &mut self.brief.plan;
        match &mut plan.role {
            Some(Role::Host(typed)) => *typed = address,
            _ => (plan.seed, plan.players, plan.choices) = (None, None, Vec::new()),
        }
        self.notices.push(format!("You are player {}", game.seat() + 1));
        self.stage = Some(Stage::Playing(game.into()));
        self.take_up(session, source);
    }
}
