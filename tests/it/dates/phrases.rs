//! Date phrases: those that are read, and those that are refused rather than guessed at.

use chrono::{Datelike, NaiveDate};
use magisterium_mock::liturgy::{Celebration, Day, Proper, Unreadable, YEARS, read_date};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{TODAY, date, every_day};

const TABLE: &str = include_str!("phrases.txt");

/// The date, or the kind of miss.
fn outcome(text: &str, today: &str) -> String {
    match read_date(text, date(today)) {
        Ok(date) => date.to_string(),
        Err(why) => format!("{why:?}").split('(').next().unwrap().into(),
    }
}

#[test]
fn every_phrase_of_the_table_has_its_outcome() {
    let (mut today, mut wrong) = (TODAY, Vec::new());
    for line in TABLE.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (expected, phrases) = line.split_once(' ').unwrap();
        if expected == "on" {
            today = phrases;
            continue;
        }
        for phrase in phrases.split('|').map(str::trim) {
            let got = outcome(phrase, today);
            if got != expected {
                wrong.push(format!("{phrase:?} on {today}: {got}, not {expected}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_formal_name_is_read_as_its_own_day() {
    let mut read = 0;
    for day in every_day().filter(|day| (2024..=2027).contains(&day.year())).map(Day::of) {
        if matches!(day.celebration, Celebration::December(_) | Celebration::January(_)) {
            continue;
        }
        let memorials = day.optional_memorials().map(Celebration::Proper);
        for celebration in memorials.chain([day.celebration]) {
            let phrase = format!("readings for {celebration} {}", day.date.year());
            assert_eq!(read_date(&phrase, date(TODAY)), Ok(day.date), "{phrase}");
            read += 1;
        }
    }
    assert!(read > 1500);
}

#[test]
fn every_key_is_read_like_its_name() {
    for proper in Proper::all() {
        let by_key = read_date(&format!("feast of {}", proper.key), date(TODAY));
        assert!(by_key.is_ok(), "{}", proper.key);
        assert_eq!(by_key, read_date(proper.name, date(TODAY)), "{}", proper.key);
    }
}

#[test]
fn a_mebibyte_of_any_one_thing_is_read_to_the_end() {
    let fill = |piece: &str| piece.repeat((1 << 20) / piece.len());
    for piece in ["lorem ", "the ", "st ", "of ", "é", " ", "!", "today ", "holy, "] {
        let text = fill(piece) + ", today";
        assert_eq!(outcome(&text, TODAY), TODAY, "{piece:?}");
    }
    for piece in ["day after ", "next ", "1", "1-", "1:", "st john ", "eve of ", "t1"] {
        assert!(read_date(&fill(piece), date(TODAY)).is_err(), "{piece:?}");
    }
}

/// The table's own words in any order, which reaches far more of the grammar than noise does.
fn shuffled_words() -> impl Strategy<Value = String> {
    let words: Vec<_> = TABLE.split([' ', '\n', '|']).filter(|word| !word.is_empty()).collect();
    let word = prop_oneof![
        8 => prop::sample::select(words).prop_map(String::from),
        1 => "[0-9]{1,11}(th|[-/.:t+][0-9]{0,4}){0,3}",
    ];
    prop::collection::vec(word, 1..6).prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_on_any_day_is_a_date_in_range_or_a_miss(
        text in prop_oneof![4 => shuffled_words(), 1 => any::<String>()],
        today in prop::sample::select(vec![date(TODAY), date("2199-12-31"), NaiveDate::MIN, NaiveDate::MAX]),
    ) {
        match read_date(&text, today) {
            Ok(date) => prop_assert!(YEARS.contains(&date.year())),
            Err(Unreadable::Leftover(word)) => prop_assert!(word.len() <= 24),
            Err(_) => {}
        }
    }
}
