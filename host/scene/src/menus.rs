//! Checks a frame's menus, and loads their files.

use plugin_api::wire::{Kind, MAX_MENU_DEPTH, MAX_MENU_ITEMS, ShownMenus};

use crate::Scene;
use crate::resources::Resources;
use crate::text::Letters;

pub const MALFORMED: &str = "a menu is malformed, and is not drawn";

/// The key of a menu's image or font in a scene.
pub fn menu_file_key(name: &str) -> u64 {
    cabinet_protocol::hash(name.as_bytes())
}

/// In what it returns, each item comes after its parent, and lies within the limit of depth.
pub(crate) fn checked(shown: ShownMenus) -> Option<ShownMenus> {
    let items = Some(&shown.menus.items).filter(|items| items.len() <= MAX_MENU_ITEMS)?;
    let mut depths: Vec<usize> = Vec::new();
    for item in items {
        let depth = match (item.parent, &item.kind) {
            (None, Kind::Menu { .. }) => 0,
            (Some(parent), _) => depths.get(parent as usize)? + 1,
            _ => return None,
        };
        depths.push(Some(depth).filter(|it| *it <= MAX_MENU_DEPTH)?);
    }
    let [first, end] = shown.viewers;
    (first < end && end <= cabinet_protocol::MAX_PLAYERS).then_some(shown)
}

pub(crate) fn load_files(scene: &mut Scene, resources: &Resources, letters: &mut Letters) {
    let Some(ShownMenus { menus, theme, .. }) = &scene.menus else { return };
    let mut images = vec![&theme.panel_image, &theme.button_image];
    let font =
        Some(&theme.font).filter(|it| !it.is_empty()).and_then(|it| resources.store.font(it));
    let font = font.map(|font| (menu_file_key(&theme.font), font));
    for item in &menus.items {
        let (label, more) = match &item.kind {
            Kind::Image(_) => {
                images.push(&item.label);
                continue;
            }
            Kind::Speech { text, .. } | Kind::Choice(text) | Kind::Field { text, .. } => {
                (&item.label, text.as_str())
            }
            _ => (&item.label, ""),
        };
        for text in [label, more] {
            letters.note(text, font.as_ref().map(|(key, font)| (*key, &**font)), &resources.store);
        }
    }
    images.retain(|name| !name.is_empty());
    scene
        .hud_images
        .extend(images.into_iter().map(|name| (menu_file_key(name), resources.image_named(name))));
    scene.hud_fonts.extend(font);
}
