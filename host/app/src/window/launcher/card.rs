//! One game in the launcher: its options, what is stored of it, and the ways to start it.

use std::sync::Arc;

use cabinet_media::Store;
use cabinet_sim::{GameLog, Launch, options};
use egui::{TextureHandle, TextureOptions};
use plugin_api::wire::{Description, OptionInfo, Setup};

use super::catalogue::Listing;
use crate::director::{Brief, Events};
use crate::home::Home;
use crate::plan::{Plan, PlannedInput};
use crate::stored::results::{self, Results};
use crate::stored::runs;

pub struct Card {
    pub listing: Listing,
    pub cover: Option<TextureHandle>,
    /// Only its options are used.
    setup: Setup,
    results: Results,
    /// How far its save has come, in ticks.
    pub saved: Option<u64>,
}

impl Card {
    pub fn new(listing: Listing, context: &egui::Context) -> Self {
        let load = |cover: &Arc<_>| {
            context.load_texture(&listing.entry.id, Arc::clone(cover), TextureOptions::LINEAR)
        };
        let setup =
            listing.entry.game.as_ref().ok().and_then(|game| options::setup(game, 0, &[]).ok());
        let cover = listing.cover.as_ref().map(load);
        Self {
            listing,
            cover,
            setup: setup.unwrap_or_default(),
            results: Results::default(),
            saved: None,
        }
    }

    pub fn game(&self) -> Option<&Description> {
        self.listing.entry.game.as_ref().ok()
    }

    pub fn takes_several(&self) -> bool {
        self.game().is_some_and(|game| game.max_players > 1)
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

    pub fn read_records(&mut self, home: &Home) {
        if let Some(game) = self.game() {
            (self.results, self.saved) =
                (Results::load(home, &game.id), runs::saved(home, &game.id).map(|save| save.end));
        }
    }

    /// For the options that are chosen.
    pub fn best(&self) -> Vec<&results::Entry> {
        let best = self.game().into_iter().flat_map(|game| self.results.with(game, &self.setup));
        best.take(results::KEPT).collect()
    }

    pub fn preview(&self) -> Option<Brief> {
        let plan = Plan { input: PlannedInput::Autopilot, shuffle: true, ..Plan::default() };
        self.game().map(|_| Brief { preview: true, ..self.brief(plan, GameLog::quiet()) })
    }

    pub fn play(&self, home: &Home, resumes: bool) -> Option<Brief> {
        let game = self.game()?;
        let plan =
            Plan { shuffle: true, choices: options::choices(game, &self.setup), ..Plan::default() };
        let scripts = home.of_game("loops", &game.id, "");
        Some(Brief {
            keeps: true,
            resumes,
            scripts,
            events: Events::Words,
            ..self.brief(plan, GameLog::default())
        })
    }

    pub fn watch(&self, home: &Home, place: usize) -> Option<Brief> {
        let path = self.best().get(place)?.replay(home, &self.game()?.id)?;
        if !path.exists() {
            home.warn(format!("that run's replay, \"{}\", is gone", path.display()));
        }
        let recording = runs::read(home, &path)?;
        let plan = Plan { input: PlannedInput::Replay(path, recording.into()), ..Plan::default() };
        Some(Brief { plan, keeps: false, ..self.play(home, false)? })
    }

    fn brief(&self, plan: Plan, log: GameLog) -> Brief {
        let entry = &self.listing.entry;
        let launch =
            Launch { log, assets: Store::new(entry.assets.clone()).into(), ..Launch::default() };
        Brief { library: Some(entry.library.clone()), plan, launch, ..Brief::default() }
    }
}
