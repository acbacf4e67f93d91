//! The five skills. Inputs come from the vendor's examples or from the server itself, so that no
//! probe depends on what a server happens to hold.

use serde_json::{Value, json};

use crate::checker::deviation::items;
use crate::checker::live::Stop;
use crate::checker::live::client::Reply;
use crate::checker::live::request::{Request, data, fresh_id, text};
use crate::checker::live::session::Session;
use crate::contract::{Clause, clause};

const NO_DOCUMENT: &str = "Document not found.";
const NO_READINGS: &str = "No mass readings found.";
const NO_SAINTS: &str = "No martyrology data found.";
pub const NONSENSE: &str = "zzqx vvkw";

/// Sends a documented input, which must complete. The artifact is judged with the reply's form.
fn complete(
    session: &mut Session,
    clause: &'static Clause,
    request: &Request,
) -> Result<Reply, Stop> {
    let reply = session.call(request)?;
    session.expect(clause, &reply).task("completed");
    Ok(reply)
}

/// Tests an assumption at no cost in quota, by sending a variation on a documented input. If the
/// server turns that down, the plain input shows which of the two clauses is to blame.
fn complete_varied(
    session: &mut Session,
    (clause, plain): (&'static Clause, &Request),
    (assumption, varied): (&'static Clause, &Request),
    took_it: impl Fn(&Reply) -> bool,
) -> Result<Reply, Stop> {
    let reply = session.ask(varied)?;
    if reply.task().is_object() && reply.state() != "failed" && took_it(&reply) {
        session.judge_form(&reply);
        session.expect(clause, &reply).task("completed");
        session.ledger.tested(&[assumption]);
        return Ok(reply);
    }
    let second = complete(session, clause, plain)?;
    session.ledger.skip(&[assumption], "the skill that it was tried on does not work");
    if second.state() == "completed" {
        session.expect(assumption, &reply).reply(false, "a new task, as for the plain request");
    }
    Ok(second)
}

pub fn search(session: &mut Session, card: &Value) -> Result<Reply, Stop> {
    let skill = items(&card["skills"]).iter().find(|skill| skill["id"] == "document_search");
    let query = skill.and_then(|skill| skill["examples"][0].as_str());
    let query = query.filter(|query| (1..200).contains(&query.trim().len()));
    let request = session
        .message("document_search", text(query.unwrap_or("Lumen Gentium")))
        .set("/params/message/contextId", format!("ctx_{}", fresh_id()));
    let reply = complete(session, clause::SKILLS_SEARCH, &request)?;
    let of_hits = [clause::SKILLS_SEARCH_SIZE, clause::SKILLS_URLS];
    session.ledger.skip(&of_hits, "the search found nothing");
    if !hits(&reply).is_empty() {
        session.ledger.tested(&of_hits);
    }
    Ok(reply)
}

pub fn hits(search: &Reply) -> &[Value] {
    items(&search.parts()[0]["data"]["results"])
}

pub fn fetch(session: &mut Session, search: &Reply) -> Result<(), Stop> {
    // The service is known to list a hit "1" that it cannot fetch.
    let hit = hits(search).iter().filter_map(|hit| hit["id"].as_str()).find(|id| *id != "1");
    let id = hit.unwrap_or("12345");

    let by_data = session.message("document_fetch", data(json!({"id": id})));
    let with_ignored = by_data
        .clone()
        .set(
            "/params/configuration",
            json!({"blocking": true, "acceptedOutputModes": [], "historyLength": 1}),
        )
        .set("/params/message/taskId", format!("task_{}", fresh_id()))
        .set("/params/message/messageId", fresh_id());
    let first = complete_varied(
        session,
        (clause::SKILLS_FETCH, &by_data),
        (clause::SEND_IGNORED_FIELDS, &with_ignored),
        |_| true,
    )?;

    let by_text = session.message("document_fetch", text(id));
    let used_id = search.request.json()["params"]["message"]["messageId"].clone();
    let repeated = by_text.clone().set("/params/message/messageId", used_id);
    let second = complete_varied(
        session,
        (clause::SKILLS_FETCH_BY_TEXT, &by_text),
        (clause::SEND_REPEATED_MESSAGE_ID, &repeated),
        |reply| reply.task()["id"] != search.task()["id"],
    )?;

    let found = |reply: &Reply| reply.parts()[0]["text"] != NO_DOCUMENT;
    if hit.is_some() || found(&first) {
        for (clause, reply) in
            [(clause::SKILLS_FETCH, &first), (clause::SKILLS_FETCH_BY_TEXT, &second)]
        {
            session.expect(clause, reply).that(
                found(reply),
                "$.result.artifacts[0].parts",
                "the document",
                NO_DOCUMENT,
            );
        }
    }

    if first.parts()[1]["data"].is_object() {
        session.ledger.tested(&[clause::SKILLS_IDS]);
    }

    let unknown = session.message("document_fetch", data(json!({"id": fresh_id()})));
    let reply = complete(session, clause::SKILLS_FETCH_MISS, &unknown)?;
    expect_text(session, clause::SKILLS_FETCH_MISS, &reply, NO_DOCUMENT);
    Ok(())
}

pub fn dates(session: &mut Session) -> Result<(), Stop> {
    let easter = text("Easter Sunday 2026");
    let readings = session.message("liturgical_readings", easter.clone());
    let with_extras = session
        .message("liturgical_readings", Value::Null)
        .set("/params/message/parts", json!([data(json!({"unused": true})), easter]));
    let reply = complete_varied(
        session,
        (clause::SKILLS_READINGS, &readings),
        (clause::SEND_FIRST_USABLE_PART, &with_extras),
        |_| true,
    )?;
    date_line(session, &reply, "2026-04-05", NO_READINGS);

    let by_data = session.message("saints_of_the_day", data(json!({"date": "2026-03-19"})));
    let reply = complete(session, clause::SKILLS_SAINTS, &by_data)?;
    date_line(session, &reply, "2026-03-19", NO_SAINTS);
    let by_text = session.message("saints_of_the_day", text("2026-03-19"));
    complete(session, clause::SKILLS_SAINTS_BY_TEXT, &by_text)?;

    miss(session, clause::SKILLS_READINGS_MISS, "liturgical_readings", NO_READINGS)?;
    miss(session, clause::SKILLS_SAINTS_MISS, "saints_of_the_day", NO_SAINTS)
}

fn date_line(session: &mut Session, reply: &Reply, date: &str, miss: &str) {
    session.ledger.skip(&[clause::SKILLS_DATE_LINE], "the server had nothing for the dates tried");
    if let Some(text) = reply.parts()[0]["text"].as_str().filter(|text| *text != miss) {
        let line = text.lines().next().unwrap_or_default();
        let expected = format!("a first line with {date}");
        session.expect(clause::SKILLS_DATE_LINE, reply).that(
            line.contains(date),
            "$.result.artifacts[0].parts[0].text",
            expected,
            json!(line),
        );
    }
}

/// No input is documented to miss, so only a reply that reads as a miss can be held to the wording.
fn miss(
    session: &mut Session,
    clause: &'static Clause,
    skill: &str,
    wording: &str,
) -> Result<(), Stop> {
    let reply = session.ask(&session.message(skill, text(NONSENSE)))?;
    let text = reply.parts()[0]["text"].as_str().unwrap_or_default().to_lowercase();
    let negative = ["no", "not", "nothing", "none"];
    let reads_as_miss = text.len() < 120
        && text.split(|c: char| !c.is_alphabetic()).any(|word| negative.contains(&word));
    session.ledger.skip(&[clause], "the server did not treat a meaningless date as a miss");
    if reads_as_miss {
        session.judge_form(&reply);
        expect_text(session, clause, &reply, wording);
    }
    Ok(())
}

fn expect_text(session: &mut Session, clause: &'static Clause, reply: &Reply, expected: &str) {
    session.expect(clause, reply).field("/result/artifacts/0/parts/0/text", &expected.into());
}

pub fn answer(session: &mut Session) -> Result<(), Stop> {
    (session.progress)("asking catholic_qa, which takes the live service up to 77 s");
    let question = text("What does the Church teach about the Real Presence?");
    let request = session.message("catholic_qa", question).remove("/params/message/metadata");
    let reply = complete(session, clause::SKILLS_QA, &request)?;
    session.expect(clause::SEND_DEFAULT_SKILL, &reply).task("completed");

    let lists = [
        ("citations", &[clause::SKILLS_CITATIONS, clause::SKILLS_FOOTNOTES][..]),
        ("related_questions", &[clause::SKILLS_RELATED_QUESTIONS]),
    ];
    for (field, clauses) in lists {
        session.ledger.skip(clauses, "the answer had none");
        if items(reply.parts()).iter().any(|part| !items(&part["data"][field]).is_empty()) {
            session.ledger.tested(clauses);
        }
    }
    Ok(())
}
