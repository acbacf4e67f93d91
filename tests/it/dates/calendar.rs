//! The calendar's rules, with cases worked from the norms.

use chrono::{Datelike, Weekday};
use magisterium_mock::liturgy::{Celebration, Day, Proper, Rank, YEARS};

use super::{date, every_day};

fn assert_celebrates(cases: &[(&str, &str)]) {
    for (iso, key) in cases {
        assert_eq!(Day::of(date(iso)).celebration, key.parse().unwrap(), "{iso}");
    }
}

fn optional(iso: &str) -> Vec<&'static str> {
    Day::of(date(iso)).optional_memorials().map(|proper| proper.key).collect()
}

#[test]
fn easter_falls_on_its_published_dates() {
    let dates =
        ["1970-03-29", "1981-04-19", "2000-04-23", "2008-03-23", "2038-04-25", "2049-04-18"];
    assert_celebrates(&dates.map(|iso| (iso, "easter")));
}

#[test]
fn an_impeded_solemnity_is_transferred() {
    assert_celebrates(&[
        ("2008-03-15", "joseph"),
        ("2008-03-19", "holy-wednesday"),
        ("2008-03-31", "annunciation"),
        ("2035-03-17", "joseph"),
        ("2035-03-25", "easter"),
        ("2035-04-02", "annunciation"),
        ("2012-03-26", "annunciation"),
        ("2019-12-08", "advent-2-sunday"),
        ("2019-12-09", "immaculate-conception"),
    ]);
}

#[test]
fn a_solemnity_of_the_lord_keeps_its_day() {
    assert_celebrates(&[
        ("2022-06-23", "john-the-baptist"),
        ("2022-06-24", "sacred-heart"),
        ("2033-06-23", "john-the-baptist"),
        ("2038-06-23", "john-the-baptist"),
        ("2038-06-24", "corpus-christi"),
        ("2057-06-28", "peter-and-paul"),
        ("2057-06-29", "sacred-heart"),
    ]);
}

#[test]
fn the_immaculate_heart_is_a_memorial_that_shares_its_day_with_another() {
    assert_celebrates(&[
        ("2020-06-20", "immaculate-heart"),
        ("2022-06-25", "immaculate-heart"),
        ("2029-06-09", "immaculate-heart"),
        ("2026-06-13", "ordinary-10-saturday"),
        ("2028-06-24", "john-the-baptist"),
        ("2030-06-29", "peter-and-paul"),
    ]);
    assert_eq!(optional("2026-06-13"), ["immaculate-heart", "anthony-of-padua"]);
    assert_eq!(optional("2025-06-28"), ["immaculate-heart", "irenaeus"]);
    assert_eq!(optional("2029-06-09"), [""; 0]);
}

#[test]
fn memorials_are_optional_in_lent_and_lapse_on_higher_days() {
    assert_celebrates(&[("2026-03-07", "lent-2-saturday")]);
    assert_eq!(optional("2026-03-07"), ["perpetua-and-felicity"]);
    assert_eq!(optional("2026-10-09"), ["denis", "john-leonardi", "john-henry-newman"]);
    for sunday_or_holy_week in ["2026-03-08", "2026-04-02"] {
        assert_eq!(optional(sunday_or_holy_week), [""; 0]);
    }
}

#[test]
fn every_solemnity_is_kept_exactly_once_a_year() {
    let kept: Vec<_> =
        every_day().map(Day::of).filter(|day| day.celebration.rank() == Rank::Solemnity).collect();
    for solemnity in Proper::all().filter(|proper| proper.rank == Rank::Solemnity) {
        let days = kept.iter().filter(|day| day.celebration == Celebration::Proper(solemnity));
        let years: Vec<_> = days.map(|day| day.date.year()).collect();
        assert_eq!(years, Vec::from_iter(YEARS), "{}", solemnity.key);
    }
}

#[test]
fn no_sunday_goes_to_a_weekday_or_to_a_saints_feast() {
    for day in every_day().filter(|day| day.weekday() == Weekday::Sun) {
        let rank = Day::of(day).celebration.rank();
        assert!(!matches!(rank, Rank::Weekday | Rank::Memorial | Rank::Feast), "{day}");
    }
}

#[test]
fn a_key_names_one_day_that_can_occur() {
    for proper in Proper::all() {
        let Ok(Celebration::Proper(found)) = proper.key.parse() else { panic!("{}", proper.key) };
        assert_eq!(found.name, proper.name);
    }
    for key in ["lent-6-monday", "ordinary-34-sunday", "ordinary-0-monday", "december-25", "xmas"] {
        assert!(key.parse::<Celebration>().is_err(), "{key}");
    }
}
