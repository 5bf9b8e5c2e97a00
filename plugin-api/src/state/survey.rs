//! Tells the types of other crates from a game's own. Their fields are private and depend on each
//! other, so the host must never set one alone.

/// The crates whose types have no such fields.
const OPEN_CRATES: [&str; 5] = ["core", "alloc", "std", "glam", "plugin_api"];
/// These are saved as what they hold.
const WRAPPERS: [&str; 8] = ["Box", "Rc", "Arc", "Cell", "RefCell", "Mutex", "RwLock", "Option"];

/// Takes two names as `type_name` gives them.
pub(super) fn is_foreign(mut name: &str, game: &str) -> bool {
    loop {
        name = name.trim_start_matches('&');
        let (outer, inner) = name.split_once('<').unwrap_or((name, ""));
        // A primitive, a tuple and an array are of no crate.
        let Some((owner, rest)) = outer.split_once("::").filter(|_| !outer.starts_with(['(', '[']))
        else {
            return false;
        };
        if !OPEN_CRATES.contains(&owner) {
            return game.split("::").next() != Some(owner);
        }
        if !rest.rsplit("::").next().is_some_and(|short| WRAPPERS.contains(&short)) {
            return false;
        }
        name = inner;
    }
}

#[test]
fn a_type_is_foreign_by_its_own_crate_and_not_by_what_it_lists() {
    let foreign = |name| is_foreign(name, "frog::Game");
    assert!(foreign("slab::Slab<frog::Fly>"));
    assert!(foreign("&core::option::Option<alloc::boxed::Box<slab::Slab<u8>>>"));
    for own in ["f32", "frog::Pond<slab::Slab<u8>>", "alloc::vec::Vec<slab::Slab<u8>>"] {
        assert!(!foreign(own), "{own}");
    }
    assert!(!foreign("(slab::Slab<u8>, u8)") && !foreign("core::option::Option<u8>"));
}
