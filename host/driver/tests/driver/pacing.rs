use std::time::Duration;

use cabinet_driver::{Pace, Pacer, Plan, PlannedInput};
use cabinet_mock::{Counter, WIN, holding};
use cabinet_protocol::Clock;

use crate::rig::Rig;

/// Shows frames at this rate for a second. Returns the tick.
fn second(rig: &mut Rig, pacer: &mut Pacer, rate: u32, pace: Pace) -> u64 {
    for _ in 0..rate {
        rig.clock.pass(Duration::from_nanos(1_000_000_000_u64.div_ceil(rate.into())));
        pacer.pass(rig.clock.now(), pace);
        let (build, tick) = (rig.session().build().clone(), rig.session().tick());
        rig.send(pacer.take_command(pace, (&build.description, tick), &mut []).0);
    }
    rig.session().tick()
}

#[test]
fn a_second_is_sixty_ticks_at_any_frame_rate_and_a_pause_is_owed_none() {
    for rate in [20, 60, 144] {
        let (mut rig, mut pacer) = (Rig::new::<Counter<1>>(Plan::default()), Pacer::default());
        pacer.pass(Duration::ZERO, Pace::Forward(1.0));
        let paces = [Pace::Forward(1.0), Pace::Forward(3.0), Pace::Backward(2)];
        assert_eq!(paces.map(|pace| second(&mut rig, &mut pacer, rate, pace)), [60, 240, 120]);
        pacer.pass(rig.clock.now(), Pace::Paused);
        assert_eq!(second(&mut rig, &mut pacer, 1, Pace::Forward(1.0)), 120);
        pacer.end = Some(130);
        assert_eq!(second(&mut rig, &mut pacer, rate, Pace::Forward(1.0)), 130);
    }
}

#[test]
fn a_demo_with_no_autopilot_plays_on_and_starts_again_when_it_ends() {
    let plan = Plan { input: PlannedInput::Demo, repeats: true, ..Plan::default() };
    let mut rig = Rig::new::<Counter<1>>(plan);
    assert_eq!(rig.wait(1).wait(9).play(holding(WIN), 1).place(), (10, 10));
    assert_eq!((rig.wait(3).place(), rig.driver.info().failure.is_none()), ((3, 3), true));
}

#[test]
fn a_benchmarks_rollbacks_change_nothing() {
    let [plain, rolled] = [None, Some(8)].map(|rollback| {
        let mut rig = Rig::new::<Counter<1>>(Plan { rollback, ..Plan::default() });
        (0..100).for_each(|_| _ = rig.wait(1));
        rig.snapshot()
    });
    assert_eq!(plain, rolled);
}
