//! The screen where a game is picked. The selected one plays itself behind its title.

use std::sync::mpsc::{self, Receiver};
use std::thread;

use cabinet_render::bold;
use cabinet_scene::Scene;
use cabinet_sim::options::{self, Choice};
use cabinet_sim::{Devices, GameLog, Launch};
use egui::{
    Align, Align2, Color32, ColorImage, FontId, Pos2, Rect, Sense, Stroke, StrokeKind,
    TextureHandle, TextureOptions, Ui, pos2, vec2,
};
use plugin_api::wire::OptionInfo;

use super::Waker;
use super::keys::Nav;
use super::menu::button;
use super::theme::{self, ACCENT, BAD, FAINT, NIGHT, PANEL, RAISED, TEXT};
use crate::director::{Brief, Events, Feed, Pace};
use crate::games::{self, Entry};
use crate::home::Home;
use crate::plan::{Plan, PlannedInput};

const MARGIN: f32 = 72.0;
const CARD: egui::Vec2 = vec2(224.0, 126.0);
const CARD_GAP: f32 = 24.0;
const TEXT_WIDTH: f32 = 480.0;
/// More options than this scroll.
const OPTION_ROWS: usize = 3;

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
    pub fn advance(&mut self, context: &egui::Context, focused: bool) -> bool {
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
                launch: Launch { log: GameLog::quiet(), ..Launch::default() },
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
            events: Events::Words,
            scripts: self.home.loops(&card.entry.id),
            ..Brief::default()
        };
        (self.preview, self.option) = (None, None);
        Some(Pick::Play(brief.into()))
    }

    fn backdrop(&self, ui: &Ui, screen: Rect) {
        let (painter, clear) = (ui.painter(), Color32::TRANSPARENT);
        if self.scene().is_none() {
            theme::gradient(painter, screen, [NIGHT, Color32::from_rgb(46, 32, 92), NIGHT, PANEL]);
        }
        let shade = NIGHT.gamma_multiply(0.88);
        theme::gradient(
            painter,
            screen.with_max_x(screen.left() + 860.0),
            [shade, clear, shade, clear],
        );
        theme::gradient(
            painter,
            screen.with_min_y(screen.bottom() - 330.0),
            [clear, clear, shade, shade],
        );

        // The mark is an arcade cabinet: a case, a screen and two buttons.
        let case = Rect::from_min_size(screen.min + vec2(MARGIN, 44.0), vec2(26.0, 34.0));
        painter.rect_filled(case, 6.0, ACCENT);
        painter.rect_filled(
            Rect::from_min_size(case.min + vec2(4.0, 4.0), vec2(18.0, 15.0)),
            3.0,
            NIGHT,
        );
        for x in [8.5, 17.5] {
            painter.circle_filled(case.min + vec2(x, 26.0), 2.6, NIGHT);
        }
        painter.text(
            case.right_center() + vec2(14.0, 0.0),
            Align2::LEFT_CENTER,
            "C A B I N E T",
            bold(18.0),
            TEXT,
        );
    }

    /// The title, description and options. Returns whether Play was clicked.
    fn details(&mut self, ui: &Ui, screen: Rect) -> bool {
        let (painter, card) = (ui.painter(), &mut self.cards[self.selected]);
        let mut at = screen.min + vec2(MARGIN, 118.0);
        let mut paragraph =
            |text: &str, font: FontId, color: Color32, width: f32, max_rows: usize| {
                let mut job = egui::text::LayoutJob::simple(text.into(), font, color, width);
                job.wrap.max_rows = max_rows;
                let galley = painter.layout_job(job);
                painter.galley(at, galley.clone(), color);
                at.y += galley.size().y + 10.0;
            };
        paragraph(card.entry.title(), bold(64.0), TEXT, screen.width() - 2.0 * MARGIN, 1);
        let body = FontId::proportional(19.0);
        match &card.entry.game {
            Ok(game) => paragraph(&game.about, body, TEXT.lerp_to_gamma(FAINT, 0.4), TEXT_WIDTH, 3),
            Err(problem) => {
                paragraph(
                    &format!("This game cannot be played: {problem}."),
                    body,
                    BAD,
                    TEXT_WIDTH,
                    5,
                );
                paragraph(
                    &card.entry.library.to_string_lossy(),
                    FontId::proportional(14.0),
                    FAINT,
                    TEXT_WIDTH,
                    3,
                );
                return false;
            }
        }
        at.y += 8.0;
        let first = (self.option.unwrap_or(0) + 1).saturating_sub(OPTION_ROWS);
        for index in (first..card.options().len()).take(OPTION_ROWS) {
            let option = &card.options()[index];
            let row = Rect::from_min_size(at, vec2(320.0, 36.0));
            let by = option_row(
                ui,
                row,
                &option.name,
                &options::label(option, card.values[index]),
                self.option == Some(index),
            );
            card.change(index, by);
            at.y += 42.0;
        }
        button(ui, Rect::from_min_size(at + vec2(0.0, 8.0), vec2(170.0, 48.0)), "▶  Play", true)
            .clicked()
    }

    /// The row of cards. Returns whether the selected one was clicked.
    fn shelf(&mut self, ui: &Ui, screen: Rect) -> bool {
        let (painter, pitch) = (ui.painter(), CARD.x + CARD_GAP);
        let in_view = ((screen.width() - 2.0 * MARGIN) / pitch).floor().max(1.0);
        let scroll = ui.animate_value_with_time(
            ui.scope_id().with("shelf"),
            (self.selected as f32 + 1.0 - in_view).max(0.0) * pitch,
            0.12,
        );
        let mut clicked = None;
        for (index, card) in self.cards.iter().enumerate() {
            let id = ui.scope_id().with(("card", index));
            let focus = ui.animate_bool_with_time(id, index == self.selected, 0.12);
            let corner = screen.left_bottom()
                + vec2(MARGIN + index as f32 * pitch - scroll, -226.0 - 6.0 * focus);
            let rect = Rect::from_min_size(corner, CARD);
            if !screen.intersects(rect) {
                continue;
            }
            let response = ui.interact(rect, id, Sense::CLICK);
            clicked = clicked.or(response.clicked().then_some(index));
            paint_cover(
                ui,
                rect,
                card,
                Color32::from_gray(if response.hovered() {
                    255
                } else {
                    165 + (90.0 * focus) as u8
                }),
            );
            let rim = if self.option.is_some() { FAINT } else { ACCENT };
            painter.rect_stroke(
                rect.expand(3.0),
                15.0,
                Stroke::new(3.0, rim.gamma_multiply(focus)),
                StrokeKind::Outside,
            );
            let label = painter.with_clip_rect(rect.with_max_y(rect.bottom() + 60.0));
            label.text(
                pos2(rect.left() + 2.0, rect.bottom() + 16.0),
                Align2::LEFT_TOP,
                card.entry.title(),
                bold(16.0),
                FAINT.lerp_to_gamma(TEXT, focus),
            );
        }
        clicked.is_some_and(|index| {
            self.option = None;
            std::mem::replace(&mut self.selected, index) == index
        })
    }
}

/// A game with no cover gets its initial, on a colour of its own.
fn paint_cover(ui: &Ui, rect: Rect, card: &Card, tint: Color32) {
    if let Some(cover) = &card.cover {
        return egui::Image::new(cover).corner_radius(12).tint(tint).paint_at(ui, rect);
    }
    let hue = (cabinet_sim::hash(card.entry.id.as_bytes()) % 360) as f32 / 360.0;
    let (fill, sign, color) = match card.entry.game {
        Ok(_) => (
            egui::ecolor::Hsva::new(hue, 0.85, 0.35, 1.0).into(),
            card.entry.title().chars().take(1).collect(),
            TEXT,
        ),
        Err(_) => (RAISED, String::from("!"), BAD),
    };
    ui.painter().rect_filled(rect, 12.0, fill * tint);
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        sign.to_uppercase(),
        bold(64.0),
        color * tint,
    );
}

/// Returns the step that was clicked, or 0.
fn option_row(ui: &Ui, row: Rect, name: &str, value: &str, focused: bool) -> i32 {
    let painter = ui.painter();
    painter.rect(
        row,
        10.0,
        PANEL.gamma_multiply(0.85),
        Stroke::new(2.0, if focused { ACCENT } else { RAISED }),
        StrokeKind::Inside,
    );
    painter.text(
        row.left_center() + vec2(16.0, 0.0),
        Align2::LEFT_CENTER,
        theme::capitalised(name),
        FontId::proportional(17.0),
        TEXT,
    );
    let middle: Pos2 = row.right_center() - vec2(80.0, 0.0);
    painter.text(middle, Align2::CENTER_CENTER, value, bold(17.0), TEXT);
    let arrow = |(step, sign): (i32, &str)| {
        let rect = Rect::from_center_size(middle + vec2(58.0 * step as f32, 0.0), vec2(36.0, 36.0));
        let response = ui.interact(rect, ui.scope_id().with((name, step)), Sense::CLICK);
        let color = if focused || response.hovered() { ACCENT } else { FAINT };
        painter.text(rect.center(), Align2::CENTER_CENTER, sign, FontId::proportional(13.0), color);
        step * i32::from(response.clicked())
    };
    [(-1, "◀"), (1, "▶")].into_iter().map(arrow).sum()
}
