//! Positions of many boxes: their sets of squares, the steps between them, and a table to hold them.

pub mod bits;
pub mod carry;
pub mod distances;
pub mod frontier;
pub mod layout;
pub mod steps;
pub mod table;
pub mod traps;
