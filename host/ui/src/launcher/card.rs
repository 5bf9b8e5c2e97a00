//! One game in the launcher: its options, what is stored of it, and the ways to start it.

use cabinet_driver::{Plan, PlannedInput};
use cabinet_protocol::same_name;
use cabinet_session::options::{self, CAMPAIGN, Choice};
use plugin_api::wire::{Description, OptionInfo, Setup};

use crate::calendar::today;
use crate::{FrontEnd, KEPT_RESULTS, Listing, Records, RunResult, Save, Selection};

const DAILY: &str = "Daily challenge";

pub struct Card {
    pub listing: Listing,
    /// Only its options are used.
    setup: Setup,
    is_daily: bool,
    pub records: Records,
    has_recalled: bool,
}

/// A way to play.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// A value of the game's option `mode`, if it has one.
    Own(Option<i32>),
    Daily,
}

impl Card {
    pub fn new(listing: Listing) -> Self {
        let (setup, is_daily, records, has_recalled) = Default::default();
        let mut card = Self { listing, setup, is_daily, records, has_recalled };
        card.choose_mode(0);
        card
    }

    pub fn game(&self) -> Option<&Description> {
        self.listing.entry.game.as_ref().ok()
    }

    /// Whether it has each of these words, which are in lower case.
    pub fn has_words(&self, words: &str) -> bool {
        let (entry, about) = (&self.listing.entry, self.game().map_or("", |game| &game.about));
        let text = format!("{} {} {about}", entry.title(), entry.id).to_lowercase();
        words.split_whitespace().all(|word| text.contains(word))
    }

    /// Whether playing together is a choice beside playing alone.
    pub fn takes_several(&self) -> bool {
        self.game().is_some_and(|game| game.max_players > 1)
            && !self.needs_several()
            && !self.is_daily
    }

    pub fn needs_several(&self) -> bool {
        self.game().is_some_and(|game| *game.players().start() > 1)
    }

    /// At first, and after play, it goes to the options that were last played.
    pub fn read_records(&mut self, front_end: &dyn FrontEnd, was_played: bool) {
        let Some(game) = self.game().cloned() else { return };
        self.records = front_end.storage().records(&game.id);
        if std::mem::replace(&mut self.has_recalled, true) && !was_played {
            return;
        }
        let Records { stats, saves, .. } = &self.records;
        // A save from before the game had an option, such as its modes, plays that option's default.
        let saved = saves.iter().find(|it| it.label.day.is_none()).map(|save| {
            let values =
                game.options.iter().map(|it| (it.name.clone(), options::value(it, &save.setup)));
            options::choices(&game, &Setup { options: values.collect(), ..Setup::default() })
        });
        let last =
            stats.options.iter().map(|(name, it)| Choice { name: name.clone(), value: it.clone() });
        for choice in saved.into_iter().flatten().chain(last) {
            let setup = options::setup(&game, 0, std::slice::from_ref(&choice)).unwrap_or_default();
            self.setup
                .options
                .extend(setup.options.into_iter().filter(|(name, _)| *name == choice.name));
        }
        if let Some(stages) = self.stages().cloned() {
            let (stage, open) = (self.value(&stages), self.last_open_stage());
            let goes_on = stage + 1 == open && self.medal(open).is_none() && self.save().is_none();
            self.setup.options.insert(stages.name, if goes_on { open } else { stage.min(open) });
        }
    }

    /// A campaign comes first.
    fn modes(&self) -> Vec<(&str, Mode)> {
        let Some(game) = self.game() else { return Vec::new() };
        let own = options::mode(game)
            .map(|it| it.choices.iter().zip(0..).map(|(name, it)| (&**name, Mode::Own(Some(it)))));
        let mut modes = own.map_or(vec![("Free play", Mode::Own(None))], Vec::from_iter);
        modes.sort_by_key(|(name, _)| !same_name(name, CAMPAIGN));
        // A game of several has no results.
        modes.extend((!self.needs_several()).then_some((DAILY, Mode::Daily)));
        modes
    }

    /// The names of the ways to play, and the one that is chosen.
    pub fn mode_names(&self) -> (Vec<&str>, usize) {
        let own = Mode::Own(self.game().and_then(options::mode).map(|it| self.value(it)));
        let (modes, chosen) = (self.modes(), if self.is_daily { Mode::Daily } else { own });
        let index = modes.iter().position(|(_, mode)| *mode == chosen).unwrap_or_default();
        (modes.into_iter().map(|(name, _)| name).collect(), index)
    }

    pub fn choose_mode(&mut self, index: usize) {
        let Some((_, mode)) = self.modes().get(index).copied() else { return };
        self.is_daily = mode == Mode::Daily;
        if let Mode::Own(Some(value)) = mode {
            self.setup.options.insert(options::MODE.into(), value);
        }
        if let Some(stages) = self.stages().cloned() {
            self.setup
                .options
                .insert(stages.name.clone(), self.value(&stages).min(self.last_open_stage()));
        }
    }

    /// The day of the challenge, if that is chosen.
    pub fn day(&self) -> Option<u64> {
        self.is_daily.then(today)
    }

    /// Those that can be changed, the stage first. The daily challenge is the same for everyone.
    pub fn options(&self) -> Vec<&OptionInfo> {
        let Some(game) = self.game().filter(|_| !self.is_daily) else { return Vec::new() };
        let mode = options::mode(game);
        let is_shown =
            |it: &&OptionInfo| Some(*it) != mode && options::is_offered(game, it, &self.setup);
        let mut shown = Vec::from_iter(game.options.iter().filter(is_shown));
        shown.sort_by_key(|it| Some(*it) != self.stages());
        shown
    }

    /// The option that is the stage, if stages are played.
    pub fn stages(&self) -> Option<&OptionInfo> {
        options::stages(self.game().filter(|_| !self.is_daily)?, &self.setup)
    }

    /// Its place in `MEDALS`, if the stage has been won.
    pub fn medal(&self, stage: i32) -> Option<u8> {
        self.records.stats.stages.get(&stage).copied()
    }

    pub fn last_open_stage(&self) -> i32 {
        let furthest = self.records.stats.stages.keys().max().map_or(0, |it| *it);
        furthest.saturating_add(1).min(self.stages().map_or(1, |it| it.max)).max(1)
    }

    pub fn value(&self, option: &OptionInfo) -> i32 {
        options::value(option, &self.setup)
    }

    /// In a long range, a step grows with the value.
    pub fn change(&mut self, option: usize, steps: i32) {
        let Some(option) = self.options().get(option).copied().filter(|_| steps != 0) else {
            return;
        };
        let (value, is_stage) = (self.value(option), Some(option) == self.stages());
        let (min, max) = (option.min, if is_stage { self.last_open_stage() } else { option.max });
        let size = value.saturating_add(steps.min(0)).unsigned_abs() / 2;
        let stride =
            if max.abs_diff(min) > 100 && !is_stage { 10_i32.pow(size.max(1).ilog10()) } else { 1 };
        let name = option.name.clone();
        self.setup.options.insert(name, value.saturating_add(steps * stride).max(min).min(max));
    }

    /// For what is chosen.
    pub fn best(&self) -> Vec<&RunResult> {
        let (setup, day) = (self.played_setup(), self.day());
        let counts =
            |it: &&RunResult| self.game().is_some_and(|game| it.is_among(game, &setup, day));
        self.records.results.iter().filter(counts).take(KEPT_RESULTS).collect()
    }

    /// The newest one of what is chosen, so that Continue plays what the launcher shows.
    pub fn save(&self) -> Option<&Save> {
        let (game, setup, day) = (self.game()?, self.played_setup(), self.day());
        let agrees = |save: &Save| {
            game.options
                .iter()
                .all(|it| options::value(it, &save.setup) == options::value(it, &setup))
        };
        self.records.saves.iter().find(|save| save.label.day == day && agrees(save))
    }

    pub fn preview(&self) -> Option<Selection> {
        let input = PlannedInput::Demo;
        self.select(Plan { input, shuffles: true, repeats: true, ..Plan::default() })
    }

    /// With a seed, the daily challenge's options are played as an ordinary run.
    pub fn new_game(&self, seed: Option<u64>) -> Option<Selection> {
        let game = self.game()?;
        let choices = options::choices(game, &self.played_setup());
        self.select(match self.day().filter(|_| seed.is_none()) {
            Some(day) => Plan::daily(game, day),
            None => Plan { seed, choices, shuffles: true, is_kept: true, ..Plan::default() },
        })
    }

    pub fn resume(&self, save: &Save) -> Option<Selection> {
        self.select(Plan {
            resumes: true,
            save: Some(save.identity),
            shuffles: true,
            is_kept: true,
            ..Plan::default()
        })
    }

    pub fn watch(&self, front_end: &dyn FrontEnd, place: usize) -> Option<Selection> {
        let input = front_end.storage().replay(&self.game()?.id, self.best().get(place)?)?;
        self.select(Plan { input, ..Plan::default() })
    }

    /// An option that is not offered has its default, so it does not split the results or the saves.
    pub fn played_setup(&self) -> Setup {
        let Some(game) = self.game().filter(|_| !self.is_daily) else { return Setup::default() };
        let offered = game.options.iter().filter(|it| options::is_offered(game, it, &self.setup));
        let options = offered.map(|it| (it.name.clone(), self.value(it))).collect();
        Setup { options, ..Setup::default() }
    }

    fn select(&self, plan: Plan) -> Option<Selection> {
        self.game().map(|_| Selection::new(self.listing.entry.clone(), plan))
    }
}
