//! The verbs that work a game's own menus.

use cabinet_protocol::{listed, same_name};
use plugin_api::wire::{Item, MenuEvent, Step};

use super::expect::quoted;
use crate::menu_events::MAX_MENU_EVENTS;

/// `verb` is `click`, `type`, `slide` or `menu`.
pub(super) fn parse(verb: &str, rest: &str) -> Result<Vec<MenuEvent>, String> {
    let usage = || match verb {
        "click" => {
            "write click \"LABEL\", and a number from 1 if several have that label".to_owned()
        }
        "type" => format!("write type \"TEXT\", with at most {MAX_MENU_EVENTS} letters"),
        "slide" => "write slide \"LABEL\" SHARE, from 0 to 1".to_owned(),
        _ => format!("write menu and one of: {}", listed(Step::ALL.map(name))),
    };
    if verb == "menu" {
        let step = Step::ALL.into_iter().find(|step| same_name(&name(*step), rest));
        let event = step.map(MenuEvent::Step).or_else(|| MenuEvent::from_bits(rest.parse().ok()?));
        return Ok(vec![event.ok_or_else(|| format!("{} is no step; {}", quoted(rest), usage()))?]);
    }
    let (text, number) = split_text(rest, verb == "slide").ok_or_else(usage)?;
    let events = match (verb, number) {
        ("click", "") => Some(vec![MenuEvent::NamedClick(Item::id_of(text, 0))]),
        ("click", number) => (number.parse().ok().and_then(|it: u32| it.checked_sub(1)))
            .map(|earlier| vec![MenuEvent::NamedClick(Item::id_of(text, earlier))]),
        ("type", "") => Some(text.chars().map(MenuEvent::Letter).collect()),
        ("slide", share) => {
            share.parse().ok().filter(|it| (0.0..=1.0).contains(it)).map(|share: f32| {
                let slide = MenuEvent::Slide((share * f32::from(u16::MAX)).round() as u16);
                vec![MenuEvent::NamedClick(Item::id_of(text, 0)), slide]
            })
        }
        _ => None,
    };
    events.filter(|it| it.len() <= MAX_MENU_EVENTS).ok_or_else(usage)
}

/// An event holds no label, so one that needs a label is written as its number.
pub(super) fn write(event: MenuEvent) -> String {
    match event {
        MenuEvent::Letter(letter) if letter.is_alphanumeric() || letter == ' ' => {
            format!("type    \"{letter}\"")
        }
        MenuEvent::Step(step) => format!("menu    {}", name(step)),
        _ => format!("menu    {}", event.to_bits()),
    }
}

fn name(step: Step) -> String {
    format!("{step:?}").to_lowercase()
}

/// The text, and what follows it. A word processor's curly quotes will do, and so will none.
fn split_text(rest: &str, ends_in_number: bool) -> Option<(&str, &str)> {
    let (text, after) = match rest.strip_prefix(['"', '“']) {
        Some(inner) => inner.rsplit_once(['"', '”'])?,
        None if ends_in_number => rest.rsplit_once(char::is_whitespace)?,
        None => (rest, ""),
    };
    (!rest.is_empty()).then_some((text, after.trim()))
}
