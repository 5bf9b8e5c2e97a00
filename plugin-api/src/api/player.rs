use glam::Vec2;

use crate::abi::Input;
use crate::boundary::input::has_bit;
use crate::{Button, Info, Pointer};

/// One player's input in this tick, from [`Context::player`](crate::Context::player).
#[derive(Clone, Copy, Debug)]
pub struct Player {
    pub(crate) info: &'static Info,
    pub(crate) input: Input,
    pub(crate) held_before: [u64; 3],
}

impl Player {
    /// Whether they have left a network game. They press nothing from then on, and have lost,
    /// unless their outcome was decided before.
    pub fn has_left(&self) -> bool {
        self.input.is_gone()
    }

    /// Whether the button is down.
    #[track_caller]
    pub fn held(&self, button: impl Button) -> bool {
        self.input.is_held(button.bit(self.info.controls))
    }

    /// Whether the button went down in this tick.
    #[track_caller]
    pub fn pressed(&self, button: impl Button) -> bool {
        let bit = button.bit(self.info.controls);
        has_bit(&self.input.struck, bit)
            || self.input.is_held(bit) && !has_bit(&self.held_before, bit)
    }

    /// Whether the button came up in this tick, if only to go down again.
    #[track_caller]
    pub fn released(&self, button: impl Button) -> bool {
        let bit = button.bit(self.info.controls);
        has_bit(&self.held_before, bit)
            && (!self.input.is_held(bit) || has_bit(&self.input.struck, bit))
    }

    /// -1 while only `negative` is held, 1 while only `positive` is, and otherwise 0.
    #[track_caller]
    pub fn axis(&self, negative: impl Button, positive: impl Button) -> f32 {
        f32::from(i8::from(self.held(positive)) - i8::from(self.held(negative)))
    }

    /// Four buttons and the left stick as one direction, right and up, with each part from -1 to 1.
    #[track_caller]
    pub fn steering<B: Button>(&self, [left, right, down, up]: [B; 4]) -> Vec2 {
        (Vec2::new(self.axis(left, right), self.axis(down, up)) + self.left_stick())
            .clamp(Vec2::NEG_ONE, Vec2::ONE)
    }

    /// How far the player turned their view in this tick, in degrees right and up.
    #[track_caller]
    pub fn look(&self) -> Vec2 {
        assert!(self.info.mouse_look, "to read `look`, add `.mouse_look()` to the game's INFO");
        self.input.look_degrees()
    }

    /// How many notches the wheel turned away from the player in this tick.
    pub fn wheel(&self) -> f32 {
        self.input.wheel_notches()
    }

    /// The left stick's tilt, right and up, up to length 1.
    pub fn left_stick(&self) -> Vec2 {
        self.input.stick(0)
    }

    /// The right stick's tilt, right and up, up to length 1.
    pub fn right_stick(&self) -> Vec2 {
        self.input.stick(1)
    }

    /// Where the mouse points, on the HUD and in the world.
    #[track_caller]
    pub fn pointer(&self) -> Pointer {
        assert!(self.info.pointer, "to read `pointer`, add `.pointer()` to the game's INFO");
        self.input.pointer()
    }
}
