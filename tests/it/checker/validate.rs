//! `validate`, and the published schemas.

use base64::prelude::{BASE64_STANDARD, Engine};
use magisterium_mock::checker::recording::{FileReport, Validator};
use magisterium_mock::contract::SCHEMAS;
use serde_json::{Value, json};

use super::proxy::Proxy;
use super::{check, every_option, run};
use crate::support::{binary, caller, get, mock, send_body};

pub fn validate(file: impl AsRef<[u8]>) -> FileReport {
    Validator::default().validate("file", Ok(file.as_ref()))
}

pub fn fits(schema: &str, value: &Value) -> bool {
    let (_, text) =
        SCHEMAS.iter().find(|(file, _)| *file == format!("{schema}.schema.json")).unwrap();
    jsonschema::is_valid(&serde_json::from_str(text).unwrap(), value)
}

/// Each problem as whether it fails, its clause and its path.
fn problems(file: &Value) -> Vec<(bool, &'static str, String)> {
    let problems = validate(file.to_string()).problems.into_iter();
    problems.map(|problem| (problem.fails, problem.clause.id, problem.deviation.path)).collect()
}

fn search() -> (Value, Value) {
    let request = send_body("document_search", "grace");
    (serde_json::from_str(&request).unwrap(), caller(&mock(), "mock-pro").post(request).json)
}

fn changed(value: &Value, pointer: &str, to: Value) -> Value {
    let mut value = value.clone();
    *value.pointer_mut(pointer).unwrap() = to;
    value
}

fn har_entry(request: &Value, status: u16, reply: &Value) -> Value {
    json!({
        "request": {
            "method": "POST", "url": "https://a.example/api/v1/a2a",
            "headers": [{"name": "authorization", "value": "Bearer s3cret/token"}],
            "postData": {"text": request.to_string()},
        },
        "response": {
            "status": status,
            "content": {"encoding": "base64", "text": BASE64_STANDARD.encode(reply.to_string())},
        },
    })
}

fn har(entries: &[Value]) -> Value {
    json!({"log": {"version": "1.2", "entries": entries}})
}

#[test]
fn all_that_the_mock_sends_fits_the_published_schemas() {
    let mock = mock();
    let proxy = Proxy::start(&mock.url(), |_| {});
    check(&mock, &every_option(&proxy.url));
    let mut used = std::collections::BTreeSet::new();
    let mut assert_fits = |schema: &str, value: &Value| {
        assert!(fits(schema, value) && !fits(schema, &json!({})), "{schema}: {value}");
        used.insert(format!("{schema}.schema.json"));
    };
    let mut exchanges = proxy.seen();
    // One of each kind is enough, and compiling a schema is slow.
    exchanges.sort_by_key(|x| (x.code(), x.artifact().to_owned(), x.sent["method"].to_string()));
    exchanges.dedup_by_key(|x| (x.code(), x.artifact().to_owned(), x.sent["method"].to_string()));
    for x in exchanges.iter().filter(|x| x.reply["jsonrpc"] == "2.0") {
        assert_fits("reply", &x.reply);
        let artifact = &x.reply["result"]["artifacts"][0];
        if x.code() != 0 {
            assert_fits("error-reply", &x.reply);
        } else if let (Some(skill), true) =
            (x.message()["metadata"]["skillId"].as_str(), artifact.is_object())
        {
            assert_fits(&format!("artifact-{}", skill.replace('_', "-")), artifact);
        }
    }
    let answer = caller(&mock, "mock-unlimited").send("catholic_qa", "What is the Real Presence?");
    let (request, reply) = search();
    let lookup =
        |method| json!({"jsonrpc": "2.0", "id": "a", "method": method, "params": {"id": "b"}});
    for (schema, value) in [
        ("agent-card", &get(&mock.card_url()).json),
        ("oauth-metadata", &get(&(mock.url() + "/.well-known/oauth-authorization-server")).json),
        ("request", &request),
        ("send-request", &request),
        ("get-request", &lookup("tasks/get")),
        ("cancel-request", &lookup("tasks/cancel")),
        ("task-reply", &reply),
        ("task", answer.task()),
        ("artifact", &answer.task()["artifacts"][0]),
        ("artifact-catholic-qa", &answer.task()["artifacts"][0]),
        ("citation", &answer.parts()[1]["data"]["citations"][0]),
    ] {
        assert_fits(schema, value);
    }
    let unused: Vec<_> =
        SCHEMAS.iter().map(|(file, _)| *file).filter(|file| !used.contains(*file)).collect();
    assert!(unused.is_empty(), "{unused:?}");
}

#[test]
fn a_mistake_is_reported_with_its_path_and_clause_and_the_schema_agrees() {
    let (request, reply) = search();
    let hit = "/result/artifacts/0/parts/0/data/results/0";
    #[rustfmt::skip]
    let cases = [
        (&request, "/jsonrpc", json!("1.0"), true, "transport.json-rpc", "$.jsonrpc"),
        (&request, "/id", json!(null), true, "transport.envelope", "$.id"),
        (&request, "/method", json!("SendMessage"), true, "errors.method-not-found", "$.method"),
        (&request, "/params/message/role", json!("agent"), true, "send.message", "$.params.message.role"),
        (&request, "/params/message/parts", json!([]), true, "send.message", "$.params.message.parts"),
        (&request, "/params/message/parts/0/text", json!(1), true, "send.part-kind", "$.params.message.parts[0].text"),
        (&request, "/params/message/metadata/skillId", json!("search"), true, "errors.skill-not-found", "$.params.message.metadata.skillId"),
        (&reply, "/result/status/state", json!("working"), true, "task.shape", "$.result.status.state"),
        (&reply, "/result/artifacts", json!([]), true, "task.artifacts", "$.result.artifacts"),
        (&reply, &format!("{hit}/id"), json!(7), true, "skills.search", "$.result.artifacts[0].parts[0].data.results[0].id"),
        (&reply, &format!("{hit}/url"), json!("x"), false, "skills.urls", "$.result.artifacts[0].parts[0].data.results[0].url"),
        (&reply, "/result/history", json!([]), false, "task.history-pair", "$.result.history"),
    ];
    for (valid, pointer, to, fails, clause, path) in cases {
        let wrong = changed(valid, pointer, to);
        assert_eq!(problems(&wrong), [(fails, clause, path.into())]);
        assert_eq!(
            fits(if valid == &request { "request" } else { "reply" }, &wrong),
            !fails,
            "{path}"
        );
    }
}

#[test]
fn it_finds_what_a_test_suite_wraps_or_lists() {
    let (request, reply) = search();
    let limited =
        json!({"jsonrpc": "2.0", "id": 1, "error": {"code": -32003, "message": "Slow down"}});
    let file =
        json!({"cases": [{"request": request, "response": {"body": limited}}, reply["result"]]});
    assert_eq!(validate(file.to_string()).judged, 3);
    assert_eq!(
        problems(&file),
        [(true, "errors.rate-limited", "$.cases[0].response.body.error.data".into())]
    );

    let lines = validate(format!("{request}\r\n\r\n{limited}\r\n"));
    assert_eq!((lines.judged, lines.problems[0].line), (2, Some(3)));
}

#[test]
fn it_reads_the_encodings_that_windows_tools_write() {
    let text = format!(
        "\u{feff}{:#}",
        changed(&search().0, "/params/message/parts/0/text", json!("grâce"))
    );
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for report in [validate(&text), validate(utf16)] {
        assert_eq!((report.judged, report.problems.len()), (1, 0));
    }
}

#[test]
fn a_har_reply_is_held_to_its_request_and_other_traffic_is_passed_over() {
    let (request, reply) = search();
    let other = json!({"request": {"method": "POST", "url": "https://a.example/log", "postData": {"text": "a=1"}}});
    assert_eq!(problems(&har(&[other.clone(), har_entry(&request, 200, &reply)])), []);
    assert!(validate(har(&[other]).to_string()).unreadable.is_some());

    let file = har(&[
        har_entry(&request, 201, &reply),
        har_entry(&changed(&request, "/id", json!(2)), 200, &reply),
        har_entry(&changed(&request, "/params/message/metadata", json!({})), 200, &reply),
    ]);
    let at = |entry, rest| format!("$.log.entries[{entry}].response.content.text{rest}");
    let expected = [
        (true, "transport.json-rpc", at(0, " (HTTP status)")),
        (true, "transport.json-rpc", at(1, ".id")),
        (true, "send.default-skill", at(2, ".result.artifacts[0].name")),
    ];
    assert_eq!(problems(&file), expected);
}

#[test]
fn a_long_list_of_problems_is_cut_and_counted() {
    let report =
        validate(json!({"artifactId": "a", "name": "document", "parts": vec![1; 500]}).to_string());
    assert!(report.failed >= 500 && report.problems.len() == 100);

    let vast = validate(json!({"artifactId": "a", "parts": vec![1; 50_000]}).to_string());
    assert_eq!(vast.unreadable.unwrap(), "$ has over 50000 JSON values");
}

#[test]
fn the_command_names_the_file_prints_no_token_and_exits_by_the_worst_outcome() {
    let (request, reply) = search();
    let leaky =
        har(&[har_entry(&request, 200, &changed(&reply, "/result/kind", json!("s3cret/token")))]);
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("good.json", reply.to_string()),
        ("drift.json", changed(&reply, "/result/history", json!([])).to_string()),
        ("bad.har", leaky.to_string()),
        ("cut.json", "{\n\"jsonrpc\": ".into()),
        ("other.json", "{}".into()),
        ("deep.json", "[".repeat(100_000)),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    for (arguments, expected, words) in [
        ("good.json", 0, "The contract holds: 1 judged"),
        ("drift.json", 0, "task.history-pair (assumed)"),
        ("drift.json --strict", 1, "FAIL  drift.json"),
        ("good.json cut.json", 2, "line 2"),
        ("other.json", 2, "holds no A2A"),
        ("deep.json", 2, "not JSON"),
        ("missing.json", 2, "missing.json"),
        ("bad.har missing.json", 1, r#"text.result.kind: expected "task", got "[token]""#),
        ("bad.har --format json", 1, r#""id": "task.shape""#),
        ("bad.har --format junit", 1, r#"<testcase name="bad.har""#),
    ] {
        let (code, output) =
            run(binary().arg("validate").args(arguments.split(' ')).current_dir(&folder));
        assert!(code == expected && output.contains(words), "{arguments}: {code} {output}");
        assert!(!output.contains("s3cret"));
    }
}
