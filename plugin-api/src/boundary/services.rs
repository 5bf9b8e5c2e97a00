use super::records::{Collider, Contact, Detour};

/// What a game may ask of the host.
pub trait Services {
    /// Says that a `wire::Callback` begins, which restarts the hang limit.
    fn enter(&self, callback: u32);
    /// Stores fixed colliders under a key, until `set_colliders` leaves the key out.
    fn store_colliders(&self, key: u64, colliders: &[Collider]);
    /// Replaces the world with these colliders (group 0) and stored groups (1 and up).
    fn set_colliders(&self, colliders: &[Collider], groups: &[u64]);
    /// Lists every pair of colliders that touch.
    fn contacts(&self) -> Vec<Contact>;
    /// Moves `probe` along its `motion`. The probe is `a` in the result.
    fn cast(&self, probe: Collider) -> Option<Contact>;
    /// Lists the colliders whose `heading` is blocked, with as much of it as is free.
    fn detours(&self) -> Vec<Detour>;
    /// Answers a `wire::Question`, while the hang limit does not run, or a `physics::Verb`, or takes a
    /// `wire::Notice`.
    fn request(&self, question: &[u8]) -> Option<Vec<u8>>;
}
