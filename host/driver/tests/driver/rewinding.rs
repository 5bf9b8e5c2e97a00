use cabinet_driver::{Command, Plan};
use cabinet_mock::{Counter, PUSH, WIN, holding};
use cabinet_session::tree::Path;

use crate::rig::Rig;

#[test]
fn each_stretch_is_rewound_on_its_own_build_and_play_goes_on_with_the_latest() {
    let mut rig = Rig::new::<Counter<1>>(Plan::default());
    rig.wait(100).build::<Counter<1000>>().wait(100);
    for (tick, sum) in [(150, 50_100), (70, 70), (200, 100_100), (100, 100), (90, 90)] {
        assert_eq!(rig.send(Command::Seek(tick)).place(), (tick, sum));
    }
    assert_eq!((rig.wait(5).place(), rig.driver.info().history.past), ((95, 5090), 0..95));
    assert_eq!(rig.send(Command::Rewind(1000)).place(), (0, 0));
}

#[test]
fn a_rewind_takes_back_an_ending_and_plays_no_sound_again() {
    let mut rig = Rig::new::<Counter<1>>(Plan::default());
    rig.play(holding(PUSH), 10).play(holding(WIN), 5);
    assert_eq!((rig.driver.info().is_stopped(), rig.session().take_sounds().len()), (true, 10));
    rig.send(Command::Rewind(5)).wait(20);
    assert_eq!((rig.place(), rig.score(), rig.session().take_sounds().len()), ((26, 26), 6, 0));
}

#[test]
fn an_edit_holds_from_its_tick_and_one_that_does_not_fit_is_refused() {
    let mut rig = Rig::new::<Counter<1>>(Plan::default());
    let set_sum = |sum: i64| Command::Edit(Path(vec!["sum".into()]), sum.into());
    rig.wait(10).send(set_sum(500)).wait(10).send(set_sum(-1));
    assert!(rig.notices()[0].starts_with("Not changed"));
    let places = [20, 15, 5].map(|tick| rig.send(Command::Seek(tick)).place());
    assert_eq!(places, [(20, 510), (15, 505), (5, 5)]);
}
