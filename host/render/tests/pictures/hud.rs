use cabinet_render::Quality;
use glam::{Vec2, uvec2};
use plugin_api::wire::{Figure, HudItem, Resource};
use plugin_api::{Anchor, Color};

use crate::studio::*;

fn item(figure: Figure, size: f32) -> HudItem {
    let spot = Anchor::BottomRight.by(0.0, 0.0);
    HudItem { figure, spot, pivot: Vec2::ONE, color: RED, size, ..HudItem::default() }
}

#[test]
fn the_hud_is_anchored_and_survives_nonsense() {
    let mut studio = Studio::new();
    studio.drawing.hud = vec![
        item(Figure::Panel(Vec2::splat(200.0)), 0.0),
        HudItem { wrap: Some(f32::NAN), ..item(Figure::Text("é\0".repeat(100_000)), f32::NAN) },
        item(Figure::Text(" ".into()), 1e30),
        item(Figure::Dot(f32::NAN), -1.0),
        HudItem {
            clip: Some([Vec2::NAN; 2]),
            ..item(Figure::Path(vec![Vec2::NAN, Vec2::INFINITY]), 1.0)
        },
        item(Figure::Polygon(Vec::new()), 0.0),
        HudItem { resource: Some(9), angle: f32::INFINITY, ..item(Figure::Image(Vec2::NAN), 0.0) },
    ];
    let image = studio.snap().image;
    assert_eq!(
        [(220, 110), (210, 110), (220, 98)].map(|at| image[at].0),
        [[255, 0, 0], [0; 3], [0; 3]]
    );
}

#[test]
fn an_image_is_the_right_way_up_and_can_be_clipped() {
    let mut studio = Studio::new();
    let resource = Some(studio.quarters());
    studio.drawing.hud = vec![HudItem {
        resource,
        color: Color::WHITE,
        ..item(Figure::Image(Vec2::splat(400.0)), 0.0)
    }];
    let hues = |picture: Picture| {
        [(196, 84), (236, 84), (196, 124), (236, 124)].map(|at| hue(picture.image[at].0))
    };
    assert_eq!(hues(studio.snap()), ["r", "g", "b", "rgb"]);
    studio.drawing.hud[0].clip = Some([Vec2::new(-400.0, -200.0), Vec2::ZERO]);
    assert_eq!(hues(studio.snap()), ["", "", "b", "rgb"]);
}

#[test]
fn text_is_written_in_the_games_own_font_or_else_in_the_usual_one() {
    let mut studio = Studio::new();
    studio.write("fixed.ttf", cabinet_media::letters::CODE_FONT);
    studio.write("broken.ttf", "not a font");
    let [usual, fixed, broken] = [None, Some("fixed.ttf"), Some("broken.ttf")].map(|file| {
        let resource = file.map(|file| studio.resource(Resource::Name(file.into())));
        studio.drawing.hud =
            vec![HudItem { resource, ..item(Figure::Text("líllíl".into()), 200.0) }];
        let image = studio.snap().image;
        image
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel[0] > 100)
            .map(|(x, ..)| SIZE.x - x)
            .max()
            .unwrap()
    });
    assert!(fixed > 3 * usual / 2 && broken == usual, "{usual}, {fixed} and {broken}");
}

#[test]
fn text_is_as_sharp_in_a_large_picture_as_in_a_small_one() {
    let mut studio = Studio::new();
    studio.drawing.hud = vec![item(Figure::Text("H".into()), 200.0)];
    // Twice the size has four times the pixels, and so would its edges if it were only stretched.
    let [small, large] = [uvec2(640, 360), uvec2(1280, 720)].map(|size| {
        let image = studio.gpu.screenshot(&[studio.scene()], size, Quality::Low).unwrap();
        image.pixels().filter(|pixel| (1..255).contains(&pixel[0])).count()
    });
    assert!(small > 0 && large < 3 * small, "{small} and {large}");
}

#[test]
fn numbers_and_latin_words_run_forwards_in_text_that_runs_backwards() {
    let mut studio = Studio::new();
    let mut written = |text: &str| {
        let spot = Anchor::TopLeft.by(0.0, 0.0);
        studio.drawing.hud =
            vec![HudItem { spot, pivot: Vec2::ZERO, ..item(Figure::Text(text.into()), 160.0) }];
        image::imageops::crop_imm(&studio.snap().image, 0, 0, 50, SIZE.y).to_image()
    };
    for word in ["\u{5e9}\u{5dc}\u{5d1}", "\u{62f}\u{648}\u{631}"] {
        // What comes last is at the left.
        assert!(written(&format!("{word} 1234")) == written("\u{200e}1234\u{200f}"));
        assert!(written(&format!("{word} 1234")) != written("\u{200e}4321\u{200f}"));
        assert!(written(&format!("{word} mill")) == written("\u{200e}mill\u{200f}"));
    }
}
