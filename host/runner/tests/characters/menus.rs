use cabinet_mock::finish;
use cabinet_session::Script;
use plugin_api::abi::Input;
use plugin_api::wire::{Kind, MenuEvent, Menus};

use crate::stage::*;

const FRUIT: [&str; 8] = ["Apple", "Banana", "Cherry", "Date", "Elder", "Fig", "Grape", "Kiwi"];

fn form() -> Stage {
    Stage::of(|it, ctx| {
        let menu = ctx.menu(Anchor::Center);
        menu.heading("Form");
        let edited = menu.field("Name", &mut it.text, 12);
        it.note(ctx, "edit", edited);
        menu.slider("Volume", &mut it.number, 0.0..=10.0);
        menu.toggle("Loud", &mut it.flag);
        menu.choice("Fruit", &mut it.index, &FRUIT);
        it.note(ctx, "saved", menu.button_if(it.flag, "Save"));
    })
}

fn menus(stage: &mut Stage) -> Menus {
    stage.scene(0.0).menus.unwrap().menus
}

/// The label that has the focus after each step.
fn tour(stage: &mut Stage, steps: &str) -> String {
    let label = |step: &str| {
        let tick = stage.session.tick();
        let menus = menus(stage.script(&format!("{tick} menu {step}")));
        menus.items[menus.focused(0).unwrap()].label.clone()
    };
    Vec::from_iter(steps.split(' ').map(label)).join(" ")
}

#[test]
fn letters_that_come_within_one_tick_all_arrive_in_order() {
    let state = form().script("0 type \"Maria #1 é世\"\n0 type ß and more").state();
    assert_eq!(state.text, "Maria #1 é世ß");
    assert_eq!(state.ticks_of("edit"), Vec::from_iter(1..=12));
}

#[test]
fn a_field_is_edited_at_its_caret_and_confirm_moves_on() {
    let steps = "type “Mxria”,menu backspace,menu home,menu backspace,menu right,menu delete,type a,menu end,type a,menu confirm,type z,menu right";
    let state =
        form().script(&steps.split(',').map(|it| format!("1 {it}\n")).collect::<String>()).state();
    assert_eq!((&*state.text, state.number), ("Maria", 0.5));
}

#[test]
fn each_item_is_worked_by_its_label_in_any_case_and_one_that_is_missing_is_warned_of() {
    let mut stage = form();
    let script = "0 click Save\n0 click \"LOUD\"\n0 click \"Save\"\n0 slide \"Volume\" 0.3\n0 click Fruit\n0 menu left\n0 menu left";
    let state = stage.script(script).state();
    assert_eq!(
        (state.flag, state.number, state.index, state.story()),
        (true, 3.0, 7, "saved".into())
    );
    stage.assert_warns(&["not in the menu, which has \"Name\", \"Volume\", \"Loud\", \"Fruit\""]);
}

#[test]
fn steps_pass_over_what_is_disabled_and_wrap_round() {
    assert_eq!(
        tour(&mut form(), "up down down next down down"),
        "Fruit Name Volume Loud Fruit Name"
    );
}

#[test]
fn steps_keep_their_column_in_a_grid_and_reach_past_a_slider_in_a_row() {
    let mut stage = Stage::of(|it, ctx| {
        let menu = ctx.menu(Anchor::Center);
        for labels in ["abc", "def", "gh"] {
            let row = menu.row();
            labels.chars().for_each(|label| _ = row.button(&label.to_string()));
        }
        let row = menu.row();
        row.slider("slider", &mut it.number, 0.0..=1.0);
        row.button("reset");
        let halves = ctx.menu(Anchor::Bottom).row();
        for labels in ["wx", "yz"] {
            let column = halves.column();
            labels.chars().for_each(|label| _ = column.button(&label.to_string()));
        }
    });
    let steps = "right down right right down left down right down down down right up left up";
    assert_eq!(tour(&mut stage, steps), "b e f f h g slider slider reset w x z y w slider");
}

#[test]
fn a_list_starts_on_its_choice_and_scrolls_to_the_focus() {
    let mut stage = Stage::of(|it, ctx| {
        it.index = it.index.max(1);
        let is_picked = ctx.menu(Anchor::Center).list("Fruit", &mut it.index, &FRUIT);
        it.note(ctx, FRUIT[it.index], is_picked);
    });
    assert_eq!(tour(&mut stage, "confirm end confirm up"), "Banana Kiwi Kiwi Grape");
    assert_eq!(menus(&mut stage).items[1].kind, Kind::List { first: 3, rows: 5 });
    assert_eq!(stage.state().story(), "Banana Kiwi");
}

#[test]
fn buttons_with_one_label_are_told_apart_and_one_that_is_renamed_keeps_the_focus() {
    let mut stage = Stage::of(|it, ctx| {
        let menu = ctx.menu(Anchor::Center);
        ["first", "second"].into_iter().for_each(|name| it.note(ctx, name, menu.button("Buy")));
        it.flag ^= menu.button(if it.flag { "On" } else { "Off" });
    });
    assert_eq!(stage.script("0 click \"Buy\" 2\n0 click Buy").state().story(), "second first");
    assert_eq!(tour(&mut stage, "up confirm confirm"), "Off On Off");
}

#[test]
fn clicks_in_one_tick_lead_through_several_screens() {
    let mut stage = Stage::of(|it, ctx| {
        it.index += usize::from(ctx.menu(Anchor::Center).button(FRUIT[it.index]))
    });
    assert_eq!(stage.script("0 click Apple\n0 click Banana\n0 menu confirm").state().index, 3);
}

#[test]
fn players_share_the_focus_of_a_common_menu_and_cannot_work_each_others() {
    let mut stage = Stage::of(|it, ctx| {
        let common = ctx.menu(Anchor::Top);
        ["one", "two"].into_iter().for_each(|name| it.note(ctx, name, common.button(name)));
        it.note(ctx, "own", ctx.menu_for(1, Anchor::Bottom).button("own"));
        it.note(ctx, "aside", ctx.menu(Anchor::Left).aside().button("aside"));
    });
    let script = "1 player 2 menu down\n3 menu confirm\n5 click own\n7 player 2 click own\n9 menu down\n9 menu confirm\n15 click aside";
    assert_eq!(stage.script(script).state().story(), "two own one aside");
}

#[test]
fn a_dialogue_types_itself_out_and_a_press_first_finishes_its_page() {
    let mut stage = Stage::of(|it, ctx| {
        if ctx.tick() == 0 {
            it.talk.say("Owl", "Who goes there, so late at night?");
            it.talk.say("You", "Me.");
        }
        let has_closed = it.talk.show(ctx);
        it.note(ctx, "closed", has_closed);
    });
    let shown = |stage: &mut Stage| match &menus(stage).items[1].kind {
        Kind::Speech { text, letters } => text[..*letters as usize].to_owned(),
        other => panic!("{other:?}"),
    };
    assert_eq!(shown(stage.run(8)), "Who goes");
    assert!(shown(stage.script("8 click Next")).ends_with("night?"));
    assert_eq!(shown(stage.script("12 click Next")), "Me");
    assert_eq!(stage.script("30 menu confirm").state().ticks_of("closed"), [30]);
    assert!(stage.scene(0.0).menus.is_none());
}

#[test]
fn a_rewind_shows_the_menu_as_it_was_and_a_written_script_does_the_same_again() {
    let mut stage = form();
    stage.script("0 type \"Zoë #\"\n0 slide Volume 0.7\n0 menu down\n0 menu confirm");
    let (end, last) = (stage.session.tick(), finish(stage.session.snapshot()).hash());
    let input = |tick| {
        stage
            .session
            .timeline()
            .inputs_for(stage.session.build(), tick)
            .first()
            .copied()
            .unwrap_or_default()
    };
    let written = Script::write_inputs(
        &stage.session.build().description,
        0,
        0,
        &Vec::from_iter((0..end).map(input)),
    );
    finish(stage.session.seek(3));
    assert_eq!(menus(&mut stage).items[2].kind, Kind::Field { text: "Zo".into(), caret: 0 });
    assert_eq!(finish(form().script(&written).session.snapshot()).hash(), last, "{written}");
}

#[test]
fn a_game_with_no_menu_has_no_trace_of_one_in_its_state() {
    let state =
        finish(Stage::of(|_, _| {}).script("0 type a\n0 menu down").session.snapshot()).state;
    assert!(!state.windows(5).any(|it| it == b"menus"));
}

#[test]
fn an_event_is_no_key_and_survives_the_merging_of_two_inputs() {
    let typed = Input::default().with_event(Some(MenuEvent::Letter(char::MAX)));
    for both in [typed.then(Input::default()), Input::default().then(typed)] {
        assert_eq!((both.event(), both.held), (Some(MenuEvent::Letter(char::MAX)), [0; 3]));
    }
}

#[test]
fn a_bad_line_for_a_menu_says_what_to_write() {
    for line in [
        "click",
        "click \"Buy\" 0",
        "click \"Buy",
        "type",
        "slide Volume",
        "slide Volume 2",
        "menu sideways",
    ] {
        let error = Script::parse(&format!("0 {line}")).unwrap_err().to_string();
        assert!(error.contains("write "), "{line}: {error}");
    }
}

#[test]
fn a_menu_keeps_the_steering_from_a_script_as_from_a_player_and_leaves_other_keys() {
    let mut stage = Stage::of(|it, ctx| {
        if (2..4).contains(&ctx.tick()) {
            ctx.menu_for(0, Anchor::Center).button("Close");
        }
        ctx.menu(Anchor::Top).aside().button("Shop");
        let keys = [Key::A, Key::D, Key::S, Key::W];
        it.note(ctx, "stands", ctx.steering(keys) == Vec2::ZERO);
        assert!(ctx.held(Key::I) && ctx.player(1).held(Key::W));
    });
    let script = "0 hold key:W\n0 stick left 1 0\n0 hold key:I\n0 player 2 hold key:W\n9 tap key:P";
    assert_eq!(stage.script(script).state().ticks_of("stands"), [3, 4]);
}

#[test]
fn a_menu_that_opens_beside_another_takes_the_focus() {
    let mut stage = Stage::of(|it, ctx| {
        it.flag |= ctx.menu(Anchor::Bottom).button("Shop");
        it.flag = it.flag && !ctx.menu(Anchor::Center).button("Close");
    });
    assert_eq!(tour(&mut stage, "confirm down down confirm"), "Close Shop Close Shop");
}
