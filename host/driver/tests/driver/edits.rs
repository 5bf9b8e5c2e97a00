use cabinet_driver::{Command, Plan};
use plugin_api::prelude::*;

use crate::rig::Rig;

/// It draws the item that is chosen, and there is one fewer after the first tick.
#[derive(Serialize, Deserialize)]
struct Chooser<const FIRST: usize> {
    items: Vec<u8>,
    chosen: usize,
}

impl<const FIRST: usize> Game for Chooser<FIRST> {
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self { items: vec![0; 3], chosen: FIRST }
    }

    fn update(&mut self, _: &mut Context) {
        self.items.truncate(2);
    }

    fn draw(&self, _: &mut Frame) {
        assert!(self.chosen < self.items.len(), "there is no such item");
    }
}

#[test]
fn a_change_to_start_is_applied_only_if_the_game_can_draw_the_result() {
    let mut rig = Rig::new::<Chooser<0>>(Plan::default());
    rig.wait(5).build::<Chooser<2>>().notices();
    let notices = rig.send(Command::SettleStartChanges(true)).notices();
    assert_eq!(notices, ["Not changed: the game panicked: there is no such item"]);
    assert!(rig.wait(1).state()["chosen"] == 0 && rig.session().fault().is_none());
    rig.build::<Chooser<1>>().send(Command::SettleStartChanges(true));
    assert_eq!(rig.state()["chosen"], 1);
}
