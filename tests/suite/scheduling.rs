//! The scheduler's totals of threads and memory, and which work goes first.

use std::time::Duration;

use boxwright::internal::{Cancel, Job, Priority, Runner, Scheduler, Status};

use crate::support::budget;

/// A job that gives the memory that it was allowed.
fn start(scheduler: &Scheduler, priority: Priority) -> Job<usize> {
    scheduler.start(priority, Cancel::default(), |budget, _| budget.memory_mib)
}

fn finish(job: &mut Job<usize>) -> Status<usize> {
    let statuses = std::iter::repeat_with(|| job.wait(Duration::ZERO, || false));
    statuses.into_iter().find(|status| *status != Status::Pending).unwrap()
}

#[test]
fn requested_searches_share_a_total_of_memory_and_the_others_have_their_own() {
    let scheduler = Scheduler::new(Runner::Stepped, budget(2));
    let mut jobs = [Priority::Verdict, Priority::Requested, Priority::Requested, Priority::Spare]
        .map(|it| start(&scheduler, it));
    assert_eq!(jobs.each_mut().map(finish), [2048, 512, 256, 512].map(Status::Done));
    drop(jobs);
    assert_eq!(finish(&mut start(&scheduler, Priority::Requested)), Status::Done(512));
}

#[test]
fn spare_work_makes_way_and_waits_for_a_thread() {
    let scheduler = Scheduler::new(Runner::Stepped, budget(2));
    let (mut spare, first) =
        (start(&scheduler, Priority::Spare), start(&scheduler, Priority::Requested));
    assert_eq!(finish(&mut spare), Status::Interrupted);
    assert!(scheduler.has_room_for_spare_work());
    let _second = start(&scheduler, Priority::Requested);
    assert!(!scheduler.has_room_for_spare_work());
    first.set_resting(true);
    assert!(scheduler.has_room_for_spare_work());
}

#[test]
fn a_task_is_never_interrupted() {
    let scheduler = Scheduler::new(Runner::Stepped, budget(2));
    let mut jobs = [scheduler.start_task(|| 1), start(&scheduler, Priority::Light)];
    scheduler.interrupt(|_| true);
    assert_eq!(jobs.each_mut().map(finish), [Status::Done(1), Status::Interrupted]);
}
