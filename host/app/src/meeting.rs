//! From a plan for a network game to its first tick.

use std::time::{Duration, Instant};

use cabinet_net::{Gathering, Lobby, Match, Terms, Wishes};
use cabinet_sim::{Launch, Runner, Session, Source, listed, options};

use crate::failure::Failure;
use crate::plan::Plan;

/// Each with the host's address, as it was typed.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Host(String),
    Guest(String),
}

pub struct Meeting {
    lobby: Lobby,
    /// Ready to start, until the match takes it.
    player: Option<(Runner, Source)>,
    pub gathering: Gathering,
}

impl Meeting {
    pub fn open(
        plan: &Plan,
        role: &Role,
        runner: Runner,
        launch: &Launch,
    ) -> Result<Self, Failure> {
        let game = &runner.build.description;
        let (setup, source) = (plan.setup(game)?, plan.source(game, 1)?);
        if setup.players < 2 {
            return Err(Failure::Usage("a network game needs at least 2 players".into()));
        }
        if plan.script().is_some_and(|script| script.from.is_some()) {
            return Err(Failure::Usage(
                "a network game starts at tick 0, so its script can have no `from`".into(),
            ));
        }
        let terms = Terms::of(&runner.build, launch.assets.folder());
        let lobby = match role {
            Role::Host(address) => Lobby::host(address, terms, game, setup)?,
            Role::Guest(address) => {
                let mut options = options::setup(game, 0, &plan.choices())?.options;
                options.retain(|name, _| {
                    plan.choices().iter().any(|it| cabinet_sim::same_name(&it.name, name))
                });
                let seed = plan.seed.or(plan.script().and_then(|script| script.seed));
                Lobby::join(address, terms, Wishes { seed, players: plan.players, options })?
            }
        };
        let gathering = lobby.gathering();
        if gathering.is_host {
            log::info!("listening on {}", gathering.address);
            log::info!("the others join with --join {}", places(&gathering));
        }
        Ok(Self { lobby, player: Some((runner, source)), gathering })
    }

    /// Waits up to this long for news, and starts the game if all are there.
    pub fn poll(
        &mut self,
        patience: Duration,
    ) -> Result<Option<(Match, Session, Source)>, Failure> {
        let started = self.lobby.poll(patience)?;
        if let Some(((game, setup), (runner, source))) =
            started.and_then(|it| Some((it, self.player.take()?)))
        {
            log::info!(
                "all {} players are here, and you are player {}",
                setup.players,
                game.seat() + 1
            );
            return Ok(Some((game, Session::start(runner, setup)?, source)));
        }
        let (now, before) = (self.lobby.gathering(), &self.gathering);
        if let Some(refusal) = now.refusal.as_ref().filter(|_| now.refusal != before.refusal) {
            log::warn!("a player cannot join: {refusal}");
        }
        if let Some((present, players)) = now.count.filter(|_| now.count != before.count) {
            log::info!("{present} of {players} players are here");
        }
        self.gathering = now;
        Ok(None)
    }

    /// With no window to give up in, it waits only so long.
    pub fn wait(mut self) -> Result<(Match, Session, Source), Failure> {
        const LIMIT: Duration = Duration::from_secs(120);
        const SILENT_LIMIT: Duration = Duration::from_secs(20);
        let began = Instant::now();
        let mut answered = began;
        loop {
            if let Some(started) = self.poll(Duration::from_millis(20))? {
                return Ok(started);
            }
            let address = self.gathering.address;
            match self.gathering.count {
                Some((present, players)) if began.elapsed() > LIMIT => {
                    return Err(Failure::Usage(format!(
                        "only {present} of {players} players came within {} s",
                        LIMIT.as_secs()
                    )));
                }
                Some(_) => answered = Instant::now(),
                None if answered.elapsed() > SILENT_LIMIT => {
                    return Err(Failure::Usage(format!(
                        "cannot join {address}: no host answers there\n  {NO_ANSWER}"
                    )));
                }
                None => {}
            }
        }
    }
}

pub const NO_ANSWER: &str = "Check the address, that the game is being hosted, and that the host's firewall lets its UDP port in.";

/// Where a host can be reached.
pub fn places(gathering: &Gathering) -> String {
    listed(cabinet_net::reachable_at(gathering.address).iter().map(ToString::to_string))
}
