use glam::Vec2;

/// No hand starts a mouse moving this fast, in counts for each report.
const LEAST_POSITION: f32 = 64.0;
/// Positions beyond this are not pixels, but fractions of the screen in 15 or 16 bits.
const MOST_PIXELS: f32 = 8192.0;
const FRACTIONS_PER_COUNT: f32 = 24.0;

/// A virtual machine or a remote desktop may send the pointer's position where motion belongs,
/// which would spin the view. A position is never negative, and a real mouse's motion soon is.
#[derive(Default)]
pub struct Mouse {
    is_relative: bool,
    is_fractional: bool,
    position: Option<Vec2>,
    /// The last report, if its echo has yet to come.
    awaited: Option<Vec2>,
}

impl Mouse {
    /// Where every report comes twice: whether this is a second one.
    pub fn is_echo(&mut self, report: Vec2) -> bool {
        self.awaited = Some(report).filter(|_| self.awaited != Some(report));
        self.awaited.is_none()
    }

    /// The motion that a report stands for.
    pub fn motion(&mut self, report: Vec2) -> Vec2 {
        // A browser gives motion, and gathers a whole frame of it into one large report.
        self.is_relative |= report.min_element() < 0.0 || cfg!(target_family = "wasm");
        let is_position = report.min_element() > 0.0 || self.position.is_some();
        if self.is_relative || !is_position || report.length() < LEAST_POSITION {
            self.position = None;
            return report;
        }
        self.is_fractional |= report.max_element() > MOST_PIXELS;
        let motion = report - self.position.replace(report).unwrap_or(report);
        if self.is_fractional { motion / FRACTIONS_PER_COUNT } else { motion }
    }
}

#[test]
fn positions_become_motion_and_a_real_mouse_is_left_alone() {
    let motions = |reports: [(f32, f32); 3]| {
        let mut mouse = Mouse::default();
        reports.map(|report| <(f32, f32)>::from(mouse.motion(report.into())))
    };
    let moved = [(0.0, 0.0), (10.0, 0.0), (0.0, -5.0)];
    assert_eq!(motions([(640.0, 360.0), (650.0, 360.0), (650.0, 355.0)]), moved);
    assert_eq!(motions([(30000.0, 9000.0), (30240.0, 9000.0), (30240.0, 8880.0)]), moved);
    for flick in
        [[(3.0, -1.0), (400.0, 90.0), (420.0, 95.0)], [(2.0, 1.0), (100.0, 0.0), (9.0, 9.0)]]
    {
        assert_eq!(motions(flick), flick);
    }
}
