//! Asks how a game is to be shared: on a split screen, as the host, or as a guest.

use std::rc::Rc;

use cabinet_driver::Role;
use cabinet_net::DEFAULT_PORT;
use cabinet_protocol::MAX_PLAYERS;
use egui::{Align2, FontId, Key, RichText, Ui, vec2};

use super::{BUTTON, dialog};
use crate::input::Nav;
use crate::menu::{Menu, button, is_pointed_at, stepper, text_field};
use crate::theme::{FAINT, TEXT, heading};
use crate::{FrontEnd, Selection};

const ROW: egui::Vec2 = vec2(520.0, 46.0);
const MAX_ADDRESS_CHARS: usize = 260;

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Split,
    Host,
    Join,
    Back,
}

const WAYS: [(Way, &str, &str); 3] = [
    (Way::Split, "Split the screen", "The keyboard is for one player, and pads are for the rest."),
    (Way::Host, "Host a network game", "The others join you, and play with your options."),
    (
        Way::Join,
        "Join a network game",
        "You need the host's address, and the same version of the game.",
    ),
];

/// Where there is no network.
const LOCAL_WAYS: [(Way, &str, &str); 2] = [WAYS[0], (Way::Back, "Back", "")];

pub enum Answer {
    Open,
    Closed,
    Play(Box<Selection>),
}

pub struct Together {
    selection: Box<Selection>,
    players: u32,
    least: u32,
    most: u32,
    /// Among the ways. Left and right change the players from any of them.
    selected: usize,
    /// The way whose address is being typed.
    typing: Option<(Way, String)>,
    menu: Menu,
    front_end: Rc<dyn FrontEnd>,
}

impl Together {
    pub fn new(front_end: Rc<dyn FrontEnd>, selection: Box<Selection>) -> Self {
        let players = selection.game.game.as_ref().map_or(2..=2, |game| game.players());
        let [least, most] = [players.start(), players.end()].map(|it| (*it).clamp(2, MAX_PLAYERS));
        let menu = Menu::default();
        Self { selection, players: least, least, most, selected: 0, typing: None, menu, front_end }
    }

    pub fn show(&mut self, ui: &Ui, steps: &[Nav]) -> Answer {
        // While a field has the keyboard, its keys make no steps.
        let (mut steps, before) = (steps.to_vec(), self.typing.is_some());
        for (key, step) in [(Key::Enter, Nav::Confirm), (Key::Escape, Nav::Back)] {
            steps.extend((before && ui.input(|it| it.key_pressed(key))).then_some(step));
        }
        let answer = dialog(ui, "together", ROW.x, |ui| match self.typing.take() {
            Some((way, address)) => self.ask_address(ui, way, address, &steps),
            None if steps.contains(&Nav::Back) => Answer::Closed,
            None => self.ask_way(ui, &steps),
        });
        if before != self.typing.is_some() {
            ui.request_repaint();
        }
        answer
    }

    fn ask_way(&mut self, ui: &mut Ui, steps: &[Nav]) -> Answer {
        let ways = if self.front_end.abilities().has_network { &WAYS[..] } else { &LOCAL_WAYS };
        let count = |step: Nav| steps.iter().filter(|it| **it == step).count() as i32;
        self.selected = (self.selected as i32 + count(Nav::Down) - count(Nav::Up))
            .rem_euclid(ways.len() as i32) as usize;
        ui.label(heading("Play together", 36.0, TEXT));
        ui.add_space(10.0);
        let (_, row) = ui.allocate_space(ROW);
        let change = count(Nav::Right) - count(Nav::Left)
            + stepper(ui, row, "players", &self.players.to_string(), false);
        self.players = self.players.saturating_add_signed(change).clamp(self.least, self.most);
        let mut chosen = steps.contains(&Nav::Confirm).then_some(ways[self.selected].0);
        ui.add_space(10.0);
        for (index, (way, label, _)) in ways.iter().copied().enumerate() {
            let shares_camera = self.selection.game.game.as_ref().is_ok_and(|it| it.shared_camera);
            let label = if way == Way::Split && shares_camera { "Share the screen" } else { label };
            let (_, row) = ui.allocate_space(ROW);
            self.selected = if is_pointed_at(ui, row) { index } else { self.selected };
            chosen =
                chosen.or(button(ui, row, label, index == self.selected).clicked().then_some(way));
        }
        let (_, row) = ui.allocate_space(vec2(ROW.x, 34.0));
        let (advice, font) = (ways[self.selected].2, FontId::proportional(16.0));
        ui.painter().text(row.center_bottom(), Align2::CENTER_BOTTOM, advice, font, FAINT);
        self.typing = match chosen {
            Some(Way::Split) => return self.play(None),
            Some(Way::Host) => Some((Way::Host, format!("0.0.0.0:{DEFAULT_PORT}"))),
            Some(Way::Join) => Some((Way::Join, self.front_end.load_address())),
            Some(Way::Back) => return Answer::Closed,
            None => None,
        };
        Answer::Open
    }

    fn ask_address(&mut self, ui: &mut Ui, way: Way, mut address: String, steps: &[Nav]) -> Answer {
        let (title, verb, advice) = match way {
            Way::Join => {
                ("Join a game", "Join", "Type or paste the address that the host's screen shows.")
            }
            _ => (
                "Host a game",
                "Host",
                "Cabinet listens here until the game ends. 0.0.0.0 lets in anyone who can reach this computer.",
            ),
        };
        ui.label(heading(title, 36.0, TEXT));
        ui.label(RichText::new(advice).size(17.0).color(FAINT));
        ui.add_space(10.0);
        text_field(ui, &mut address, MAX_ADDRESS_CHARS);
        ui.add_space(14.0);
        let buttons = [(verb, true), ("Back", false)];
        let chosen = ui.horizontal(|ui| self.menu.show(ui, BUTTON, &buttons, steps)).inner;
        match chosen.or(steps.contains(&Nav::Back).then_some(false)) {
            Some(true) if way == Way::Host => return self.play(Some(Role::Host(address))),
            Some(true) if !address.trim().is_empty() => {
                self.front_end.save_address(&address);
                return self.play(Some(Role::Guest(address)));
            }
            Some(false) => self.menu = Menu::default(),
            _ => self.typing = Some((way, address)),
        }
        Answer::Open
    }

    fn play(&self, role: Option<Role>) -> Answer {
        let mut selection = self.selection.clone();
        match role {
            Some(Role::Guest(_)) => selection.plan.choices.clear(),
            _ => selection.plan.players = Some(self.players),
        }
        selection.plan.role = role;
        Answer::Play(selection)
    }
}
