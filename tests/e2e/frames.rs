//! What a frame of many objects costs, in counts that do not depend on the machine.

use cabinet_scene::Composer;
use plugin_api::wire::{self, View};

use crate::bare::Bare;
use crate::harness::plugin;

#[test]
fn an_object_crosses_in_at_most_80_bytes_and_the_host_allocates_nothing_for_it() {
    let [few, many] = [1_000, 20_000].map(|cubes| {
        let (mut game, mut composer) =
            (Bare::start(plugin("swarm"), &[("cubes", cubes)]), Composer::default());
        let (drawing, objects) = game.draw(&View::default());
        assert_eq!(objects.len(), cubes as usize);
        let bytes = drawing.len() + size_of_val(&objects[..]);
        let counted = allocation_counter::measure(|| {
            composer.compose(wire::decode(&drawing).unwrap(), objects);
        });
        (bytes, counted.count_total)
    });
    assert!(many.0 - few.0 <= 80 * 19_000, "{few:?} {many:?}");
    // A list that doubles as it grows takes five more steps to hold twenty times as much.
    assert!(many.1 <= few.1 + 15, "{few:?} {many:?}");
}
