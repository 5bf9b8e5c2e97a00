//! The drawing by which new code shows that it can draw, on a mock runner.

use cabinet_mock::{Counter, MockProgram, finish};
use cabinet_session::{Connection, Session};
use plugin_api::prelude::*;
use plugin_api::wire::{Setup, View};

#[derive(Serialize, Deserialize)]
struct OnlyCoarse {}

impl Game for OnlyCoarse {
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self {}
    }

    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, frame: &mut Frame) {
        assert!(frame.detail() < 1.0, "too fine");
    }
}

async fn runner<G: Game>() -> Connection {
    Connection::open(MockProgram::of::<G>()).await.unwrap()
}

#[test]
fn new_code_is_tried_at_the_detail_that_the_player_last_saw() {
    finish(async {
        let setup = Setup { players: 1, ..Setup::default() };
        let mut session = Session::start(runner::<Counter<1>>().await, setup).await.unwrap();
        let refusal = session.swap(runner::<OnlyCoarse>().await).await.unwrap_err();
        assert!(refusal.message.contains("too fine"), "{refusal}");

        session.draw(vec![View { detail: 0.5, ..View::default() }]).await;
        session.swap(runner::<OnlyCoarse>().await).await.unwrap();
    });
}
