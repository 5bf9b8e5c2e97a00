use egui::{pos2, vec2};
use plugin_api::wire::{ControlInfo, Description, Setup};

use super::*;

const ALL: Offer = Offer { plays: true, pauses: true, rewinds: true };

fn scheme_of(game: &Description) -> Scheme {
    Scheme::of(game, &Setup::default())
}

/// Each control is its name, its keys and perhaps its button on a pad: `fire Space F/South`.
fn game(controls: &[&str]) -> Description {
    let control = |text: &&str| {
        let (words, pad) = text.split_once('/').map_or((*text, None), |(a, b)| (a, Some(b.into())));
        let (name, keys) = words.split_once(' ').unwrap();
        let keys = keys.split(' ').map(String::from).collect();
        ControlInfo { name: name.into(), keys, pad, ..ControlInfo::default() }
    };
    Description { controls: controls.iter().map(control).collect(), ..Description::default() }
}

fn labels(buttons: &[(String, cabinet_session::Source)]) -> Vec<&str> {
    buttons.iter().map(|(label, _)| &**label).collect()
}

fn touches(game: &Description) -> Touches {
    let (scheme, screen) = (scheme_of(game), Rect::from_min_size(Pos2::ZERO, vec2(960.0, 480.0)));
    Touches { layout: Layout::new(&scheme, screen, ALL, false), scheme, ..Touches::default() }
}

#[test]
fn directions_go_on_the_stick_and_the_rest_get_buttons_with_the_busiest_first() {
    let controls = [
        "reset R/East",
        "left ArrowLeft/Left",
        "climb W/Up",
        "jump W Space",
        "go ArrowUp/RightTrigger",
    ];
    let flying = Description { sticks: true, ..game(&controls) };
    let scheme = scheme_of(&flying);
    assert_eq!(
        (labels(&scheme.buttons), &scheme.sticks[..]),
        (vec!["Go", "Jump", "Reset"], &[&[0][..]][..])
    );
    assert_eq!(hints(&flying), ["Reset", "Stick", "Stick", "Jump", "Go"]);
}

#[test]
fn each_kind_of_game_gets_the_sticks_that_it_needs() {
    let sticks = |game: &Description| format!("{:?}", scheme_of(game).sticks);
    assert_eq!(sticks(&game(&["left ArrowLeft", "right ArrowRight"])), "[[0, 1]]");
    assert_eq!(sticks(&game(&["left A", "aim-left ArrowLeft"])), "[[0], [1]]");
    assert_eq!(
        sticks(&Description { mouse_look: true, ..game(&["left A", "turn ArrowLeft"]) }),
        "[[0]]"
    );
    assert_eq!(sticks(&game(&["left A", "right D ArrowRight"])), "[[0]]");
    assert_eq!(sticks(&game(&["flap Space"])), "[]");
    assert_eq!(sticks(&Description { pointer: true, ..game(&[]) }), "[]");
    assert_eq!(labels(&scheme_of(&game(&[])).buttons), ["Space", "Enter"]);
}

#[test]
fn no_two_controls_overlap_and_all_are_on_the_screen() {
    let names = Vec::from_iter((0..30).map(|n| format!("c{n} Q/{}", ["South", "North"][n % 2])));
    for sticks in [&["left A"][..], &["left A", "aim ArrowLeft"]] {
        let scheme =
            scheme_of(&game(&[sticks, &Vec::from_iter(names.iter().map(|it| &**it))].concat()));
        assert_eq!((scheme.buttons.len(), scheme.drawer.len()), (6, 24));
        for (size, is_open) in [vec2(960.0, 480.0), vec2(560.0, 960.0)]
            .into_iter()
            .flat_map(|it| [(it, false), (it, true)])
        {
            let screen = Rect::from_min_size(Pos2::ZERO, size);
            let layout = Layout::new(&scheme, screen, ALL, is_open);
            for button in &layout.buttons {
                assert!(screen.contains_rect(button.rect), "{} on {size:?}", button.label);
                let rim =
                    [button.rect.left_center(), button.rect.center_top(), button.rect.center()];
                assert!(
                    rim.iter().all(|at| layout.button_at(*at) == Some(button.purpose)),
                    "{}",
                    button.label
                );
            }
        }
    }
}

#[test]
fn one_thumb_walks_while_the_other_fires_and_aims() {
    let game = Description { mouse_look: true, ..game(&["forward W", "fire MouseLeft"]) };
    let (mut touches, mut devices) = (touches(&game), Devices::default());
    let (fire, thumb) = (touches.layout.buttons.last().unwrap().rect.center(), pos2(300.0, 400.0));
    for (finger, phase, at) in [
        (1, TouchPhase::Start, thumb),
        (2, TouchPhase::Start, fire),
        (1, TouchPhase::Move, thumb - vec2(0.0, 200.0)),
        (2, TouchPhase::Move, fire + vec2(40.0, 0.0)),
    ] {
        assert_eq!(touches.take(finger, phase, at, 1.0, &mut devices), None);
    }
    let input = devices.take(&game);
    assert!(input.is_held(0) && input.is_held(1) && (input.look_degrees().x - 10.0).abs() < 0.1);

    touches.take(2, TouchPhase::Cancel, fire, 1.0, &mut devices);
    assert_eq!([0, 1].map(|bit| devices.take(&game).is_held(bit)), [true, false]);
    touches.let_go(&mut devices);
    assert_eq!(devices.take(&game).stick(0), Vec2::ZERO);
}

#[test]
fn a_finger_is_the_pointer_of_a_game_that_has_one_but_not_on_the_hosts_buttons() {
    let game = Description { pointer: true, ..game(&["pick MouseLeft"]) };
    let (mut touches, mut devices) = (touches(&game), Devices::default());
    let pause = touches.layout.buttons[0].rect.center();
    assert_eq!(
        touches.take(1, TouchPhase::Start, pause, 1.0, &mut devices),
        Some((HostAction::Pause, true))
    );
    assert!(!devices.take(&game).is_held(0));
    touches.take(2, TouchPhase::Start, pos2(100.0, 400.0), 1.0, &mut devices);
    assert!(devices.take(&game).is_held(0) && touches.pointed == Some(pos2(100.0, 400.0)));
}

#[test]
fn a_control_of_another_mode_has_no_button() {
    let mut game = game(&["fire Space", "dash X"]);
    game.controls[1].mode = Some("campaign".into());
    let choices = vec!["classic".into(), "campaign".into()];
    game.options.push(plugin_api::wire::OptionInfo {
        name: "mode".into(),
        max: 1,
        choices,
        ..Default::default()
    });
    let campaign = Setup { options: [("mode".into(), 1)].into(), ..Setup::default() };
    assert_eq!(labels(&scheme_of(&game).buttons), ["Fire"]);
    assert_eq!(labels(&Scheme::of(&game, &campaign).buttons), ["Fire", "Dash"]);
}
