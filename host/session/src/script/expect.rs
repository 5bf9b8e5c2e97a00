use std::cmp::Ordering::{self, Equal, Greater, Less};

use cabinet_protocol::{listed, same_name};
use plugin_api::state::{Parts, Value, to_tree};

use crate::tree::{self, Path};

const OUTCOMES: [&str; 3] = ["playing", "won", "lost"];
/// Longer signs come first, so that `>=` is not taken for `>`.
const COMPARISONS: [(&str, &[Ordering]); 7] = [
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("=", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

/// A check on the state, such as `score >= 10`.
#[derive(Clone, Debug, PartialEq)]
pub struct Expect {
    /// Starts with `score`, `outcome`, `ticks` or `state`.
    subject: Path,
    comparison: (&'static str, &'static [Ordering]),
    wanted: String,
}

impl Expect {
    pub fn parse(text: &str) -> Result<Self, String> {
        let usage =
            || "write expect SUBJECT COMPARISON VALUE, as in `expect score >= 10`".to_owned();
        let (subject, rest) = text.split_at(text.find(['=', '!', '<', '>']).ok_or_else(usage)?);
        let comparison =
            *COMPARISONS.iter().find(|(sign, _)| rest.starts_with(sign)).ok_or_else(usage)?;
        let wanted = rest[comparison.0.len()..].trim();
        if wanted.is_empty() || wanted.starts_with(['=', '<', '>']) {
            return Err(usage());
        }
        let mut steps: Vec<String> = subject.trim().split('.').map(Into::into).collect();
        steps[0].make_ascii_lowercase();
        match (steps[0].as_str(), steps.len()) {
            ("outcome", 1) if !OUTCOMES.iter().any(|it| matches_word(&(*it).into(), wanted)) => {
                Err(format!("{} is no outcome; they are: {}", quoted(wanted), OUTCOMES.join(", ")))
            }
            ("score" | "outcome" | "ticks", 1) | ("state", _) => {
                Ok(Self { subject: Path(steps), comparison, wanted: wanted.into() })
            }
            _ => Err(format!(
                "cannot expect {}; the subjects are: score, outcome, ticks, state.FIELD",
                quoted(subject.trim())
            )),
        }
    }

    pub fn check(&self, parts: &Parts, player: usize) -> Result<(), String> {
        let (subject, (sign, allowed), wanted) = (&self.subject, self.comparison, &self.wanted);
        let actual = self.look_up(parts, player)?;
        let shown = tree::show(Some(&actual));
        let numbers = tree::number(&actual).zip(wanted.parse::<f64>().ok());
        let order = match (&actual, wanted.parse::<i128>(), numbers) {
            (Value::Integer(n), Ok(whole), _) => {
                n.as_i64().map(i128::from).or(n.as_u64().map(i128::from)).map(|n| n.cmp(&whole))
            }
            (_, _, Some((actual, wanted))) => actual.partial_cmp(&wanted),
            _ if actual.is_number() && !is_nothing(wanted) => {
                let wanted = quoted(wanted);
                return Err(format!(
                    "{subject} is the number {shown}, and {wanted} is not a number"
                ));
            }
            _ if allowed.contains(&Less) != allowed.contains(&Greater) => {
                return Err(format!("{subject} is {shown}, which `{sign}` cannot compare"));
            }
            _ => Some(if matches_word(&actual, wanted) { Equal } else { Less }),
        };
        if order.is_some_and(|order| allowed.contains(&order)) {
            Ok(())
        } else {
            Err(format!("expected {subject} {sign} {wanted}, but it is {shown}"))
        }
    }

    fn look_up(&self, parts: &Parts, player: usize) -> Result<Value, String> {
        let status = &parts.context.status;
        let mut value = match self.subject.0[0].as_str() {
            "score" => return Ok(status.of(player).score.into()),
            "ticks" => return Ok(status.tick.into()),
            "outcome" => {
                return to_tree(&status.of(player).outcome).map_err(|error| error.to_string());
            }
            _ => &parts.game,
        };
        for (depth, step) in self.subject.0.iter().enumerate().skip(1) {
            let count = || tree::children(value).count();
            let is_length = same_name(step, "len")
                && depth + 1 == self.subject.0.len()
                && (value.is_array() || value.is_map());
            value = match Path(vec![step.clone()]).find(value) {
                Some(part) => part,
                None if is_length => return Ok(count().into()),
                None => {
                    let names = tree::children(value).take(30).map(|(name, _)| name);
                    let has = match value {
                        Value::Array(_) => format!("it has {} items, counted from 0", count()),
                        Value::Map(_) => format!("it has: {}", listed(names)),
                        _ => format!("it is {}", tree::show(Some(value))),
                    };
                    let parent = self.subject.0[..depth].join(".");
                    return Err(format!("{parent} has no {}; {has}", quoted(step)));
                }
            };
        }
        Ok(value.clone())
    }
}

fn is_nothing(word: &str) -> bool {
    same_name(word, "none") || same_name(word, "null")
}

/// A bare word matches in any letter case, and names an enum's variant whatever that holds.
fn matches_word(actual: &Value, wanted: &str) -> bool {
    match (actual, wanted.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'))) {
        (Value::Map(entries), _) if entries.len() == 1 => matches_word(&entries[0].0, wanted),
        (_, Some(exact)) => actual.as_str() == Some(exact),
        (Value::Nil, None) => is_nothing(wanted),
        (_, None) => {
            same_name(actual.as_str().unwrap_or(&tree::to_json(actual).to_string()), wanted)
        }
    }
}

/// Short enough for a message, even if the file is no script at all.
pub(super) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
