use cabinet_protocol::MAX_PLAYERS;
use glam::{Vec2, Vec3};

use super::expect::quoted;
use super::{Action, Expect, Line, MAX_TICK, Script, ScriptError, menu};

const VERBS: &str =
    "hold, release, tap, look, wheel, stick, point, click, type, slide, menu, expect";

impl Script {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ScriptError> {
        Self::parse(&encoding_rs::UTF_8.decode(bytes).0)
    }

    pub fn parse(text: &str) -> Result<Self, ScriptError> {
        let mut script = Self::default();
        for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
            let line = without_comment(line).trim();
            if !line.is_empty() {
                script.add(number, line).map_err(|problem| ScriptError(number, problem))?;
            }
        }
        script.lines.sort_by_key(|line| line.tick);
        let is_input = |line: &&Line| !matches!(line.action, Action::Expect(_));
        if let Some(line) = script.lines.iter().find(is_input).filter(|_| script.autopilot) {
            let problem = "with `autopilot`, a script can only `expect`";
            return Err(ScriptError(line.number, problem.into()));
        }
        Ok(script)
    }

    fn add(&mut self, number: usize, line: &str) -> Result<(), String> {
        let (first, rest) = split_word(line);
        match first.to_lowercase().as_str() {
            "seed" => {
                let not_a_seed = |_| format!("a seed is a whole number, not {}", quoted(rest));
                self.seed = Some(rest.parse().map_err(not_a_seed)?);
            }
            "players" => self.players = Some(player_number(rest)?),
            "set" => self.choices.push(rest.parse().map_err(|error| format!("{error}"))?),
            "from" if !rest.is_empty() => self.from = Some(rest.trim_matches('"').into()),
            "autopilot" if rest.is_empty() => self.autopilot = true,
            _ => {
                let Ok(tick @ ..=MAX_TICK) = first.parse() else {
                    let rule = format!("a line starts with a tick from 0 to {MAX_TICK}");
                    return Err(format!("{rule}, as in `90 tap jump`, not with {}", quoted(first)));
                };
                let (player, rest) = match split_word(rest) {
                    (word, rest) if word.eq_ignore_ascii_case("player") => {
                        let (number, rest) = split_word(rest);
                        (player_number(number)? as usize - 1, rest)
                    }
                    _ => (0, rest),
                };
                self.lines.push(Line { number, tick, player, action: action(rest)? });
            }
        }
        Ok(())
    }
}

fn player_number(word: &str) -> Result<u32, String> {
    let number = word.parse().ok().filter(|number| (1..=MAX_PLAYERS).contains(number));
    number.ok_or_else(|| {
        format!("players are numbered from 1 to {MAX_PLAYERS}, not {}", quoted(word))
    })
}

fn without_comment(line: &str) -> &str {
    let mut in_quotes = false;
    let comment = line.find(|letter| {
        in_quotes ^= letter == '"';
        letter == '#' && !in_quotes
    });
    &line[..comment.unwrap_or(line.len())]
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn action(text: &str) -> Result<Action, String> {
    let (verb, rest) = split_word(text);
    let button = || match rest.split_whitespace().collect::<Vec<_>>().join(" ") {
        name if name.is_empty() => Err(format!("`{verb}` needs a control, or a key such as key:W")),
        name => Ok(name),
    };
    Ok(match verb.to_lowercase().as_str() {
        "hold" => Action::Hold(button()?),
        "release" => Action::Release(button()?),
        "tap" => Action::Tap(button()?),
        "look" => Action::Look(numbers(rest, "look RIGHT UP, in degrees")?.into()),
        "wheel" => Action::Wheel(numbers::<1>(rest, "wheel NOTCHES")?[0]),
        "stick" => {
            const USAGE: &str = "stick left|right RIGHT UP, from -1 to 1";
            let (side, tilt) = split_word(rest);
            let side = ["left", "right"].iter().position(|name| name.eq_ignore_ascii_case(side));
            let side = side.ok_or_else(|| format!("write {USAGE}"))?;
            Action::Stick(side, numbers(tilt, USAGE)?.into())
        }
        "point" => {
            const USAGE: &str =
                "point X Y, and perhaps the ray's origin and direction, 3 numbers each";
            let on_hud = numbers(rest, USAGE).map(|[x, y]| [x, y, 0.0, 0.0, 0.0, 0.0, 0.0, -1.0]);
            let all: [f32; 8] = on_hud.or_else(|_| numbers(rest, USAGE))?;
            let [origin, direction] = [2, 5].map(|first| Vec3::from_slice(&all[first..]));
            Action::Point(Vec2::from_slice(&all), origin, direction)
        }
        verb @ ("click" | "type" | "slide" | "menu") => Action::Menu(menu::parse(verb, rest)?),
        "expect" => Action::Expect(Expect::parse(rest)?),
        "" => return Err(format!("a verb must follow the tick: {VERBS}")),
        _ => return Err(format!("{} is not a verb; the verbs are: {VERBS}", quoted(verb))),
    })
}

fn numbers<const N: usize>(text: &str, usage: &str) -> Result<[f32; N], String> {
    let parse = |word: &str| {
        let number = word.parse().ok().filter(|number: &f32| number.is_finite());
        number.ok_or_else(|| format!("{} is not a number such as 1.5; write {usage}", quoted(word)))
    };
    let numbers: Vec<f32> = text.split_whitespace().map(parse).collect::<Result<_, _>>()?;
    numbers.try_into().map_err(|_| format!("write {usage}"))
}
