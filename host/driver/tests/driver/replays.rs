use std::rc::Rc;
use std::sync::Arc;

use cabinet_driver::{Plan, PlannedInput};
use cabinet_mock::{Counter, MockProgram};
use cabinet_protocol::Provenance;
use cabinet_session::Recording;
use plugin_api::Game;

use crate::rig::Rig;

fn program<G: Game>(cabinet: &str, system: &str, level: u64) -> Arc<MockProgram> {
    let mut program = Arc::unwrap_or_clone(MockProgram::of::<G>());
    let files = [(("level.txt".into(), "text".into()), level)].into();
    program.provenance =
        Provenance { cabinet: cabinet.into(), system: system.into(), maths: 0, files };
    program.into()
}

#[test]
fn a_replay_that_differs_names_what_has_changed() {
    let mut rig =
        Rig::unstarted(Plan::default(), Rc::default()).start(program::<Counter<1>>("1", "A", 0));
    let recording = rig.clock.finish(rig.wait(5).session().recording()).to_bytes();
    for (present, words) in [
        (program::<Counter<2>>("1", "A", 0), "\n  the game's code has changed"),
        (program::<Counter<2>>("1", "A", 9), "\n  the game reads level.txt, which has changed"),
        (program::<Counter<2>>("1", "B", 0), "\n  it was recorded on A, and this is B"),
        (program::<Counter<2>>("2", "A", 0), "\n  it was recorded with Cabinet 1, and this is 2"),
    ] {
        let input =
            PlannedInput::Replay("run".into(), Recording::from_bytes(&recording).unwrap().into());
        let mut replay =
            Rig::unstarted(Plan { input, ..Plan::default() }, Rc::default()).start(present);
        let failure = replay.wait(5).finish().unwrap_err().to_string();
        assert!(failure.contains(words), "{failure}");
        assert_eq!(failure.contains("code has changed"), !words.contains("recorded"), "{failure}");
    }
}
