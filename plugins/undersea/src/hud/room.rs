//! Keeps count of which parts of the screen are taken, so that no marker covers anything else.

use plugin_api::prelude::*;

/// Markers for what is out of view lie on an oval, whose radii are this share of the screen's.
const OVAL: Vec2 = vec2(0.62, 0.6);
const GAP: f32 = 4.0;

/// All places are in HUD units from the middle of the screen.
pub struct Room {
    screen: Vec2,
    /// Each box's middle and size.
    taken: Vec<(Vec2, Vec2)>,
}

impl Room {
    pub fn new(frame: &Frame) -> Self {
        Self { screen: frame.hud_size(), taken: Vec::new() }
    }

    /// Takes the room of a panel of this size at this spot.
    pub fn claim(&mut self, spot: Spot, size: Vec2) {
        let side = spot.anchor.fraction() - 0.5;
        self.taken.push((side * (self.screen - size) + spot.offset, size));
    }

    /// Takes a box about a middle, if it is free and on screen.
    pub fn try_claim(&mut self, middle: Vec2, size: Vec2) -> Option<Spot> {
        let overlaps = |(other, its_size): &(Vec2, Vec2)| {
            (middle - *other).abs().cmplt((size + *its_size) / 2.0 + GAP).all()
        };
        if self.taken.iter().any(overlaps) || (2.0 * middle.abs() + size).cmpgt(self.screen).any() {
            return None;
        }
        self.taken.push((middle, size));
        Some(Anchor::Center.by(middle.x, middle.y))
    }

    /// Takes the free box that is nearest to the oval in this direction.
    pub fn claim_towards(&mut self, way: Vec2, size: Vec2) -> Option<Spot> {
        let radii = OVAL * self.screen / 2.0;
        let turns = [0.0, 0.22, -0.22, 0.45, -0.45];
        let mut tries =
            [1.0, 0.8, 0.6, 0.4].into_iter().flat_map(|share| turns.map(|turn| (share, turn)));
        tries.find_map(|(share, turn)| {
            self.try_claim(Vec2::from_angle(turn).rotate(way) * radii * share, size)
        })
    }
}

#[test]
fn markers_that_want_one_place_keep_clear_of_each_other_and_of_the_gauges() {
    let mut room = Room { screen: vec2(853.0, 480.0), taken: Vec::new() };
    room.claim(Anchor::BottomLeft.into(), vec2(212.0, 184.0));
    for _ in 0..4 {
        assert!(room.claim_towards(vec2(-0.7, 0.7), Vec2::splat(60.0)).is_some());
    }
    for (index, (middle, size)) in room.taken.iter().enumerate() {
        for (other, its_size) in &room.taken[..index] {
            assert!((*middle - *other).abs().cmpge((*size + *its_size) / 2.0).any());
        }
    }
}
