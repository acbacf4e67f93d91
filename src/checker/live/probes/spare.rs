//! Assumptions that each cost a message. They get the quota that the documented clauses leave.

use serde_json::json;

use super::NEEDS_QUOTA;
use super::skills::{NONSENSE, hits};
use crate::checker::exchange::INVALID_PARAMS;
use crate::checker::live::Stop;
use crate::checker::live::client::Reply;
use crate::checker::live::request::{Request, text};
use crate::checker::live::session::Session;
use crate::contract::{Clause, clause};

pub fn run(session: &mut Session) -> Result<(), Stop> {
    let search = |session: &Session, query| session.message("document_search", text(query));

    session.ledger.skip(&[clause::TASK_FAILED, clause::TASK_FAILED_SHAPE], "no task failed");
    if let Some(reply) = ask(session, clause::SEND_NOTHING_TO_READ, &search(session, " "))? {
        session.expect(clause::SEND_NOTHING_TO_READ, &reply).task("failed");
        if reply.state() == "failed" {
            session.judge_form(&reply);
        }
    }

    let valid = search(session, "grace");
    let no_kind = json!([text("grace"), {"text": "grace"}]);
    let refusals = [
        (clause::SEND_FIELD_VALUES, valid.clone().set("/params/message/messageId", " ")),
        (clause::SEND_PART_KIND, valid.set("/params/message/parts", no_kind)),
    ];
    for (clause, request) in refusals {
        if let Some(reply) = ask(session, clause, &request)? {
            session.expect(clause, &reply).error(&INVALID_PARAMS);
        }
    }

    if let Some(reply) = ask(session, clause::SKILLS_SEARCH_MISS, &search(session, NONSENSE))? {
        session.ledger.skip(&[clause::SKILLS_SEARCH_MISS], "the server found hits for nonsense");
        if hits(&reply).is_empty() {
            session
                .expect(clause::SKILLS_SEARCH_MISS, &reply)
                .field("/result/artifacts/0/parts/0/data/results", &json!([]));
        }
    }
    Ok(())
}

/// Sends the request, unless that means waiting for quota that the user has not offered.
fn ask(
    session: &mut Session,
    clause: &'static Clause,
    request: &Request,
) -> Result<Option<Reply>, Stop> {
    session.ledger.skip(&[clause], NEEDS_QUOTA);
    let affordable = session.options.exhaust_quota || session.delay(request).is_zero();
    affordable.then(|| session.ask(request)).transpose()
}
