//! Sorts boxes by where they are, in a time that is in proportion to their number.

use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use wide::f32x4;

/// Boxes whose centres are all within so many units are in one spot, which no grid divides.
const SPOT: f32 = 0.001;

/// Sorts two or more items into the cells of a grid over their centres. Returns where each cell's
/// items start, and then where the last one's end.
///
/// The count of cells is a power of two. Each half of them is a half of the grid, cut across its
/// longest side, and so on down to one cell. Both halves of the whole have some items.
pub fn sort(items: &mut [u32], bounds: &[Aabb]) -> Vec<u32> {
    let centre = |item: &u32| {
        let Aabb { mins, maxs } = bounds[*item as usize];
        (lanes(mins) + lanes(maxs)) * 0.5
    };
    // These leave out a NaN.
    let (mut least, mut most) = (f32x4::splat(f32::MAX), f32x4::splat(f32::MIN));
    for centre in items.iter().map(centre) {
        least = centre.simd_lt(least).select(centre, least);
        most = most.simd_lt(centre).select(centre, most);
    }
    let (size, count) = (Vec3::from_slice((most - least).as_array()), items.len() as u32);
    if !size.is_finite() || size.max_element() < SPOT {
        return eighths(count);
    }
    let grid = Grid::new(least, size, count.ilog2());
    let placed: Vec<(u32, u32)> = items.iter().map(|it| (*it, grid.cell(centre(it)))).collect();

    let mut starts = vec![0; (1 << count.ilog2()) + 1];
    for (_, cell) in &placed {
        starts[*cell as usize] += 1;
    }
    let mut end = 0;
    for start in &mut starts {
        end += *start;
        *start = end;
    }
    for (item, cell) in placed.iter().rev() {
        let start = &mut starts[*cell as usize];
        *start -= 1;
        items[*start as usize] = *item;
    }
    starts
}

/// Eight cells that share the items as they come.
fn eighths(count: u32) -> Vec<u32> {
    (0..=8).map(|cell| (u64::from(count) * cell / 8) as u32).collect()
}

struct Grid {
    corner: f32x4,
    cells_per_unit: f32x4,
    /// The last slice along each axis.
    last: f32x4,
    /// For each slice along each axis, the bits that it gives to the numbers of its cells.
    slices: [Vec<u32>; 3],
}

impl Grid {
    /// Each cut doubles the cells, and is one bit of their numbers.
    fn new(corner: f32x4, size: Vec3, cuts: u32) -> Self {
        let (mut cell_size, mut bits) = (size, [0_u32; 3]);
        for cut in (0..cuts).rev() {
            let longest = cell_size.max_position();
            cell_size[longest] /= 2.0;
            bits[longest] |= 1 << cut;
        }
        // This counts upwards in some bits alone.
        let slices = bits.map(|bits| {
            let count = 1 << bits.count_ones();
            let next = |before: &mut u32, _| {
                Some(std::mem::replace(before, before.wrapping_sub(bits) & bits))
            };
            let mut slices = Vec::with_capacity(count);
            slices.extend((0..count).scan(0, next));
            slices
        });
        let last = Vec3::from(slices.each_ref().map(|it| (it.len() - 1) as f32));
        Self { corner, cells_per_unit: lanes(cell_size.recip()), last: lanes(last), slices }
    }

    #[inline(always)]
    fn cell(&self, point: f32x4) -> u32 {
        let at = (point - self.corner) * self.cells_per_unit;
        // A NaN goes in the last slice. No number is below 0.
        let at = at.simd_lt(self.last).select(at, self.last).fast_trunc_int().to_array();
        let slice = |axis: usize| self.slices[axis][at[axis] as usize];
        slice(0) | slice(1) | slice(2)
    }
}

#[inline(always)]
fn lanes(Vec3 { x, y, z }: Vec3) -> f32x4 {
    f32x4::from_array([x, y, z, z])
}
