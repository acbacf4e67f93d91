//! A broken fixture file stops the start, and the message names its file, line and cause.

use std::fs;
use std::path::Path;

use magisterium_mock::{Config, MockServer};
use serde_json::{Value, json};

use super::{folder, one_passage, passage};
use crate::support::binary;

fn refusal(dir: &Path) -> String {
    let config = Config { fixtures: Some(dir.into()), ..Config::default() };
    MockServer::start_with(config).err().expect("the fixtures are refused").to_string()
}

#[track_caller]
fn assert_refused(content: impl AsRef<[u8]>, line: usize, cause: &str) {
    let message = refusal(folder(content).path());
    assert!(
        message.contains(&format!("own.json:{line}: ")) && message.contains(cause),
        "{message}"
    );
    assert_eq!(message.lines().count(), 1, "{message}");
}

/// Refuses a file that has `entry` on its second line.
#[track_caller]
fn assert_entry_refused(list: &str, entry: Value, cause: &str) {
    assert_refused(format!("{{\"{list}\": [\n{entry}\n]}}"), 2, cause);
}

fn changed(mut entry: Value, key: &str, value: Value) -> Value {
    entry[key] = value;
    entry
}

#[test]
fn a_file_must_be_one_json_object_with_known_keys() {
    assert_refused("", 1, "not JSON");
    assert_refused("{\n\"documents\": [\n{},]}", 3, "not JSON: trailing comma");
    assert_refused("[]", 1, "expected an object");
    assert_refused("{\n\"document\\n\": []}", 2, "unknown field `document");
    assert_refused("{\"documents\": [],\n\"documents\": []}", 2, "duplicate field `documents`");
    assert_refused("{\"documents\": {}}", 1, "documents: invalid type");
    assert_refused("{\"synonyms\": [\"a\", \"b\"]}", 1, "synonyms[0]");
    assert_refused("{\"version\": 2}", 1, "reads version 1 of the format, not 2");
    assert_refused(b"{\n\"note\": \"Th\xe9r\xe8se\"}", 2, "save the file as UTF-8");
}

#[test]
fn a_passage_must_have_its_fields_and_no_others() {
    let with = |key, value| changed(passage("a", "Text."), key, value);
    for (entry, cause) in [
        (json!(["a", "Title", "Author"]), "documents[0]: expected an object"),
        (json!({"id": "a", "title": "T", "author": "A"}), "missing field `text`"),
        (with("titel", json!("T")), "unknown field `titel`"),
        (with("id", json!(true)), "documents[0].id: expected a number"),
        (with("text", json!(" ")), "documents[0].text: must not be blank"),
    ] {
        assert_entry_refused("documents", entry, cause);
    }
    assert_refused("{\"documents\": [\n{\"id\": 1,\n\"title\": 2}]}", 3, "documents[0].title");
}

#[test]
fn a_duplicate_id_names_both_places() {
    let dir = folder(one_passage("One."));
    fs::write(dir.path().join("second.json"), format!("\n{}", one_passage("Two."))).unwrap();
    let message = refusal(dir.path());
    for words in ["second.json:2", "duplicate \"doc-1\"", "own.json:1"] {
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn an_answer_must_have_what_it_cites() {
    let answer = json!({"id": "a", "question": "Why?", "text": "So.[^1]", "citations": [12345]});
    let with = |key, value| changed(answer.clone(), key, value);
    for (entry, cause) in [
        (with("citations", json!(["nowhere"])), "cites \"nowhere\""),
        (with("citations", json!(vec![12345; 11])), "the limit is 10"),
        (with("text", json!("So.[^2]")), "footnote [^2]"),
        (with("text", json!("So.[^0]")), "footnote [^0]"),
    ] {
        assert_entry_refused("answers", entry, cause);
    }
}

#[test]
fn a_skill_must_be_new_and_able_to_reply() {
    let parts = json!([{"kind": "text", "text": "Hi"}]);
    let skill = json!({"id": "greet", "replies": [{"when": "hello", "parts": parts}]});
    let with = |key, value| changed(skill.clone(), key, value);
    let with_part = |part| with("replies", json!([{"parts": [part]}]));
    for (entry, cause) in [
        (with("id", json!("catholic_qa")), "catholic_qa is built in"),
        (with("examples", json!(["goodbye"])), "examples[0] gets no reply"),
        (with("replies", json!([])), "at least one reply"),
        (with("replies", json!([["hello", parts]])), "expected an object"),
        (with("replies", json!([{"parts": []}])), "at least one part"),
        (with("replies", json!([{"parts": parts}, {"parts": parts}])), "must come last"),
        (with_part(json!(["text", "Hi"])), "expected an object"),
        (with_part(json!({"kind": "data", "data": [1]})), "expected a map"),
        (with_part(json!({"kind": "file", "file": {"name": "a"}})), "`uri` or `bytes`"),
    ] {
        assert_entry_refused("skills", entry, cause);
    }
}

#[test]
fn the_binary_exits_when_the_folder_is_missing() {
    let missing = folder("{}").path().join("missing");
    let output = binary().args(["--port", "0", "--fixtures"]).arg(missing).output().unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && log.contains("missing: cannot read the fixtures"), "{log}");
}
