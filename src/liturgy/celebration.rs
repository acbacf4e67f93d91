//! What a day can celebrate, with its key, name, rank and colour.

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use chrono::Weekday::{self, Fri, Sat, Sun, Thu};

use super::fixed::FIXED;
use super::movable::MOVABLE;

/// Parses from its key (`christmas`, `lent-2-friday`, `december-17`) and displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Celebration {
    Proper(&'static Proper),
    /// A day known by its week. The days after Ash Wednesday are week 0 of Lent.
    Seasonal(Season, u32, Weekday),
    /// A weekday from 17 December on, known by its date.
    December(u32),
    /// A weekday of Christmas Time, known by its date.
    January(u32),
}

/// A celebration with a name of its own.
#[derive(Debug, Eq)]
pub struct Proper {
    pub key: &'static str,
    pub name: &'static str,
    pub rank: Rank,
    pub colour: Colour,
    pub(super) falls: Falls,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(super) enum Falls {
    On { month: u32, day: u32 },
    FromEaster(i32),
    SundayBeforeAdvent,
    SundayAfterChristmas,
    SundayBeforeEpiphany,
    SundayAfterEpiphany,
}

/// The seasons that count their weeks. Christmas Time goes by date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Season {
    Advent,
    Lent,
    Easter,
    Ordinary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Rank {
    #[strum(to_string = "Paschal Triduum")]
    Triduum,
    Solemnity,
    /// All Souls, which ranks with the solemnities.
    Commemoration,
    #[strum(to_string = "Feast of the Lord")]
    FeastOfTheLord,
    Sunday,
    Feast,
    Memorial,
    #[strum(to_string = "Optional memorial")]
    Optional,
    Weekday,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Colour {
    Green,
    Red,
    Violet,
    White,
    #[strum(to_string = "Rose or violet")]
    RoseOrViolet,
    #[strum(to_string = "Violet or black")]
    VioletOrBlack,
    #[strum(to_string = "Violet; white at the Masses")]
    VioletThenWhite,
    #[strum(to_string = "None by day; white at the Vigil")]
    NoneThenWhite,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("no celebration has this key")]
pub struct UnknownCelebration;

impl Proper {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        MOVABLE.iter().chain(FIXED)
    }
}

impl PartialEq for Proper {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Hash for Proper {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl Celebration {
    pub fn rank(self) -> Rank {
        match self {
            Self::Proper(proper) => proper.rank,
            Self::Seasonal(_, _, Sun) => Rank::Sunday,
            _ => Rank::Weekday,
        }
    }

    pub fn is_memorial(self) -> bool {
        self.rank() == Rank::Memorial
    }

    pub fn colour(self) -> Colour {
        use Season::{Advent, Easter, Lent, Ordinary};
        match self {
            Self::Proper(proper) => proper.colour,
            Self::Seasonal(Advent, 3, Sun) | Self::Seasonal(Lent, 4, Sun) => Colour::RoseOrViolet,
            Self::Seasonal(Advent | Lent, ..) | Self::December(..=24) => Colour::Violet,
            Self::Seasonal(Ordinary, ..) => Colour::Green,
            Self::Seasonal(Easter, ..) | Self::December(_) | Self::January(_) => Colour::White,
        }
    }

    /// False for a day that does not exist, or that always goes by a name of its own.
    fn occurs(self) -> bool {
        use Season::{Advent, Easter, Lent, Ordinary};
        match self {
            Self::Seasonal(Advent, 3, Sat)
            | Self::Seasonal(Easter, 2, Sun)
            | Self::Seasonal(Easter, 6, Thu)
            | Self::Seasonal(Ordinary, 1 | 34, Sun) => false,
            Self::Proper(_)
            | Self::Seasonal(Advent, 1..=3, _)
            | Self::Seasonal(Advent, 4, Sun)
            | Self::Seasonal(Lent, 0, Thu | Fri | Sat)
            | Self::Seasonal(Lent, 1..=5, _)
            | Self::Seasonal(Easter, 2..=7, _)
            | Self::Seasonal(Ordinary, 1..=34, _)
            | Self::December(17..=24 | 29..=31)
            | Self::January(2..=5 | 7..=12) => true,
            _ => false,
        }
    }

    fn from_numbered_key(key: &str) -> Option<Self> {
        Some(match key.split_once('-')? {
            ("december", day) => Self::December(day.parse().ok()?),
            ("january", day) => Self::January(day.parse().ok()?),
            (season, rest) => {
                let (week, weekday) = rest.split_once('-')?;
                Self::Seasonal(season.parse().ok()?, week.parse().ok()?, weekday.parse().ok()?)
            }
        })
    }
}

impl FromStr for Celebration {
    type Err = UnknownCelebration;

    fn from_str(key: &str) -> Result<Self, UnknownCelebration> {
        Self::from_numbered_key(key)
            .or_else(|| Proper::all().find(|proper| proper.key == key).map(Self::Proper))
            .filter(|celebration| celebration.occurs())
            .ok_or(UnknownCelebration)
    }
}

impl Display for Celebration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Proper(proper) => f.write_str(proper.name),
            Self::Seasonal(Season::Lent, 0, weekday) => {
                write!(f, "{} after Ash Wednesday", weekday_name(weekday))
            }
            Self::Seasonal(season, week, weekday) => {
                let week = Ordinal(week);
                let season = match season {
                    Season::Advent => "of Advent",
                    Season::Lent => "of Lent",
                    Season::Easter => "of Easter",
                    Season::Ordinary => "in Ordinary Time",
                };
                match weekday {
                    Sun => write!(f, "{week} Sunday {season}"),
                    _ => write!(f, "{} of the {week} Week {season}", weekday_name(weekday)),
                }
            }
            Self::December(day @ ..=24) => write!(f, "Weekday of Advent, {day} December"),
            Self::December(day) => {
                write!(f, "{} Day within the Octave of Christmas", Ordinal(day - 24))
            }
            Self::January(day) => write!(f, "Weekday of Christmas Time, {day} January"),
        }
    }
}

pub(super) fn weekday_name(weekday: Weekday) -> &'static str {
    const NAMES: [&str; 7] =
        ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
    NAMES[weekday.num_days_from_sunday() as usize]
}

/// From first to thirty-fourth, the last week of Ordinary Time.
#[rustfmt::skip]
pub(super) const ORDINALS: [&str; 34] = [
    "First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth",
    "Eleventh", "Twelfth", "Thirteenth", "Fourteenth", "Fifteenth", "Sixteenth", "Seventeenth",
    "Eighteenth", "Nineteenth", "Twentieth", "Twenty-first", "Twenty-second", "Twenty-third",
    "Twenty-fourth", "Twenty-fifth", "Twenty-sixth", "Twenty-seventh", "Twenty-eighth",
    "Twenty-ninth", "Thirtieth", "Thirty-first", "Thirty-second", "Thirty-third", "Thirty-fourth",
];

struct Ordinal(u32);

impl Display for Ordinal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match ORDINALS.get((self.0 as usize).wrapping_sub(1)) {
            Some(word) => f.write_str(word),
            None => self.0.fmt(f),
        }
    }
}
