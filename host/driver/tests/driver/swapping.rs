use cabinet_driver::{BuildEvent, CodeStatus, Command, Diagnostic, Plan};
use cabinet_mock::{CANNOT_DRAW, Counter, GrownCounter, PUSH, holding};
use serde_json::json;

use crate::rig::Rig;

#[test]
fn new_code_goes_on_from_the_same_tick_state_and_score() {
    let mut rig = Rig::new::<Counter<1>>(Plan::default());
    rig.play(holding(PUSH), 70).build::<Counter<100>>();
    assert_eq!(rig.events(), ["swapped at 70"]);
    assert_eq!((rig.wait(5).place(), rig.score()), ((75, 570), 70));
    assert_eq!(rig.send(Command::Restart).wait(2).place(), (2, 200));
}

#[test]
fn changed_fields_are_carried_over_and_named() {
    let mut rig = Rig::new::<Counter<1>>(Plan::default());
    rig.wait(9).build::<GrownCounter>();
    assert_eq!(rig.notices(), ["New code is running.\nNew fields: lives\nRemoved: kept"]);
    assert_eq!(rig.wait(1).state(), json!({"sum": 1009, "lives": 3}));
}

#[test]
fn code_that_fails_to_build_or_draw_changes_nothing() {
    let mut rig = Rig::new::<Counter<1>>(Plan::default());
    let errors = vec![Diagnostic::plain("no")];
    rig.wait(10).send(Command::Build(BuildEvent::Failed(errors))).wait(1);
    rig.build::<Counter<CANNOT_DRAW>>().wait(1);
    assert!(matches!(rig.driver.info().code, CodeStatus::Refused(_)));
    rig.build::<Counter<1>>().build::<Counter<1>>();
    assert_eq!(rig.events(), ["build failed at 10", "refused at 11", "unchanged at 12"]);
    assert_eq!((rig.place(), rig.session().is_assisted()), ((12, 12), false));
    assert_eq!(rig.send(Command::Restart).wait(2).place(), (2, 2));
}

#[test]
fn the_first_build_starts_the_game_and_changed_files_keep_it() {
    let mut rig = Rig::unstarted(Plan::default(), Default::default());
    rig.wait(5).build::<Counter<2>>().wait(5).send(Command::Reload(vec!["a.png".into()]));
    assert_eq!(rig.events(), ["started at 0", "reloaded at 5"]);
    assert_eq!((rig.wait(1).place(), rig.driver.info().reloads), ((6, 12), 1));
}
