//! Plays one stretch of input over and over, on whatever the code now is.

use std::ops::Range;

use cabinet_session::{Script, Session, TickInput, rebind};
use plugin_api::abi::Input;

use crate::SavedLoop;

pub(crate) struct Loop {
    start: u64,
    /// The players' input for each tick, with controls in this order.
    inputs: Vec<Vec<Input>>,
    controls: Vec<String>,
}

impl Loop {
    /// Takes the stretch from the timeline, and goes to its start.
    pub async fn mark(session: &mut Session, range: Range<u64>) -> Option<Self> {
        let end = range.end.min(session.timeline().end());
        session.seek(range.start).await;
        let input = |tick| session.timeline().inputs_for(session.build(), tick);
        let inputs: Vec<Vec<Input>> = (session.tick()..end).map(input).collect();
        let controls = session.build().control_names();
        (!inputs.is_empty()).then(|| Self { start: session.tick(), inputs, controls })
    }

    pub fn range(&self) -> Range<u64> {
        self.start..self.start + self.inputs.len() as u64
    }

    pub async fn rewind(&self, session: &mut Session) {
        session.seek(self.start).await;
    }

    /// A fault holds the loop where it is, to be looked at.
    pub async fn advance(&self, session: &mut Session, ticks: usize) {
        let has_ended = session.status().is_over() || !self.range().contains(&session.tick());
        if ticks > 0 && session.fault().is_none() && has_ended {
            self.rewind(session).await;
        }
        let done = session.tick().saturating_sub(self.start) as usize;
        let inputs = self.rebound(session, done).take(ticks).map(TickInput::Given);
        // Only a tick of the autopilot's can fail.
        let _ = session.advance(inputs.collect()).await;
    }

    /// Plays it once more, to see what the script should expect.
    pub async fn save(&self, session: &mut Session) -> SavedLoop {
        // One tick brings its first state up to the latest code.
        self.rewind(session).await;
        self.advance(session, 1).await;
        self.rewind(session).await;
        let start = session.snapshot().await;
        self.advance(session, self.inputs.len()).await;

        let (game, players) = (&session.build().description, session.setup().players as usize);
        let mut lines = if players > 1 { format!("players {players}\n") } else { String::new() };
        for player in 0..players {
            let inputs = self.rebound(session, 0).map(|all| all.get(player).copied());
            let inputs: Vec<Input> = inputs.map(Option::unwrap_or_default).collect();
            lines += &Script::write_inputs(game, player, start.tick, &inputs);
        }
        let (end, score) = (self.range().end, session.status().first().score);
        SavedLoop { start, lines: format!("{lines}{end:<7} expect  score == {score}\n") }
    }

    /// The input after so many ticks, with its controls in the order that the latest code has them.
    fn rebound(
        &self,
        session: &Session,
        done: usize,
    ) -> impl Iterator<Item = Vec<Input>> + use<'_> {
        let controls = session.build().control_names();
        self.inputs.iter().skip(done).map(move |inputs| rebind(inputs, &self.controls, &controls))
    }
}
