use std::pin::pin;
use std::task::{Context, Waker};

use cabinet_driver::{Command, Failure, Plan, PlannedInput};
use cabinet_mock::{BREAKS_AT_100, Counter, MockProgram, PUSH, Trouble, finish, holding};

use crate::rig::Rig;

#[test]
fn a_panic_stops_at_the_last_good_tick_is_told_once_and_a_fix_goes_on_from_there() {
    let mut rig = Rig::new::<Counter<BREAKS_AT_100>>(Plan::default());
    assert_eq!(rig.wait(130).events(), ["failed at 100"]);
    assert_eq!((rig.wait(5).events(), rig.place()), (vec![], (100, 700)));
    assert!(rig.driver.info().is_stopped());
    assert_eq!(rig.build::<Counter<1>>().wait(5).place(), (105, 705));
    assert!(rig.finish().is_ok());
}

#[test]
fn a_runner_that_dies_loses_no_tick_before_the_one_that_killed_it() {
    let program = MockProgram::of::<Counter<1>>();
    let mut rig = Rig::unstarted(Plan::default(), Default::default()).start(program.clone());
    program.set_trouble(Some(Trouble::CrashAt(83)));
    rig.play(holding(PUSH), 200);
    assert_eq!(
        (rig.events(), rig.place(), rig.score()),
        (vec!["failed at 83".into()], (83, 83), 83)
    );
    assert_eq!(rig.send(Command::Rewind(3)).wait(10).place(), (90, 90));
}

#[test]
fn the_recording_of_a_fault_shows_it_again() {
    let mut rig = Rig::new::<Counter<BREAKS_AT_100>>(Plan::default());
    let recording = finish(rig.wait(130).session().recording());
    let input = PlannedInput::Replay("run.replay".into(), recording.into());
    let mut again = Rig::new::<Counter<BREAKS_AT_100>>(Plan { input, ..Plan::default() });
    finish(again.driver.fast_forward(None, &[])).unwrap();
    assert!(matches!(again.finish(), Err(Failure::Fault(fault)) if fault.tick == 100));
}

#[test]
fn a_runner_that_does_not_answer_holds_up_no_caller() {
    let program = MockProgram::of::<Counter<1>>();
    let mut rig = Rig::unstarted(Plan::default(), Default::default()).start(program.clone());
    program.set_trouble(Some(Trouble::Hang));
    {
        let mut frame = pin!(rig.driver.handle(Command::Advance(vec![vec![]; 3])));
        let mut task = Context::from_waker(Waker::noop());
        assert!((0..1000).all(|_| frame.as_mut().poll(&mut task).is_pending()));
        program.set_trouble(None);
        finish(frame);
    }
    assert_eq!(rig.place(), (3, 3));
}
