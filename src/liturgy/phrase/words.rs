//! The vocabulary of date phrases, apart from the names of celebrations.

use std::sync::LazyLock;

use chrono::Weekday;
use foldhash::HashMap;

use super::rule::Step;
use crate::liturgy::Season;
use crate::liturgy::celebration::ORDINALS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumTryAs)]
pub enum Word {
    End,
    /// Not in the vocabulary: part of a name, or of the sentence around the date.
    Unknown,
    /// Known to leave a name beside it unchanged, where an unknown word might not.
    Filler,
    /// Changes a date in a way that is not read.
    Risky,
    Of,
    And,
    /// An article or an honorific, which a name may have or lack.
    Link,
    /// "Saint" or "feast": a name may follow.
    Title,
    /// A date in digits alone.
    Digits,
    Time,
    PartOfDay,
    Number(u32),
    /// A number in words.
    Count(u32),
    Ordinal(u32),
    Year(i32),
    Month(u32),
    Weekday(Weekday),
    Season(Season),
    Unit(Unit),
    /// Today, or a day beside it.
    Relative(i32),
    /// Last (-1), this (0) or next (1).
    Which(i32),
    Before,
    After,
    Ago,
    Later,
    Eve,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Days(i32),
    Months(i32),
}

impl Unit {
    pub fn times(self, count: i32) -> Step {
        match self {
            Self::Days(days) => Step::Days(days.saturating_mul(count)),
            Self::Months(months) => Step::Months(months.saturating_mul(count)),
        }
    }
}

impl Word {
    pub fn of(text: &str) -> Self {
        VOCABULARY.get(text).copied().unwrap_or(Self::Unknown)
    }

    /// How many days, weeks or Sundays it counts.
    pub fn count(self) -> Option<i32> {
        match self {
            Self::Number(count) | Self::Count(count) => Some(count.try_into().unwrap_or(i32::MAX)),
            Self::Year(count) => Some(count),
            _ => None,
        }
    }

    /// Whether a "next" or "last" before it belongs to the words before that.
    pub fn ends_phrase(self) -> bool {
        matches!(self, Self::End | Self::Filler | Self::Time | Self::And)
    }

    /// Whether it may stand between the words of a name without being one of them.
    pub fn joins_names(self) -> bool {
        matches!(self, Self::Of | Self::And | Self::Link | Self::Title)
    }

    pub fn says_nothing_of_dates(self) -> bool {
        self.joins_names()
            || matches!(
                self,
                Self::Unknown | Self::Filler | Self::Time | Self::PartOfDay | Self::Which(0)
            )
    }
}

static VOCABULARY: LazyLock<HashMap<Box<str>, Word>> = LazyLock::new(|| {
    let mut vocabulary = HashMap::with_capacity_and_hasher(1024, Default::default());
    let mut add = |spellings: &str, word| {
        vocabulary.extend(spellings.split_whitespace().map(|text| (text.into(), word)));
    };
    for &(spellings, word) in WORDS {
        add(spellings, word);
    }
    for (number, spellings) in (1..).zip(MONTHS.split(',')) {
        add(spellings, Word::Month(number));
    }
    for (number, spelling) in (1..).zip(COUNTS.split(',')) {
        add(spelling, Word::Count(number));
    }
    for (number, spelling) in (1..).zip(ORDINALS) {
        add(&spelling.to_lowercase(), Word::Ordinal(number));
    }
    vocabulary
});

const MONTHS: &str = "january jan, february feb febr, march mar, april apr, may, june jun, \
    july jul, august aug, september sep sept, october oct, november nov, december dec";

const COUNTS: &str = "one a an, two, three, four, five, six, seven, eight, nine, ten, eleven, \
    twelve, thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twenty";

const WORDS: &[(&str, Word)] = &[
    ("of", Word::Of),
    ("and", Word::And),
    ("the de la our most blessed pope", Word::Link),
    ("saint saints st sts ss feast feastday solemnity memorial commemoration", Word::Title),
    ("morning afternoon evening night", Word::PartOfDay),
    ("thirty", Word::Count(30)),
    ("forty", Word::Count(40)),
    ("fifty", Word::Count(50)),
    ("sunday sundays sun", Word::Weekday(Weekday::Sun)),
    ("monday mondays mon", Word::Weekday(Weekday::Mon)),
    ("tuesday tuesdays tue tues", Word::Weekday(Weekday::Tue)),
    ("wednesday wednesdays wed weds", Word::Weekday(Weekday::Wed)),
    ("thursday thursdays thu thur thurs", Word::Weekday(Weekday::Thu)),
    ("friday fridays fri", Word::Weekday(Weekday::Fri)),
    ("saturday saturdays sat", Word::Weekday(Weekday::Sat)),
    ("advent adv", Word::Season(Season::Advent)),
    ("lent", Word::Season(Season::Lent)),
    ("easter eastertide", Word::Season(Season::Easter)),
    ("ordinary ord ot", Word::Season(Season::Ordinary)),
    ("day days", Word::Unit(Unit::Days(1))),
    ("week weeks wk wks", Word::Unit(Unit::Days(7))),
    ("fortnight fortnights", Word::Unit(Unit::Days(14))),
    ("month months", Word::Unit(Unit::Months(1))),
    ("year years yr yrs", Word::Unit(Unit::Months(12))),
    ("yesterday yesterdays", Word::Relative(-1)),
    ("today todays tonight tonights", Word::Relative(0)),
    ("tomorrow tomorrows tmrw tmr", Word::Relative(1)),
    ("last past previous prev", Word::Which(-1)),
    ("this", Word::Which(0)),
    ("next coming upcoming", Word::Which(1)),
    ("before preceding prior", Word::Before),
    ("after following from", Word::After),
    ("ago", Word::Ago),
    ("later hence", Word::Later),
    ("eve vigil", Word::Eve),
    (
        "not except excluding without until till til through thru since between every each \
         earlier ahead plus minus penultimate final recent hour hours hrs weekend octave season \
         christmastide decade decades century centuries half couple hundred thousand sixty \
         seventy eighty ninety bc bce orthodox julian byzantine coptic tridentine extraordinary",
        Word::Risky,
    ),
    (
        "about again all also am any are as at be but by can could did do does during for get \
         give go good had has have hello hey hi how i if in is it its just kindly know let like \
         list look lookup me my need now ok okay on only or please pls plz read regarding say see \
         send should show so tell thank thanks that then there these to up us want was we were \
         what whats when where which who whose why will with would you your \
         fetch find grab pull share query search check display print provide return retrieve explain summarize summarise \
         celebrate celebrated celebrates celebrating celebration commemorate commemorated \
         honor honored honour honoured remember remembered observe observed keep kept fall falls \
         fell occur occurs happen happens hear heard use used prepare preparing plan planning \
         reading readings lesson lessons lectionary liturgy liturgical mass masses gospel gospels \
         psalm psalms epistle scripture scriptures bible passages texts homily sermon service \
         martyrology entry calendar date catholic roman church parish daily full midnight dawn \
         noon chrism color colour cycle ad",
        Word::Filler,
    ),
];
