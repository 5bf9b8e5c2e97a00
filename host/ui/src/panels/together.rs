//! Asks how a game is to be shared: on a split screen, as the host, or as a guest.

use std::rc::Rc;

use cabinet_driver::Role;
use cabinet_net::DEFAULT_PORT;
use cabinet_protocol::MAX_PLAYERS;
use egui::{Align2, FontId, Ui, vec2};

use super::dialog;
use super::prompt::Prompt;
use crate::input::{Device, Nav};
use crate::menu::{Answer, button, is_pointed_at, stepper};
use crate::theme::{FAINT, TEXT, heading};
use crate::{FrontEnd, Selection};

const ROW: egui::Vec2 = vec2(520.0, 46.0);
const MAX_ADDRESS_CHARS: usize = 260;

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Split,
    Keyboard,
    Host,
    Join,
    Back,
}

const WAYS: [(Way, &str, &str); 4] = [
    (Way::Split, "Split the screen", "The keyboard is for one player, and pads are for the rest."),
    (
        Way::Keyboard,
        "Share the keyboard",
        "One player has the keys round WASD, and one those round the arrows.",
    ),
    (Way::Host, "Host a network game", "The others join you, and play with your options."),
    (
        Way::Join,
        "Join a network game",
        "You need the host's address, and the same version of the game.",
    ),
];

/// Where there is no network.
const LOCAL_WAYS: [(Way, &str, &str); 3] = [WAYS[0], WAYS[1], (Way::Back, "Back", "")];

pub struct Together {
    selection: Box<Selection>,
    players: u32,
    least: u32,
    most: u32,
    /// Among the ways. Left and right change the players from any of them.
    selected: usize,
    /// The way whose address is being typed.
    typing: Option<(Way, Prompt)>,
    front_end: Rc<dyn FrontEnd>,
}

impl Together {
    pub fn new(front_end: Rc<dyn FrontEnd>, selection: Box<Selection>) -> Self {
        let players = selection.game.game.as_ref().map_or(2..=2, |game| game.players());
        let [least, most] = [players.start(), players.end()].map(|it| (*it).clamp(2, MAX_PLAYERS));
        Self { selection, players: least, least, most, selected: 0, typing: None, front_end }
    }

    pub fn show(&mut self, ui: &Ui, steps: &[Nav], device: Device) -> Answer<Box<Selection>> {
        match self.typing.as_mut().map(|(way, prompt)| (*way, prompt.show(ui, steps, device))) {
            None if steps.contains(&Nav::Back) => return Answer::Closed,
            None => return dialog(ui, "Play together", ROW.x, |ui| self.ask_way(ui, steps)),
            Some((Way::Host, Answer::Done(address))) => {
                return self.play(Way::Host, Some(Role::Host(address)));
            }
            Some((way, Answer::Done(address))) if !address.is_empty() => {
                self.front_end.save_address(&address);
                return self.play(way, Some(Role::Guest(address)));
            }
            Some((_, Answer::Open)) => {}
            Some(_) => self.typing = None,
        }
        Answer::Open
    }

    fn ask_way(&mut self, ui: &mut Ui, steps: &[Nav]) -> Answer<Box<Selection>> {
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
        let Some(way) = chosen else { return Answer::Open };
        let prompt = match way {
            Way::Split | Way::Keyboard => return self.play(way, None),
            Way::Back => return Answer::Closed,
            Way::Host => {
                let advice = "Cabinet listens here until the game ends. 0.0.0.0 lets in anyone who can reach this computer.";
                Prompt::new("Host a game", "Host", advice, MAX_ADDRESS_CHARS)
                    .with_text(&format!("0.0.0.0:{DEFAULT_PORT}"))
            }
            Way::Join => {
                let advice = "Type or paste the address that the host's screen shows.";
                Prompt::new("Join a game", "Join", advice, MAX_ADDRESS_CHARS)
                    .with_text(&self.front_end.load_address())
            }
        };
        self.typing = Some((way, prompt));
        ui.request_repaint();
        Answer::Open
    }

    fn play(&self, way: Way, role: Option<Role>) -> Answer<Box<Selection>> {
        let mut selection = self.selection.clone();
        match role {
            Some(Role::Guest(_)) => {
                selection.plan.choices.clear();
                selection.plan.seed = None;
            }
            _ => selection.plan.players = Some(self.players),
        }
        selection.plan.role = role;
        selection.shares_keyboard = way == Way::Keyboard;
        Answer::Done(selection)
    }
}
