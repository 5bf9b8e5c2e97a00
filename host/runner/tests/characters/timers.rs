use crate::stage::*;

#[test]
fn a_timer_rings_once_unless_it_is_stopped_and_waits_while_it_is_held() {
    let mut stage = Stage::of(|it, ctx| {
        it.note(ctx, "ring", it.timer.rings(ctx));
        match ctx.tick() {
            5 | 50 | 100 => it.timer.start(ctx, 0.5),
            60..70 => it.timer.hold(ctx),
            110 => it.timer.stop(),
            20 => assert_eq!([it.timer.left(ctx), it.timer.progress(ctx)], [0.25, 0.5]),
            _ => {}
        }
    });
    assert_eq!(stage.run(200).state().ticks_of("ring"), [35, 90]);
}

#[test]
fn each_ease_runs_from_0_to_1_with_no_jump() {
    for ease in [Ease::Linear, Ease::In, Ease::Out, Ease::InOut, Ease::Overshoot, Ease::Bounce] {
        let shares = Vec::from_iter((0..=1000).map(|step| ease.at(step as f32 / 1000.0)));
        assert_eq!([shares[0], shares[1000]], [0.0, 1.0]);
        assert!(shares.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.005), "{ease:?}");
        assert_eq!(shares.iter().any(|it| *it > 1.01), ease == Ease::Overshoot);
    }
}

#[test]
fn an_eased_value_turns_back_from_where_it_is_and_moves_between_ticks() {
    let update = |it: &mut Play, ctx: &mut Context| {
        it.eased.to(ctx, if ctx.tick() < 30 { 60.0 } else { 0.0 }, 1.0, Ease::Linear)
    };
    let mut stage =
        Stage::new(update, |it, frame| _ = frame.model(MODEL, Vec3::X * it.eased.get(frame)));
    assert_near([10, 50, 50].map(|ticks| stage.run(ticks).leg(0.5).x).into(), [10.5, 14.75, 0.0]);
}

#[test]
fn a_fade_arrives_once_while_the_screen_is_covered_and_then_clears() {
    let update = |it: &mut Play, ctx: &mut Context| {
        if let Some(next) = it.fade.arrived(ctx) {
            it.note(ctx, &format!("at {next}"), true);
        }
        if ctx.tick() < 9 {
            it.fade.to(ctx, ctx.tick() as usize);
        }
    };
    let mut stage = Stage::new(update, |it, frame| frame.fade(&it.fade, Color::BLACK));
    let covers =
        [9, 9, 10, 9].map(|ticks| stage.run(ticks).scene(0.0).veil.map(|it| (it.a * 10.0).round()));
    assert_eq!(covers, [Some(5.0), Some(10.0), Some(4.0), None]);
    assert_eq!(stage.state().log, [(18, "at 0".into())]);
}

#[test]
fn text_stands_over_a_place_unless_that_is_behind_the_camera() {
    let mut stage = Stage::new(
        |_, _| {},
        |_, frame| {
            frame.text_over(Vec3::ZERO, "ahead");
            frame.text_over(Vec3::Z * 99.0, "behind");
        },
    );
    let [ahead, behind] = &stage.scene(0.0).hud[..] else { panic!() };
    assert!(ahead.spot.anchor == Anchor::Center && ahead.spot.offset.length() < 0.1);
    assert_eq!(behind.figure, plugin_api::wire::Figure::Nothing);
}
