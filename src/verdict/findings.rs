//! The tally of findings. It is kept apart from the journal, so that it outlives what is dropped.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::accounts::Account;
use crate::budget::{Budget, Share};
use crate::contract::{Code, Severity};
use crate::profile::Profile;

const EXAMPLES: usize = 20;
const TALLY_BYTES: usize = 1024;

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct Verdict {
    /// False when a finding is an error and was not allowed.
    pub ok: bool,
    /// How many requests the sandbox has received, from any account.
    pub requests: u64,
    /// Errors first.
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Finding {
    pub code: Code,
    pub severity: Severity,
    pub allowed: bool,
    pub count: u64,
    /// The journal ids of the first 20 requests concerned.
    pub requests: Vec<u64>,
    /// What was wrong with the first of them.
    pub message: String,
    /// The id of the clause that was broken.
    pub clause: String,
    pub fix: String,
}

impl Verdict {
    /// Takes in the verdict of another journal. A finding keeps the examples that it had first.
    pub(crate) fn absorb(&mut self, other: Self) {
        self.requests += other.requests;
        for finding in other.findings {
            match self.findings.iter_mut().find(|own| own.code == finding.code) {
                Some(own) => own.count += finding.count,
                None => self.findings.push(finding),
            }
        }
    }

    /// Orders the findings and decides `ok`.
    pub(crate) fn allowing(mut self, allowed: &[Code]) -> Self {
        self.findings.sort_by_key(|finding| finding.severity);
        self.findings
            .iter_mut()
            .for_each(|finding| finding.allowed = allowed.contains(&finding.code));
        Self { ok: !self.findings.iter().any(Finding::fails), ..self }
    }
}

impl Finding {
    pub fn fails(&self) -> bool {
        self.severity == Severity::Error && !self.allowed
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Culprit {
    Account(Account),
    /// The request had no valid token.
    Nobody,
    /// There was no room to tell one more account apart, so it counts against each.
    Anybody,
}

struct Tally {
    count: u64,
    requests: Vec<u64>,
    message: String,
}

pub struct Findings {
    tallies: BTreeMap<(Code, Culprit), Tally>,
    memory: Share,
}

impl Findings {
    pub fn new(memory: &Budget) -> Self {
        Self { tallies: BTreeMap::new(), memory: memory.share() }
    }

    pub fn record(&mut self, code: Code, account: Option<&Account>, request: u64, message: &str) {
        let mut key = (code, account.cloned().map_or(Culprit::Nobody, Culprit::Account));
        if account.is_some()
            && !self.tallies.contains_key(&key)
            && self.memory.take(TALLY_BYTES).is_err()
        {
            key.1 = Culprit::Anybody;
        }
        let new = || Tally { count: 0, requests: Vec::new(), message: message.into() };
        let tally = self.tallies.entry(key).or_insert_with(new);
        tally.count += 1;
        if tally.requests.len() < EXAMPLES && tally.requests.last() != Some(&request) {
            tally.requests.push(request);
        }
    }

    pub fn list(&self, account: Option<&Account>, profile: Profile) -> Vec<Finding> {
        let concerns = |culprit: &Culprit| match (culprit, account) {
            (_, None) | (Culprit::Anybody, _) => true,
            (Culprit::Account(culprit), Some(account)) => culprit == account,
            (Culprit::Nobody, Some(_)) => false,
        };
        let mut by_code = BTreeMap::<_, Vec<&Tally>>::new();
        for ((code, _), tally) in self.tallies.iter().filter(|((_, culprit), _)| concerns(culprit))
        {
            by_code.entry(*code).or_default().push(tally);
        }
        by_code.into_iter().map(|(code, tallies)| summarize(code, tallies, profile)).collect()
    }
}

fn summarize(code: Code, mut tallies: Vec<&Tally>, profile: Profile) -> Finding {
    tallies.sort_by_key(|tally| tally.requests[0]);
    let mut requests: Vec<_> = tallies.iter().flat_map(|tally| &tally.requests).copied().collect();
    requests.sort_unstable();
    requests.truncate(EXAMPLES);
    Finding {
        code,
        severity: code.severity(),
        allowed: false,
        count: tallies.iter().map(|tally| tally.count).sum(),
        requests,
        message: tallies[0].message.clone(),
        clause: code.clause().id.into(),
        fix: match profile {
            Profile::Magisterium => code.fix().into(),
            Profile::Spec => code.fix_under_spec().into(),
        },
    }
}
