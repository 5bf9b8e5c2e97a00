use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Context, state};

const MAX_BYTES: usize = 64 << 10;

/// # From one run to the next
///
/// ```
/// # use plugin_api::prelude::*;
/// # fn run(ctx: &mut Context) {
/// let visits = ctx.kept::<u32>("visits").unwrap_or(0); // in `start`
/// ctx.keep("visits", &(visits + 1));
/// # }
/// ```
impl Context {
    /// Keeps a value of up to 64 kB for later runs, such as a best lap. A game may have 64 of them.
    ///
    /// Nothing is kept from a run that was rewound or edited, or that nobody played.
    #[track_caller]
    pub fn keep(&mut self, name: &str, value: &impl Serialize) {
        let bytes = match state::to_bytes(value) {
            Ok(bytes) => bytes,
            Err(error) => panic!("\"{name}\" cannot be kept: {error}"),
        };
        let size = bytes.len() + name.len();
        assert!(
            size <= MAX_BYTES,
            "\"{name}\" takes {size} bytes, but at most {MAX_BYTES} can be kept"
        );
        self.new_keepsakes.insert(name.into(), bytes);
    }

    /// What an earlier run kept under this name. Only `start` may ask. If the type has changed
    /// since, its new fields are zero or empty.
    ///
    /// There is nothing under `cabinet run`, `test` and `dev`, so that they always start alike.
    #[track_caller]
    pub fn kept<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let Some(earlier_keepsakes) = &self.earlier_keepsakes else {
            panic!("`kept` works only in `start`: read \"{name}\" there, and put it in your state");
        };
        let old = state::parse(earlier_keepsakes.get(name)?).ok()?;
        state::carry(&old, &old, &|reader| T::deserialize(reader)).ok().map(|(value, _)| value)
    }
}
