use std::collections::BTreeSet;

use super::{Answer, Reader, embedded, list, text};

const CLOSING: &str = "*Model-written fixture text from a mock, not a source of Church teaching.*";

/// The question whose prepared answer this is.
fn prepared_for(answer: &Answer) -> Option<String> {
    let prepared =
        embedded("answers").into_iter().find(|p| answer.text.starts_with(text(&p["text"])));
    prepared.map(|prepared| text(&prepared["question"]).into())
}

/// Footnotes and citations match one for one, and each citation stands in a passage.
#[track_caller]
fn assert_well_cited(answer: &Answer, passages: &[serde_json::Value]) {
    let marks = answer.text.split("[^").skip(1).map(|rest| rest.split_once(']').unwrap().0);
    let marks: BTreeSet<usize> = marks.map(|mark| mark.parse().unwrap()).collect();
    assert!(!marks.is_empty() && marks.into_iter().eq(1..=answer.citations.len()), "{answer:?}");
    for (index, citation) in answer.citations.iter().enumerate() {
        assert_eq!(citation["document_index"], index);
        assert!(passages.iter().any(|passage| passage["title"] == citation["document_title"]
            && text(&passage["text"]).contains(text(&citation["cited_text"]))));
    }
    assert!(answer.text.ends_with(CLOSING));
}

#[test]
fn the_vendors_sample_question_gets_the_three_documented_parts() {
    let question = "What does the Church teach about the Real Presence?";
    let reply = Reader::embedded().caller.send("catholic_qa", question);
    let [answer, citations, related] = &reply.parts()[..] else { panic!("{}", reply.text) };
    assert!(text(&answer["text"]).contains("Eucharist"));
    assert!(
        list(&related["data"]["related_questions"]).iter().all(|question| question.is_string())
    );
    let citation = citations["data"]["citations"][0].as_object().unwrap();
    assert!(citation.keys().eq([
        "cited_text",
        "cited_text_heading",
        "document_title",
        "document_index",
        "document_author",
        "document_year",
        "document_reference",
        "source_url",
    ]));
    assert!(citation["document_year"].is_string());
}

#[test]
fn every_prepared_answer_is_given_for_each_of_its_phrasings() {
    let (reader, answers, passages) =
        (Reader::embedded(), embedded("answers"), embedded("documents"));
    assert!(answers.len() >= 30);
    for prepared in &answers {
        for question in list(&prepared["paraphrases"]).iter().chain([&prepared["question"]]) {
            let answer = reader.ask(text(question));
            assert!(answer.text.starts_with(text(&prepared["text"])), "{question}");
            assert_well_cited(&answer, &passages);
        }
    }
}

#[test]
fn a_new_paraphrase_gets_the_prepared_answer() {
    let reader = Reader::embedded();
    for (paraphrase, question) in [
        ("Could you explain purgatory to me?", "What is purgatory?"),
        ("why are babies baptised", "Why do Catholics baptize infants?"),
        ("Why can't women be priests?", "Why doesn't the Church ordain women?"),
        ("Is birth control allowed?", "What does the Church teach about contraception?"),
    ] {
        assert_eq!(
            prepared_for(&reader.ask(paraphrase)).as_deref(),
            Some(question),
            "{paraphrase}"
        );
    }
}

#[test]
fn a_different_question_on_a_nearby_topic_gets_a_composed_answer() {
    let (reader, passages) = (Reader::embedded(), embedded("documents"));
    for question in [
        "Who can baptize?",
        "Can women be deacons?",
        "What is the Assumption of Mary?",
        "What does the Church teach about sex in marriage?",
        "What does the Church teach about suicide?",
        "What is the first commandment?",
        "Does God suffer?",
        "What is hell?",
    ] {
        let answer = reader.ask(question);
        assert_eq!(prepared_for(&answer), None, "{question}");
        assert_well_cited(&answer, &passages);
    }
}

#[test]
fn every_related_question_gets_a_cited_answer() {
    let reader = Reader::embedded();
    let composed = reader.ask("Can women be deacons?").related_questions;
    assert!(!composed.is_empty());
    let answers = embedded("answers");
    for question in answers.iter().flat_map(|a| list(&a["related_questions"])).chain(&composed) {
        assert!(!reader.ask(text(question)).citations.is_empty(), "{question}");
    }
}
