//! Two rate-limit pools for each user, strict over any window.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use dashmap::DashMap;
use governor::clock::{Clock, FakeRelativeClock};
use governor::middleware::NoOpMiddleware;
use governor::nanos::Nanos;
use governor::state::{InMemoryState, NotKeyed};
use governor::{Quota, RateLimiter};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::accounts::{Account, Plan, RateLimit};
use crate::budget::{Budget, Share};
use crate::clock::Moment;
use crate::expiring::SHARDS;
use crate::protocol::{ErrorKind, RpcError};

/// What one active user is taken to cost, with the documented limits.
const USER_BYTES: usize = 1024;

#[derive(Clone, Copy, Debug, strum::Display)]
pub enum Pool {
    #[strum(to_string = "default")]
    Default,
    #[strum(to_string = "catholic_qa")]
    CatholicQa,
}

impl Pool {
    fn size(self, limit: RateLimit) -> u32 {
        match self {
            Self::Default => limit.default,
            Self::CatholicQa => limit.catholic_qa,
        }
    }
}

pub struct Limiter {
    limits: BTreeMap<Plan, RateLimit>,
    window: Duration,
    users: DashMap<Account, [Ring; 2], foldhash::fast::RandomState>,
    memory: Share,
}

/// How much of each pool an account has used in the last window.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    pub account: Account,
    pub default: PoolUsage,
    pub catholic_qa: PoolUsage,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PoolUsage {
    pub limit: u32,
    pub used: u32,
    /// Seconds until the pool admits a message; 0 when it does now.
    pub retry_after: u64,
    /// Seconds until the pool is whole again.
    pub recovers_after: u64,
}

impl Limiter {
    pub fn new(limits: BTreeMap<Plan, RateLimit>, window: Duration, budget: &Budget) -> Self {
        let users = DashMap::with_hasher_and_shard_amount(Default::default(), SHARDS);
        Self { limits, window, users, memory: budget.share() }
    }

    /// Counts one message, or refuses it and counts nothing.
    pub fn admit(&self, account: &Account, pool: Pool, now: Moment) -> Result<(), RpcError> {
        let Some(size) = self.limits.get(&account.plan()).map(|&limit| pool.size(limit)) else {
            return Ok(());
        };
        let mut rings = self.users.entry(account.clone()).or_try_insert_with(|| {
            self.memory.take(USER_BYTES).map(|()| Default::default()).map_err(|size| {
                ErrorKind::Internal.because(format_args!(
                    "too many users are active for the {size} kept for their rate limits; reuse \
                     account names, or wait one rate window"
                ))
            })
        })?;
        rings[pool as usize].admit(size, self.window, now.elapsed).map_err(|wait| {
            let (retry_after, window) = (whole_seconds(wait), self.window.as_secs_f64());
            ErrorKind::RateLimited { retry_after }.because(format_args!(
                "the {pool} pool admits {size} messages in {window} s; retry in {retry_after} s, \
                 or use the token mock-unlimited"
            ))
        })
    }

    /// The accounts that have used a pool in the last window, by name.
    pub fn usage(&self, now: Moment) -> Vec<Usage> {
        let mut usage: Vec<_> = (self.users.iter())
            .map(|user| {
                let limit = self.limits[&user.key().plan()];
                let [default, catholic_qa] = [Pool::Default, Pool::CatholicQa].map(|pool| {
                    user[pool as usize].usage(pool.size(limit), self.window, now.elapsed)
                });
                Usage { account: user.key().clone(), default, catholic_qa }
            })
            .filter(|usage| usage.default.used + usage.catholic_qa.used > 0)
            .collect();
        usage.sort_by(|a, b| a.account.cmp(&b.account));
        usage
    }

    /// Forgets the users whose pools are whole again.
    pub fn sweep(&self, now: Moment) {
        self.users.retain(|_, rings| {
            let idle = rings.iter().all(|ring| ring.is_whole(self.window, now.elapsed));
            if idle {
                self.memory.give_back(USER_BYTES);
            }
            !idle
        });
        if self.users.len() < self.users.capacity() / 4 {
            self.users.shrink_to_fit();
        }
    }
}

/// Rounded up, so that a client that waits exactly this long succeeds.
fn whole_seconds(wait: Duration) -> u64 {
    wait.as_secs() + u64::from(wait.subsec_nanos() > 0)
}

/// One pool: up to N cells that each admit one message a window, longest unused first.
///
/// A single governor quota of N a minute would refill as it drains, and admit nearly 2N in the
/// first minute.
#[derive(Default)]
struct Ring {
    cells: VecDeque<Cell>,
    clock: FakeRelativeClock,
    /// The latest `elapsed` that `clock` has been brought up to.
    seen: Duration,
}

struct Cell {
    gate: RateLimiter<NotKeyed, InMemoryState, FakeRelativeClock, NoOpMiddleware<Nanos>>,
    used_at: Duration,
}

impl Ring {
    fn admit(&mut self, size: u32, window: Duration, now: Duration) -> Result<(), Duration> {
        // Governor's clock overflows after 584 years, and no step need be longer than a window.
        self.clock.advance(now.saturating_sub(self.seen).min(window));
        self.seen = self.seen.max(now);

        let gate = match self.cells.front().map(|oldest| oldest.gate.check()) {
            Some(Ok(())) => self.cells.pop_front().expect("it was just checked").gate,
            Some(Err(busy)) if self.cells.len() == size as usize => {
                return Err(busy.wait_time_from(self.clock.now()));
            }
            _ => {
                let quota = Quota::with_period(window).expect("settings refuse an empty window");
                let gate = RateLimiter::direct_with_clock(quota, self.clock.clone());
                gate.check().expect("a new cell is free");
                gate
            }
        };
        self.cells.push_back(Cell { gate, used_at: self.seen });
        Ok(())
    }

    fn is_whole(&self, window: Duration, now: Duration) -> bool {
        self.cells.back().is_none_or(|newest| newest.used_at + window <= now)
    }

    fn usage(&self, limit: u32, window: Duration, now: Duration) -> PoolUsage {
        let wait = |cell: &Cell| whole_seconds((cell.used_at + window).saturating_sub(now));
        let used = (self.cells.len() - self.cells.partition_point(|cell| wait(cell) == 0)) as u32;
        PoolUsage {
            limit,
            used,
            retry_after: self.cells.front().filter(|_| used == limit).map_or(0, wait),
            recovers_after: self.cells.back().map_or(0, wait),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const WINDOW: Duration = Duration::from_secs(60);

    fn gaps() -> impl Strategy<Value = Duration> {
        prop_oneof![
            4 => Just(Duration::ZERO),
            4 => (0..10_000_000_000u64).prop_map(Duration::from_nanos),
            4 => (0..=12u64).prop_map(|steps| Duration::from_secs(5 * steps)),
            1 => Just(WINDOW - Duration::from_nanos(1)),
            1 => Just(Duration::from_secs(229 * 365 * 86_400)),
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_ring_matches_a_sliding_window_log(
            size in 1..=16u32,
            gaps in prop::collection::vec(gaps(), 1..200),
        ) {
            let (mut ring, mut log, mut now) = (Ring::default(), Vec::new(), Duration::ZERO);
            for gap in gaps {
                now += gap;
                log.retain(|&accepted| now < accepted + WINDOW);
                prop_assert_eq!(ring.usage(size, WINDOW, now).used as usize, log.len());
                let expected = if log.len() < size as usize {
                    log.push(now);
                    Ok(())
                } else {
                    Err(log[0] + WINDOW - now)
                };
                prop_assert_eq!(ring.admit(size, WINDOW, now), expected);
            }
        }
    }
}
