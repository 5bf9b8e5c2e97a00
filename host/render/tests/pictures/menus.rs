use cabinet_render::hud::{self, Hotspot, Role};
use egui::{Pos2, RawInput, Rect, vec2};
use plugin_api::wire::{Item, Kind, Menus, ShownMenus, Theme};
use plugin_api::{Anchor, Color};

use crate::studio::{BLUE, GREEN, RED, Studio, png};

/// Rows of two buttons. The first has the focus.
fn grid(rows: u32, width: f32, anchor: Anchor) -> ShownMenus {
    let kind = Kind::Menu { spot: anchor.into(), width, player: None, is_aside: false };
    let mut items = vec![Item { kind, ..Item::default() }];
    for row in 0..rows {
        items.push(Item { parent: Some(0), kind: Kind::Row, ..Item::default() });
        let button = |id| Item {
            id,
            parent: Some(1 + 3 * row),
            label: "A long label ".repeat(3),
            kind: Kind::Button,
        };
        items.extend([1, 2].map(|column| button(2 * row + column)));
    }
    let theme =
        Theme { panel: RED, button: BLUE, accent: GREEN, text: Color::BLACK, ..Theme::default() };
    ShownMenus { menus: Menus { items, focus: vec![Some(1)], quits: 0 }, theme, viewers: [0, 1] }
}

fn hotspots(studio: &Studio, screen: Rect) -> Vec<Hotspot> {
    let (context, mut hotspots) = (egui::Context::default(), Vec::new());
    cabinet_render::install_fonts(&context);
    let input = RawInput { screen_rect: Some(screen), ..RawInput::default() };
    context
        .run_ui(input, |ui| hotspots = hud::paint(ui.painter(), screen, &[studio.scene()]))
        .textures_delta
        .clear();
    hotspots
}

#[test]
fn a_menu_of_any_size_fits_any_window_and_its_buttons_stay_apart() {
    let mut studio = Studio::new();
    for (rows, width, anchor) in [
        (1, 440.0, Anchor::Center),
        (30, 440.0, Anchor::Top),
        (6, 5000.0, Anchor::BottomRight),
        (2, f32::NAN, Anchor::Left),
    ] {
        studio.drawing.menus = Some(grid(rows, width, anchor));
        for size in
            [vec2(1280.0, 720.0), vec2(960.0, 440.0), vec2(560.0, 1200.0), vec2(3440.0, 720.0)]
        {
            let screen = Rect::from_min_size(Pos2::ZERO, size);
            let all = hotspots(&studio, screen);
            assert!(
                all.iter().all(|it| screen.contains_rect(it.rect) && it.rect.is_positive()),
                "{rows} in {size}"
            );
            let buttons = Vec::from_iter(all.iter().filter(|it| it.role == Role::Button));
            assert_eq!(buttons.len() as u32, 2 * rows);
            assert!(
                buttons
                    .iter()
                    .all(|a| buttons.iter().all(|b| a == b || !a.rect.intersects(b.rect)))
            );
        }
    }
}

#[test]
fn a_menu_has_the_games_colours_and_images_and_a_fade_covers_it() {
    let mut studio = Studio::new();
    studio.drawing.menus = Some(grid(3, 1000.0, Anchor::Center));
    let plain = studio.snap();
    assert!(
        plain.count("r") > 300 && plain.count("g") > 300 && plain.count("b") > 3 * plain.count("g")
    );

    studio.write("frame.png", png(1, &[[255, 255, 0, 255]]));
    let theme = &mut studio.drawing.menus.as_mut().unwrap().theme;
    (theme.panel, theme.panel_image) = (Color::WHITE, "frame.png".into());
    assert!(studio.snap().count("rg") > 300);
    studio.drawing.veil = Some(Color::BLACK);
    assert!(studio.snap().image.iter().all(|part| *part == 0));
}

#[test]
fn a_malformed_menu_is_left_out_with_a_warning() {
    let mut studio = Studio::new();
    let breaks: [fn(&mut Vec<Item>); 3] = [
        |items| items[1].parent = Some(1),
        |items| items[2].parent = None,
        |items| {
            items.iter_mut().skip(1).zip(0..).for_each(|(item, parent)| item.parent = Some(parent))
        },
    ];
    for damage in breaks {
        let mut shown = grid(9, 440.0, Anchor::Center);
        damage(&mut shown.menus.items);
        studio.drawing.menus = Some(shown);
        let scene = studio.scene();
        assert!(scene.menus.is_none() && scene.problem.unwrap().contains("menu"));
    }
}
