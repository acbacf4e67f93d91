//! `validate` reports on any file, HAR or not, and its counts agree with its list.
#![no_main]

use std::sync::LazyLock;

use magisterium_mock::checker::recording::Validator;

static VALIDATOR: LazyLock<Validator> = LazyLock::new(Validator::default);

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let report = VALIDATOR.validate("input", Ok(file));
    assert!(report.judged > 0 || report.unreadable.is_some());
    let listed = |fails| report.problems.iter().filter(|problem| problem.fails == fails).count();
    assert_eq!([true, false].map(listed), [report.failed, report.drifted].map(|n| n.min(100)));
    serde_json::to_vec(&report).unwrap();
});
