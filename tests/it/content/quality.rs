//! Measures the search against model-labelled queries.

use serde::Deserialize;

use super::{Reader, text};

#[derive(Deserialize)]
struct Labelled {
    queries: Vec<Query>,
    off_topic: Vec<String>,
}

#[derive(Deserialize)]
struct Query {
    query: String,
    documents: Vec<String>,
    mentions: Vec<String>,
}

fn labelled() -> Labelled {
    serde_json::from_str(include_str!("queries.json")).unwrap()
}

fn holds_any(text: &str, fragments: &[String]) -> bool {
    fragments.iter().any(|fragment| text.to_lowercase().contains(&fragment.to_lowercase()))
}

#[track_caller]
fn assert_nine_in_ten(passes: impl Fn(&Query) -> bool) {
    let queries = labelled().queries;
    let missed: Vec<_> = queries.iter().filter(|q| !passes(q)).map(|q| &q.query).collect();
    assert!(queries.len() >= 50 && missed.len() * 10 <= queries.len(), "missed {missed:#?}");
}

#[test]
fn nine_queries_in_ten_have_a_right_passage_in_the_top_three() {
    let reader = Reader::embedded();
    assert_nine_in_ten(|labels| {
        reader.search_ids(&labels.query).iter().take(3).any(|id| {
            let (passage, details) = reader.fetch(id);
            ["title", "author"].iter().any(|key| holds_any(text(&details[key]), &labels.documents))
                && holds_any(&passage, &labels.mentions)
        })
    });
}

#[test]
fn nine_queries_in_ten_get_a_cited_and_relevant_answer() {
    let reader = Reader::embedded();
    assert_nine_in_ten(|labels| {
        let answer = reader.ask(&labels.query);
        !answer.citations.is_empty() && holds_any(&answer.text, &labels.mentions)
    });
}

#[test]
fn an_off_topic_question_gets_a_text_part_alone() {
    let reader = Reader::embedded();
    for question in labelled().off_topic {
        let reply = reader.caller.send("catholic_qa", &question);
        let [part] = &reply.parts()[..] else { panic!("{question}: {}", reply.text) };
        assert!(text(&part["text"]).starts_with("No sources were found"));
    }
}

#[test]
fn incidental_words_do_not_choose_the_first_source() {
    let reader = Reader::embedded();
    for (question, subject) in [
        ("How do they pick a new pope?", "elect"),
        ("Did Jesus literally come back from the dead?", "resurrection"),
        ("Who put the bishop of Rome in charge of everyone?", "peter"),
        ("Does it do any good to pray for my dead mother?", "purgatory"),
        ("Do I have to go to church every weekend?", "obligation"),
        ("Would a loving God send anyone to burn forever?", "hell"),
        ("What happened to Mary's body at the end of her life?", "assumption"),
        ("My baby is three months old, why should I have her christened now?", "infant"),
        ("Does my boss owe me enough pay to support a family?", "wage"),
        ("Can we switch off my father's life support?", "end of life"),
        ("When can life support be withdrawn?", "end of life"),
    ] {
        let answer = reader.ask(question).text.to_lowercase();
        let (first, _) = answer.split_once("[^1]").expect(question);
        assert!(first.contains(subject), "{question}: {first}");
    }
}
