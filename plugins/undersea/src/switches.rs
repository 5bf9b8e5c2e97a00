//! The four switches that change how the sea is seen, and nothing else.

use plugin_api::prelude::*;

use crate::controls;

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq)]
pub enum View {
    Behind,
    FirstPerson,
    Above,
}

#[derive(Serialize, Deserialize)]
pub struct Switches {
    pub view: View,
    pub headlight: bool,
    pub caustics: bool,
    pub shadows: bool,
}

impl Switches {
    pub fn new() -> Self {
        Self { view: View::Behind, headlight: false, caustics: true, shadows: true }
    }

    pub fn flip(&mut self, ctx: &Context) {
        let pressed = |control| {
            let pressed = ctx.pressed(control);
            if pressed {
                ctx.play("switch.ogg");
            }
            pressed
        };
        if pressed(controls::VIEW) {
            self.view = match self.view {
                View::Behind => View::FirstPerson,
                View::FirstPerson => View::Above,
                View::Above => View::Behind,
            };
        }
        self.headlight ^= pressed(controls::HEADLIGHT);
        self.caustics ^= pressed(controls::CAUSTICS);
        self.shadows ^= pressed(controls::SHADOWS);
    }
}
