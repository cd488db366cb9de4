//! Counting what a test has checked, so that it cannot pass by skipping its cases.

use std::cell::RefCell;
use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::{TestCaseResult, TestRunner};

use super::seeded;

/// How many cases of each kind were checked.
#[derive(Default)]
pub struct Tally(RefCell<BTreeMap<String, usize>>);

impl Tally {
    pub fn add(&self, kind: &str) {
        self.add_if(kind, true);
    }

    pub fn add_if(&self, kind: &str, is_of_kind: bool) {
        *self.0.borrow_mut().entry(kind.to_owned()).or_default() += usize::from(is_of_kind);
    }

    /// Set each minimum a little under the real count, which `--nocapture` shows.
    #[track_caller]
    pub fn assert_at_least(&self, minimums: &[(&str, usize)]) {
        let counts = self.0.borrow();
        println!("checked {counts:?}");
        for &(kind, minimum) in minimums {
            let count = counts.get(kind).copied().unwrap_or(0);
            assert!(count >= minimum, "only {count} cases of {kind:?}, not {minimum}");
        }
    }
}

/// Runs seeded cases as `proptest!` does, and then requires the minimum of each kind.
#[track_caller]
pub fn check_cases<S: Strategy>(
    cases: u32,
    minimums: &[(&str, usize)],
    strategy: S,
    check: impl Fn(S::Value, &Tally) -> TestCaseResult,
) {
    let tally = Tally::default();
    if let Err(error) = TestRunner::new(seeded(cases)).run(&strategy, |case| check(case, &tally)) {
        panic!("{error}");
    }
    tally.assert_at_least(minimums);
}
