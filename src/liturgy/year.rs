//! The shape of one civil year: where its seasons turn, and where each celebration falls.

use chrono::{NaiveDate, Weekday};

use super::celebration::{Falls, Proper, Rank, Season};

/// Days are numbered from 1 January, which is 1, so that the rules are plain arithmetic.
#[derive(Clone, Copy, Debug)]
pub struct Year {
    number: i32,
    is_leap: bool,
    easter: i32,
}

impl Year {
    pub fn new(number: i32) -> Self {
        let is_leap = NaiveDate::from_yo_opt(number, 366).is_some();
        let march_22 = 81 + i32::from(is_leap);
        Self { number, is_leap, easter: march_22 + easter_after_march_22(number) }
    }

    pub fn date(self, day: i32) -> Option<NaiveDate> {
        NaiveDate::from_yo_opt(self.number, day.try_into().ok()?)
    }

    /// The day on which a celebration is kept this year, after any transfer.
    pub fn day_of(self, proper: &Proper) -> Option<i32> {
        match proper.falls {
            Falls::On { month, day } if proper.rank == Rank::Solemnity => {
                Some(self.transferred(self.day(month, day)))
            }
            Falls::On { month, day } => Some(self.day(month, day)),
            Falls::FromEaster(days) => Some(self.easter + days),
            Falls::SundayBeforeAdvent => Some(self.advent() - 7),
            Falls::SundayAfterChristmas => {
                let sunday = self.sunday_after(self.day(12, 25));
                Some(if sunday <= self.day(12, 31) { sunday } else { self.day(12, 30) })
            }
            Falls::SundayBeforeEpiphany => Some(self.sunday_after(1)).filter(|&day| day < 6),
            Falls::SundayAfterEpiphany => Some(self.baptism()),
        }
    }

    /// The season and week of a day, or `None` in Christmas Time.
    pub fn week_of(self, day: i32) -> Option<(Season, u32)> {
        let season = match day - self.easter {
            _ if day < self.baptism() || day >= self.day(12, 25) => return None,
            _ if day >= self.advent() => Season::Advent,
            -46..0 => Season::Lent,
            0..=49 => Season::Easter,
            _ => Season::Ordinary,
        };
        let week = (day - self.first_sunday(season, day > self.easter)).div_euclid(7) + 1;
        Some((season, week.unsigned_abs()))
    }

    /// The inverse of `week_of`. Most years skip some days of Ordinary Time and of Advent.
    pub fn day_in(self, season: Season, week: u32, weekday: Weekday) -> Option<i32> {
        let days = 7 * (i32::from(u8::try_from(week).ok()?) - 1);
        let days = days + weekday.num_days_from_sunday().cast_signed();
        [false, true]
            .map(|after_easter| self.first_sunday(season, after_easter) + days)
            .into_iter()
            .find(|&day| self.week_of(day) == Some((season, week)))
    }

    /// The First Sunday of Advent.
    pub fn advent(self) -> i32 {
        self.sunday_after(self.day(11, 26))
    }

    /// The Sunday that a season's weeks count from.
    fn first_sunday(self, season: Season, after_easter: bool) -> i32 {
        match season {
            Season::Advent => self.advent(),
            Season::Lent => self.easter - 42,
            Season::Easter => self.easter,
            // Ordinary Time resumes at whichever week makes the 34th its last.
            Season::Ordinary if after_easter => self.advent() - 34 * 7,
            Season::Ordinary => self.baptism(),
        }
    }

    /// Where a solemnity assigned to `day` is kept.
    fn transferred(self, day: i32) -> i32 {
        let yields_to_sunday =
            matches!(self.week_of(day), Some((Season::Advent | Season::Lent, _)));
        match day - self.easter {
            // Saint Joseph leaves Holy Week backwards, and the Annunciation forwards.
            -7..0 if day == self.day(3, 19) => self.easter - 8,
            -7..=7 => self.easter + 8,
            // Corpus Christi and the Sacred Heart keep their day.
            60 | 68 => day - 1,
            days if days % 7 == 0 && yields_to_sunday => day + 1,
            _ => day,
        }
    }

    fn baptism(self) -> i32 {
        self.sunday_after(6)
    }

    fn sunday_after(self, day: i32) -> i32 {
        day + 7 - (day - self.easter).rem_euclid(7)
    }

    fn day(self, month: u32, day: u32) -> i32 {
        const DAYS_BEFORE: [i32; 12] = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];
        DAYS_BEFORE[month as usize - 1] + i32::from(self.is_leap && month > 2) + day.cast_signed()
    }
}

/// The Gregorian computus, in the form known as Meeus/Jones/Butcher.
fn easter_after_march_22(year: i32) -> i32 {
    let (golden, century, of_century) = (year % 19, year / 100, year % 100);
    let lunar_correction = (century - (century + 8) / 25 + 1) / 3;
    let to_full_moon = (19 * golden + century - century / 4 - lunar_correction + 15) % 30;
    let to_sunday =
        (32 + 2 * (century % 4) + 2 * (of_century / 4) - to_full_moon - of_century % 4) % 7;
    to_full_moon + to_sunday - 7 * ((golden + 11 * to_full_moon + 22 * to_sunday) / 451)
}
