use std::sync::Barrier;
use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::support::*;

fn accepted(user: &Caller, skill: &str, tries: usize) -> usize {
    (0..tries).filter(|_| user.send(skill, "12345").status == 200).count()
}

#[test]
fn each_plan_has_its_two_pools() {
    let mock = mock();
    for (token, default, questions) in [
        ("mock-pro", 15, 2),
        ("mock-organization", 15, 2),
        ("mock-enterprise", 60, 2),
        ("mock-unlimited", 70, 5),
    ] {
        assert_eq!(accepted(&caller(&mock, token), "document_fetch", 70), default, "{token}");
        assert_eq!(accepted(&caller(&mock, token), "catholic_qa", 5), questions, "{token}");
    }
    assert_eq!(accepted(&caller(&mock, "mock-pro-alice"), "document_fetch", 20), 15);
}

#[test]
fn the_other_four_skills_share_a_pool_and_misses_and_failures_count() {
    let mock = mock();
    let pro = caller(&mock, "mock-pro");
    for skill in ["document_search", "document_fetch", "liturgical_readings", "saints_of_the_day"] {
        assert_eq!(accepted(&pro, skill, 3), 3);
    }
    for _ in 0..3 {
        assert_eq!(pro.send("document_search", "").task()["status"]["state"], "failed");
    }
    pro.send("saints_of_the_day", "today").assert_error(429, -32003, "mock-unlimited");
}

#[test]
fn only_accepted_messages_count() {
    let mock = mock();
    let pro = caller(&mock, "mock-pro");
    let sent = pro.send("document_fetch", "12345");
    for _ in 0..20 {
        pro.get_task(&sent.task()["id"]).task();
        pro.call("tasks/cancel", json!({"id": "x"})).assert_error(200, -32001, "");
        pro.send("nope", "x").assert_error(200, -32002, "");
        pro.send_parts("document_fetch", json!([])).assert_error(200, -32602, "");
    }
    assert_eq!(accepted(&pro, "document_fetch", 20), 14);
    pro.get_task(&sent.task()["id"]).task();
}

#[test]
fn retry_after_is_rounded_up_and_waiting_that_long_succeeds() {
    let mock = mock();
    let pro = caller(&mock, "mock-pro");
    let retry_after = || {
        let reply = pro.send("catholic_qa", "x");
        assert_eq!(reply.header("retry-after"), None);
        reply.json["error"]["data"]["retryAfter"].as_u64()
    };
    assert_eq!(retry_after(), None);
    mock.advance(Duration::from_millis(20_500)).unwrap();
    assert_eq!([retry_after(), retry_after()], [None, Some(40)]);
    mock.advance(Duration::from_millis(39_499)).unwrap();
    assert_eq!(retry_after(), Some(1));
    mock.advance(Duration::from_millis(1)).unwrap();
    assert_eq!([retry_after(), retry_after()], [None, Some(21)]);
    mock.advance(Duration::from_secs(21)).unwrap();
    assert_eq!(retry_after(), None);
}

#[test]
fn sixty_four_concurrent_callers_get_exactly_fifteen_accepted() {
    let server = Process::serve(&["--quiet", "--freeze"]);
    let barrier = Barrier::new(64);
    let statuses: Vec<_> = thread::scope(|scope| {
        let call = || {
            barrier.wait();
            server.caller("mock-pro").send("document_fetch", "12345").status
        };
        let callers: Vec<_> = (0..64).map(|_| scope.spawn(call)).collect();
        callers.into_iter().map(|caller| caller.join().unwrap()).collect()
    });
    let count = |wanted| statuses.iter().filter(|&&status| status == wanted).count();
    assert_eq!((count(200), count(429)), (15, 49));
}

#[test]
fn quotas_show_what_is_used_and_when_it_comes_back() {
    let mock = mock();
    accepted(&caller(&mock, "mock-pro"), "catholic_qa", 1);
    mock.advance(Duration::from_secs(10)).unwrap();
    accepted(&caller(&mock, "mock-pro"), "catholic_qa", 1);
    let quotas = || get(&(mock.url() + "/_mock/quotas")).json["quotas"].clone();
    assert_eq!(
        quotas(),
        json!([{"account": "mock-pro",
            "default": {"limit": 15, "used": 0, "retryAfter": 0, "recoversAfter": 0},
            "catholicQa": {"limit": 2, "used": 2, "retryAfter": 50, "recoversAfter": 60}}])
    );
    mock.advance(Duration::from_secs(60)).unwrap();
    assert_eq!(quotas(), json!([]));
}
