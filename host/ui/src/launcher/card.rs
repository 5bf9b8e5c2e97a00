//! One game in the launcher: its options, what is stored of it, and the ways to start it.

use cabinet_driver::{Plan, PlannedInput};
use cabinet_session::options;
use plugin_api::wire::{Description, OptionInfo, Setup};

use crate::{FrontEnd, KEPT_RESULTS, Listing, Records, RunResult, Selection};

pub struct Card {
    pub listing: Listing,
    /// Only its options are used.
    setup: Setup,
    pub records: Records,
}

impl Card {
    pub fn new(listing: Listing) -> Self {
        let setup =
            listing.entry.game.as_ref().ok().and_then(|game| options::setup(game, 0, &[]).ok());
        Self { listing, setup: setup.unwrap_or_default(), records: Records::default() }
    }

    pub fn game(&self) -> Option<&Description> {
        self.listing.entry.game.as_ref().ok()
    }

    /// Whether playing together is a choice beside playing alone.
    pub fn takes_several(&self) -> bool {
        self.game().is_some_and(|game| game.max_players > 1) && !self.needs_several()
    }

    pub fn needs_several(&self) -> bool {
        self.game().is_some_and(|game| *game.players().start() > 1)
    }

    pub fn options(&self) -> &[OptionInfo] {
        self.game().map_or(&[], |game| &game.options)
    }

    pub fn label(&self, option: &OptionInfo) -> String {
        options::label(option, self.setup.options[&option.name])
    }

    /// In a long range, a step grows with the value.
    pub fn change(&mut self, option: usize, steps: i32) {
        let Some(OptionInfo { name, min, max, .. }) = self.options().get(option).cloned() else {
            return;
        };
        let value = self.setup.options.entry(name).or_default();
        let size = value.saturating_add(steps.min(0)).unsigned_abs() / 2;
        let stride = if max.abs_diff(min) > 100 { 10_i32.pow(size.max(1).ilog10()) } else { 1 };
        *value = value.saturating_add(steps * stride).max(min).min(max);
    }

    /// For the options that are chosen.
    pub fn best(&self) -> Vec<&RunResult> {
        let counts =
            |it: &&RunResult| self.game().is_some_and(|game| it.has_options(game, &self.setup));
        self.records.results.iter().filter(counts).take(KEPT_RESULTS).collect()
    }

    pub fn preview(&self) -> Option<Selection> {
        let input = PlannedInput::Demo;
        self.select(Plan { input, shuffles: true, repeats: true, ..Plan::default() })
    }

    pub fn play(&self, resumes: bool) -> Option<Selection> {
        let choices = options::choices(self.game()?, &self.setup);
        self.select(Plan { choices, shuffles: true, is_kept: true, resumes, ..Plan::default() })
    }

    pub fn watch(&self, front_end: &dyn FrontEnd, place: usize) -> Option<Selection> {
        let input = front_end.storage().replay(&self.game()?.id, self.best().get(place)?)?;
        self.select(Plan { input, ..Plan::default() })
    }

    fn select(&self, plan: Plan) -> Option<Selection> {
        self.game().map(|_| Selection { game: self.listing.entry.clone(), plan, assets: None })
    }
}
