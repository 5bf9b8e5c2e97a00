use glam::Vec3;

use super::list::{motion_of, set_motion};
use crate::abi::physics::{Lists, Motion, Rigid, Verb};
use crate::{Body, Context};

/// # Physics
impl Context {
    /// Strikes a body that `physics` lists, at a point of the world. Its velocity changes by
    /// `impulse` over its mass, and it starts to spin unless the blow is aimed at its centre.
    ///
    /// The body is known by where it is, so strike it before you move it.
    #[track_caller]
    pub fn impulse(&self, body: &mut Body, impulse: Vec3, point: Vec3) {
        let (bodies, solids) = &*self.link.solids.borrow();
        let motion = motion_of(body);
        let is_it = |it: &Rigid| it.kind == Rigid::LOOSE && it.motion.position == motion.position;
        let Some(index) = bodies.iter().position(is_it) else {
            let place = std::panic::Location::caller();
            self.assets().warn(&format!(
                "`impulse` at {}:{} is given a body that `physics` has not listed as loose where it \
                 now is, so its mass counts as 1",
                place.file(),
                place.line()
            ));
            body.velocity += impulse;
            return;
        };
        let [first, end] =
            [index, index + 1].map(|body| solids.partition_point(|it| (it.body as usize) < body));
        let request = Verb::Impulse.request().with(&[Rigid { motion, ..bodies[index] }]);
        let request =
            request.with(&solids[first..end]).with(&[impulse.to_array(), point.to_array()]);
        let answer = self.link.host.request(&request.0).unwrap_or_default();
        if let [motion] = Lists(&answer).list::<Motion>()[..] {
            set_motion(body, &motion);
        }
    }
}
