//! A plugin of another major version.

extern crate raw_abi as abi_stable;

const VERSION: &str = "2.0.0";
include!("../foreign/module.rs");
