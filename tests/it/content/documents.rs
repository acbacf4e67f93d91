use std::collections::HashSet;

use magisterium_mock::contract::Code;
use serde_json::{Value, json};

use super::{Reader, embedded, text};
use crate::support::last_request;

#[test]
fn the_library_has_sixty_documents_in_four_hundred_passages() {
    let passages = embedded("documents");
    let titles: HashSet<_> = passages.iter().map(|passage| text(&passage["title"])).collect();
    assert!(passages.len() >= 400 && titles.len() >= 60);
}

#[test]
fn a_search_gives_ten_distinct_hits_that_can_be_fetched() {
    let reader = Reader::embedded();
    let hits = reader.search("Eucharist");
    assert_eq!(hits.iter().map(|hit| text(&hit["id"])).collect::<HashSet<_>>().len(), 10);
    for hit in &hits {
        assert!(hit.as_object().unwrap().keys().eq(["id", "url", "title"]));
        let path = text(&hit["url"]).strip_prefix("https://magisterium.example/").unwrap();
        assert!(matches!(path.split('/').collect::<Vec<_>>()[..], ["docs", _, "ref", _]), "{path}");
        let (_, details) = reader.fetch(text(&hit["id"]));
        assert_eq!((&details["id"], &details["title"]), (&hit["id"], &hit["title"]));
    }
    assert_eq!(Reader::embedded().search("Eucharist"), hits, "the order is stable");
}

#[test]
fn every_passage_is_found_by_its_own_words() {
    let reader = Reader::embedded();
    for passage in embedded("documents") {
        let id = text(&passage["id"]).to_owned();
        assert!(reader.search_ids(text(&passage["text"])).contains(&id), "{id}");
    }
}

#[test]
fn case_accents_endings_and_spelling_do_not_matter() {
    let reader = Reader::embedded();
    for (query, variant) in [
        ("Laudato Si'", "  LAUDATO SÌ "),
        ("indulgence", "indulgences"),
        ("baptize", "baptised"),
        ("neighbor", "neighbours"),
        ("Lérins", "Le\u{301}rins"),
    ] {
        let query = format!("{query} charity");
        assert_eq!(reader.search(&query), reader.search(&format!("{variant} charity")), "{query}");
    }
}

#[test]
fn a_title_finds_its_document_first() {
    let reader = Reader::embedded();
    for title in ["Lumen Gentium", "Rerum Novarum", "Humanae Vitae", "Dei Verbum"] {
        assert_eq!(reader.search(title)[0]["title"], title);
    }
}

#[test]
fn nonsense_finds_nothing_and_the_log_says_why() {
    let reader = Reader::embedded();
    for query in ["xqzvb plorft", "the of and", "?!"] {
        let reply = reader.caller.send("document_search", query);
        assert_eq!(reply.parts(), &[json!({"kind": "data", "data": {"results": []}})]);
        assert!(last_request(&reader.mock).notes[0].text.contains("no passage"));
    }
}

#[test]
fn a_subject_is_found_after_a_megabyte_of_padding() {
    let reader = Reader::embedded();
    let query = format!("{} purgatory", "zzyzx ".repeat(170_000));
    assert_eq!(reader.search(&query), reader.search("zzyzx zzyzx purgatory"));
    assert!(!reader.search(&query).is_empty());
}

#[test]
fn the_vendors_example_id_is_lumen_gentium_however_it_is_sent() {
    let reader = Reader::embedded();
    let expected = reader.caller.send("document_fetch", " 12345\n");
    let details = &expected.parts()[1]["data"];
    assert!(details.as_object().unwrap().keys().eq(["id", "title", "author", "ref"]));
    assert_eq!((text(&details["id"]), text(&details["title"])), ("12345", "Lumen Gentium"));
    for id in [json!("12345"), json!(12345), json!(12345.0)] {
        let parts = json!([{"kind": "data", "data": {"id": id}}]);
        assert_eq!(reader.caller.send_parts("document_fetch", parts).parts(), expected.parts());
    }
}

#[test]
fn an_unknown_id_completes_with_the_documented_text() {
    let reply = Reader::embedded().caller.send("document_fetch", "1");
    assert_eq!(reply.task()["artifacts"][0]["name"], "document");
    assert_eq!(reply.parts(), &[json!({"kind": "text", "text": "Document not found."})]);
}

#[test]
fn a_skill_reads_the_first_part_that_it_can_use() {
    let reader = Reader::embedded();
    let parts = json!([
        {"kind": "file", "file": {"uri": "https://example.com/a.pdf"}},
        {"kind": "data", "data": {"identifier": "1"}},
        {"kind": "text", "text": "12345"},
        {"kind": "text", "text": "1"},
    ]);
    assert_eq!(reader.caller.send_parts("document_fetch", parts).parts()[1]["data"]["id"], "12345");
    let note = last_request(&reader.mock).notes.remove(0);
    assert_eq!(note.code, Some(Code::IgnoredInput));
    assert!(note.text.contains("parts[2]"), "{}", note.text);
}

#[test]
fn a_message_with_nothing_to_read_fails_its_task() {
    let reader = Reader::embedded();
    for skill in ["catholic_qa", "document_search", "document_fetch"] {
        for part in
            [json!({"kind": "text", "text": " "}), json!({"kind": "data", "data": {"id": []}})]
        {
            let reply = reader.caller.send_parts(skill, Value::Array(vec![part]));
            let status = &reply.task()["status"];
            assert_eq!(status["state"], "failed");
            assert!(text(&status["message"]["parts"][0]["text"]).contains(skill));
        }
    }
}
