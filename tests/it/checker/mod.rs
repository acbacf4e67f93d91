mod check;
mod generated;
mod mutations;
mod proxy;
mod tls;
mod validate;
mod vendor;

use std::cell::Cell;
use std::process::Command;
use std::time::Duration;

use magisterium_mock::MockServer;
use magisterium_mock::checker::live::{self, Clock, Options, Report, Status};

/// Moves the mock's frozen clock instead of sleeping.
struct MockClock<'a> {
    mock: &'a MockServer,
    elapsed: Cell<Duration>,
}

impl Clock for MockClock<'_> {
    fn elapsed(&self) -> Duration {
        self.elapsed.get()
    }

    fn sleep(&self, duration: Duration) {
        self.mock.advance(duration).unwrap();
        self.elapsed.set(self.elapsed.get() + duration);
    }
}

/// Checks the mock, or a proxy in front of it. Returns how long the run waited too.
fn check(mock: &MockServer, options: &Options) -> (Report, Duration) {
    let clock = MockClock { mock, elapsed: Cell::default() };
    (live::check(options, &clock, &|_| {}), clock.elapsed())
}

fn options(url: &str) -> Options {
    Options::new(url.parse().unwrap(), "mock-pro")
}

fn every_option(url: &str) -> Options {
    let (free_token, other_token) = (Some("mock-free".into()), Some("mock-pro-other".into()));
    Options { free_token, other_token, exhaust_quota: true, ..options(url) }
}

fn with_status(report: &Report, status: Status) -> Vec<&'static str> {
    let clauses = report.clauses.iter().filter(|clause| clause.status == status);
    clauses.map(|clause| clause.clause.id).collect()
}

#[track_caller]
fn assert_clean(report: &Report) {
    let differing: Vec<_> =
        report.clauses.iter().filter(|clause| !clause.evidence.is_empty()).collect();
    assert!(report.ok && differing.is_empty(), "{:?} {differing:#?}", report.stopped);
}

/// The exit code, and stdout followed by stderr.
fn run(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}
