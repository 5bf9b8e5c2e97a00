use plugin_api::abi::Input;

use crate::{NoAutopilot, Playback, ScriptRun, Session, TickInput};

/// Longer runs are cut into batches of this many ticks.
const BATCH_TICKS: u64 = 600;

/// Who plays.
#[derive(Default)]
pub enum InputSource {
    /// Whoever is at the keyboard. Without a window, nobody.
    #[default]
    Live,
    Autopilot,
    Script(ScriptRun),
    Replay(Box<Playback>),
}

impl InputSource {
    /// The tick at which a script or replay runs out.
    pub fn end(&self) -> Option<u64> {
        match self {
            Self::Script(script) => Some(script.end()),
            Self::Replay(playback) => Some(playback.recording().end),
            Self::Live | Self::Autopilot => None,
        }
    }

    pub fn playback(&self) -> Option<&Playback> {
        if let Self::Replay(playback) = self { Some(playback) } else { None }
    }

    /// Runs up to this many ticks. `live` is the players' input for each, as far as it goes.
    pub async fn advance(
        &mut self,
        session: &mut Session,
        ticks: u64,
        live: &[Vec<Input>],
    ) -> Result<(), NoAutopilot> {
        self.check(session, session.tick()).await;
        let end = session.tick().saturating_add(ticks);
        let mut live = live.iter().cloned();
        while !session.is_stopped() {
            let from = session.tick();
            let batch = from..end.min(from + BATCH_TICKS).min(self.next_stop(from));
            let input = |tick| match &*self {
                Self::Live => TickInput::Given(live.next().unwrap_or_default()),
                Self::Autopilot => TickInput::Autopilot,
                Self::Script(script) => script.input(tick),
                Self::Replay(replay) => TickInput::Given(replay.inputs_for(session.build(), tick)),
            };
            session.advance(batch.map(input).collect()).await?;
            self.check(session, from).await;
            if session.tick() <= from {
                break;
            }
        }
        Ok(())
    }

    /// One player's input for the next predicted tick, unless it is to be the live one.
    pub async fn input_of(
        &self,
        session: &mut Session,
        player: u32,
    ) -> Result<Option<Input>, NoAutopilot> {
        match self {
            Self::Script(script) if let TickInput::Given(all) = script.input(session.tick()) => {
                let has_more = session.tick() < script.end();
                Ok(has_more.then(|| all.first().copied().unwrap_or_default()))
            }
            Self::Script(_) | Self::Autopilot => session.pilot(player).await.map(Some),
            Self::Live | Self::Replay(_) => Ok(None),
        }
    }

    /// What has gone against a script's expectations, or a replay's recording, so far.
    pub fn failures(&self) -> Vec<String> {
        match self {
            Self::Script(script) => script.failures().to_vec(),
            Self::Replay(replay) => replay.difference().iter().map(ToString::to_string).collect(),
            Self::Live | Self::Autopilot => Vec::new(),
        }
    }

    /// The next tick at which there is something to check.
    fn next_stop(&self, after: u64) -> u64 {
        match self {
            Self::Script(script) => script.next_expectation().unwrap_or(u64::MAX),
            Self::Replay(playback) => playback.next_stop(after),
            Self::Live | Self::Autopilot => u64::MAX,
        }
    }

    async fn check(&mut self, session: &mut Session, from: u64) {
        match self {
            Self::Script(script) => script.check(session).await,
            Self::Replay(playback) => playback.check(session, from).await,
            Self::Live | Self::Autopilot => {}
        }
    }
}
