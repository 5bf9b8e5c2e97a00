use cabinet_driver::{Command, Plan};
use cabinet_mock::{CANNOT_DRAW, Counter, GrownCounter, MockProgram, PUSH, WIN, holding};
use plugin_api::Game;

use crate::rig::Rig;

fn kept() -> Plan {
    Plan { is_kept: true, ..Plan::default() }
}

fn resumed<G: Game>(earlier: &Rig) -> Rig {
    let plan = Plan { resumes: true, ..kept() };
    Rig::unstarted(plan, earlier.outside.clone()).start(MockProgram::of::<G>())
}

fn saved_at(rig: &Rig) -> Option<u64> {
    rig.outside.borrow().save.as_ref().map(|save| save.end)
}

#[test]
fn a_run_is_saved_every_twenty_seconds_and_when_it_is_left_unless_it_has_not_begun() {
    let mut rig = Rig::new::<Counter<1>>(kept());
    assert_eq!(
        [1199, 1, 1199].map(|ticks| saved_at(rig.wait(ticks))),
        [None, Some(1200), Some(1200)]
    );
    assert_eq!(saved_at(rig.send(Command::Restart)), Some(2399));
    rig.finish().unwrap();
    assert_eq!(saved_at(&rig), Some(2399));
}

#[test]
fn a_save_goes_on_exactly_with_its_past_and_also_on_new_code() {
    let mut rig = Rig::new::<Counter<1>>(kept());
    assert!(resumed::<Counter<1>>(&rig).driver.info().is_misused());
    rig.play(holding(PUSH), 130).finish().unwrap();

    let mut same = resumed::<Counter<1>>(&rig);
    assert_eq!((same.snapshot(), same.session().is_assisted()), (rig.snapshot(), false));
    assert_eq!(same.send(Command::Seek(41)).score(), 41);
    assert_eq!(resumed::<Counter<10>>(&rig).wait(2).place(), (132, 150));
}

#[test]
fn an_end_is_entered_once_and_only_an_unaided_run_adds_keepsakes() {
    let mut rig = Rig::new::<Counter<1>>(kept());
    rig.wait(1300).play(holding(PUSH), 1).play(holding(WIN), 1).wait(5).wait(5);
    assert_eq!((rig.driver.info().progress.place, saved_at(&rig)), (Some(1), None));

    assert_eq!(rig.send(Command::Restart).state()["kept"], 1300);
    rig.wait(9).send(Command::Rewind(2)).play(holding(PUSH), 1).play(holding(WIN), 1);
    assert_eq!(rig.send(Command::Restart).state()["kept"], 1300);
    let marks: Vec<bool> = rig.outside.borrow().results.iter().map(|run| run.assisted).collect();
    assert_eq!(marks, [false, true]);
}

#[test]
fn a_recording_that_cannot_be_written_is_told_of_and_play_goes_on() {
    let mut rig = Rig::new::<Counter<1>>(Plan { is_recorded: true, ..Plan::default() });
    assert_eq!(rig.wait(5).send(Command::Restart).notices(), ["the disk is full"]);
    assert_eq!((rig.wait(1).place(), saved_at(&rig)), ((1, 1), None));
    assert_eq!(rig.finish().unwrap_err().exit_status(), 2);
}

#[test]
fn a_save_stays_as_it_was_until_a_later_build_has_played_on_from_it() {
    let mut rig = Rig::new::<Counter<1>>(kept());
    rig.wait(30).finish().unwrap();
    let saved = rig.outside.borrow().save.clone();
    let failure = resumed::<Counter<CANNOT_DRAW>>(&rig).wait(5).finish().unwrap_err();
    assert!(failure.to_string().ends_with("is left as it was."), "{failure}");
    resumed::<GrownCounter>(&rig).finish().unwrap();
    assert_eq!(rig.outside.borrow().save, saved);
    resumed::<GrownCounter>(&rig).wait(1).finish().unwrap();
    assert_eq!(saved_at(&rig), Some(31));
}
