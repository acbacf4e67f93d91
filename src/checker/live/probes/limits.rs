//! The rate limits, which can only be seen by running into them.

use std::thread;

use serde_json::json;

use super::NEEDS_QUOTA;
use crate::checker::exchange::NO_TASK;
use crate::checker::live::Stop;
use crate::checker::live::client::Reply;
use crate::checker::live::pace::{Pool, WINDOW};
use crate::checker::live::request::{Request, data, text};
use crate::checker::live::session::Session;
use crate::contract::{Clause, clause};

const CLAUSES: &[&Clause] = &[
    clause::ERRORS_RATE_LIMITED,
    clause::LIMITS_DEFAULT_POOL,
    clause::LIMITS_QA_POOL,
    clause::LIMITS_SEPARATE_POOLS,
    clause::LIMITS_ONLY_SEND,
    clause::LIMITS_SLIDING_WINDOW,
    clause::LIMITS_EXACT_RETRY_AFTER,
    clause::LIMITS_NO_HEADER,
];

pub fn run(session: &mut Session) -> Result<(), Stop> {
    if !session.options.exhaust_quota {
        session.ledger.skip(CLAUSES, NEEDS_QUOTA);
        return Ok(());
    }
    session.ledger.skip(CLAUSES, "no limit was reached within a minute");
    session.wait(WINDOW, "for both pools to refill");

    let (_, refusal) = exhaust(session, Pool::Default, clause::LIMITS_DEFAULT_POOL)?;
    let refused_at = session.clock.elapsed();
    if refusal.is_some() {
        let reply = session.client.send(&session.lookup())?;
        session.expect(clause::LIMITS_ONLY_SEND, &reply).error(&NO_TASK);
    }

    let (answered, answer_refusal) = exhaust(session, Pool::Answers, clause::LIMITS_QA_POOL)?;
    let Some(refusal) = refusal else { return Ok(()) };
    if let Some(reply) = answer_refusal {
        let expected = "an answer while only the default pool is empty";
        session.expect(clause::LIMITS_SEPARATE_POOLS, &reply).reply(answered > 0, expected);
    }

    let retry_at = refused_at + session.judge_rate_limited(&refusal)?;
    session
        .wait(retry_at.saturating_sub(session.clock.elapsed()), "as the server's retryAfter asks");
    let reply = session.client.send(&refusal.request)?;
    session
        .expect(clause::LIMITS_EXACT_RETRY_AFTER, &reply)
        .reply(!reply.is_rate_limited(), "a task, after waiting retryAfter");
    Ok(())
}

/// Empties a pool. Returns how many requests were accepted, and one that was not.
fn exhaust(
    session: &mut Session,
    pool: Pool,
    clause: &'static Clause,
) -> Result<(usize, Option<Reply>), Stop> {
    let size = session.pacer.size(pool);
    (session.progress)(&format!("running into the limit of {size} a minute"));
    let started = session.clock.elapsed();
    let mut replies = burst(session, pool, size + 1)?;
    if !replies.iter().any(Reply::is_rate_limited) {
        if session.clock.elapsed() - started > WINDOW / 2 {
            return Ok((replies.len(), None));
        }
        // A limit by the clock's minute lets twice as many through as the minute turns.
        replies.extend(burst(session, pool, size)?);
    }

    let accepted = replies.iter().filter(|reply| !reply.is_rate_limited()).count();
    replies.sort_by_key(Reply::is_rate_limited);
    let last = replies.pop().expect("a burst is never empty");
    let mut expect = |clause, holds| {
        session.expect(clause, &last).that(holds, "requests accepted in a row", size, accepted);
    };
    expect(clause, (size..=2 * size).contains(&accepted));
    expect(clause::LIMITS_SLIDING_WINDOW, accepted <= size);
    if !last.is_rate_limited() {
        return Ok((accepted, None));
    }
    session.judge_rate_limited(&last)?;
    Ok((accepted, Some(last)))
}

/// Sends all at once: one after another, slow answers would never fill a minute's quota.
fn burst(session: &Session, pool: Pool, count: usize) -> Result<Vec<Reply>, Stop> {
    let requests: Vec<_> = (0..count).map(|turn| message(session, pool, turn)).collect();
    let client = &session.client;
    thread::scope(|scope| {
        let senders: Vec<_> =
            requests.iter().map(|request| scope.spawn(|| client.send(request))).collect();
        senders.into_iter().map(|sender| sender.join().expect("sending does not panic")).collect()
    })
}

/// The default pool's four skills take turns, to show that they share it.
fn message(session: &Session, pool: Pool, turn: usize) -> Request {
    match (pool, turn % 4) {
        (Pool::Answers, _) => session.message("catholic_qa", text("What is grace?")),
        (_, 0) => session.message("document_search", text("grace")),
        (_, 1) => session.message("document_fetch", data(json!({"id": "12345"}))),
        (_, 2) => session.message("liturgical_readings", text("today")),
        _ => session.message("saints_of_the_day", data(json!({"date": "2026-03-19"}))),
    }
}
