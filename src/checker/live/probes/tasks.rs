//! What becomes of a task, and which messages make none.

use serde_json::json;

use crate::checker::exchange::{INVALID_PARAMS, NO_SKILL};
use crate::checker::live::Stop;
use crate::checker::live::client::Reply;
use crate::checker::live::request::text;
use crate::checker::live::session::Session;
use crate::contract::clause;

/// Reads back, and tries to cancel, the task in `sent`.
pub fn stored(session: &mut Session, sent: &Reply) -> Result<(), Stop> {
    let task = sent.task();
    let Some(id) = task["id"].as_str() else {
        let clauses = [clause::GET_SAME_TASK, clause::CANCEL_TERMINAL, clause::SEND_CONTEXT];
        session.ledger.skip(&clauses, "the server made no task to try it on");
        return Ok(());
    };
    session.ledger.tested(&[clause::SEND_CONTEXT]);

    let reply = session.call(&session.rpc("tasks/get", json!({"id": id})))?;
    session.expect(clause::GET_SAME_TASK, &reply).reply(reply.task().is_object(), "the task");
    for field in ["/contextId", "/status/state", "/artifacts"] {
        if let (true, Some(original)) = (reply.task().is_object(), task.pointer(field)) {
            session
                .expect(clause::GET_SAME_TASK, &reply)
                .field(&format!("/result{field}"), original);
        }
    }
    history(session, sent, &reply);

    let reply = session.call(&session.rpc("tasks/cancel", json!({"id": id})))?;
    let message = reply.json["error"]["message"].as_str().unwrap_or_default();
    let holds = reply.is(&INVALID_PARAMS) && message.contains("Invalid state transition");
    session
        .expect(clause::CANCEL_TERMINAL, &reply)
        .reply(holds, "error -32602 \"Invalid state transition\"");
    Ok(())
}

/// The shape of `history` is judged with every reply. This is about what it holds.
fn history(session: &mut Session, sent: &Reply, read_back: &Reply) {
    session.ledger.skip(&[clause::TASK_HISTORY], "the tasks had no history");
    let message = &sent.request.json()["params"]["message"];
    for reply in [sent, read_back].into_iter().filter(|reply| reply.task()["history"].is_array()) {
        session.ledger.tested(&[clause::TASK_HISTORY]);
        session
            .expect(clause::TASK_HISTORY_PAIR, reply)
            .field("/result/history/0/parts", &message["parts"])
            .field("/result/history/0/metadata", &message["metadata"]);
    }
}

pub fn invalid_messages(session: &mut Session) -> Result<(), Stop> {
    let valid = || session.message("document_search", text("grace"));
    let cases = [
        valid().set("/params/message/role", "agent"),
        valid().remove("/params/message/messageId"),
        valid().set("/params/message/parts", json!([])),
        // The default pool has no room for a fourth, and that of `catholic_qa` has one to spare.
        session.message("catholic_qa", text("What is grace?")).remove("/params/message/kind"),
    ];
    for request in cases {
        let reply = session.call(&request)?;
        session.expect(clause::SEND_MESSAGE, &reply).error(&INVALID_PARAMS);
    }

    let reply = session.call(&session.message("no_such_skill", text("grace")))?;
    session.expect(clause::ERRORS_SKILL_NOT_FOUND, &reply).error(&NO_SKILL);
    Ok(())
}
