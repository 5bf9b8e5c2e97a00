use crate::math::sin_cos;
use std::f32::consts::TAU;
use std::ops::{Range, RangeInclusive};

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A random generator (SplitMix64) that gives the same numbers for a seed in every release.
///
/// ```
/// # use plugin_api::prelude::*;
/// let die = Rng::new(7).range(1..=6);
/// assert_eq!(die, Rng::new(7).range(1..=6));
/// ```
#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq, Eq)]
pub struct Rng(u64);

impl Rng {
    /// A generator of its own, for example for scenery. In a tick, use `ctx.rng()`.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number in a range, such as `-5.0..5.0` or `1..=6`.
    #[track_caller]
    pub fn range<T>(&mut self, range: impl Span<T>) -> T {
        range.sample(self)
    }

    /// True with this probability, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.fraction() < probability
    }

    /// One of the items.
    #[track_caller]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        assert!(!items.is_empty(), "cannot pick from an empty list");
        &items[self.range(0..items.len())]
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last));
        }
    }

    /// A direction of length 1; all are equally likely.
    pub fn direction(&mut self) -> Vec3 {
        let y = self.range(-1.0..1.0_f32);
        let (sin, cos) = sin_cos(self.range(0.0..TAU));
        let radius = (1.0 - y * y).sqrt();
        Vec3::new(radius * cos, y, radius * sin)
    }

    fn fraction(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    #[track_caller]
    fn whole(&mut self, first: i128, last: i128) -> i128 {
        assert!(first <= last, "cannot take a random number from an empty range");
        first + ((u128::from(self.bits()) * (last - first + 1) as u128) >> 64) as i128
    }
}

/// A range that a random `T` can be taken from.
#[diagnostic::on_unimplemented(
    message = "cannot take a random `{T}` from `{Self}`",
    label = "expected a range of `f32` or of whole numbers, such as `0.0..1.0` or `1..=6`"
)]
pub trait Span<T> {
    #[doc(hidden)]
    fn sample(self, rng: &mut Rng) -> T;
}

impl Span<f32> for RangeInclusive<f32> {
    fn sample(self, rng: &mut Rng) -> f32 {
        self.start() + (self.end() - self.start()) * rng.fraction()
    }
}

impl Span<f32> for Range<f32> {
    fn sample(self, rng: &mut Rng) -> f32 {
        let value = (self.start..=self.end).sample(rng);
        // Rounding can reach the end, which the range leaves out.
        if value == self.end { self.start } else { value }
    }
}

macro_rules! whole_spans {
    ($($type:ty)*) => {$(
        impl Span<$type> for Range<$type> {
            #[track_caller]
            fn sample(self, rng: &mut Rng) -> $type {
                rng.whole(self.start as i128, self.end as i128 - 1) as $type
            }
        }

        impl Span<$type> for RangeInclusive<$type> {
            #[track_caller]
            fn sample(self, rng: &mut Rng) -> $type {
                rng.whole(*self.start() as i128, *self.end() as i128) as $type
            }
        }
    )*};
}

whole_spans!(i8 i16 i32 i64 u8 u16 u32 u64 usize);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sequence_is_splitmix64() {
        let mut rng = Rng::new(0);
        assert_eq!([rng.bits(), rng.bits()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }

    #[test]
    fn a_die_shows_every_face_about_equally() {
        let mut rng = Rng::new(1);
        let mut counts = [0; 6];
        for _ in 0..6000 {
            counts[rng.range(1..=6_usize) - 1] += 1;
        }
        assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
    }

    #[test]
    fn a_range_never_gives_its_end() {
        let mut rng = Rng::new(2);
        let end = 1000.0_f32.next_up();
        assert!((0..100).all(|_| rng.range(1000.0..end) < end));
    }
}
