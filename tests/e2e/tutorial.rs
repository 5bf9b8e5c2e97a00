//! The tutorial and the cheat sheet.
