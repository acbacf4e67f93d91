//! Records an exchange, holds its reply back if asked to, and sends it, whole or damaged.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use axum::body::Body;
use axum::http::Response;

use super::connections::Connection;
use super::damage::{damaged, truncated};
use super::visit::{Reply, Report, Visit};
use crate::journal::{Exchange, Outcome, Request, Secrets, Subject};
use crate::overrides::Fault;
use crate::verdict::{Arrival, gave_up_early};

/// Closes the connection with no more said.
#[derive(Debug, thiserror::Error)]
#[error("a fault closed the connection")]
pub struct Hangup;

pub async fn deliver(
    visit: &Visit<'_>,
    connection: &Connection,
    arrival: Arrival,
    reply: Reply,
    report: Report,
) -> Result<Response<Body>, Hangup> {
    let (fault, delay) = (report.effect.then.fault, report.effect.delay());
    let mut record = Record::begin(visit, arrival, report);
    if !delay.is_zero() {
        tokio::time::sleep(delay).await;
    }
    let reply = match fault {
        None => reply,
        Some(Fault::Hang) => std::future::pending().await,
        Some(Fault::Reset | Fault::EmptyReply) => {
            connection.reset.store(fault == Some(Fault::Reset), Relaxed);
            record.finish(None, "no reply");
            return Err(Hangup);
        }
        Some(fault) => damaged(reply, fault, visit),
    };
    record.finish(Some(&reply), "ok");
    Ok(if fault == Some(Fault::Truncated) { truncated(reply) } else { reply.map(Body::from) })
}

/// An exchange under way. hyper drops it if the client leaves, and it is finished then.
struct Record<'a> {
    visit: &'a Visit<'a>,
    arrival: Arrival,
    exchange: Arc<Exchange>,
    secrets: Secrets,
    /// Taken when the exchange is finished.
    report: Option<Report>,
}

impl<'a> Record<'a> {
    fn begin(visit: &'a Visit<'a>, arrival: Arrival, mut report: Report) -> Self {
        let (request, secrets) = Request::redacted(visit.to.head, visit.body.unwrap_or_default());
        let (override_id, fault) = (report.effect.override_id, report.effect.then.fault);
        let mut subject = Subject { override_id, fault, ..std::mem::take(&mut report.subject) };
        subject.hide(&secrets);
        let exchange = visit.state.journal.begin(visit.now.time, request, subject);
        Self { visit, arrival, exchange, secrets, report: Some(report) }
    }

    /// Runs before the reply goes out, so that a client that has it finds it in the journal too.
    fn finish(&mut self, reply: Option<&Reply>, plain_summary: &'static str) {
        let Some(Report { summary, refusal, error_code, mut notes, deed, .. }) = self.report.take()
        else {
            return;
        };
        let Self { visit, arrival, exchange, secrets, .. } = &*self;
        let delivered = reply.is_some() && !exchange.subject.fault.is_some_and(Fault::loses_reply);
        if let Some(deed) = deed {
            notes.extend(visit.state.judge.weigh(deed, *arrival, visit.now, delivered));
        }
        let mut outcome = Outcome {
            reply: reply.map(|reply| (reply.status(), reply.body().clone())),
            duration: arrival.at.elapsed(),
            summary: match (reply, delivered, &refusal) {
                (None, ..) => plain_summary,
                (_, false, _) => "bad reply",
                (_, _, Some(_)) => "refused",
                _ => summary.unwrap_or(plain_summary),
            },
            error_code,
            refusal,
            notes,
        };
        outcome.hide(secrets);
        visit.state.judge.record(exchange, &outcome.notes);
        if visit.to.app.config.log_requests {
            visit.to.app.log.exchange(visit.sandbox.id, exchange, &outcome);
        }
        visit.state.journal.finish(exchange, outcome);
    }
}

impl Drop for Record<'_> {
    fn drop(&mut self) {
        let Some(Report { skill, effect, notes, .. }) = &mut self.report else { return };
        // Giving up is the right answer to a hang.
        let skill = skill.as_ref().filter(|_| effect.then.fault != Some(Fault::Hang));
        notes.extend(skill.and_then(|skill| gave_up_early(skill, self.arrival.at.elapsed())));
        self.finish(None, "client left");
    }
}
