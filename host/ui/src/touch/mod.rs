//! Controls on a touch screen, for any game: which finger works what.

mod layout;
mod paint;
mod scheme;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use cabinet_driver::RunInfo;
use cabinet_session::{Build, Devices};
use egui::{Painter, Pos2, Rect, TouchPhase};
use glam::Vec2;
use plugin_api::Key;
use serde_json::json;

use crate::input::{HostAction, beyond_dead_zone};
pub use layout::Offer;
use layout::{Layout, Purpose, STICK_RADIUS};
use scheme::Scheme;
pub use scheme::hints;

const DEGREES_PER_UNIT: f32 = 0.25;
/// A stick that is tilted less is at rest.
const DEAD_ZONE: f32 = 0.12;

#[derive(Default)]
pub struct Touches {
    scheme: Scheme,
    /// The build and the options that it was made for.
    made_for: (Option<Arc<Build>>, BTreeMap<String, i32>),
    layout: Layout,
    fingers: HashMap<u64, Finger>,
    is_drawer_open: bool,
    /// Where a finger has last pointed at the game.
    pointed: Option<Pos2>,
}

#[derive(Clone, Copy)]
struct Finger {
    role: Role,
    at: Pos2,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// The stick of this number, whose middle is where the finger came down.
    Stick(usize, Pos2),
    Button(Purpose),
    Look,
    Point,
}

impl Touches {
    pub fn lay_out(&mut self, info: &RunInfo, screen: Rect, offer: Offer) {
        let (build, setup) = (info.build.as_ref(), &info.progress.setup);
        let (made_for, options) = &self.made_for;
        if made_for.as_ref().map(Arc::as_ptr) != build.map(Arc::as_ptr) || *options != setup.options
        {
            self.scheme = build.map(|it| Scheme::of(&it.description, setup)).unwrap_or_default();
            self.made_for = (build.cloned(), setup.options.clone());
        }
        self.layout = Layout::new(&self.scheme, screen, offer, self.is_drawer_open);
    }

    /// As [`Layout::make_way`].
    pub fn make_way(&mut self, menus: &[Rect]) {
        self.layout.make_way(menus);
    }

    /// Returns one of the host's buttons if the finger is on one, and whether it has gone down.
    /// `speed` is a factor on looking.
    pub fn take(
        &mut self,
        id: u64,
        phase: TouchPhase,
        at: Pos2,
        speed: f32,
        devices: &mut Devices,
    ) -> Option<(HostAction, bool)> {
        match phase {
            TouchPhase::Start => {
                let role = self.role_at(at)?;
                self.fingers.insert(id, Finger { role, at });
                self.pointed = (role == Role::Point).then_some(at).or(self.pointed);
                self.press(role, devices).map(|action| (action, true))
            }
            TouchPhase::Move => {
                let finger = self.fingers.get_mut(&id)?;
                let moved = at - std::mem::replace(&mut finger.at, at);
                match finger.role {
                    Role::Stick(stick, middle) => self.tilt(stick, at - middle, devices),
                    // A thumb that holds a button down can still aim.
                    Role::Look | Role::Button(Purpose::Game(_)) if self.scheme.looks => {
                        devices.turn(Vec2::new(moved.x, -moved.y) * DEGREES_PER_UNIT * speed)
                    }
                    Role::Point => self.pointed = Some(at),
                    _ => {}
                }
                None
            }
            TouchPhase::End | TouchPhase::Cancel => {
                let finger = self.fingers.remove(&id)?;
                self.release(finger.role, devices).map(|action| (action, false))
            }
        }
    }

    pub fn let_go(&mut self, devices: &mut Devices) {
        self.is_drawer_open = false;
        for finger in std::mem::take(&mut self.fingers).into_values() {
            self.release(finger.role, devices);
        }
    }

    pub fn paint(&self, painter: &Painter) {
        for (number, home) in self.layout.sticks.iter().enumerate() {
            let held = self.fingers.values().find_map(|finger| match finger.role {
                Role::Stick(stick, middle) if stick == number => Some((middle, finger.at)),
                _ => None,
            });
            paint::stick(painter, *home, held);
        }
        for button in &self.layout.buttons {
            let is_open = button.purpose == Purpose::Drawer && self.is_drawer_open;
            paint::button(painter, button, is_open || self.is_held(Role::Button(button.purpose)));
        }
    }

    /// Where a finger has last pointed at the game, in a picture of this size.
    pub fn pointer(&self, pixels: Vec2) -> Option<Vec2> {
        let share = self.pointed?.to_vec2() / self.layout.screen.size();
        Some(Vec2::new(share.x, share.y) * pixels)
    }

    /// Where each control is, as shares of the screen, for a test that cannot see it.
    pub fn status(&self) -> serde_json::Value {
        let size = self.layout.screen.size();
        let place = |at: Pos2| json!([at.x / size.x, at.y / size.y]);
        let sticks = ["stick", "second stick"].into_iter().zip(self.layout.sticks.iter().copied());
        let buttons = self.layout.buttons.iter().map(|it| (&*it.label, it.rect.center()));
        sticks.chain(buttons).map(|(name, at)| (name, place(at))).collect()
    }

    fn role_at(&self, at: Pos2) -> Option<Role> {
        let (Layout { sticks, screen, .. }, scheme) = (&self.layout, &self.scheme);
        if let Some(purpose) = self.layout.button_at(at) {
            return Some(Role::Button(purpose));
        }
        // A stick has its half of the screen, unless the game wants to be pointed at.
        let reaches = |home: &Pos2| match scheme.points {
            true => home.distance(at) < 1.3 * STICK_RADIUS,
            false => (home.x < screen.center().x) == (at.x < screen.center().x),
        };
        let is_free = |stick: &usize| {
            !self
                .fingers
                .values()
                .any(|it| matches!(it.role, Role::Stick(held, _) if held == *stick))
        };
        match sticks.iter().position(reaches).filter(is_free) {
            Some(stick) => Some(Role::Stick(stick, at)),
            None if !self.layout.is_playing => None,
            None if scheme.looks => Some(Role::Look),
            None => scheme.points.then_some(Role::Point),
        }
    }

    fn is_held(&self, role: Role) -> bool {
        self.fingers.values().any(|finger| finger.role == role)
    }

    fn press(&mut self, role: Role, devices: &mut Devices) -> Option<HostAction> {
        match role {
            Role::Button(Purpose::Host(action)) => return Some(action),
            Role::Button(Purpose::Game(source)) => devices.press(source),
            Role::Button(Purpose::Drawer) => self.is_drawer_open = !self.is_drawer_open,
            Role::Point => devices.press(Key::MouseLeft),
            Role::Stick(..) | Role::Look => {}
        }
        None
    }

    fn release(&self, role: Role, devices: &mut Devices) -> Option<HostAction> {
        match role {
            _ if self.is_held(role) => {}
            Role::Button(Purpose::Host(action)) => return Some(action),
            Role::Button(Purpose::Game(source)) => devices.release(source),
            Role::Point => devices.release(Key::MouseLeft),
            Role::Stick(stick, _) => self.tilt(stick, egui::Vec2::ZERO, devices),
            Role::Button(Purpose::Drawer) | Role::Look => {}
        }
        None
    }

    fn tilt(&self, stick: usize, offset: egui::Vec2, devices: &mut Devices) {
        let tilt = beyond_dead_zone(Vec2::new(offset.x, -offset.y) / STICK_RADIUS, DEAD_ZONE);
        for side in self.scheme.sticks.get(stick).copied().unwrap_or_default() {
            devices.tilt(*side, tilt);
        }
    }
}

#[cfg(test)]
mod tests;
