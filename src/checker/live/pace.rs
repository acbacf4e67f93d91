//! Keeps a run within the documented rate limits.

use std::time::{Duration, Instant};

pub const WINDOW: Duration = Duration::from_secs(60);

/// Time as the check sees it. A test can move a mock's clock instead of sleeping.
pub trait Clock {
    /// The time since any fixed moment.
    fn elapsed(&self) -> Duration;
    fn sleep(&self, duration: Duration);
}

pub struct RealClock(Instant);

impl Default for RealClock {
    fn default() -> Self {
        Self(Instant::now())
    }
}

impl Clock for RealClock {
    fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }

    fn sleep(&self, duration: Duration) {
        std::thread::sleep(duration);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pool {
    Default,
    /// The pool of `catholic_qa`.
    Answers,
}

pub struct Pacer {
    default_pool: usize,
    /// When each reply arrived, which is the latest that the server can have counted its request.
    spent: Vec<(Pool, Duration)>,
}

impl Pacer {
    pub fn new(default_pool: usize) -> Self {
        Self { default_pool, spent: Vec::new() }
    }

    pub fn size(&self, pool: Pool) -> usize {
        match pool {
            Pool::Default => self.default_pool,
            Pool::Answers => 2,
        }
    }

    pub fn spend(&mut self, pool: Pool, now: Duration) {
        self.spent.push((pool, now));
    }

    /// How long until one more request is within the limit.
    pub fn delay(&self, pool: Pool, now: Duration) -> Duration {
        let newest_first = self.spent.iter().rev().filter(|(other, _)| *other == pool);
        let blocking = newest_first.map(|(_, time)| *time).nth(self.size(pool).saturating_sub(1));
        blocking.map_or(Duration::ZERO, |time| (time + WINDOW).saturating_sub(now))
    }
}
