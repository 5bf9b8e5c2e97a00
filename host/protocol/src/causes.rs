//! The words for faults that every kind of runner can have.

use crate::MAX_MEMORY_BYTES;

pub const STACK_OVERFLOW: &str =
    "stack overflow: a function calls itself without end, or a local value is huge";
pub const OUT_OF_MEMORY: &str = "memory ran out";
pub const GROWING_LIST: &str =
    "look for a list that only grows, or for values that are never dropped";

pub fn out_of_memory(advice: &str) -> String {
    format!("{OUT_OF_MEMORY}: a game may use {} GB; {advice}", MAX_MEMORY_BYTES >> 30)
}
