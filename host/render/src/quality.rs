use std::time::Duration;

use crate::gl::Format;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Quality {
    #[default]
    Low,
    Medium,
    High,
}

/// What a quality may spend.
pub(crate) struct Budget {
    pub samples: i32,
    /// Of the picture that shaders can read back.
    pub format: Format,
    pub occlusion: bool,
    /// Of each cascade.
    pub shadow_side: u32,
    /// How many maps for lamps there are across and down, and the side of each.
    pub lamp_shadows: (u32, u32),
    pub lights_per_object: u32,
    pub leeway_pixels: f32,
    pub bounces: u8,
    pub mirror_passes: usize,
    /// How many mirrors deep glass still refracts. Further in, it only tints.
    pub refraction_depth: u8,
}

impl Quality {
    /// What `Frame::detail` tells a game.
    pub fn detail_factor(self) -> f32 {
        [0.5, 1.0, 1.5][self as usize]
    }

    pub(crate) fn budget(self) -> Budget {
        let pick = self as usize;
        Budget {
            samples: [0, 2, 4][pick],
            format: [Format::Scene, Format::Light, Format::Light][pick],
            occlusion: [false, false, true][pick],
            shadow_side: [1024, 1536, 2048][pick],
            lamp_shadows: [(0, 0), (4, 512), (5, 768)][pick],
            lights_per_object: [4, 8, 8][pick],
            leeway_pixels: [1.5, 0.5, 0.0][pick],
            bounces: [3, 5, 8][pick],
            mirror_passes: [12, 24, 64][pick],
            refraction_depth: [0, 1, 3][pick],
        }
    }
}

/// A quality, and the part of the target's width and height that is really drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detail {
    pub quality: Quality,
    pub scale: f32,
}

impl From<Quality> for Detail {
    fn from(quality: Quality) -> Self {
        Self { quality, scale: 1.0 }
    }
}

const LADDER: [(Quality, f32); 6] = [
    (Quality::High, 1.0),
    (Quality::Medium, 1.0),
    (Quality::Low, 1.0),
    (Quality::Low, 0.75),
    (Quality::Low, 0.62),
    (Quality::Low, 0.5),
];
/// A verdict is on the median frame of at least this long, and at least so many frames.
const VERDICT_TIME: Duration = Duration::from_millis(600);
const VERDICT_FRAMES: usize = 5;
const VSYNC_LEEWAY: Duration = Duration::from_micros(1300);
const FIRST_PATIENCE: u32 = 4;

/// Quality `auto`: finds the finest detail that holds the frame rate.
pub struct Governor {
    rung: usize,
    /// A frame over `slow` lowers the detail, and enough under `easy` raise it.
    slow: Duration,
    easy: Duration,
    frames: Vec<Duration>,
    easy_verdicts: u32,
    /// How many easy verdicts it takes to leave each rung upwards. Vsync hides how much time is to
    /// spare, so the way to know is to try, and each failure doubles the wait.
    patience: [u32; LADDER.len()],
}

impl Governor {
    /// With no GPU it aims at 30 frames a second, and otherwise at 60.
    pub(crate) fn new(in_software: bool) -> Self {
        let (rung, slow, easy) = if in_software { (2, 36, 21) } else { (0, 21, 18) };
        Self {
            rung,
            slow: Duration::from_millis(slow),
            easy: Duration::from_millis(easy),
            frames: Vec::new(),
            easy_verdicts: 0,
            // In software, medium costs several times what low does.
            patience: std::array::from_fn(|from| {
                if in_software && from <= rung { u32::MAX } else { FIRST_PATIENCE }
            }),
        }
    }

    pub fn detail(&self) -> Detail {
        let (quality, scale) = LADDER[self.rung];
        Detail { quality, scale }
    }

    /// Takes in how long a frame took to draw and show, on a screen that shows one in each `refresh`.
    pub fn note(&mut self, paint_time: Duration, refresh: Duration) {
        // On a slow screen even the lightest frame waits this much longer than the aim allows for.
        let waited = refresh.saturating_sub(self.easy - VSYNC_LEEWAY);
        self.frames.push(paint_time.saturating_sub(waited));
        let watched: Duration = self.frames.iter().map(|frame| self.easy.max(*frame)).sum();
        if self.frames.len() < VERDICT_FRAMES || watched < VERDICT_TIME {
            return;
        }
        let middle = self.frames.len() / 2;
        let median = *self.frames.select_nth_unstable(middle).1;
        self.frames.clear();
        self.easy_verdicts =
            if median < self.easy { self.easy_verdicts.saturating_add(1) } else { 0 };
        if median > self.slow && self.rung + 1 < LADDER.len() {
            self.rung += 1;
            self.patience[self.rung] = self.patience[self.rung].saturating_mul(2);
        } else if self.rung > 0 && self.easy_verdicts > self.patience[self.rung] {
            self.rung -= 1;
            self.easy_verdicts = 0;
        } else {
            return;
        }
        log::debug!("a frame took {median:?}, so the detail is now {:?}", self.detail());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rung of each frame, where a frame on each rung takes so many milliseconds.
    fn play(governor: &mut Governor, costs: [u64; 6], frames: usize) -> Vec<usize> {
        let frame = |_| {
            governor.note(Duration::from_millis(costs[governor.rung]), Duration::from_secs(1) / 60);
            governor.rung
        };
        (0..frames).map(frame).collect()
    }

    #[test]
    fn auto_settles_on_the_finest_detail_that_keeps_up_and_seldom_tries_a_finer() {
        let rungs = play(&mut Governor::new(false), [90, 50, 33, 16, 16, 16], 36_000);
        assert_eq!(rungs.iter().max(), Some(&3));
        assert!(rungs.iter().filter(|rung| **rung == 3).count() > 35_500);
    }

    #[test]
    fn auto_climbs_back_when_the_scene_gets_lighter_and_ignores_a_hitch() {
        let mut governor = Governor::new(false);
        assert_eq!(play(&mut governor, [60; 6], 200).last(), Some(&5));
        assert_eq!(play(&mut governor, [16; 6], 2000).last(), Some(&0));
        governor.note(Duration::from_secs(2), Duration::ZERO);
        assert!(play(&mut governor, [16; 6], 100).iter().all(|rung| *rung == 0));
    }

    #[test]
    fn a_slow_screens_vsync_is_no_load_but_a_frame_that_misses_it_is() {
        let (mut governor, refresh) = (Governor::new(false), Duration::from_secs(1) / 30);
        for (refreshes, rung) in [(1, 0), (2, 5), (1, 0)] {
            (0..3000).for_each(|_| governor.note(refresh * refreshes, refresh));
            assert_eq!(governor.rung, rung);
        }
    }

    #[test]
    fn with_no_gpu_auto_stays_at_low_and_lowers_the_scale() {
        let mut governor = Governor::new(true);
        assert_eq!(play(&mut governor, [200, 120, 5, 5, 5, 5], 2000).iter().min(), Some(&2));
        play(&mut governor, [200, 120, 50, 33, 25, 18], 500);
        assert_eq!(governor.detail(), Detail { quality: Quality::Low, scale: 0.75 });
    }
}
