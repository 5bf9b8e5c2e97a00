//! `first_draft` with a field renamed and the rest cut short. It cannot draw with `BROKEN` set.

use std::collections::BTreeSet;

use plugin_api::prelude::*;
use test_plugins::Arena;

#[derive(Serialize, Deserialize)]
enum Mood {
    Hurt,
}

#[derive(Serialize, Deserialize)]
struct Draft {
    gold: u32,
    list: [i32; 3],
    place: Vec2,
    tuple: (u8, u8),
    mood: Mood,
    fives: BTreeSet<i32>,
    turn: Vec3,
    pond: Arena,
}

impl Game for Draft {
    const INFO: Info = Info::new("Draft");
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self {
            gold: 0,
            list: [1, 2, 3],
            place: Vec2::ONE,
            tuple: (1, 2),
            mood: Mood::Hurt,
            fives: [5].into(),
            turn: Vec3::ZERO,
            pond: Arena::of(3),
        }
    }

    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, _: &mut Frame) {
        assert!(std::env::var_os("BROKEN").is_none(), "this draft cannot draw");
    }
}

export_game!(Draft);
