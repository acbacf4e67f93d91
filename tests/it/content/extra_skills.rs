use serde_json::json;

use super::{Reader, folder, in_repository, list, text};
use crate::support::get;

fn with_the_example() -> Reader {
    Reader::with(in_repository("examples/fixtures"))
}

#[test]
fn every_example_in_the_card_finds_something() {
    let reader = with_the_example();
    let card = get(&format!("http://{}/.well-known/agent.json", reader.mock.address())).json;
    let skills = list(&card["skills"]);
    assert_eq!((skills.len(), text(&skills[5]["id"])), (6, "saint_lookup"));
    for skill in skills {
        assert!(!list(&skill["examples"]).is_empty());
        for example in list(&skill["examples"]) {
            let reply = reader.caller.send(text(&skill["id"]), text(example));
            let first = reply.parts()[0].to_string();
            assert!(!first.contains("found.") && !first.contains("[]"), "{example}: {first}");
            assert!(!first.contains("No sources"), "{example}");
        }
    }
}

#[test]
fn the_reply_is_chosen_by_text_or_by_data() {
    let reader = with_the_example();
    let by_text = reader.caller.send("saint_lookup", "Who was THERESE?");
    assert_eq!(by_text.task()["artifacts"][0]["name"], "saint");
    assert_eq!(by_text.parts()[1]["data"]["born"], 1873);
    let parts = json!([{"kind": "data", "data": {"augustine": {"names": ["Thérèse"]}}}]);
    assert_eq!(reader.caller.send_parts("saint_lookup", parts).parts(), by_text.parts());
    assert_eq!(reader.caller.send("saint_lookup", "Bede").parts()[0]["text"], "No saint found.");
}

#[test]
fn a_skill_needs_only_an_id_and_a_reply() {
    let parts = json!([{"kind": "file", "file": {"uri": "https://example.com/map.png"}}]);
    let skill = json!({"id": "map", "replies": [{"when": "Rome", "parts": parts}]});
    let dir = folder(json!({"skills": [skill]}).to_string());
    let reader = Reader::with(&dir);
    let reply = reader.caller.send("map", "rome");
    assert_eq!(reply.task()["artifacts"][0]["name"], "map");
    assert_eq!(reply.parts(), list(&parts));
    assert_eq!(reader.caller.send("map", "Paris").parts()[0]["text"], "Nothing found.");
}

#[test]
fn an_unknown_skill_gets_the_way_out() {
    let reader = Reader::embedded();
    let refusal = |skill| reader.caller.send(skill, "x");
    refusal("saint_lookup").assert_error(200, -32002, "--fixtures");
    refusal("Document-Serach").assert_error(200, -32002, "\"document_search\"");
}
