//! The campaign's rules, checked on the real game through ordinary input.
