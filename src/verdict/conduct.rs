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
    /// Of the account or, with none, of the token.
    pub caller: u64,
    /// Of the token, which a refresh changes.
    pub credential: u64,
    /// The same for every repeat of a request, whatever its ids.
    pub content: u64,
    /// Of the account and the `messageId`.
    pub message_id: Option<u64>,
    pub refusal: Option<ErrorKind>,
    /// Whether this was a `tasks/get` of a task that can no longer change.
    pub read_terminal_task: bool,
}

impl Deed {
    fn request(self) -> u64 {
        fingerprint((self.caller, self.content))
    }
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
    credential: u64,
    /// How many more workers were refused the same request by the rate limit, and may come back.
    twins: u32,
}

impl Refusal {
    /// The time since it went out, on whichever clock has run further.
    fn age(&self, arrival: Arrival, clock: Moment) -> Duration {
        (arrival.at - self.sent).max(clock.elapsed.saturating_sub(self.sent_on_clock))
    }

    fn is_rate_limit(&self) -> bool {
        matches!(self.kind, ErrorKind::RateLimited { .. })
    }

    fn is_permanent(&self) -> bool {
        !self.is_rate_limit() && self.kind != ErrorKind::Internal
    }
}

pub struct Conduct {
    refusals: Recent<Option<Refusal>>,
    message_ids: Recent<()>,
    terminal_reads: Recent<()>,
    /// When a caller, or a request by anyone, last succeeded. Kept only after a permanent refusal.
    successes: Recent<Instant>,
    last_permanent_refusal: Option<Instant>,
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
            successes: Recent::new(memory),
            last_permanent_refusal: None,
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

        let earlier = self.refusals.get(deed.request()).flatten();
        let known = earlier.filter(|refusal| !self.was_in_flight(arrival, refusal));
        let early = known.and_then(|refusal| too_early(refusal, arrival, clock));
        let later = match deed.refusal {
            _ if !delivered => None,
            Some(kind) => {
                let first = Refusal {
                    kind,
                    sent: finished,
                    sent_on_clock: clock.elapsed,
                    connection: arrival.connected,
                    times: 1,
                    credential: deed.credential,
                    twins: 0,
                };
                let refusal = match earlier {
                    // Workers cannot be told apart, so each is held to the first one's wait.
                    Some(earlier)
                        if earlier.is_rate_limit()
                            && first.is_rate_limit()
                            && (known.is_none() || earlier.twins > 0) =>
                    {
                        Refusal { twins: earlier.twins + u32::from(known.is_none()), ..earlier }
                    }
                    Some(earlier) if self.continues(&earlier, deed, arrival, clock) => {
                        Refusal { times: earlier.times + u32::from(known.is_some()), ..first }
                    }
                    _ => first,
                };
                if refusal.is_permanent() {
                    self.last_permanent_refusal = Some(finished);
                }
                self.refusals.set(deed.request(), Some(refusal));
                known.and_then(|_| retried_in_vain(refusal))
            }
            None => {
                self.succeed(deed, earlier, finished);
                self.repeated(deed)
            }
        };
        early.into_iter().chain(later)
    }

    /// Whether this is the same refusal again, with nothing changed or achieved since.
    fn continues(&self, earlier: &Refusal, deed: Deed, arrival: Arrival, clock: Moment) -> bool {
        let has_succeeded = |key| self.successes.get(key).is_some_and(|at| at > earlier.sent);
        Some(earlier.kind) == deed.refusal
            && earlier.credential == deed.credential
            && earlier.age(arrival, clock) < RETRY_MEMORY
            && !has_succeeded(deed.caller)
            && !has_succeeded(deed.content)
    }

    fn succeed(&mut self, deed: Deed, earlier: Option<Refusal>, now: Instant) {
        if let Some(earlier) = earlier {
            let twins = earlier.twins.checked_sub(1);
            self.refusals.set(deed.request(), twins.map(|twins| Refusal { twins, ..earlier }));
        }
        if self.last_permanent_refusal.is_some_and(|refused| now < refused + RETRY_MEMORY) {
            self.successes.set(deed.caller, now);
            self.successes.set(deed.content, now);
        }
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
                (&mut self.terminal_reads, deed.request(), Code::PolledTerminalTask, text)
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
    let waited = refusal.age(arrival, clock);
    (waited + TOLERANCE < Duration::from_secs(retry_after)).then(|| {
        let waited = waited.as_millis();
        let text = format!("sent again after {waited} ms, but retryAfter was {retry_after} s");
        Note::finding(Code::RetriedTooEarly, text)
    })
}

/// One more try is reasonable, since a client cannot tell a passing fault from a refusal.
fn retried_in_vain(refusal @ Refusal { kind, times, .. }: Refusal) -> Option<Note> {
    (refusal.is_permanent() && times > 2).then(|| {
        let text = format!("the same request has been refused {times} times in a row ({kind})");
        Note::finding(Code::RetriedPermanentError, text)
    })
}
