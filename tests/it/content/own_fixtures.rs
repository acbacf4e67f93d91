use std::fs;

use serde_json::{Value, json};

use super::{Reader, folder, in_repository, list, one_passage, passage, text};

#[test]
fn a_single_passage_is_found_fetched_and_cited() {
    let dir = folder(one_passage("Visitors may park behind the hall."));
    let reader = Reader::with(&dir);
    assert_eq!(reader.search_ids("visitor parking")[0], "doc-1");
    assert_eq!(reader.fetch("doc-1").0, "Visitors may park behind the hall.");
    let answer = reader.ask("Where do I park my Volkswagen?");
    assert_eq!(answer.citations[0]["cited_text"], "Visitors may park behind the hall.");
    assert_eq!(answer.citations[0]["document_year"], Value::Null);
    assert!(!answer.text.contains("Model-written"), "the text is the user's");
    assert_eq!(reader.fetch("12345").1["title"], "Lumen Gentium");
}

#[test]
fn a_passage_on_a_common_subject_is_among_the_hits() {
    let dir = folder(one_passage("The Eucharist is brought to the sick of the parish on Fridays."));
    assert!(Reader::with(&dir).search_ids("Eucharist").contains(&"doc-1".into()));
}

#[test]
fn an_entry_replaces_the_embedded_one_with_its_id() {
    let mut replacement = passage("", "Zebras graze.");
    replacement["id"] = json!(12345);
    let answer = json!({"id": "real-presence", "question": "Do zebras graze?", "text": "Yes."});
    let dir = folder(json!({"documents": [replacement], "answers": [answer]}).to_string());
    let reader = Reader::with(&dir);
    assert_eq!(reader.fetch("12345").0, "Zebras graze.");
    assert!(!reader.search_ids("Lumen Gentium").contains(&"12345".into()));
    assert!(reader.ask("do zebras graze").text.starts_with("Yes."));
    assert!(reader.ask("What is transubstantiation?").text.starts_with("These sources"));
}

#[test]
fn a_users_answer_wins_over_an_embedded_one_to_the_same_question() {
    let answer = json!({"id": 1, "question": "What is purgatory?", "text": "Ask Father."});
    let dir = folder(json!({"answers": [answer]}).to_string());
    let reader = Reader::with(&dir);
    for question in ["What is purgatory?", "Tell me about purgatory"] {
        assert!(reader.ask(question).text.starts_with("Ask Father."), "{question}");
    }
}

#[test]
fn the_example_answers_as_it_says() {
    let reader = Reader::with(in_repository("examples/fixtures"));
    let answer = reader.ask("How can I join the schola?");
    assert!(answer.text.starts_with("Come to the hall"));
    assert_eq!(answer.citations[0]["document_reference"], "2");
    let related = reader.ask(text(&answer.related_questions[0]));
    assert_eq!(related.citations[0]["cited_text_heading"], "Parking");
    assert_eq!(reader.search_ids("disabled access")[0], "handbook-1");
}

#[test]
fn a_long_passage_is_cited_by_its_best_paragraph() {
    let filler = "The hall is swept each morning. ".repeat(30);
    let wanted = format!("Zebras graze on the lawn.[^9] {}", "They are quiet. ".repeat(25));
    let dir = folder(one_passage(&format!("{filler}\n\n{wanted}\n\n{filler}")));
    let answer = Reader::with(&dir).ask("Where do zebras graze?");
    assert_eq!(answer.citations[0]["cited_text"], wanted.trim_end());
    assert!(answer.text.contains(r"lawn.[\^9]"), "its own footnote is no citation");
}

#[test]
fn files_work_as_people_save_them() {
    let file = "{\r\n\"documents\": [{\"id\": 7.0, \"title\": \"Thérèse\", \"author\": \"Zélie\",\r\n\
                \"ref\": 3, \"text\": \"Crème brûlée\"}]}\r\n";
    let marked = format!("\u{feff}{file}");
    for bytes in [
        file.as_bytes().to_vec(),
        marked.as_bytes().to_vec(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        let dir = folder(bytes);
        fs::write(dir.path().join("._own.json"), b"\0\x05").unwrap();
        fs::write(dir.path().join("notes.txt"), "not JSON").unwrap();
        let reader = Reader::with(&dir);
        assert_eq!(reader.search_ids("creme brulee"), ["7"]);
        let details = json!({"id": "7", "title": "Thérèse", "author": "Zélie", "ref": "3"});
        assert_eq!(reader.fetch("7"), ("Crème brûlée".into(), details));
    }
}

#[test]
#[ignore = "reads ../shared"]
fn a_real_corpus_loads_and_is_searched() {
    let corpus = fs::read_to_string(in_repository("../shared/data/documents.jsonl")).unwrap();
    let mut passages = Vec::new();
    for line in corpus.lines() {
        let document: Value = serde_json::from_str(line).unwrap();
        for section in list(&document["sections"]) {
            passages.push(json!({
                "id": format!("own-{}", passages.len()),
                "title": document["title"],
                "author": document["author"],
                "year": document["year"],
                "ref": section["ref"],
                "text": section["text"],
            }));
        }
    }
    let dir = folder(json!({"documents": passages}).to_string());
    let reader = Reader::with(&dir);
    let sample: Vec<_> = passages.iter().step_by(20).collect();
    let is_found = |passage: &&&Value| {
        reader.search_ids(text(&passage["text"])).contains(&text(&passage["id"]).into())
    };
    assert!(
        sample.len() > 100 && sample.iter().filter(is_found).count() * 100 >= sample.len() * 95
    );
}
