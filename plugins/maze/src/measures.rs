//! The palace's measures, in metres. The art generator reads this file too, so that the models
//! match what the laser hits.

/// The side of a cell.
pub const CELL: f32 = 3.6;
pub const WALL_HEIGHT: f32 = 3.1;
/// A pillar stands at every corner of every cell.
pub const PILLAR_RADIUS: f32 = 0.15;
pub const ARCH_THICKNESS: f32 = 0.22;
pub const LANTERN_HEIGHT: f32 = 1.98;
/// How high the campaign's beams run.
pub const BEAM_HEIGHT: f32 = 1.15;
/// The glass of a mirror on a stand.
pub const PANE_WIDTH: f32 = 1.2;
pub const PANE_BOTTOM: f32 = 0.55;
pub const PANE_TOP: f32 = 2.1;
const ARCH_FOOT: f32 = 2.15;
const ARCH_RISE: f32 = 0.72;

/// The height of the opening under an arch, this far from its middle.
pub fn headroom(aside: f32) -> f32 {
    let out = (aside.abs() / (CELL / 2.0 - PILLAR_RADIUS)).min(1.0);
    let (round, point) = ((1.0 - out * out).sqrt(), [1.0 - out; 5].iter().product::<f32>());
    ARCH_FOOT + ARCH_RISE * (0.76 * round + 0.24 * point)
}
