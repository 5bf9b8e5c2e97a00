//! The units of the input record, in one place for those who write it and those who read it.

use glam::{IVec2, IVec3, Vec2, Vec3};

use crate::abi::Input;
use crate::wire::MenuEvent;
use crate::{Key, Pointer};

const LOOK_STEPS_PER_DEGREE: f32 = 1000.0;
const RAY_STEPS_PER_UNIT: f32 = 1024.0;
const POINTER_STEPS_PER_UNIT: f32 = 8.0;
const WHEEL_STEPS_PER_NOTCH: f32 = 120.0;
const FULL_SCALE: f32 = i16::MAX as f32;

pub(crate) fn has_bit(words: &[u64; 3], bit: usize) -> bool {
    words[bit / 64] >> (bit % 64) & 1 == 1
}

/// The last bit of `held`, which no key has.
const GONE_BIT: usize = 191;
/// The last word of `struck` has so many bits for keys, and then a menu's event.
const LAST_KEY_BITS: u32 = 40;
const _: () = assert!(Key::ALL.len() <= 64 + LAST_KEY_BITS as usize);

impl Input {
    /// The input of a player who has left a network game.
    pub fn gone() -> Self {
        let mut input = Self::default();
        input.hold(GONE_BIT);
        input
    }

    pub fn is_gone(&self) -> bool {
        self.is_held(GONE_BIT)
    }

    /// This input and a later one, for one tick that stands for both. Of two events, the first stays.
    pub fn then(self, later: Self) -> Self {
        let [first, second] = [self, later].map(|input| input.with_event(None).struck);
        let struck = std::array::from_fn(|word| first[word] | second[word]);
        let both = Self {
            held: std::array::from_fn(|word| later.held[word] | struck[word]),
            struck,
            look: std::array::from_fn(|axis| self.look[axis].saturating_add(later.look[axis])),
            wheel: self.wheel.saturating_add(later.wheel),
            ..later
        };
        both.with_event(self.event().or(later.event()))
    }

    pub fn event(&self) -> Option<MenuEvent> {
        MenuEvent::from_bits((self.struck[2] >> LAST_KEY_BITS) as u32)
    }

    pub fn with_event(mut self, event: Option<MenuEvent>) -> Self {
        self.struck[2] &= (1 << LAST_KEY_BITS) - 1;
        self.struck[2] |= u64::from(event.map_or(0, MenuEvent::to_bits)) << LAST_KEY_BITS;
        self
    }

    /// Controls take the bits below 64.
    pub fn key_bit(key: Key) -> usize {
        64 + key as usize
    }

    pub fn is_held(&self, bit: usize) -> bool {
        has_bit(&self.held, bit)
    }

    pub fn hold(&mut self, bit: usize) {
        self.held[bit / 64] |= 1 << (bit % 64);
    }

    pub fn strike(&mut self, bit: usize) {
        self.hold(bit);
        self.struck[bit / 64] |= 1 << (bit % 64);
    }

    pub fn let_go(&mut self, bit: usize) {
        self.held[bit / 64] &= !(1 << (bit % 64));
        self.struck[bit / 64] &= !(1 << (bit % 64));
    }

    pub fn look_degrees(&self) -> Vec2 {
        IVec2::from(self.look).as_vec2() / LOOK_STEPS_PER_DEGREE
    }

    pub fn set_look(&mut self, degrees: Vec2) {
        self.look = (degrees * LOOK_STEPS_PER_DEGREE).round().as_ivec2().into();
    }

    pub fn wheel_notches(&self) -> f32 {
        f32::from(self.wheel) / WHEEL_STEPS_PER_NOTCH
    }

    pub fn set_wheel(&mut self, notches: f32) {
        self.wheel = (notches * WHEEL_STEPS_PER_NOTCH).round() as i16;
    }

    /// Side 0 is the left stick.
    pub fn stick(&self, side: usize) -> Vec2 {
        Vec2::new(self.sticks[2 * side].into(), self.sticks[2 * side + 1].into()) / FULL_SCALE
    }

    pub fn set_stick(&mut self, side: usize, tilt: Vec2) {
        let steps = (tilt.clamp_length_max(1.0) * FULL_SCALE).round().as_i16vec2();
        self.sticks[2 * side..][..2].copy_from_slice(&steps.to_array());
    }

    pub fn pointer(&self) -> Pointer {
        Pointer {
            position: Vec2::from(self.pointer.map(f32::from)) / POINTER_STEPS_PER_UNIT,
            origin: IVec3::from(self.ray_origin).as_vec3() / RAY_STEPS_PER_UNIT,
            direction: Vec3::from(self.ray_direction.map(f32::from)).normalize_or(Vec3::NEG_Z),
        }
    }

    pub fn set_pointer(&mut self, position: Vec2, origin: Vec3, direction: Vec3) {
        self.pointer = (position * POINTER_STEPS_PER_UNIT).round().as_i16vec2().into();
        self.ray_origin = (origin * RAY_STEPS_PER_UNIT).round().as_ivec3().into();
        self.ray_direction =
            (direction.normalize_or_zero() * FULL_SCALE).round().as_i16vec3().into();
    }
}
