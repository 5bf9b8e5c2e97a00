//! A plugin of the right version whose table is laid out differently.

extern crate raw_abi as abi_stable;

const VERSION: &str = "1.0.0";
include!("../foreign/module.rs");
