use std::rc::Rc;

use crate::abi::Services;
use crate::wire::{self, Notice};

/// While this lives, the host gives the game the time that it gives to `start`.
pub(crate) struct Loading(Rc<dyn Services>);

impl Loading {
    pub(crate) fn begin(host: &Rc<dyn Services>) -> Self {
        host.request(&wire::encode(&Notice::Loading(true)));
        Self(host.clone())
    }
}

impl Drop for Loading {
    fn drop(&mut self) {
        self.0.request(&wire::encode(&Notice::Loading(false)));
    }
}
