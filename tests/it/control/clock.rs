use std::time::Duration;

use magisterium_mock::{Fault, Override};

use super::*;

#[test]
fn the_clock_is_read_set_advanced_and_resumed() {
    let mock = mock();
    assert_eq!(
        read(&mock, "clock").json,
        json!({"now": "2026-04-20T12:00:00.000Z", "frozen": true})
    );
    assert_eq!(
        post(&mock, "clock", json!({"advanceSeconds": 61.5})).json["now"],
        "2026-04-20T12:01:01.500Z"
    );
    assert_eq!(
        post(&mock, "clock", json!({"now": "2026-03-19T01:00:00+01:00"})).json["now"],
        "2026-03-19T00:00:00.000Z"
    );
    assert!(caller(&mock, "mock-pro").send("saints_of_the_day", "today").text.contains("Joseph"));

    let stopped = mock.clock().now;
    assert!(!mock.resume().unwrap().frozen);
    read(&mock, "health");
    let later = mock.freeze().unwrap();
    assert!(later.now > stopped);
    assert_eq!(mock.clock(), later);
}

#[test]
fn an_absurd_change_is_refused_whole() {
    let mock = mock();
    let before = mock.clock();
    for (change, field) in [
        (json!({"advanceSeconds": -1}), "advanceSeconds"),
        (json!({"advanceSeconds": 1e10, "freeze": false}), "advanceSeconds"),
        (json!({"advanceSeconds": 1e300}), "advanceSeconds"),
        (json!({"advanceSeconds": 1, "now": "2026-01-01"}), "advanceSeconds"),
        (json!({"now": "1969-12-31"}), "now"),
        (json!({"now": "2200-01-01"}), "now"),
        (json!({"now": 5}), "now"),
    ] {
        assert_names(&post(&mock, "clock", change), field);
    }
    assert_eq!(mock.clock(), before);
}

#[test]
fn setting_the_clock_back_neither_wedges_nor_frees_the_limiter() {
    let mock = mock();
    let pro = caller(&mock, "mock-pro");
    let ask = || pro.send("catholic_qa", "x").json["error"]["data"]["retryAfter"].as_u64();
    for _ in 0..4 {
        assert_eq!([ask(), ask(), ask()], [None, None, Some(60)]);
        mock.set_time("1970-01-01").unwrap();
        assert_eq!(ask(), Some(60));
        mock.advance(Duration::from_secs(60)).unwrap();
        assert_eq!(ask(), None);
        mock.set_time("2199-01-01").unwrap();
    }
}

#[test]
fn a_seed_and_a_frozen_clock_repeat_a_run_byte_for_byte() {
    let run = |seed| {
        let mock = mock_with(|config| config.settings.seed = Some(seed));
        mock.add_override(Override::fault(Fault::FailedTask).with_probability(0.5)).unwrap();
        let skills = ["catholic_qa", "document_search", "liturgical_readings", "saints_of_the_day"];
        let bodies = skills.repeat(5).into_iter().map(|skill| {
            let mut message = text_message(skill, "Easter");
            message["messageId"] = json!("m");
            caller(&mock, "mock-pro").send_message(message).text
        });
        (bodies.collect::<Vec<_>>(), crate::oauth::App::register(&mock.url()).log_in("mock-pro"))
    };
    let (first, again, other) = (run(7), run(7), run(8));
    assert_eq!(first.0, again.0);
    assert_ne!(first.0, other.0);
    assert_ne!(first.1["access_token"], again.1["access_token"]);
}
