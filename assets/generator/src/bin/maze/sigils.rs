//! The campaign's white signs and patterns, which the game tints, and the hand mirror's frame.

use cabinet_art::prelude::*;

use crate::tiles::star;
use crate::wings::snowflake;

fn white(distance: f32, softness: f32) -> Vec4 {
    Vec3::ONE.extend(flat::fill(distance, softness))
}

/// A triangle for red, a square for green and a circle for blue. With no primary, it is a sun.
fn shapes(at: Vec2, primaries: usize) -> f32 {
    let shape = |primary: usize, at: Vec2| match primary {
        0 => flat::polygon(at, &[vec2(0.0, 0.58), vec2(-0.55, -0.38), vec2(0.55, -0.38)]),
        1 => flat::rectangle(at, Vec2::splat(0.42), 0.03),
        _ => flat::circle(at, 0.48),
    };
    let own: Vec<usize> = (0..3).filter(|primary| primaries & (1 << primary) != 0).collect();
    let (places, size): (&[Vec2], f32) = match own.len() {
        0 => return flat::star(at, 12, 0.38, 0.64).max(0.04 - (at.length() - 0.25).abs()),
        1 => (&[Vec2::ZERO], 1.0),
        2 => (&[vec2(-0.34, 0.0), vec2(0.35, 0.0)], 0.62),
        _ => (&[vec2(0.0, 0.32), vec2(-0.3, -0.24), vec2(0.3, -0.24)], 0.52),
    };
    let placed = own.into_iter().zip(places);
    placed.map(|(primary, place)| shape(primary, (at - place) / size) * size).fold(1.0, f32::min)
}

fn on_disc(at: Vec2, figure: f32) -> Vec4 {
    let figure = figure.min((at.length() - 0.86).abs() - 0.05);
    over(white(figure, 0.03), rgb(0x181430).extend(flat::fill(flat::circle(at, 0.96), 0.03)))
}

fn numeral(at: Vec2, strokes: usize) -> f32 {
    let half = 0.14 * strokes as f32;
    let stems = (0..strokes).map(|stroke| {
        flat::rectangle(at - Vec2::X * (0.28 * stroke as f32 + 0.14 - half), vec2(0.075, 0.42), 0.0)
    });
    stems.fold(flat::rectangle(at.abs() - Vec2::Y * 0.42, vec2(half + 0.08, 0.045), 0.0), f32::min)
}

fn eye(at: Vec2, is_open: bool) -> f32 {
    let lid = flat::circle(at.with_y(at.y.abs() + 0.42), 0.76);
    if is_open {
        return (lid.abs() - 0.05).min(flat::circle(at, 0.2));
    }
    let lashes = [-0.5_f32, 0.0, 0.5].map(|angle| {
        let (hinge, way) = (Vec2::Y * 0.6, vec2(angle.sin(), -angle.cos()));
        flat::line(at, hinge + way * 0.76, hinge + way * 1.0, 0.045)
    });
    let lid = (flat::circle(at - Vec2::Y * 0.6, 0.76).abs() - 0.055).max(at.y - 0.15);
    lashes.into_iter().fold(lid, f32::min)
}

/// In the order of the game's `Sigil`.
pub fn sheet() -> Canvas {
    let grain = Noise2::new(1, 14);
    let cell = |cell: usize| {
        Canvas::sprite(96, |at| match cell {
            0..8 => on_disc(at, shapes(at, cell)),
            8..16 => {
                let figure = shapes(at / 1.25, cell - 8);
                over(white(figure, 0.03), rgb(0x181430).extend(flat::fill(figure - 0.07, 0.03)))
            }
            16..19 => on_disc(at, numeral(at, cell - 15)),
            19 => on_disc(at, star(at, 0.62).max(-star(at, 0.28))),
            20 | 21 => on_disc(at, eye(at, cell == 21)),
            22 => {
                let (folded, tip) = (at.with_x(at.x.abs()), vec2(0.0, 0.78));
                let strokes =
                    [vec2(0.0, -0.8), vec2(0.5, 0.2)].map(|end| flat::line(folded, tip, end, 0.1));
                white(strokes[0].min(strokes[1]) + 0.04 * grain.fbm(at, 2), 0.04)
            }
            _ => CLEAR,
        })
    };
    Canvas::sheet(8, &Vec::from_iter((0..24).map(cell)))
}

/// The leading of a window: a round light among diamonds.
pub fn tracery() -> Canvas {
    Canvas::paint(384, 330, 2, |uv| {
        let at = vec2((uv.x - 0.5) * 3.6, (1.0 - uv.y) * 3.1);
        let round = flat::circle(at - Vec2::Y * 2.05, 0.45);
        let mullions = (at.x.abs() - 0.9).abs().min((at.y - 0.6).abs()) - 0.022;
        let diagonal = vec2(at.x + at.y, at.x - at.y) / 0.6;
        let diamonds = (diagonal - diagonal.round()).abs().min_element() * 0.42 - 0.012;
        let border = diamonds.max((0.9 - at.x.abs()).min(at.y - 0.6));
        white(mullions.min(border).min(round.abs() - 0.02), 0.01)
    })
}

/// What a phantom wall or bridge is made of.
pub fn lattice() -> Canvas {
    Canvas::sprite(256, |at| {
        let within = at * 1.5 - (at * 1.5).round();
        let stars = (star(within, 0.5).abs() - 0.05).min(star(within, 0.22)) / 1.5;
        white(stars.min(0.93 - at.abs().max_element()), 0.008)
    })
}

/// A splitter is silvered in stripes.
pub fn stripes() -> Canvas {
    Canvas::sprite(96, |at| {
        let stripe =
            flat::fill((((at.x + 1.3 * at.y) * 2.5).rem_euclid(1.0) - 0.5).abs() - 0.25, 0.06);
        Vec3::ONE.extend(0.12 + 0.55 * stripe)
    })
}

/// For the edges of the screen.
pub fn frost() -> Canvas {
    let ferns = Noise2::new(2, 7);
    Canvas::paint(320, 180, 1, |uv| {
        let out = (2.0 * uv - 1.0).abs().powf(3.0).element_sum();
        let opacity = smoothstep(0.35, 1.5, out + 0.7 * ferns.ridged(uv, 4) - 0.3);
        rgb(0xc8fff4).extend((opacity * 24.0).round() / 28.0)
    })
}

/// Its opening is 1 by 0.7, in a picture that is 1.3 by 1.9.
pub fn hand_mirror() -> Canvas {
    Canvas::paint(338, 494, 2, |uv| {
        let at = (uv - 0.5) * vec2(1.3, -1.9);
        let opening = flat::rectangle(at, vec2(0.49, 0.34), 0.12);
        let rim = flat::rectangle(at, vec2(0.56, 0.41), 0.12).max(-opening);
        let corner = at.abs() - vec2(0.5, 0.35);
        let crest = at - Vec2::Y * 0.46;
        let waist = 0.036 + 0.03 * (30.0 * at.y).sin().max(0.0).powi(4);
        let handle = flat::line(at, vec2(0.0, -0.42), vec2(0.0, -1.0), waist);
        let bosses = star(corner, 0.1).min(flat::circle(crest, 0.115));
        let shape = rim.min(handle).min(bosses);

        let depth = if bosses < 0.0 { bosses } else { shape };
        let polish =
            0.45 + 0.5 * smoothstep(0.0, -0.02, depth) + 0.25 * (9.0 * (at.x + at.y)).sin();
        let beads =
            smoothstep(0.008, 0.012, (opening - 0.036).abs()).max((120.0 * (at.x + at.y)).sin());
        let enamel = star(corner, 0.05).min(flat::circle(crest, 0.09));
        let silver = rgb(0xd8e4f0) * polish * if bosses < 0.0 { 1.0 } else { 0.4 + 0.6 * beads };
        let color = silver.lerp(rgb(0x186080), flat::fill(enamel, 0.004));
        let color = color.lerp(Vec3::ONE, flat::fill(snowflake(crest / 0.08) - 0.03, 0.04));
        color.extend(flat::fill(shape, 0.004))
    })
}
