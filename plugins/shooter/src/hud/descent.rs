//! What only the descent shows: the goal, a boss's health, and hints.

use plugin_api::prelude::*;

use super::gauges::icon;
use super::{BLOOD, BONE, Icon, RIM, caption, plate};
use crate::campaign::Descent;
use crate::level::{Level, Lock};
use crate::pickup::Item;
use crate::{Crypt, controls, look};

/// A locked door says so from this many metres.
const DOOR_METRES: f32 = 4.5;
/// The plate at the top fits between the count and the map on the narrowest screen.
const GOAL_WIDTH: f32 = 340.0;

/// What to do next, and the keys that have been found.
pub fn goal(frame: &Frame, game: &Crypt, descent: &Descent, level: &Level) {
    let middle = Anchor::Top.by(10.0, 46.0);
    if let Some(boss) = game.boss() {
        plate(frame, middle.by(0.0, 6.0), vec2(GOAL_WIDTH, 56.0), BLOOD);
        caption(frame, middle.by(0.0, -5.0), boss.kind.title().unwrap_or_default(), 20.0, BONE);
        let bar = frame.bar(middle.by(0.0, 19.0), GOAL_WIDTH - 36.0, 12.0, game.health_share(boss));
        bar.color(BLOOD).rounded(3.0).align(Anchor::Center);
        return;
    }
    let (sign, words, color) = match game.next_key() {
        _ if descent.fight.is_some() => {
            (Icon::Skull, format!("Ambush: {} left", game.ambushers()), BLOOD)
        }
        Some(key) => (
            Icon::of_key(key.item),
            format!("Find the {} key", name(key.item)),
            look::key_color(key.item),
        ),
        None if descent.exit_ticks > 0 => (Icon::Down, "Waiting for the others".into(), BONE),
        None => (Icon::Down, "Find the way down".into(), BONE),
    };
    plate(frame, middle, vec2(GOAL_WIDTH - 40.0, 44.0), RIM);
    icon(frame, middle.by(-124.0, 0.0), sign, 28.0, color);
    frame.text(middle.by(-102.0, 0.0), words).size(18.0).bold().color(BONE).align(Anchor::Left);
    let keys =
        level.items.iter().map(|(item, _)| *item).filter(|it| it.is_key() && game.has_key(*it));
    for (place, key) in (0_u8..2).zip(keys) {
        icon(
            frame,
            middle.by(128.0 - 26.0 * f32::from(place), 0.0),
            Icon::of_key(key),
            22.0,
            look::key_color(key),
        );
    }
}

fn name(key: Item) -> &'static str {
    if key == Item::SunKey { "sun" } else { "moon" }
}

/// The advice for where a hero stands, with each `{control}` in it as this player's key.
pub fn hint(frame: &Frame, game: &Crypt, descent: &Descent, level: &Level) -> Option<String> {
    let hero = game.viewed(frame);
    let locked = descent.doors.iter().find_map(|door| match door.lock {
        Lock::Key(key)
            if !game.has_key(key)
                && door.sill.position.distance(hero.feet().position) < DOOR_METRES =>
        {
            Some(format!("This door needs the {} key. The map shows where it is.", name(key)))
        }
        _ => None,
    });
    locked.or_else(|| {
        let (_, words) = level.hints.iter().rfind(|(area, _)| area.holds(hero.position))?;
        let keys = controls::PLACEHOLDERS.iter().zip(controls::ALL);
        Some(keys.fold(words.clone(), |words, (name, control)| {
            words.replace(name, &frame.label(*control))
        }))
    })
}
