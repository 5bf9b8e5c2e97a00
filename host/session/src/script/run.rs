use std::collections::{BTreeSet, VecDeque};

use cabinet_protocol::{listed, same_name};
use plugin_api::Key;
use plugin_api::abi::Input;
use plugin_api::wire::Description;

use super::expect::quoted;
use super::{Action, Line, Script, ScriptError};
use crate::devices::bits_of;
use crate::{MenuEvents, Session, Snapshot, TickInput, Track};

/// A script that has been fitted to a game's controls.
#[derive(Clone, Debug)]
pub struct ScriptRun {
    /// Absent if the autopilot plays.
    pub(crate) inputs: Option<Track>,
    /// Those not yet checked.
    expects: VecDeque<Line>,
    end: u64,
    failures: Vec<String>,
}

/// The bits that a control or `key:NAME` works.
fn button_bits(name: &str, game: &Description) -> Result<Vec<usize>, String> {
    if let Some((prefix, key)) = name.split_once(':')
        && same_name(prefix.trim(), "key")
    {
        let Some(key) = Key::named(key.trim()) else {
            let known = listed(Key::ALL.iter().map(|key| key.name()));
            return Err(format!("games have no key {}; the keys are: {known}", quoted(key)));
        };
        return Ok(bits_of(key, game).collect());
    }
    let names = || game.controls.iter().map(|control| &control.name);
    let Some(bit) = names().take(64).position(|it| same_name(it, name.trim_matches('"'))) else {
        let (name, known) = (quoted(name), listed(names()));
        return Err(format!(
            "the game has no control {name}; its controls are: {known} (or name a key, as key:W)"
        ));
    };
    Ok(vec![bit])
}

impl Script {
    pub fn fit(&self, game: &Description, players: u32) -> Result<ScriptRun, ScriptError> {
        let (mut inputs, mut expects, mut end) = (Track::default(), VecDeque::new(), 0);
        let mut hands = vec![ScriptedPlayer::default(); players as usize];
        let mut ticks = self.lines.chunk_by(|a, b| a.tick == b.tick).peekable();
        while let Some(lines) = ticks.next() {
            if lines[0].tick == 0 {
                hands.iter_mut().for_each(|it| it.menu_events = MenuEvents::at_start());
            }
            for line in lines {
                let refusal = |problem| ScriptError(line.number, problem);
                let Some(hands) = hands.get_mut(line.player) else {
                    let n = line.player + 1;
                    let problem = format!("the run has no player {n}; add the line `players {n}`");
                    return Err(refusal(problem));
                };
                hands.take(&line.action, game).map_err(refusal)?;
                if matches!(line.action, Action::Expect(_)) {
                    expects.push_back(line.clone());
                }
                end = end.max(line.tick + u64::from(!matches!(line.action, Action::Expect(_))));
            }
            // What is brief ends in the next tick, and a menu's events take a tick each.
            for tick in lines[0].tick..ticks.peek().map_or(u64::MAX, |next| next[0].tick) {
                let is_last =
                    tick > lines[0].tick && hands.iter().all(|it| it.menu_events.is_idle());
                let all = Vec::from_iter(hands.iter_mut().map(ScriptedPlayer::input));
                if all.iter().any(|input| input.event().is_some()) {
                    end = end.max(tick + 1);
                }
                inputs.set(tick, &all);
                if is_last {
                    break;
                }
            }
        }
        let inputs = (!self.autopilot).then_some(inputs);
        Ok(ScriptRun { inputs, expects, end, failures: Vec::new() })
    }
}

/// What a script has one player do.
#[derive(Clone, Default)]
struct ScriptedPlayer {
    held: BTreeSet<Vec<usize>>,
    /// Sticks and the pointer stay where they are put. Taps, looks and the wheel last one tick.
    lasting: Input,
    brief: Input,
    menu_events: MenuEvents,
}

impl ScriptedPlayer {
    fn take(&mut self, action: &Action, game: &Description) -> Result<(), String> {
        let Self { held, lasting, brief, menu_events } = self;
        let bits = |name| button_bits(name, game);
        match action {
            Action::Hold(name) if held.contains(&bits(name)?) => {}
            Action::Hold(name) | Action::Tap(name) => {
                bits(name)?.into_iter().for_each(|bit| brief.strike(bit));
                held.extend(matches!(action, Action::Hold(_)).then_some(bits(name)?));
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
            Action::Menu(events) => events.iter().for_each(|event| menu_events.push(*event)),
            Action::Expect(_) => {}
        }
        Ok(())
    }

    /// Ends a tick.
    fn input(&mut self) -> Input {
        let mut lasting = self.lasting;
        self.held.iter().flatten().for_each(|bit| lasting.hold(*bit));
        std::mem::take(&mut self.brief).then(lasting).with_event(self.menu_events.take())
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
        if let Some(Line { number: line, tick, .. }) = self.expects.drain(..).next() {
            let now = session.tick();
            self.failures.push(format!(
                "line {line}: the run stopped at tick {now}, before this `expect` at {tick}"
            ));
        }
    }

    pub(crate) fn input(&self, tick: u64) -> TickInput {
        let given = |track: &Track| TickInput::Given(track.at(tick).to_vec());
        self.inputs.as_ref().map_or(TickInput::Autopilot, given)
    }

    pub(crate) fn next_expectation(&self) -> Option<u64> {
        self.expects.front().map(|line| line.tick)
    }

    pub(crate) async fn check(&mut self, session: &mut Session) {
        let over = session.status().is_over();
        if self.next_expectation().is_some_and(|tick| tick <= session.tick() || over) {
            self.check_state(&session.snapshot().await, over, 0);
        }
    }

    /// Checks what is due. A game that is over stays as it is, so it answers for every later tick
    /// too. `seat` is the player whom the script's first player stands for.
    pub fn check_state(&mut self, state: &Snapshot, over: bool, seat: usize) {
        let (now, mut parts) = (state.tick, None);
        while let Some(Line { number, tick, player, action: Action::Expect(expect) }) =
            self.expects.pop_front_if(|line| line.tick <= now || over)
        {
            let result = match parts.get_or_insert_with(|| state.parts()) {
                _ if tick < now => Err(format!("the run began after it, at tick {now}")),
                Ok(parts) => expect.check(parts, seat + player),
                Err(error) => Err(error.to_string()),
            };
            if let Err(problem) = result {
                self.failures.push(format!("line {number}, tick {tick}: {problem}"));
            }
        }
    }
}
