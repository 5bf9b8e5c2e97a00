//! What the page's address asks for, after its `?`.

use cabinet_driver::{Failure, Plan, PlannedInput};
use cabinet_protocol::same_name;
use cabinet_render::Quality;
use cabinet_session::options::Choice;

#[derive(Default)]
pub struct Address {
    pub game: Option<String>,
    pub plan: Plan,
    /// How many ticks to run with no clock.
    pub ticks: Option<u64>,
    /// As a window's options have it.
    pub quality: Option<Option<Quality>>,
}

impl Address {
    /// Names that it does not know are skipped, as sites add their own to a link.
    pub fn parse(query: &str) -> Result<Self, Failure> {
        let mut address = Self::default();
        for (name, value) in form_urlencoded::parse(query.trim_start_matches('?').as_bytes()) {
            let wrong = |right: &str| {
                Failure::Usage(format!("the address has {name}={value}, but that must be {right}"))
            };
            let number = || value.trim().parse::<u64>().map_err(|_| wrong("a whole number"));
            let plan = &mut address.plan;
            match &*name.to_lowercase() {
                "game" => address.game = Some(value.to_string()),
                "seed" => plan.seed = Some(number()?),
                "set" => {
                    plan.choices.push(value.parse::<Choice>().map_err(|_| wrong("set=KEY=VALUE"))?)
                }
                "players" => plan.players = Some(number()?.try_into().unwrap_or(u32::MAX)),
                "autopilot" if ["0", "false"].iter().any(|off| same_name(off, &value)) => {}
                "autopilot" => plan.input = PlannedInput::Autopilot,
                "ticks" => address.ticks = Some(number()?),
                "quality" => {
                    address.quality = Some(match &*value.to_lowercase() {
                        "auto" => None,
                        "low" => Some(Quality::Low),
                        "medium" => Some(Quality::Medium),
                        "high" => Some(Quality::High),
                        _ => return Err(wrong("auto, low, medium or high")),
                    })
                }
                _ => {}
            }
        }
        Ok(address)
    }

    /// Whether it asks for a run of its own, which a save must not stand in for.
    pub fn is_particular(&self) -> bool {
        let Plan { seed, choices, players, input, .. } = &self.plan;
        seed.is_some()
            || players.is_some()
            || !choices.is_empty()
            || !matches!(input, PlannedInput::Live)
    }
}
