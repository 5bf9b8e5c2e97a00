//! The screen where a game is picked. The selected one plays itself behind its title.

mod layout;

use std::sync::mpsc::{self, Receiver};
use std::thread;

use cabinet_media::Store;
use cabinet_scene::Scene;
use cabinet_sim::options::{self, Choice};
use cabinet_sim::{Devices, GameLog, Launch};
use egui::{Align, ColorImage, TextureHandle, TextureOptions, Ui, vec2};
use glam::Vec2;
use plugin_api::wire::OptionInfo;

use super::keys::Nav;
use super::{Waker, theme};
use crate::director::{Brief, Events, Feed, Pace};
use crate::games::{self, Entry};
use crate::home::Home;
use crate::plan::{Plan, PlannedInput};
use layout::{CARD, MARGIN};

struct Card {
    entry: Entry,
    cover: Option<TextureHandle>,
    values: Vec<i32>,
}

pub enum Pick {
    Play(Box<Brief>),
    Quit,
}

pub struct Launcher {
    home: Home,
    cards: Vec<Card>,
    found: Receiver<(Entry, Option<ColorImage>)>,
    selected: usize,
    /// The option that left and right change. Without one, they move along the cards.
    option: Option<usize>,
    /// The card that is playing itself, if it can.
    preview: Option<(usize, Option<Feed>)>,
    pub steps: Vec<Nav>,
}

impl Card {
    fn options(&self) -> &[OptionInfo] {
        self.entry.game.as_ref().map_or(&[], |game| &game.options)
    }

    fn launch(&self, log: GameLog) -> Launch {
        Launch { log, assets: Store::new(self.entry.assets.clone()).into(), ..Launch::default() }
    }

    fn change(&mut self, option: usize, by: i32) {
        let OptionInfo { min, max, .. } = self.options()[option];
        self.values[option] = self.values[option].saturating_add(by).clamp(min, max);
    }
}

fn read_cover(entry: &Entry) -> Option<ColorImage> {
    let image = image::open(entry.assets.join("cover.png")).ok()?;
    let image = image
        .resize_to_fill(2 * CARD.x as u32, 2 * CARD.y as u32, image::imageops::FilterType::Triangle)
        .to_rgb8();
    Some(ColorImage::from_rgb([image.width() as usize, image.height() as usize], &image))
}

impl Launcher {
    pub fn new(home: &Home, waker: &Waker) -> Self {
        let (sender, found) = mpsc::channel();
        let (scanned, waker) = (home.clone(), waker.clone());
        thread::spawn(move || {
            for entry in games::installed(&scanned) {
                let cover = read_cover(&entry);
                if sender.send((entry, cover)).is_err() {
                    break;
                }
                waker.wake();
            }
        });
        Self {
            home: home.clone(),
            cards: Vec::new(),
            found,
            selected: 0,
            option: None,
            preview: None,
            steps: Vec::new(),
        }
    }

    /// Returns whether the picture is moving.
    pub fn advance(&mut self, context: &egui::Context, focused: bool, hud_size: Vec2) -> bool {
        for (entry, cover) in self.found.try_iter() {
            let values = entry
                .game
                .iter()
                .flat_map(|game| &game.options)
                .map(|option| option.default)
                .collect();
            let cover =
                cover.map(|cover| context.load_texture(&entry.id, cover, TextureOptions::LINEAR));
            self.cards.push(Card { entry, cover, values });
        }
        if let Some(card) = self
            .cards
            .get(self.selected)
            .filter(|_| self.preview.as_ref().is_none_or(|(shown, _)| *shown != self.selected))
        {
            log::debug!("selected {}", card.entry.id);
            let brief = Brief {
                library: Some(card.entry.library.clone()),
                plan: Plan { input: PlannedInput::Autopilot, shuffle: true, ..Plan::default() },
                launch: card.launch(GameLog::quiet()),
                preview: true,
                ..Brief::default()
            };
            self.preview = Some((
                self.selected,
                card.entry
                    .game
                    .is_ok()
                    .then(|| Feed::start(&self.home, brief, || {}).ok())
                    .flatten(),
            ));
        }
        let Some((_, Some(feed))) = &mut self.preview else { return false };
        feed.resize(hud_size);
        let moving = feed.situation.failure.is_none() && (focused || feed.scene.is_none());
        feed.frame(
            if moving { Pace::Forward(1.0) } else { Pace::Paused },
            &mut Devices::default(),
            u64::MAX,
        );
        moving
    }

    pub fn scene(&self) -> Option<&Scene> {
        self.preview.as_ref()?.1.as_ref()?.scene.as_ref()
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Pick> {
        let screen = ui.max_rect();
        self.backdrop(ui, screen);
        if self.cards.is_empty() {
            return None;
        }
        let picked =
            std::mem::take(&mut self.steps).into_iter().find_map(|step| self.navigate(step));
        let clicked = self.details(ui, screen) | self.shelf(ui, screen);
        let mut hints = vec![("←|→", if self.option.is_some() { "Change" } else { "Choose" })];
        hints.extend(
            (!self.cards[self.selected].options().is_empty()).then_some(("↑|↓", "Options")),
        );
        hints.extend([("Enter", "Play"), ("Esc", "Quit")]);
        theme::hints(ui.painter(), screen.left_bottom() + vec2(MARGIN, -32.0), Align::LEFT, &hints);
        picked.or_else(|| clicked.then(|| self.play()).flatten())
    }

    fn navigate(&mut self, step: Nav) -> Option<Pick> {
        let last_card = self.cards.len() - 1;
        let card = &mut self.cards[self.selected];
        match (step, self.option) {
            (Nav::Confirm, _) => return self.play(),
            (Nav::Back, None) => return Some(Pick::Quit),
            (Nav::Back, Some(_)) => self.option = None,
            (Nav::Left, None) => self.selected = self.selected.saturating_sub(1),
            (Nav::Right, None) => self.selected = (self.selected + 1).min(last_card),
            (Nav::Left, Some(option)) => card.change(option, -1),
            (Nav::Right, Some(option)) => card.change(option, 1),
            (Nav::Up, None) => self.option = card.options().len().checked_sub(1),
            (Nav::Up, Some(option)) => self.option = Some(option.saturating_sub(1)),
            (Nav::Down, option) => {
                self.option =
                    option.map(|option| option + 1).filter(|next| *next < card.options().len())
            }
        }
        None
    }

    fn play(&mut self) -> Option<Pick> {
        let card = Some(&self.cards[self.selected]).filter(|card| card.entry.game.is_ok())?;
        let choice = |(option, value): (&OptionInfo, &i32)| Choice {
            name: option.name.clone(),
            value: options::label(option, *value),
        };
        let record = self.home.last_replay(&card.entry.id);
        let brief = Brief {
            library: Some(card.entry.library.clone()),
            plan: Plan {
                shuffle: true,
                choices: card.options().iter().zip(&card.values).map(choice).collect(),
                ..Plan::default()
            },
            record: record
                .parent()
                .is_some_and(|folder| std::fs::create_dir_all(folder).is_ok())
                .then_some(record),
            launch: card.launch(GameLog::default()),
            events: Events::Words,
            scripts: self.home.loops(&card.entry.id),
            ..Brief::default()
        };
        (self.preview, self.option) = (None, None);
        Some(Pick::Play(brief.into()))
    }
}
