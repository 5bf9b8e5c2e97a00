//! What adds up over all of a player's runs of a game.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use cabinet_session::{Session, options};
use plugin_api::wire::{AchievementInfo, Award};
use plugin_api::{Outcome, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

const STORED_EVERY_TICKS: u64 = 20 * TICKS_PER_SECOND as u64;
/// What a stage's number in [`Stats::stages`] stands for.
pub const MEDALS: [&str; 4] = ["Won", "Bronze", "Silver", "Gold"];

/// It is stored as it is.
#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
#[serde(default)]
pub struct Stats {
    pub ticks: u64,
    /// By their titles.
    pub achievements: BTreeSet<String>,
    /// Each that has been won or has a medal, with its place in [`MEDALS`].
    pub stages: BTreeMap<i32, u8>,
    /// Those of the last run, as people see them.
    pub options: BTreeMap<String, String>,
}

impl Stats {
    pub fn add(&mut self, more: Self) {
        self.ticks = self.ticks.saturating_add(more.ticks);
        self.achievements.extend(more.achievements);
        more.stages.into_iter().for_each(|(stage, medal)| _ = self.raise(stage, medal));
        self.options.extend(more.options);
    }

    /// Returns whether that is better than the stage had.
    fn raise(&mut self, stage: i32, medal: u8) -> bool {
        let is_better = self.stages.get(&stage) < Some(&medal);
        self.stages.extend(is_better.then_some((stage, medal)));
        is_better
    }
}

/// Gathers the stats of one driver's runs.
pub(crate) struct Tally {
    known: Stats,
    unstored: Stats,
    /// The tick that the run had come to.
    tick: u64,
}

impl Tally {
    pub fn new(known: Stats) -> Self {
        Self { known, unstored: Stats::default(), tick: 0 }
    }

    /// A daily challenge's options are not the player's choice.
    pub fn begin(&mut self, session: &Session, is_daily: bool) {
        self.tick = session.tick();
        let choices = options::choices(&session.build().description, session.setup());
        let choices = choices.into_iter().filter(|_| !is_daily);
        self.unstored.options.extend(choices.map(|it| (it.name, it.value)));
    }

    /// Call it after each command. Returns what to tell the player. A win after a rewind opens the next
    /// stage, but earns nothing else.
    pub fn follow(&mut self, session: &Session, is_over: bool) -> Vec<String> {
        self.unstored.ticks +=
            session.tick().saturating_sub(mem::replace(&mut self.tick, session.tick()));
        let game = &session.build().description;
        let stages = options::stages(game, session.setup());
        let has_won =
            is_over && session.status().players.iter().any(|it| it.outcome == Outcome::Won);
        let counts = !session.is_assisted();
        let mut news = Vec::new();
        for award in
            session.awards().iter().copied().rev().chain(has_won.then_some(Award::Medal(0)))
        {
            let (medal, stage) = match award {
                Award::Achievement(index) => {
                    let earned = game.achievements.get(usize::from(index)).filter(|_| counts);
                    news.extend(earned.and_then(|it| self.earn(it)));
                    continue;
                }
                Award::Medal(medal) if counts || medal == 0 => (medal, None),
                Award::Medal(_) => continue,
                Award::StageMedal(medal, stage) => {
                    (if counts { medal } else { 0 }, Some(i32::from(stage)))
                }
            };
            if let Some((stages, name)) = stages.zip(MEDALS.get(usize::from(medal)))
                && let stage = stage.unwrap_or_else(|| options::value(stages, session.setup()))
                && (stages.min..=stages.max).contains(&stage)
                && self.known.raise(stage, medal)
            {
                self.unstored.raise(stage, medal);
                news.extend((medal > 0).then(|| format!("★ {name} medal")));
            }
        }
        news
    }

    /// Returns what to tell the player, if it is new.
    fn earn(&mut self, AchievementInfo { title, about }: &AchievementInfo) -> Option<String> {
        if self.known.achievements.contains(title) {
            return None;
        }
        self.known.achievements.insert(title.clone());
        self.unstored.achievements.insert(title.clone());
        Some(format!("★ {title}: {about}"))
    }

    /// What has not been stored yet. Time alone waits, unless `is_leaving`.
    pub fn take_due(&mut self, is_leaving: bool) -> Option<Stats> {
        let Stats { ticks, achievements, stages, .. } = &self.unstored;
        let least_ticks = if is_leaving { 1 } else { STORED_EVERY_TICKS };
        let is_due = *ticks >= least_ticks || !achievements.is_empty() || !stages.is_empty();
        is_due.then(|| mem::take(&mut self.unstored))
    }
}
