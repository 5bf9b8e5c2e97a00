use glam::Vec3A;

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Aabb {
    pub centre: Vec3A,
    pub half: Vec3A,
}

impl Aabb {
    #[inline]
    pub fn distance_squared(&self, point: Vec3A) -> f32 {
        ((point - self.centre).abs() - self.half).max(Vec3A::ZERO).length_squared()
    }

    /// To its furthest corner.
    #[inline]
    pub fn far_distance_squared(&self, point: Vec3A) -> f32 {
        ((point - self.centre).abs() + self.half).length_squared()
    }

    pub(crate) fn around(boxes: impl Iterator<Item = Self>) -> Self {
        let (min, max) = boxes
            .fold((Vec3A::MAX, Vec3A::MIN), |(min, max), Self { centre, half }| {
                (min.min(centre - half), max.max(centre + half))
            });
        Self { centre: min.midpoint(max), half: (max - min) / 2.0 }
    }
}
