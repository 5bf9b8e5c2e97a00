use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::abi::Input;
use crate::input::has_bit;
use crate::{Button, Cast, Info};

/// How a player's run stands. The run ends once nobody is still playing.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// Not decided yet.
    #[default]
    Playing,
    /// The player has won.
    Won,
    /// The player has lost.
    Lost,
}

/// Where the mouse points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pointer {
    /// HUD units from the centre of the screen, right and down.
    pub position: Vec2,
    /// Where the ray through the pointer starts, in the world.
    pub origin: Vec3,
    /// Which way that ray goes.
    pub direction: Vec3,
}

impl Pointer {
    /// The ray through it, for finding what it points at: `ctx.cast::<Thing>(ctx.pointer().ray())`.
    pub fn ray(&self) -> Cast {
        Cast::ray(self.origin, self.direction, f32::INFINITY)
    }

    /// Where it points on a plane through `point`, unless it points away from that. In a 2D game, the
    /// normal is `Vec3::Z`, and for the ground it is `Vec3::Y`.
    pub fn on_plane(&self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let distance = (point - self.origin).dot(normal) / self.direction.dot(normal);
        (0.0..f32::INFINITY).contains(&distance).then(|| self.origin + self.direction * distance)
    }
}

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
