//! The mouse or a finger, on a game's menus.

use cabinet_render::hud::{Hotspot, Role};
use cabinet_session::Devices;
use egui::{Pos2, Rangef};
use plugin_api::wire::{MenuEvent, Step};

#[derive(Default)]
pub struct Pointer {
    pub hotspots: Vec<Hotspot>,
    at: Option<Pos2>,
    /// The item that it last moved over.
    hovered: Option<u32>,
    /// The track of the slider that it holds.
    dragged: Option<Rangef>,
    /// What the wheel has turned that makes no whole step yet.
    notches: f32,
}

impl Pointer {
    /// A mouse that merely lies there must not take the focus from the keys.
    pub fn move_to(&mut self, at: Option<Pos2>, takes_focus: bool, devices: &mut Devices) {
        let before = std::mem::replace(&mut self.at, at);
        if before.is_none() || before == at || self.slide(devices) {
            return;
        }
        let id = self
            .hotspot()
            .filter(|it| !matches!(it.role, Role::Panel | Role::Scroll))
            .map(|it| it.id);
        if std::mem::replace(&mut self.hovered, id) != id && takes_focus {
            id.into_iter().for_each(|id| devices.menu_events.push(MenuEvent::Focus(id)));
        }
    }

    /// Returns what it is on.
    pub fn press(&mut self, devices: &mut Devices) -> Option<Role> {
        let Hotspot { id, role, .. } = self.hotspot()?;
        let events = &mut devices.menu_events;
        match role {
            Role::Panel => {}
            Role::Button | Role::Field => events.push(MenuEvent::Click(id)),
            Role::Scroll => events.push(MenuEvent::Focus(id)),
            Role::Back => [MenuEvent::Focus(id), MenuEvent::Step(Step::Left)]
                .into_iter()
                .for_each(|it| events.push(it)),
            Role::Slider(track) => {
                events.push(MenuEvent::Focus(id));
                self.dragged = Some(track);
                self.slide(devices);
            }
        }
        Some(role)
    }

    pub fn release(&mut self) {
        self.dragged = None;
    }

    /// Returns whether it is on a menu.
    pub fn scroll(&mut self, notches: f32, devices: &mut Devices) -> bool {
        if self.hotspot().is_none() {
            return false;
        }
        let whole = (self.notches + notches).trunc();
        self.notches += notches - whole;
        let step = MenuEvent::Step(if whole > 0.0 { Step::Up } else { Step::Down });
        (0..whole.abs() as u8).for_each(|_| devices.menu_events.push(step));
        true
    }

    /// Returns whether it holds a slider.
    fn slide(&self, devices: &mut Devices) -> bool {
        let Some((track, at)) = self.dragged.zip(self.at) else { return false };
        let share = (at.x - track.min) / track.span();
        devices.menu_events.push(MenuEvent::Slide((share * f32::from(u16::MAX)) as u16));
        true
    }

    fn hotspot(&self) -> Option<Hotspot> {
        let at = self.at?;
        self.hotspots.iter().rev().find(|it| it.rect.contains(at)).copied()
    }
}
