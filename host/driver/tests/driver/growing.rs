use cabinet_driver::Plan;
use cabinet_mock::Counter;
use plugin_api::prelude::*;
use plugin_api::state::MAX_BYTES;

use crate::rig::Rig;

const BYTES_PER_TICK: usize = 400_000;
const LAST_THAT_FITS: u64 = (MAX_BYTES / BYTES_PER_TICK) as u64;

/// It panics at tick `PANICS_AT`, if it gets there.
#[derive(Serialize, Deserialize, Default)]
struct Hoarder<const PANICS_AT: u64> {
    sum: u64,
    attic: Attic,
}

#[derive(Serialize, Deserialize, Default)]
struct Attic {
    boxes: Vec<String>,
}

impl<const PANICS_AT: u64> Game for Hoarder<PANICS_AT> {
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self::default()
    }

    fn update(&mut self, ctx: &mut Context) {
        assert!(ctx.tick() != PANICS_AT, "it panics");
        self.sum += 1;
        self.attic.boxes.push("x".repeat(BYTES_PER_TICK));
    }

    fn draw(&self, _: &mut Frame) {}
}

#[test]
fn a_state_that_grows_is_warned_of_once_and_a_fix_goes_on_from_the_last_tick_that_fits() {
    let mut rig = Rig::new::<Hoarder<999>>(Plan { is_kept: true, ..Plan::default() });
    let warnings = rig.wait(60).output().warnings;
    assert_eq!(
        warnings,
        [
            "the game's state takes 22 MB, and the limit is 32: `state.attic.boxes` is growing, and will fill it in about 1 s"
        ]
    );
    assert_eq!(rig.wait(500).output().warnings, [""; 0]);
    let fault = rig.session().fault().cloned().unwrap();
    assert!(fault.message.contains("most of it in `state.attic.boxes`"), "{fault}");
    assert_eq!([fault.tick, rig.driver.info().tick()], [LAST_THAT_FITS; 2]);
    assert!(!rig.session().is_assisted());
    assert_eq!(rig.build::<Counter<1>>().wait(1).place(), (LAST_THAT_FITS + 1, LAST_THAT_FITS + 1));
}

#[test]
fn another_fault_past_the_limit_says_at_which_tick_the_game_is_kept() {
    let mut rig = Rig::new::<Hoarder<100>>(Plan::default());
    let fault = rig.wait(500).session().fault().cloned().unwrap();
    assert_eq!((fault.tick, rig.driver.info().tick()), (100, LAST_THAT_FITS));
    assert!(
        fault.message.starts_with(&format!("it panics\nThe game is kept at tick {LAST_THAT_FITS}"))
    );
}
