//! Turns keys, pads, the mouse and fingers into events for a game's own menus.

mod pointer;

use std::ops::Range;

use cabinet_render::hud::{Hotspot, Role};
use cabinet_scene::Scene;
use cabinet_session::{Button, Devices};
use egui::{Pos2, TouchPhase, Ui};
use plugin_api::wire::{Kind, MenuEvent, Menus, Step};

use crate::input::{Nav, nav};
use crate::keyboard::Keyboard;
use pointer::Pointer;

/// How the menus stand for one player here, as the last frame showed them.
#[derive(Clone, Default)]
struct Seat {
    /// Whether one of them has the keys and the pad.
    is_open: bool,
    has_field: bool,
    /// The label and the text of the field that has the focus.
    typing: Option<(String, String)>,
}

#[derive(Default)]
pub struct GameMenus {
    seats: Vec<Seat>,
    pointer: Pointer,
    /// With the seat that types on it.
    keyboard: Option<(usize, Keyboard)>,
    /// The finger that is on a menu.
    finger: Option<u64>,
    /// How often the game had asked to be left, by its last frame.
    quits: Option<u32>,
}

impl Seat {
    fn of(menus: &Menus, player: u32) -> Self {
        let typing = menus.focused(player).and_then(|index| match &menus.items[index].kind {
            Kind::Field { text, .. } => Some((menus.items[index].label.clone(), text.clone())),
            _ => None,
        });
        let has_field = menus.workable(player).any(|index| menus.items[index].is_field());
        Self { is_open: menus.reachable(player).next().is_some(), has_field, typing }
    }
}

impl GameMenus {
    /// Call it in each frame. No menu is worked unless the game is `attended`. Returns whether the
    /// game has just asked to be left.
    pub fn follow(&mut self, scenes: &[Scene], viewers: Range<u32>, is_attended: bool) -> bool {
        let seat = |(scene, player): (&Scene, u32)| {
            let shown = scene.menus.as_ref().filter(|_| is_attended);
            shown.map(|it| Seat::of(&it.menus, player)).unwrap_or_default()
        };
        self.seats = scenes.iter().cycle().zip(viewers).map(seat).collect();
        self.keyboard.take_if(|(seat, keyboard)| {
            keyboard.follow(self.seats.get(*seat).and_then(|it| it.typing.as_ref()))
        });
        let quits = scenes.first().map(|it| it.menus.as_ref().map_or(0, |it| it.menus.quits));
        let before = std::mem::replace(&mut self.quits, quits);
        is_attended && before.is_some_and(|before| quits > Some(before))
    }

    /// Takes what can be clicked in the frame that has just been laid out.
    pub fn set_hotspots(&mut self, hotspots: Vec<Hotspot>) {
        self.pointer.hotspots = hotspots;
    }

    /// Where they take a touch.
    pub fn rects(&self) -> Vec<egui::Rect> {
        self.pointer.hotspots.iter().map(|it| it.rect).collect()
    }

    pub fn is_open(&self, seat: usize) -> bool {
        self.seats.get(seat).is_some_and(|it| it.is_open)
    }

    /// Whether a field has the keyboard.
    pub fn is_typing(&self) -> bool {
        self.seats.first().is_some_and(|it| it.typing.is_some())
    }

    pub fn has_keyboard(&self) -> bool {
        self.keyboard.is_some()
    }

    /// Whether a button is the field's, whatever else it is bound to.
    pub fn types_with(&self, button: Button) -> bool {
        let name = button.name();
        let is_function_key = name.len() > 1 && name.starts_with('F');
        let is_key = button.pad().is_none() && !name.starts_with("Mouse");
        self.is_typing() && is_key && !is_function_key && button != Button::ESCAPE
    }

    /// A line end or a tab in pasted text is a space.
    pub fn type_text(&mut self, text: &str, devices: &mut Devices) {
        if self.seats.first().is_some_and(|it| it.has_field) {
            let lines = Vec::from_iter(text.lines()).join(" ").replace('\t', " ");
            let letters = lines.chars().filter(|letter| !letter.is_control());
            letters.for_each(|letter| devices.menu_events.push(MenuEvent::Letter(letter)));
        }
    }

    /// Returns whether the game is not to get the button.
    pub fn press(
        &mut self,
        seat: usize,
        button: Button,
        repeat: bool,
        devices: &mut Devices,
    ) -> bool {
        let is_typing = self.seats.get(seat).is_some_and(|it| it.typing.is_some());
        if let Some((_, keyboard)) =
            self.keyboard.as_mut().filter(|it| it.0 == seat && button.pad().is_some())
        {
            let typed = nav(button, false).and_then(|step| keyboard.step(step));
            typed.into_iter().for_each(|event| devices.menu_events.push(event));
            return true;
        }
        match button.name() {
            "MouseLeft" => return self.pointer.press(devices).is_some(),
            "pad:South" if is_typing => {
                // It closes again if the focus was just moving on.
                let mut keyboard = Keyboard::new(true);
                keyboard.follow(self.seats[seat].typing.as_ref());
                self.keyboard = Some((seat, keyboard));
                return true;
            }
            _ => {}
        }
        let event = event_of(button).filter(|_| self.is_open(seat) || is_typing);
        let confirms = matches!(
            event,
            Some(MenuEvent::Step(Step::Confirm) | MenuEvent::LetterStep(Step::Confirm))
        );
        event
            .filter(|_| !(confirms && repeat))
            .into_iter()
            .for_each(|it| devices.menu_events.push(it));
        // A key that steers is passed on, and the tick ignores it until the menu has closed.
        confirms || self.types_with(button)
    }

    pub fn release(&mut self, button: Button) {
        if button.name() == "MouseLeft" {
            self.pointer.release();
        }
    }

    /// A step of a pad's stick or direction pad.
    pub fn step(&mut self, seat: usize, nav: Nav, devices: &mut Devices) {
        let step = match nav {
            Nav::Up => Step::Up,
            Nav::Down => Step::Down,
            Nav::Left => Step::Left,
            Nav::Right => Step::Right,
            _ => return,
        };
        match &mut self.keyboard {
            Some((typist, keyboard)) if *typist == seat => _ = keyboard.step(nav),
            _ if self.seats.get(seat).is_some_and(|it| it.is_open) => {
                devices.menu_events.push(MenuEvent::Step(step))
            }
            _ => {}
        }
    }

    /// `at` is in the menus' units, and absent while the mouse is captured.
    pub fn point(&mut self, at: Option<Pos2>, devices: &mut Devices) {
        let takes_focus = self.is_open(0) && !self.is_typing();
        self.pointer.move_to(at.filter(|_| self.keyboard.is_none()), takes_focus, devices);
    }

    /// Returns whether a menu has taken the notches.
    pub fn scroll(&mut self, notches: f32, devices: &mut Devices) -> bool {
        self.is_open(0) && self.pointer.scroll(notches, devices)
    }

    /// Returns whether the finger is on a menu.
    pub fn touch(
        &mut self,
        finger: u64,
        phase: TouchPhase,
        at: Pos2,
        devices: &mut Devices,
    ) -> bool {
        if let Some((_, keyboard)) = &mut self.keyboard {
            if phase == TouchPhase::Start {
                keyboard.tap(at).into_iter().for_each(|event| devices.menu_events.push(event));
            }
            return phase == TouchPhase::Start;
        }
        match phase {
            TouchPhase::Start if self.finger.is_none() => {
                self.pointer.move_to(Some(at), false, devices);
                let Some(role) = self.pointer.press(devices) else { return false };
                self.keyboard = (role == Role::Field).then(|| (0, Keyboard::new(false)));
                self.finger = self.keyboard.is_none().then_some(finger);
            }
            _ if self.finger != Some(finger) => return false,
            TouchPhase::Start | TouchPhase::Move => self.pointer.move_to(Some(at), false, devices),
            TouchPhase::End | TouchPhase::Cancel => self.let_go(),
        }
        true
    }

    pub fn let_go(&mut self) {
        self.finger = None;
        self.pointer.release();
    }

    /// Shows the keyboard, if it is open.
    pub fn show(&mut self, ui: &Ui) {
        if let Some((_, keyboard)) = &mut self.keyboard {
            keyboard.show(ui);
        }
    }
}

fn event_of(button: Button) -> Option<MenuEvent> {
    let step = match button.name() {
        "ArrowUp" | "W" => Step::Up,
        "ArrowDown" | "S" => Step::Down,
        "ArrowLeft" | "A" => Step::Left,
        "ArrowRight" | "D" => Step::Right,
        "Enter" | "NumpadEnter" | "Space" | "pad:South" => Step::Confirm,
        "Tab" => Step::Next,
        "Home" => Step::Home,
        "End" => Step::End,
        "Backspace" => Step::Backspace,
        "Delete" => Step::Delete,
        _ => return None,
    };
    let also_types = matches!(button.name(), "W" | "A" | "S" | "D" | "Space");
    Some(if also_types { MenuEvent::LetterStep(step) } else { MenuEvent::Step(step) })
}
