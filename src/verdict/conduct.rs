//! Mistakes that show only across several requests.

use std::hash::{BuildHasher, Hash};
use std::time::{Duration, Instant};

use super::recent::Recent;
use crate::budget::Budget;
use crate::clock::Moment;
use crate::contract::{Code, Note};
use crate::protocol::ErrorKind;

/// For how long after a refusal a concurrent request may have been sent without knowing of it.
const IN_FLIGHT: Duration = Duration::from_secs(1);
/// The same refusal after this long is a new attempt, not a retry.
const RETRY_MEMORY: Duration = Duration::from_secs(60);

pub fn fingerprint(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// When and how a request arrived, in real time.
#[derive(Clone, Copy)]
pub struct Arrival {
    /// When its connection was accepted, which also tells connections apart.
    pub connected: Instant,
    pub is_first_on_connection: bool,
    pub at: Instant,
}

/// What a JSON-RPC call asked for and got, in the terms that conduct is judged by.
#[derive(Clone, Copy, Default)]
pub struct Deed {
    /// The same for every repeat of a request by one caller, whatever its ids.
    pub request: u64,
    /// Of the account and the `messageId`.
    pub message_id: Option<u64>,
    pub refusal: Option<ErrorKind>,
    /// Whether this was a `tasks/get` of a task that can no longer change.
    pub read_terminal_task: bool,
}

/// A refusal that went out.
#[derive(Clone, Copy)]
struct Refusal {
    kind: ErrorKind,
    sent: Instant,
    sent_on_clock: Duration,
    connection: Instant,
    /// How many times in a row, each sent in knowledge of the one before.
    times: u32,
}

pub struct Conduct {
    refusals: Recent<Option<Refusal>>,
    message_ids: Recent<()>,
    terminal_reads: Recent<()>,
    last_finished: Option<Instant>,
    /// When two requests last overlapped, which shows that the client has several workers.
    last_overlap: Option<Instant>,
}

impl Conduct {
    pub fn new(memory: &Budget) -> Self {
        Self {
            refusals: Recent::new(memory),
            message_ids: Recent::new(memory),
            terminal_reads: Recent::new(memory),
            last_finished: None,
            last_overlap: None,
        }
    }

    /// `delivered` is whether the client got a reply that it could use. If not, it may try again.
    pub fn judge(
        &mut self,
        deed: Deed,
        arrival: Arrival,
        clock: Moment,
        delivered: bool,
    ) -> impl Iterator<Item = Note> + use<> {
        let finished = Instant::now();
        let began = if arrival.is_first_on_connection { arrival.connected } else { arrival.at };
        if self.last_finished.replace(finished).is_some_and(|previous| began < previous) {
            self.last_overlap = Some(finished);
        }

        let earlier = self.refusals.get(deed.request).flatten();
        let known = earlier.filter(|refusal| !self.was_in_flight(arrival, refusal));
        let early = known.and_then(|refusal| too_early(refusal, arrival, clock));
        let later = match deed.refusal {
            _ if !delivered => None,
            Some(kind) => {
                let is_same = |refusal: &Refusal| {
                    refusal.kind == kind && arrival.at < refusal.sent + RETRY_MEMORY
                };
                let before = earlier.filter(is_same).map_or(0, |refusal| refusal.times);
                let times = (before + u32::from(known.is_some())).max(1);
                let (sent_on_clock, connection) = (clock.elapsed, arrival.connected);
                let refusal = Refusal { kind, sent: finished, sent_on_clock, connection, times };
                self.refusals.set(deed.request, Some(refusal));
                known.and_then(|_| retried_in_vain(refusal))
            }
            None => {
                if earlier.is_some() {
                    self.refusals.set(deed.request, None);
                }
                self.repeated(deed)
            }
        };
        early.into_iter().chain(later)
    }

    /// A request on the refused one's own connection came after the refusal for certain. One on
    /// another connection gets the benefit of the doubt if the client is plainly concurrent.
    fn was_in_flight(&self, arrival: Arrival, refusal: &Refusal) -> bool {
        let is_concurrent = arrival.connected < refusal.sent
            || self.last_overlap.is_some_and(|overlap| arrival.at < overlap + IN_FLIGHT);
        arrival.at < refusal.sent
            || (arrival.connected != refusal.connection
                && arrival.at < refusal.sent + IN_FLIGHT
                && is_concurrent)
    }

    fn repeated(&mut self, deed: Deed) -> Option<Note> {
        let (seen, key, code, text) = match deed.message_id {
            Some(id) => {
                let text = "this account has already sent a message with this messageId";
                (&mut self.message_ids, id, Code::ReusedMessageId, text)
            }
            None if deed.read_terminal_task => {
                let text = "this task was already read in its final state";
                (&mut self.terminal_reads, deed.request, Code::PolledTerminalTask, text)
            }
            None => return None,
        };
        let note = seen.get(key).map(|()| Note::finding(code, text));
        seen.set(key, ());
        note
    }
}

fn too_early(refusal: Refusal, arrival: Arrival, clock: Moment) -> Option<Note> {
    // Timers in common runtimes can fire a millisecond or two early.
    const TOLERANCE: Duration = Duration::from_millis(10);
    let ErrorKind::RateLimited { retry_after } = refusal.kind else { return None };
    let waited =
        (arrival.at - refusal.sent).max(clock.elapsed.saturating_sub(refusal.sent_on_clock));
    (waited + TOLERANCE < Duration::from_secs(retry_after)).then(|| {
        let waited = waited.as_millis();
        let text = format!("sent again after {waited} ms, but retryAfter was {retry_after} s");
        Note::finding(Code::RetriedTooEarly, text)
    })
}

/// One more try is reasonable, since a client cannot tell a passing fault from a refusal.
fn retried_in_vain(Refusal { kind, times, .. }: Refusal) -> Option<Note> {
    let is_permanent = !matches!(kind, ErrorKind::RateLimited { .. } | ErrorKind::Internal);
    (is_permanent && times > 2).then(|| {
        let text = format!("the same request has been refused {times} times in a row ({kind})");
        Note::finding(Code::RetriedPermanentError, text)
    })
}
