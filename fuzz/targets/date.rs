//! A phrase names a day of the calendar, or none. The input's first two bytes choose "today".
#![no_main]

use chrono::{Datelike, Days, NaiveDate};
use magisterium_mock::liturgy::{Day, LongDate, YEARS, read_date};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [high, low, phrase @ ..] = input else { return };
    let Ok(phrase) = str::from_utf8(phrase) else { return };
    let first = NaiveDate::from_ymd_opt(*YEARS.start(), 1, 1).unwrap();
    let last = NaiveDate::from_ymd_opt(*YEARS.end(), 12, 31).unwrap();
    let span = (last - first).num_days().unsigned_abs();
    let today = first + Days::new(span * u64::from(u16::from_be_bytes([*high, *low])) / 0xffff);

    match read_date(phrase, today) {
        Ok(date) => {
            assert!(YEARS.contains(&date.year()), "{date}");
            assert_eq!(read_date(&LongDate(date).to_string(), today), Ok(date));
            Day::of(date);
        }
        Err(why) => assert!(why.to_string().len() < 300, "{why}"),
    }
});
