use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::physics::World;
use crate::{Colliders, Context, Frame, Hit, Info, Pilot};

/// A game: its whole state, and the rules that move it on.
///
/// Keep everything that changes in `Self`, and take time and chance from the [`Context`].
/// The host saves and restores `Self` at will, so statics, the wall clock and the order of a
/// `HashMap` make replays go wrong. `cabinet test` finds such faults.
///
/// Each tick calls [`update`](Self::update), moves what [`physics`](Self::physics) lists, calls
/// [`colliders`](Self::colliders), and then calls [`collide`](Self::collide) for each contact.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a game yet",
    note = "write `impl Game for {Self}` with `type Tag = ();`, `start`, `update` and `draw`"
)]
pub trait Game: Serialize + DeserializeOwned + 'static {
    /// The title, controls and options. Without it, the title is the package's name.
    const INFO: Info = Info::new("");

    /// What tells your colliders apart, usually a small enum. Write `()` if you have none.
    type Tag: Copy + 'static;

    /// Makes the state at tick 0.
    fn start(ctx: &mut Context) -> Self;

    /// Moves the game on by one tick, a sixtieth of a second.
    fn update(&mut self, ctx: &mut Context);

    /// Describes the picture. It runs once for each displayed frame, and changes nothing.
    fn draw(&self, frame: &mut Frame);

    /// Lists the shapes that can touch each other or be hit by a [`Cast`](crate::Cast).
    fn colliders(&self, out: &mut Colliders<Self::Tag>) {
        let _ = out;
    }

    /// Handles a contact. Each one comes twice, once from each side.
    fn collide(&mut self, ctx: &mut Context, hit: Hit<Self::Tag>) {
        let _ = (ctx, hit);
    }

    /// Lists what the host's [physics](crate::physics) moves, and what stands in its way.
    ///
    /// It runs several times in a tick, so it must change nothing itself.
    fn physics(&mut self, world: &mut World<Self::Tag>) {
        world.is_unused();
    }

    /// Handles the end of a contact between two things that [`physics`](Self::physics) still lists.
    /// Each one comes twice, once from each side.
    fn separate(&mut self, ctx: &mut Context, me: Self::Tag, other: Self::Tag) {
        let _ = (ctx, me, other);
    }

    /// Plays one tick by pressing buttons, for the launcher's preview and for tests.
    fn autopilot(&self, pilot: &mut Pilot) {
        pilot.resign();
    }
}
