//! The menus while a tick runs: the last tick's, what the players do to those, and the new ones.

use std::collections::{HashMap, HashSet};
use std::mem;

use super::navigation::neighbour;
use crate::Assets;
use crate::abi::Input;
use crate::wire::{Item, Kind, MAX_MENU_ITEMS, MenuEvent, Menus, Status, Step};

#[derive(Default)]
pub(crate) struct Board {
    pub before: Menus,
    pub now: Menus,
    /// Each with its player and its item's id.
    events: Vec<(u32, u32, MenuEvent)>,
    /// For each id that is in use, a bit for each player who has an item with it.
    ids: HashMap<u32, u32>,
    /// How many ids each label has tried, by its first id and its players.
    tried: HashMap<(u32, u32), u32>,
}

impl Board {
    /// Moves each player's focus, and notes what else they do for the items that are listed again.
    pub fn begin(before: Menus, inputs: &[Input], status: &Status, assets: &Assets) -> Self {
        let mut board = Self { before, ..Self::default() };
        board.now.quits = board.before.quits;
        for (player, input) in (0..status.players.len() as u32).zip(inputs) {
            match input.event() {
                Some(MenuEvent::NamedClick(id)) if board.before.find(player, id).is_none() => {
                    assets.warn(&format!("at tick {}, {}", status.tick, board.missing_item(player)))
                }
                Some(event) if let Some((index, event)) = board.route(player, event) => {
                    board.events.push((player, board.before.items[index].id, event))
                }
                _ => {}
            }
        }
        board
    }

    /// Gives each player a focus, and scrolls each list to it.
    pub fn end(&mut self, players: usize) -> Menus {
        if !self.now.items.is_empty() {
            self.now.focus = (0..players as u32).map(|player| self.next_focus(player)).collect();
        }
        for player in 0..self.now.focus.len() as u32 {
            let Some(entry) = self.now.focused(player) else { continue };
            let list = self.now.items[entry].parent.unwrap_or_default();
            if let Kind::List { first, rows } = &mut self.now.items[list as usize].kind {
                let number = entry as u32 - list - 1;
                *first = (*first).clamp((number + 1).saturating_sub(*rows), number);
            }
        }
        mem::take(&mut self.now)
    }

    /// Returns its number.
    #[track_caller]
    pub fn add(&mut self, item: Item) -> u32 {
        let items = &mut self.now.items;
        assert!(
            items.len() < MAX_MENU_ITEMS,
            "a tick can list at most {MAX_MENU_ITEMS} items in menus"
        );
        items.push(item);
        items.len() as u32 - 1
    }

    /// An id for the next item with this label, and what the players have done to it. `owner` is
    /// absent if it is everyone's.
    pub fn claim(&mut self, owner: Option<u32>, label: &str) -> (u32, Vec<MenuEvent>) {
        let players = owner.map_or(u32::MAX, |player| 1 << player);
        let tried = self.tried.entry((Item::id_of(label, 0), players)).or_default();
        while self.ids.get(&Item::id_of(label, *tried)).is_some_and(|taken| taken & players != 0) {
            *tried += 1;
        }
        let id = Item::id_of(label, *tried);
        *self.ids.entry(id).or_default() |= players;
        let own = self.events.iter().filter(|it| it.1 == id && players >> it.0 & 1 == 1);
        (id, own.map(|it| it.2).collect())
    }

    /// An owner's item as the last tick listed it.
    pub fn earlier(&self, owner: Option<u32>, is_it: &dyn Fn(&Item) -> bool) -> Option<&Kind> {
        let mut items = self.before.items.iter().enumerate();
        items
            .find(|(index, it)| is_it(it) && self.before.owner(*index).0 == owner)
            .map(|it| &it.1.kind)
    }

    /// Returns the event if it is for an item, with that item's place.
    fn route(&mut self, player: u32, event: MenuEvent) -> Option<(usize, MenuEvent)> {
        let menus = &self.before;
        Some(match event {
            MenuEvent::Focus(id) => {
                self.focus(player, menus.find(player, id)?);
                return None;
            }
            MenuEvent::Click(id) | MenuEvent::NamedClick(id) => {
                let index = menus.find(player, id)?;
                self.focus(player, index);
                let is_field = self.before.items[index].is_field();
                (index, MenuEvent::Step(if is_field { Step::End } else { Step::Confirm }))
            }
            MenuEvent::LetterStep(_) if menus.items[menus.focused(player)?].is_field() => {
                return None;
            }
            MenuEvent::Step(step) | MenuEvent::LetterStep(step) => {
                let index = menus.focused(player)?;
                if let Some(next) = neighbour(menus, player, index, step) {
                    self.focus(player, next);
                    return None;
                }
                if step == Step::Confirm && menus.items[index].is_field() {
                    self.before.focus[player as usize] = None;
                }
                (index, MenuEvent::Step(step))
            }
            event => (menus.focused(player)?, event),
        })
    }

    /// Those who share a menu share their focus in it.
    fn focus(&mut self, player: u32, index: usize) {
        let menus = &mut self.before;
        let is_shared = |menus: &Menus, index: usize| menus.owner(index).0.is_none();
        for other in 0..menus.focus.len() as u32 {
            let shares = || menus.focused(other).is_some_and(|it| is_shared(menus, it));
            if other == player || is_shared(menus, index) && shares() {
                menus.focus[other as usize] = Some(menus.items[index].id);
            }
        }
    }

    fn next_focus(&self, player: u32) -> Option<u32> {
        let Self { before, now, .. } = self;
        let id = |index: usize| now.items[index].id;
        let old = before.focused(player);
        let is_passed_over =
            |index: &usize| now.items[*index].kind == Kind::Entry { is_chosen: false };
        if let Some(index) = old.and_then(|old| now.find(player, before.items[old].id)) {
            // A menu that opens beside another takes the focus.
            let known =
                HashSet::<u32>::from_iter(before.workable(player).map(|it| before.items[it].id));
            let old_roots =
                now.reachable(player).filter(|it| known.contains(&id(*it))).map(|it| now.root(it));
            let old_roots = HashSet::<usize>::from_iter(old_roots);
            let is_new = |it: &usize| !old_roots.contains(&now.root(*it)) && !is_passed_over(it);
            let has_more = now.reachable(player).count() > before.reachable(player).count();
            return Some(id(now
                .reachable(player)
                .find(is_new)
                .filter(|_| has_more)
                .unwrap_or(index)));
        }
        // An item whose label has changed, among others that have not.
        let differing = before.items.iter().zip(&now.items).filter(|(a, b)| a.id != b.id).count();
        let is_renamed = differing == 1 && before.items.len() == now.items.len();
        let renamed = old.filter(|old| is_renamed && now.find(player, id(*old)).is_some());
        let first = || now.reachable(player).find(|it| !is_passed_over(it));
        renamed.or_else(first).or_else(|| now.reachable(player).next()).map(id)
    }

    fn missing_item(&self, player: u32) -> String {
        let labels = self
            .before
            .workable(player)
            .map(|index| format!("\"{}\"", self.before.items[index].label));
        match Vec::from_iter(labels).join(", ") {
            none if none.is_empty() => "a script clicks while no menu is showing".into(),
            labels => {
                format!("a script clicks something that is not in the menu, which has {labels}")
            }
        }
    }
}
