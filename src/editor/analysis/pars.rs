//! The pars of a bundle. The Export dialog finds them, and the write that follows has them ready.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use crate::bundle::{Lack, Par, Task, find_pars};
use crate::cancel::Cancel;
use crate::solver::Budget;
use crate::solver::threads::locked;

/// All clones share them.
#[derive(Clone, Default)]
pub struct Pars(Arc<Mutex<HashMap<Task, Result<Par, Lack>>>>);

impl Pars {
    pub fn of(&self, task: &Task) -> Option<Result<Par, Lack>> {
        locked(&self.0).get(task).cloned()
    }

    /// Finds those that are not known, and calls `on_found` after each with how many are left.
    pub fn find(
        &self,
        tasks: &[Task],
        budget: &Budget,
        cancel: &Cancel,
        on_found: impl Fn(usize) + Sync,
    ) {
        let new: Vec<Task> = tasks.iter().filter(|it| self.of(it).is_none()).cloned().collect();
        let left = Mutex::new(new.len());
        find_pars(&new, budget, cancel, |at, par| {
            locked(&self.0).insert(new[at].clone(), par);
            let mut left = locked(&left);
            *left -= 1;
            on_found(*left);
        });
    }
}
