use std::collections::{BTreeSet, VecDeque};

use plugin_api::Key;
use plugin_api::abi::Input;
use plugin_api::wire::Description;

use super::parse::quoted;
use super::{Action, Expect, Script, ScriptError};
use crate::devices::bits_of;
use crate::{Drive, NoAutopilot, Session, Track, listed, same_name};

/// A script that has been fitted to a game's controls.
#[derive(Clone, Debug)]
pub struct ScriptRun {
    /// Absent if the autopilot plays.
    pub(super) inputs: Option<Track>,
    /// Those not yet checked, with their line and tick.
    expects: VecDeque<(usize, u64, Expect)>,
    end: u64,
    failures: Vec<String>,
}

/// The bits that a control or `key:NAME` works.
fn button_bits(name: &str, game: &Description) -> Result<Vec<usize>, String> {
    if let Some((_, key)) =
        name.split_once(':').filter(|(prefix, _)| same_name(prefix.trim(), "key"))
    {
        let unknown = || {
            format!(
                "games have no key {}; the keys are: {}",
                quoted(key),
                listed(Key::ALL.iter().map(|key| key.name()))
            )
        };
        return Ok(bits_of(Key::named(key.trim()).ok_or_else(unknown)?, game).collect());
    }
    let known = || listed(game.controls.iter().map(|control| &control.name));
    let bit = game
        .controls
        .iter()
        .take(64)
        .position(|control| same_name(&control.name, name.trim_matches('"')));
    let unknown = || {
        format!(
            "the game has no control {}; its controls are: {} (or name a key, as key:W)",
            quoted(name),
            known()
        )
    };
    Ok(vec![bit.ok_or_else(unknown)?])
}

impl Script {
    pub fn fit(&self, game: &Description) -> Result<ScriptRun, ScriptError> {
        let (mut inputs, mut expects, mut end) = (Track::default(), VecDeque::new(), 0);
        // Sticks and the pointer stay where they are put. Taps, looks and the wheel last one tick.
        let mut lasting = Input::default();
        let mut held: BTreeSet<Vec<usize>> = BTreeSet::new();
        for lines in self.lines.chunk_by(|a, b| a.tick == b.tick) {
            let mut brief = Input::default();
            for line in lines {
                let bits = |name| {
                    button_bits(name, game)
                        .map_err(|problem| ScriptError::Line(line.number, problem))
                };
                match &line.action {
                    Action::Hold(name) if held.contains(&bits(name)?) => {}
                    Action::Hold(name) | Action::Tap(name) => {
                        bits(name)?.into_iter().for_each(|bit| brief.strike(bit));
                        held.extend(matches!(line.action, Action::Hold(_)).then_some(bits(name)?));
                    }
                    Action::Release(name) => {
                        // A control and a key that works it release each other, but two keys do not.
                        let released = bits(name)?;
                        held.retain(|bits| {
                            !bits.iter().all(|bit| released.contains(bit))
                                && !released.iter().all(|bit| bits.contains(bit))
                        });
                    }
                    Action::Look(degrees) => brief.set_look(brief.look_degrees() + *degrees),
                    Action::Wheel(notches) => brief.set_wheel(brief.wheel_notches() + notches),
                    Action::Stick(side, tilt) => lasting.set_stick(*side, *tilt),
                    Action::Point(position, origin, direction) => {
                        lasting.set_pointer(*position, *origin, *direction)
                    }
                    Action::Expect(expect) => {
                        expects.push_back((line.number, line.tick, expect.clone()))
                    }
                }
                end = end.max(line.tick + u64::from(!matches!(line.action, Action::Expect(_))));
            }
            lasting.held = [0; 3];
            held.iter().flatten().for_each(|bit| lasting.hold(*bit));
            let held = std::array::from_fn(|word| lasting.held[word] | brief.held[word]);
            inputs.set(
                lines[0].tick,
                &[Input {
                    held,
                    struck: brief.struck,
                    look: brief.look,
                    wheel: brief.wheel,
                    ..lasting
                }],
            );
            inputs.set(lines[0].tick + 1, &[lasting]);
        }
        Ok(ScriptRun {
            inputs: (!self.autopilot).then_some(inputs),
            expects,
            end,
            failures: Vec::new(),
        })
    }
}

impl ScriptRun {
    /// The tick by which every line has had its effect.
    pub fn end(&self) -> u64 {
        self.end
    }

    pub fn failures(&self) -> &[String] {
        &self.failures
    }

    /// Fails the script if an expectation was never reached.
    pub fn finish(&mut self, session: &Session) {
        if let Some((line, tick, _)) = self.expects.drain(..).next() {
            let now = session.tick();
            self.failures.push(format!(
                "line {line}: the run stopped at tick {now}, before this `expect` at {tick}"
            ));
        }
    }

    pub(crate) fn advance(&mut self, session: &mut Session, ticks: u64) -> Result<(), NoAutopilot> {
        let end = session.tick() + ticks;
        self.check(session);
        while session.tick() < end && !session.is_stopped() {
            let to = self.expects.front().map_or(end, |(_, tick, _)| end.min(*tick));
            let drive = |tick| {
                self.inputs
                    .as_ref()
                    .map_or(Drive::Autopilot, |inputs| Drive::Inputs(inputs.at(tick).to_vec()))
            };
            session.advance((session.tick()..to).map(drive).collect())?;
            self.check(session);
        }
        Ok(())
    }

    /// A game that is over stays as it is, so it can answer for every later tick too.
    fn check(&mut self, session: &mut Session) {
        let (now, over) = (session.tick(), session.status().is_over());
        let mut parts = None;
        while let Some((line, tick, expect)) =
            self.expects.pop_front_if(|(_, tick, _)| *tick <= now || over)
        {
            let result = match parts.get_or_insert_with(|| session.snapshot().parts()) {
                _ if tick < now => Err(format!("the run began after it, at tick {now}")),
                Ok(parts) => expect.check(parts),
                Err(error) => Err(error.to_string()),
            };
            self.failures
                .extend(result.err().map(|problem| format!("line {line}, tick {tick}: {problem}")));
        }
    }
}
