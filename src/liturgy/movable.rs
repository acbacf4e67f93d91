//! The celebrations whose date changes from year to year.

use super::celebration::Colour::{self, NoneThenWhite, Red, Violet, VioletThenWhite, White};
use super::celebration::Falls::{
    self, FromEaster, SundayAfterChristmas, SundayAfterEpiphany, SundayBeforeAdvent,
    SundayBeforeEpiphany,
};
use super::celebration::Proper;
use super::celebration::Rank::{
    self, FeastOfTheLord, Memorial, Solemnity, Sunday, Triduum, Weekday,
};

/// The one obligatory memorial that neither displaces another nor gives way to it.
pub const IMMACULATE_HEART: &str = "immaculate-heart";

const fn on(
    falls: Falls,
    rank: Rank,
    colour: Colour,
    key: &'static str,
    name: &'static str,
) -> Proper {
    Proper { key, name, rank, colour, falls }
}

#[rustfmt::skip]
pub static MOVABLE: &[Proper] = &[
    on(SundayBeforeEpiphany, Sunday, White, "second-sunday-after-christmas", "Second Sunday after the Nativity"),
    on(SundayAfterEpiphany, FeastOfTheLord, White, "baptism-of-the-lord", "The Baptism of the Lord"),
    on(FromEaster(-46), Weekday, Violet, "ash-wednesday", "Ash Wednesday"),
    on(FromEaster(-7), Sunday, Red, "palm-sunday", "Palm Sunday of the Passion of the Lord"),
    on(FromEaster(-6), Weekday, Violet, "holy-monday", "Monday of Holy Week"),
    on(FromEaster(-5), Weekday, Violet, "holy-tuesday", "Tuesday of Holy Week"),
    on(FromEaster(-4), Weekday, Violet, "holy-wednesday", "Wednesday of Holy Week"),
    on(FromEaster(-3), Weekday, VioletThenWhite, "holy-thursday", "Thursday of Holy Week (Holy Thursday)"),
    on(FromEaster(-2), Triduum, Red, "good-friday", "Friday of the Passion of the Lord (Good Friday)"),
    on(FromEaster(-1), Triduum, NoneThenWhite, "holy-saturday", "Holy Saturday"),
    on(FromEaster(0), Solemnity, White, "easter", "Easter Sunday of the Resurrection of the Lord"),
    on(FromEaster(1), Solemnity, White, "easter-monday", "Monday within the Octave of Easter"),
    on(FromEaster(2), Solemnity, White, "easter-tuesday", "Tuesday within the Octave of Easter"),
    on(FromEaster(3), Solemnity, White, "easter-wednesday", "Wednesday within the Octave of Easter"),
    on(FromEaster(4), Solemnity, White, "easter-thursday", "Thursday within the Octave of Easter"),
    on(FromEaster(5), Solemnity, White, "easter-friday", "Friday within the Octave of Easter"),
    on(FromEaster(6), Solemnity, White, "easter-saturday", "Saturday within the Octave of Easter"),
    on(FromEaster(7), Sunday, White, "divine-mercy", "Second Sunday of Easter (Divine Mercy Sunday)"),
    on(FromEaster(39), Solemnity, White, "ascension", "The Ascension of the Lord"),
    on(FromEaster(49), Solemnity, Red, "pentecost", "Pentecost Sunday"),
    on(FromEaster(50), Memorial, White, "mother-of-the-church", "The Blessed Virgin Mary, Mother of the Church"),
    on(FromEaster(56), Solemnity, White, "trinity", "The Most Holy Trinity"),
    on(FromEaster(60), Solemnity, White, "corpus-christi", "The Most Holy Body and Blood of Christ (Corpus Christi)"),
    on(FromEaster(68), Solemnity, White, "sacred-heart", "The Most Sacred Heart of Jesus"),
    on(FromEaster(69), Memorial, White, IMMACULATE_HEART, "The Immaculate Heart of the Blessed Virgin Mary"),
    on(SundayBeforeAdvent, Solemnity, White, "christ-the-king", "Our Lord Jesus Christ, King of the Universe"),
    on(SundayAfterChristmas, FeastOfTheLord, White, "holy-family", "The Holy Family of Jesus, Mary and Joseph"),
];
