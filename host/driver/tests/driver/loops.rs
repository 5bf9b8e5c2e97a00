use cabinet_driver::{Command, Plan, PlannedInput};
use cabinet_mock::{BREAKS_AT_100, Counter, PUSH, WIN, finish, holding};
use cabinet_session::Script;

use crate::rig::Rig;

/// It loops over ticks 90 to 110, five of which push.
fn looping() -> Rig {
    let mut rig = Rig::new::<Counter<1>>(Plan::default());
    rig.wait(95).play(holding(PUSH), 5).wait(30).send(Command::Loop(Some(90..110)));
    rig
}

#[test]
fn a_loop_plays_its_own_input_again_and_again_on_the_newest_code() {
    let mut rig = looping();
    for _ in 0..3 {
        assert_eq!((rig.play(holding(WIN), 20).place(), rig.score()), ((110, 110), 5));
    }
    assert_eq!(rig.wait(7).build::<Counter<10>>().place(), (90, 90));
    assert_eq!((rig.wait(20).place(), rig.score()), ((110, 290), 5));
    assert_eq!(rig.send(Command::Loop(None)).play(holding(PUSH), 3).score(), 8);
}

#[test]
fn a_fault_holds_a_loop_until_new_code_comes_and_a_rewind_ends_it() {
    let mut rig = looping();
    assert_eq!(rig.build::<Counter<BREAKS_AT_100>>().wait(20).wait(20).place(), (100, 160));
    assert_eq!(rig.build::<Counter<2>>().wait(20).place(), (110, 130));
    assert_eq!(rig.send(Command::Rewind(1)).driver.info().history.looping, None);
}

#[test]
fn a_saved_loop_is_a_script_that_passes() {
    let mut rig = looping();
    assert_eq!(rig.send(Command::SaveLoop).notices(), ["Saved the loop as loop.play"]);
    let (start, lines) = rig.outside.borrow_mut().loops.remove(0);
    assert!(lines.ends_with("expect  score == 5\n"), "{lines}");
    let (script, state) = (Script::parse(&lines).unwrap(), Some(start.state.to_vec()));
    let input = PlannedInput::Script("loop.play".into(), script, state);
    let mut again = Rig::new::<Counter<1>>(Plan { input, ..Plan::default() });
    finish(again.driver.fast_forward(None, &[])).unwrap();
    assert_eq!((again.place(), again.finish().is_ok()), ((110, 110), true));
}
