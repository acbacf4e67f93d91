//! What a run has learnt about each clause, and the report that it becomes.

use std::collections::HashMap;

use serde::Serialize;

use super::request::Request;
use super::{Options, Stop};
use crate::checker::secrets::Secrets;
use crate::checker::{Deviation, Outcome};
use crate::contract::{CLAUSES, Clause};

/// One fault shows in many replies, and a few of them tell the story.
const MOST_EVIDENCE: usize = 3;

#[derive(Debug, Serialize)]
pub struct Report {
    pub url: String,
    pub ok: bool,
    pub outcome: Outcome,
    /// Whether drift counted against the outcome.
    pub strict: bool,
    /// Why the run ended early.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<String>,
    pub clauses: Vec<ClauseReport>,
}

#[derive(Debug, Serialize)]
pub struct ClauseReport {
    #[serde(flatten)]
    pub clause: &'static Clause,
    pub status: Status,
    /// Why it was skipped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Evidence>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Passed,
    /// The server differs from a documented clause.
    Failed,
    /// The server differs from an observed or assumed clause.
    Drift,
    Skipped,
}

#[derive(Debug, Serialize)]
pub struct Evidence {
    #[serde(flatten)]
    pub deviation: Deviation,
    pub curl: String,
}

#[derive(Default)]
struct Entry {
    tested: bool,
    skipped: Option<&'static str>,
    evidence: Vec<Evidence>,
}

pub struct Ledger {
    secrets: Secrets,
    entries: HashMap<&'static str, Entry>,
}

impl Ledger {
    pub fn new(secrets: Secrets) -> Self {
        Self { secrets, entries: HashMap::new() }
    }

    /// These pass, unless a deviation is recorded too.
    pub fn tested(&mut self, clauses: &[&'static Clause]) {
        for clause in clauses {
            self.entries.entry(clause.id).or_default().tested = true;
        }
    }

    /// Gives the reason to show, should nothing else test these.
    pub fn skip(&mut self, clauses: &[&'static Clause], reason: &'static str) {
        for clause in clauses {
            self.entries.entry(clause.id).or_default().skipped = Some(reason);
        }
    }

    pub fn record(&mut self, request: &Request, found: impl IntoIterator<Item = Deviation>) {
        for deviation in found {
            let evidence = &mut self.entries.entry(deviation.clause.id).or_default().evidence;
            if evidence.len() == MOST_EVIDENCE {
                continue;
            }
            let deviation = deviation.presentable(&self.secrets);
            if evidence.iter().all(|known| known.deviation.path != deviation.path) {
                evidence.push(Evidence { deviation, curl: request.curl(&self.secrets) });
            }
        }
    }

    pub fn into_report(mut self, options: &Options, stop: Option<Stop>) -> Report {
        let judge = |clause: &'static Clause| {
            let Entry { tested, skipped, evidence } =
                self.entries.remove(clause.id).unwrap_or_default();
            let skip = |reason| ClauseReport {
                clause,
                status: Status::Skipped,
                reason: Some(reason),
                evidence: Vec::new(),
            };
            let status = match evidence.is_empty() {
                _ if options.skip.iter().any(|name| clause.is_under(name)) => {
                    return skip("named by --skip");
                }
                false if clause.is_documented() => Status::Failed,
                false => Status::Drift,
                true if tested => Status::Passed,
                true if stop.is_some() => return skip("the run stopped early"),
                true => return skip(skipped.unwrap_or_else(|| why_untested(clause))),
            };
            ClauseReport { clause, status, reason: None, evidence }
        };
        let clauses: Vec<_> = CLAUSES.iter().map(judge).collect();
        let any = |status| clauses.iter().any(|clause| clause.status == status);
        let outcome = if any(Status::Failed) || (options.strict && any(Status::Drift)) {
            Outcome::Broken
        } else if stop.is_some() {
            Outcome::Undecided
        } else {
            Outcome::Holds
        };
        Report {
            url: self.secrets.hide(&options.base()),
            ok: outcome == Outcome::Holds,
            outcome,
            strict: options.strict,
            stopped: stop.map(|Stop(reason)| self.secrets.excerpt(&reason)),
            clauses,
        }
    }
}

fn why_untested(clause: &Clause) -> &'static str {
    if clause.is_under("oauth") {
        "needs a client to be registered, or a person to sign in"
    } else {
        "check has no test for it"
    }
}
