//! From a plan for a network game to its first tick.

use std::time::Duration;

use cabinet_net::{Lobby, LobbyStatus, Match, Wishes};
use cabinet_protocol::{Clock, same_name};
use cabinet_session::{Connection, InputSource, options};
use plugin_api::wire::Setup;

use crate::{Environment, Failure, Plan, Role};

pub const NO_ANSWER: &str = "Check the address, that the game is being hosted, and that the host's firewall lets its UDP port in.";
/// With no window to give up in, a player waits this long for the others, and for any answer.
const WAIT_LIMIT_SECONDS: u64 = 120;
const SILENCE_LIMIT: Duration = Duration::from_secs(20);
pub(crate) const POLL: Duration = Duration::from_millis(15);

/// A player who is in a lobby, and ready to start.
pub(crate) struct Meeting {
    pub lobby: Lobby,
    pub runner: Connection,
    pub input: InputSource,
}

impl Meeting {
    pub fn open(
        plan: &Plan,
        role: &Role,
        runner: Connection,
        environment: &mut dyn Environment,
    ) -> Result<Self, Failure> {
        let game = &runner.build.description;
        let (setup, input) = (plan.setup(game, environment.random())?, plan.source(game, 1)?);
        if setup.players < 2 {
            return Err(Failure::usage("a network game needs at least 2 players"));
        }
        if plan.script().is_some_and(|script| script.from.is_some()) {
            let cause = "a network game starts at tick 0, so its script can have no `from`";
            return Err(Failure::usage(cause));
        }
        let endpoint = environment.connect(role, &runner.build)?;
        let lobby = if let Role::Host(_) = role {
            log::info!("listening on {}", endpoint.address);
            log::info!("the others join with --join {}", endpoint.public_addresses);
            Lobby::host(endpoint, game.clone(), setup)
        } else {
            let choices = plan.choices();
            let mut options = options::setup(game, 0, &choices)?.options;
            options.retain(|name, _| choices.iter().any(|it| same_name(&it.name, name)));
            let seed = plan.seed.or(plan.script().and_then(|script| script.seed));
            Lobby::join(endpoint, Wishes { seed, players: plan.players, options })
        };
        Ok(Self { lobby, runner, input })
    }

    /// Returns the match and how it starts, once all are there.
    pub fn poll(&mut self) -> Result<Option<(Match, Setup)>, Failure> {
        let LobbyStatus { refusal: refused_before, count: count_before, .. } =
            self.lobby.status.clone();
        if let Some((game, setup)) = self.lobby.poll().map_err(Failure::usage)? {
            let (players, player) = (setup.players, game.seat() + 1);
            log::info!("all {players} players are here, and you are player {player}");
            return Ok(Some((game, setup)));
        }
        let LobbyStatus { refusal, count, .. } = &self.lobby.status;
        if let Some(refusal) = refusal.as_ref().filter(|_| *refusal != refused_before) {
            log::warn!("a player cannot join: {refusal}");
        }
        if let Some((present, players)) = count.filter(|_| *count != count_before) {
            log::info!("{present} of {players} players are here");
        }
        Ok(None)
    }

    /// Polls until all are there, or it is time to give up.
    pub async fn finish(&mut self, clock: &dyn Clock) -> Result<(Match, Setup), Failure> {
        let began = clock.now();
        let mut answered = began;
        loop {
            if let Some(started) = self.poll()? {
                return Ok(started);
            }
            let LobbyStatus { address, count, .. } = self.lobby.status;
            match count {
                Some((present, players)) if clock.since(began).as_secs() >= WAIT_LIMIT_SECONDS => {
                    let came = format!("only {present} of {players} players came");
                    return Err(Failure::Usage(format!("{came} within {WAIT_LIMIT_SECONDS} s")));
                }
                Some(_) => answered = clock.now(),
                None if clock.since(answered) > SILENCE_LIMIT => {
                    let cause = format!("no host answers there\n  {NO_ANSWER}");
                    return Err(Failure::Usage(format!("cannot join {address}: {cause}")));
                }
                None => {}
            }
            self.lobby.arrival(POLL).await;
        }
    }
}
