//! Lower bounds on the pushes that are left.

pub mod matching;
pub mod pairs;
