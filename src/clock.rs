//! The one clock behind timestamps, "today", expiry and rate limits.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, SecondsFormat, TimeDelta, Utc};
use parking_lot::RwLock;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const YEARS: RangeInclusive<i32> = 1970..=2199;

/// A reading of the clock.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub time: Timestamp,
    /// Time that has passed on this clock. Unlike `time` it never goes back, so expiry and rate
    /// limits use it.
    pub elapsed: Duration,
}

#[derive(Debug, thiserror::Error)]
#[error("the clock must stay within the years {} to {}", YEARS.start(), YEARS.end())]
pub struct OutOfRange;

/// A step forward lets that much time pass. A step back moves only the calendar.
pub enum Step {
    To(Timestamp),
    By(Duration),
}

pub struct Clock(RwLock<Anchor>);

/// The last reading that was set, and when the clock ran on from it, unless it is frozen.
struct Anchor {
    moment: Moment,
    running_since: Option<Instant>,
}

impl Anchor {
    fn read(&self) -> Moment {
        let passed = self.running_since.map_or(Duration::ZERO, |since| since.elapsed());
        Moment {
            time: Timestamp(self.moment.time.0 + passed),
            elapsed: self.moment.elapsed + passed,
        }
    }
}

impl Clock {
    pub fn new(start: Option<Timestamp>, frozen: bool) -> Self {
        let time = start.unwrap_or_else(|| Timestamp(Utc::now()));
        let moment = Moment { time, elapsed: Duration::ZERO };
        Self(RwLock::new(Anchor { moment, running_since: (!frozen).then(Instant::now) }))
    }

    pub fn now(&self) -> Moment {
        self.0.read().read()
    }

    pub fn is_frozen(&self) -> bool {
        self.0.read().running_since.is_none()
    }

    /// Moves the clock, and freezes or resumes it if told to. A refusal changes nothing.
    pub fn change(&self, step: Step, frozen: Option<bool>) -> Result<(), OutOfRange> {
        let mut anchor = self.0.write();
        let before = anchor.read();
        let time = match step {
            Step::To(time) => time,
            Step::By(duration) => {
                let delta = TimeDelta::from_std(duration).map_err(|_| OutOfRange)?;
                before.time.0.checked_add_signed(delta).ok_or(OutOfRange)?.try_into()?
            }
        };
        let passed = (time.0 - before.time.0).to_std().unwrap_or_default();
        let frozen = frozen.unwrap_or(anchor.running_since.is_none());
        *anchor = Anchor {
            moment: Moment { time, elapsed: before.elapsed + passed },
            running_since: (!frozen).then(Instant::now),
        };
        Ok(())
    }
}

/// A UTC time from 1970 to 2199. Read from RFC 3339 or a bare date, written with milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, utoipa::ToSchema)]
#[schema(value_type = String, example = "2026-04-20T12:00:00.000Z")]
pub struct Timestamp(DateTime<Utc>);

impl Timestamp {
    pub fn date(self) -> NaiveDate {
        self.0.date_naive()
    }

    pub fn utc(self) -> DateTime<Utc> {
        self.0
    }
}

impl TryFrom<DateTime<Utc>> for Timestamp {
    type Error = OutOfRange;

    fn try_from(time: DateTime<Utc>) -> Result<Self, OutOfRange> {
        YEARS.contains(&time.year()).then_some(Self(time)).ok_or(OutOfRange)
    }
}

impl std::str::FromStr for Timestamp {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let time = text
            .parse::<DateTime<Utc>>()
            .or_else(|_| text.parse().map(|day: NaiveDate| day.and_time(NaiveTime::MIN).and_utc()))
            .map_err(|_| "expected a time such as 2026-04-05T09:00:00Z, or a date")?;
        time.try_into().map_err(|error: OutOfRange| error.to_string())
    }
}

impl std::fmt::Display for Timestamp {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        // chrono's own serde form drops `.000`.
        f.write_str(&self.0.to_rfc3339_opts(SecondsFormat::Millis, true))
    }
}

impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Timestamp {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
