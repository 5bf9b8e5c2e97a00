//! Corrects a finished picture, HUD and menus too, for colour blindness and against flashes.

use std::rc::Rc;

use cabinet_scene::shapes;
use glam::{Mat3, UVec2};

use crate::gl::{Filter, Format, State};
use crate::passes::Tools;
use crate::programs::{Kind, Switches, Unit, Variant};
use crate::uploads::Purpose;
use crate::{Error, Quality, Target};

/// The picture's brightness is followed in so many cells. Finer ones would smear what merely moves.
const CELLS: UVec2 = UVec2::new(6, 4);
/// A cell may brighten by this share of white in a second. With the leeway in `correct.frag.glsl`, three
/// flashes a second then swing by under a tenth, which is where WCAG begins to count one.
const RISE_PER_SECOND: f32 = 0.35;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Correction {
    pub color_blindness: Option<ColorBlindness>,
    /// The seconds since the last frame, if flashes are to be dimmed.
    pub dimming: Option<f32>,
}

/// By the kind of cone that is weak or missing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ColorBlindness {
    Red,
    Green,
    Blue,
}

impl ColorBlindness {
    /// What is seen of linear light with none of those cones, by Machado, Oliveira and Fernandes (2009).
    fn simulation(self) -> Mat3 {
        by_rows(match self {
            Self::Red => {
                [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]]
            }
            Self::Green => {
                [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]]
            }
            Self::Blue => {
                [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]]
            }
        })
    }

    /// Adds what would be lost to the channels that are seen.
    fn correction(self) -> Mat3 {
        let shift = by_rows(match self {
            Self::Red | Self::Green => [[0.0; 3], [0.7, 1.0, 0.0], [0.7, 0.0, 1.0]],
            Self::Blue => [[1.0, 0.0, 0.7], [0.0, 1.0, 0.7], [0.0; 3]],
        });
        Mat3::IDENTITY + shift * (Mat3::IDENTITY - self.simulation())
    }
}

fn by_rows(rows: [[f32; 3]; 3]) -> Mat3 {
    Mat3::from_cols_array_2d(&rows).transpose()
}

#[derive(Default)]
pub(crate) struct Corrector {
    /// The cells of the last frame, and which of the two targets they are in.
    cells: Option<(Rc<Target>, usize)>,
}

impl Corrector {
    /// `format` is the finest that the cells can have.
    pub fn apply(
        &mut self,
        tools: &mut Tools,
        target: &Target,
        correction: Correction,
        format: Format,
    ) -> Result<(), Error> {
        let before = self.cells.take();
        if correction == Correction::default() {
            return Ok(());
        }
        let copy = tools.uploads.target(Purpose::Uncorrected, Format::Color, target.size())?;
        target.stretch_to(&copy);
        let Some(picture) = &copy.color else { return Ok(()) };
        if let Some(seconds) = correction.dimming {
            let turn = before.as_ref().map_or(0, |(_, turn)| 1 - turn);
            let cells = tools.uploads.target(Purpose::Brightness(turn), format, CELLS)?;
            picture.make_mipmaps();
            tools.uploads.bind(picture, Unit::Scene, Filter::Bilinear)?;
            let last = before.as_ref().and_then(|(cells, _)| cells.color.as_ref());
            tools.uploads.bind(last.unwrap_or(picture), Unit::Texture, Filter::Nearest)?;
            let rise = if last.is_some() { RISE_PER_SECOND * seconds } else { 1.0 };
            cover(tools, &cells, Kind::Brightness, &[rise, CELLS.x as f32, CELLS.y as f32, 0.0])?;
            self.cells = Some((cells, turn));
        }
        let cells = self.cells.as_ref().and_then(|(cells, _)| cells.color.as_ref());
        tools.uploads.bind(picture, Unit::Scene, Filter::Nearest)?;
        tools.uploads.bind(cells.unwrap_or(picture), Unit::Texture, Filter::Linear)?;
        let matrix = correction.color_blindness.map_or(Mat3::IDENTITY, ColorBlindness::correction);
        let columns =
            [0, 1, 2].map(|it| matrix.col(it).extend(f32::from(cells.is_some())).to_array());
        cover(tools, target, Kind::Correct, columns.as_flattened())
    }
}

fn cover(tools: &mut Tools, target: &Target, kind: Kind, numbers: &[f32]) -> Result<(), Error> {
    let variant = Variant { kind, switches: Switches::empty(), lights: 0, quality: Quality::Low };
    let Some((program, _)) = tools.programs.essential(variant)? else { return Ok(()) };
    target.aim(target.whole(), target.whole());
    program.bind();
    program.set("cab_numbers", numbers);
    tools.gl.set(State::FLAT);
    tools.uploads.mesh(&shapes::card())?.repeat(1);
    Ok(())
}

#[test]
fn colours_that_look_alike_are_told_apart_and_grey_stays_grey() {
    use glam::{Vec3, vec3};
    let pairs = [
        (ColorBlindness::Red, vec3(0.8, 0.1, 0.2), vec3(0.05, 0.21, 0.2)),
        (ColorBlindness::Green, vec3(0.7, 0.15, 0.2), vec3(0.1, 0.4, 0.18)),
        (ColorBlindness::Blue, vec3(0.3, 0.3, 0.8), vec3(0.22, 0.42, 0.2)),
    ];
    for (kind, one, other) in pairs {
        let seen = |matrix: Mat3, color: Vec3| {
            kind.simulation() * (matrix * color).clamp(Vec3::ZERO, Vec3::ONE)
        };
        let gap = |matrix: Mat3| seen(matrix, one).distance(seen(matrix, other));
        assert!(gap(kind.correction()) > 2.0 * gap(Mat3::IDENTITY), "{kind:?}");
        assert!((kind.correction() * Vec3::splat(0.5)).abs_diff_eq(Vec3::splat(0.5), 1e-3));
    }
}
