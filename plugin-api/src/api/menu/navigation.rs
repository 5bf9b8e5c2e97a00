//! Where a step takes the focus. It goes by the rows and columns, and knows no sizes.

use glam::Vec2;

use crate::abi::Input;
use crate::wire::{Kind, Menus, Step};
use crate::{Control, Key, Pad};

const STEERING_KEYS: [Key; 8] = {
    use Key::*;
    [W, A, S, D, ArrowUp, ArrowLeft, ArrowDown, ArrowRight]
};
const STEERING_PAD: [Pad; 4] = [Pad::Up, Pad::Left, Pad::Down, Pad::Right];

/// Takes from a player's input what moves the focus, and the controls that are bound to that by default.
pub(crate) fn withhold_steering(input: &mut Input, controls: &[Control]) {
    let steers = |control: &Control| {
        STEERING_KEYS.iter().any(|key| control.has_key(*key))
            || STEERING_PAD.iter().any(|pad| control.has_pad(*pad))
    };
    let controls = (0..controls.len()).filter(|bit| steers(&controls[*bit]));
    controls.chain(STEERING_KEYS.map(Input::key_bit)).for_each(|bit| input.let_go(bit));
    input.set_stick(0, Vec2::ZERO);
}

/// Nothing if the step is for the item itself, or leads nowhere.
pub(super) fn neighbour(menus: &Menus, player: u32, from: usize, step: Step) -> Option<usize> {
    let (item, order) = (&menus.items[from], Vec::from_iter(menus.reachable(player)));
    let takes_sideways =
        matches!(item.kind, Kind::Slider { .. } | Kind::Choice(_) | Kind::Field { .. });
    let Some(at) = order.iter().position(|it| *it == from) else {
        return order
            .first()
            .copied()
            .filter(|_| matches!(step, Step::Up | Step::Down | Step::Next));
    };
    let (next, last) = (order[(at + 1) % order.len()], order[order.len() - 1]);
    // The items of a row can be reached by up and down, where left and right are taken.
    let along = |is_row: bool, is_onward: bool| {
        across(menus, &order, from, is_onward, &|kind| match *kind == Kind::Row {
            true => is_row || takes_sideways,
            false => !is_row,
        })
    };
    match step {
        Step::Next => Some(next),
        Step::Confirm if item.is_field() && next != from => Some(next),
        Step::Down => along(false, true).or(Some(order[0])),
        Step::Up => along(false, false).or(Some(last)),
        Step::Home if !item.is_field() => Some(order[0]),
        Step::End if !item.is_field() => Some(last),
        Step::Left | Step::Right if !takes_sideways => along(true, step == Step::Right),
        _ => None,
    }
}

/// The nearest item in the next child of a container that `counts`. The menus themselves are
/// children of one column.
fn across(
    menus: &Menus,
    order: &[usize],
    from: usize,
    is_onward: bool,
    counts: &dyn Fn(&Kind) -> bool,
) -> Option<usize> {
    let parent = |index: usize| menus.items[index].parent.map(|it| it as usize);
    let line = |index: usize| std::iter::successors(Some(index), move |it| parent(*it));
    let siblings = |index: usize| {
        Vec::from_iter(order.iter().copied().filter(|it| parent(*it) == parent(index)))
    };
    for own in line(from)
        .filter(|it| counts(parent(*it).map_or(&Kind::Column, |it| &menus.items[it].kind)))
    {
        let branch = |index: usize| line(index).find(|it| parent(*it) == parent(own));
        let beyond = order.iter().copied().filter_map(|index| Some((branch(index)?, index)));
        let found = match is_onward {
            true => beyond.filter(|(branch, _)| *branch > own).min(),
            false => beyond.filter(|(branch, _)| *branch < own).max(),
        };
        let Some((branch, nearest)) = found else { continue };
        // From one row to the next, or one column to the next, it keeps its place.
        let is_crosswise = |index: usize, within: usize| {
            index != within && parent(index).is_some_and(|it| !counts(&menus.items[it].kind))
        };
        if !is_crosswise(nearest, branch) {
            return Some(nearest);
        }
        let place =
            siblings(from).iter().position(|it| *it == from).filter(|_| is_crosswise(from, own));
        let theirs = siblings(nearest);
        return Some(theirs[place.unwrap_or(0).min(theirs.len() - 1)]);
    }
    None
}
