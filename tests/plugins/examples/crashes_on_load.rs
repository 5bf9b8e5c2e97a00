//! Aborts as soon as the host asks for its module.

#![allow(unreachable_code, clippy::diverging_sub_expression)]

plugin_api::export_module!(std::process::abort());
