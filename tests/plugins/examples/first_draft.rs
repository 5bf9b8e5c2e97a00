//! A game of which `second_draft` is a later version.

use plugin_api::prelude::*;
use test_plugins::Arena;

#[derive(Serialize, Deserialize)]
enum Mood {
    Hurt(i32),
}

#[derive(Serialize, Deserialize)]
struct Draft {
    coins: u32,
    list: Vec<i32>,
    place: Vec3,
    tuple: (u8, u8, u8),
    mood: Mood,
    fives: Vec<i32>,
    turn: Quat,
    pond: Arena,
}

impl Game for Draft {
    const INFO: Info = Info::new("Draft");
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self {
            coins: 0,
            list: vec![1, 2, 3, 4, 5],
            place: Vec3::ONE,
            tuple: (1, 2, 3),
            mood: Mood::Hurt(42),
            fives: vec![5; 3],
            turn: Quat::IDENTITY,
            pond: Arena::of(2),
        }
    }

    fn update(&mut self, _: &mut Context) {
        self.coins += 1;
    }

    fn draw(&self, _: &mut Frame) {}
}

export_game!(Draft);
