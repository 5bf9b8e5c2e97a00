use super::card::Card;
use crate::input::Nav;

/// What the keys work in the launcher, from the bottom of the screen up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Focus {
    Shelf,
    Continue,
    Play,
    Together,
    More,
    Result(usize),
    Achievements,
    Option(usize),
    Mode,
    Search,
    AddGame,
    Settings,
    Quit,
}

/// The game's buttons, from the left.
pub fn buttons(card: &Card) -> Vec<Focus> {
    let all = [
        (Focus::Continue, card.save().is_some()),
        (Focus::Play, card.game().is_some()),
        (Focus::Together, card.takes_several()),
        (Focus::More, card.game().is_some() || card.listing.entry.is_added()),
    ];
    all.into_iter().filter_map(|(item, is_offered)| is_offered.then_some(item)).collect()
}

impl Focus {
    /// Where a step leads, while this card is selected. `top` are the buttons at the top, from the left.
    pub fn after(self, step: Nav, card: &Card, top: &[Self]) -> Self {
        let buttons = buttons(card);
        let has_achievements = card.game().is_some_and(|game| !game.achievements.is_empty());
        let record = has_achievements.then_some(Self::Achievements).into_iter();
        let record = Vec::from_iter(record.chain((0..card.best().len()).map(Self::Result)));
        // Up and down lead along a column, in which one item stands for each row.
        let of_row = |row: &[Self], usual: Option<Self>| {
            if row.contains(&self) { Some(self) } else { usual }
        };
        let is_choosing = matches!(self, Self::Option(_) | Self::Mode);
        let mut column = Vec::from_iter(of_row(top, Some(Self::Settings)));
        if record.contains(&self) {
            column.extend(&record);
        } else {
            column.extend((card.mode_names().0.len() > 1).then_some(Self::Mode));
            column.extend((0..card.options().len()).map(Self::Option));
            column.extend(of_row(
                &buttons,
                if is_choosing { Some(Self::Play) } else { buttons.first().copied() },
            ));
        }
        column.push(Self::Shelf);

        let beside = record.iter().find(|it| **it != Self::Achievements).or(record.first());
        let row = match top.contains(&self) {
            true => top.to_vec(),
            false => buttons.iter().copied().chain(of_row(&record, beside.copied())).collect(),
        };
        let along = |items: &[Self], steps: isize| {
            let index = items.iter().position(|it| *it == self)?;
            items.get(index.checked_add_signed(steps)?).copied()
        };
        let next = match step {
            Nav::Back if self == Self::Shelf => Some(Self::Quit).filter(|it| top.contains(it)),
            Nav::Back => Some(Self::Shelf),
            Nav::Up => along(&column, -1),
            Nav::Down => along(&column, 1),
            Nav::Left => along(&row, -1),
            Nav::Right => along(&row, 1),
            _ => None,
        };
        let is_there = column.contains(&self);
        next.unwrap_or(if is_there { self } else { Self::Shelf })
    }
}
