use plugin_api::abi::Input;

use crate::{Drive, NoAutopilot, Playback, ScriptRun, Session};

/// Longer runs are cut into batches of this many ticks.
const BATCH_TICKS: u64 = 600;

/// Who plays.
#[derive(Default)]
pub enum Source {
    /// Whoever is at the keyboard. Without a window, nobody.
    #[default]
    Player,
    Autopilot,
    Script(ScriptRun),
    Replay(Box<Playback>),
}

impl Source {
    /// The tick at which a script or replay runs out.
    pub fn end(&self) -> Option<u64> {
        match self {
            Self::Script(script) => Some(script.end()),
            Self::Replay(playback) => Some(playback.recording().end),
            Self::Player | Self::Autopilot => None,
        }
    }

    /// Runs up to this many ticks. `live` is the players' input for each, as far as it goes.
    pub fn advance(
        &mut self,
        session: &mut Session,
        ticks: u64,
        live: &[Vec<Input>],
    ) -> Result<(), NoAutopilot> {
        let mut live = live.iter().cloned();
        let mut left = ticks;
        loop {
            let (batch, before) = (left.min(BATCH_TICKS), session.tick());
            match self {
                Self::Player => session.advance(
                    (0..batch).map(|_| Drive::Inputs(live.next().unwrap_or_default())).collect(),
                )?,
                Self::Autopilot => session.advance(vec![Drive::Autopilot; batch as usize])?,
                Self::Script(script) => script.advance(session, batch)?,
                Self::Replay(playback) => playback.advance(session, batch),
            }
            left -= batch;
            if left == 0 || session.tick() == before {
                return Ok(());
            }
        }
    }

    /// One player's input for the next tick of a network game, unless it is to be the live one.
    pub fn input_of(
        &self,
        session: &mut Session,
        player: u32,
    ) -> Result<Option<Input>, NoAutopilot> {
        match self {
            Self::Script(script) if let Some(track) = &script.inputs => {
                let has_more = session.tick() < script.end();
                Ok(has_more.then(|| track.at(session.tick()).first().copied().unwrap_or_default()))
            }
            Self::Script(_) | Self::Autopilot => session.pilot(player).map(Some),
            Self::Player | Self::Replay(_) => Ok(None),
        }
    }

    /// What has gone against a script's expectations, or a replay's recording, so far.
    pub fn failures(&self) -> Vec<String> {
        match self {
            Self::Script(script) => script.failures().to_vec(),
            Self::Replay(playback) => {
                playback.difference().iter().map(ToString::to_string).collect()
            }
            Self::Player | Self::Autopilot => Vec::new(),
        }
    }
}
