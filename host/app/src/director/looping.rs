//! Plays one stretch of input over and over, on whatever the code now is.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cabinet_sim::{Drive, Script, Session, Snapshot, rebind};
use plugin_api::abi::Input;

use super::Director;
use crate::failure::Failure;
use crate::output;

pub(super) struct Loop {
    start: Snapshot,
    /// The players' input for each tick, with controls in this order.
    inputs: Vec<Vec<Input>>,
    controls: Arc<[String]>,
}

impl Loop {
    /// Takes the stretch from the timeline, and goes to its start.
    pub fn mark(session: &mut Session, range: Range<u64>) -> Option<Self> {
        let end = range.end.min(session.timeline().end());
        session.seek(range.start);
        let input = |tick| session.timeline().inputs_for(session.build(), tick);
        let inputs: Vec<Vec<Input>> = (session.tick()..end).map(input).collect();
        let controls = session.build().control_names().into();
        (!inputs.is_empty()).then(|| Self { start: session.snapshot(), inputs, controls })
    }

    pub fn range(&self) -> Range<u64> {
        self.start.tick..self.start.tick + self.inputs.len() as u64
    }

    pub fn rewind(&self, session: &mut Session) {
        session.seek(self.start.tick);
    }

    /// A fault holds the loop where it is, to be looked at.
    pub fn advance(&self, session: &mut Session, ticks: u64) {
        if ticks > 0
            && session.fault().is_none()
            && (session.status().is_over() || !self.range().contains(&session.tick()))
        {
            self.rewind(session);
        }
        let done = session.tick().saturating_sub(self.start.tick) as usize;
        let inputs = self.rebound(
            session,
            self.inputs.get(done..).unwrap_or_default().iter().take(ticks as usize),
        );
        // Only a drive by the autopilot can fail.
        let _ = session.advance(inputs.into_iter().map(Drive::Inputs).collect());
    }

    fn rebound<'a>(
        &self,
        session: &Session,
        ticks: impl Iterator<Item = &'a Vec<Input>>,
    ) -> Vec<Vec<Input>> {
        let controls = session.build().control_names();
        ticks.map(|inputs| rebind(inputs, &self.controls, &controls)).collect()
    }

    /// Plays it once more, to see what the script should expect.
    fn save(&self, session: &mut Session, folder: &Path) -> Result<PathBuf, Failure> {
        self.rewind(session);
        self.advance(session, 1);
        session.seek(self.start.tick);
        let start = session.snapshot();
        self.advance(session, self.inputs.len() as u64);
        let (end, standing) = (self.range().end, session.status().first());

        fs::create_dir_all(folder).map_err(Failure::file("write", folder))?;
        let is_free = |name: &String| {
            ["play", "state"]
                .iter()
                .all(|ending| !folder.join(name).with_extension(ending).exists())
        };
        let name = (1..).map(|number| format!("loop-{number}")).find(is_free).unwrap_or_default();
        let (ticks, players) = (self.rebound(session, self.inputs.iter()), session.setup().players);
        let mut lines = if players > 1 { format!("players {players}\n") } else { String::new() };
        for player in 0..players as usize {
            let inputs: Vec<Input> =
                ticks.iter().map(|all| all.get(player).copied().unwrap_or_default()).collect();
            lines +=
                &Script::write_inputs(&session.build().description, player, start.tick, &inputs);
        }
        let script = format!(
            "# A saved loop. It begins from the state in the file below.\nfrom {name}.state\n\n{lines}{end:<7} expect  score == {}\n",
            standing.score
        );
        let path = folder.join(name).with_extension("play");
        output::write(&path.with_extension("state"), &start.state)?;
        output::write(&path, script.as_bytes())?;
        Ok(path)
    }
}

impl Director {
    pub(super) fn save_loop(&mut self) {
        if let Some((looping, session)) = self.looping.as_ref().zip(self.session.as_mut()) {
            let saved = looping
                .save(session, &self.brief.scripts)
                .map(|path| format!("Saved the loop as {}", path.display()));
            let notice = saved.unwrap_or_else(|failure| failure.to_string());
            log::info!("{notice}");
            self.notices.push(notice);
        }
    }
}
