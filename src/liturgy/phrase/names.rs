//! Celebrations by name: a whole name, or after "Saint" or "feast of" any part that only one has.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::Unreadable;
use super::aliases::{ALIASES, EVES};
use super::cursor::{Cursor, fold};
use super::places;
use super::rule::{Anchor, Rule, Step};
use super::words::Word;
use crate::liturgy::{Celebration, Proper};

/// Reads the name at the cursor, and moves past it.
pub fn celebration(at: &mut Cursor) -> Result<Option<Rule>, Unreadable> {
    if at.word.joins_names() {
        return Ok(None);
    }
    let whole = INDEX.whole_name(*at);
    let goes_on = whole.is_some_and(|(_, end)| next_in_name(end).word == Word::Unknown);
    let part = if at.title.is_some() || goes_on { INDEX.part_of_names(*at) } else { None };
    let part = part.filter(|(_, end)| whole.is_none_or(|(_, whole_end)| end.is_past(&whole_end)));
    let (rule, end) = match (part, whole) {
        (Some((fitting, end)), _) => match fitting[..] {
            [one, other, ..] => return Err(Unreadable::AmbiguousName(one.name, other.name)),
            _ => (Rule::new(Anchor::Celebration(Celebration::Proper(fitting[0]))), end),
        },
        (None, Some((name, end))) => (name.rule.clone(), end),
        (None, None) => return Ok(None),
    };
    refuse_qualifiers(at, Some(&end))?;
    places::refuse(at, &end)?;
    *at = end;
    // The name's last word is understood now, so it does not qualify the next.
    at.qualifier = None;
    Ok(Some(rule))
}

/// The word after the name at the cursor, even if the name fits several celebrations.
pub fn end(start: Cursor) -> Option<Cursor> {
    let whole = INDEX.whole_name(start).map(|(_, end)| end);
    let part = INDEX.part_of_names(start).map(|(_, end)| end);
    part.filter(|part| whole.is_none_or(|whole| part.is_past(&whole))).or(whole)
}

/// An unknown word beside a name may make it another: `Greek Easter`, `Saint Rose of Viterbo`.
pub fn refuse_qualifiers(start: &Cursor, end: Option<&Cursor>) -> Result<(), Unreadable> {
    let after = end
        .filter(|end| !end.follows_break)
        .map(|end| end.skip_while(|word| matches!(word, Word::Of | Word::Link)))
        .filter(|after| after.word == Word::Unknown);
    let qualifier = start.qualifier.or(after.map(|after| after.text));
    qualifier.map_or(Ok(()), |word| Err(Unreadable::leftover(word)))
}

static INDEX: LazyLock<Index> = LazyLock::new(Index::new);

#[derive(Default)]
struct Index {
    names: Node,
    /// The celebrations whose names have a word.
    bearers: HashMap<Box<str>, Vec<&'static Proper>>,
}

/// A trie with a word on each edge.
#[derive(Default)]
struct Node {
    name: Option<Name>,
    next: HashMap<Box<str>, Node>,
}

struct Name {
    rule: Rule,
    needs: Needs,
}

/// The title without which a one-word name is no day.
enum Needs {
    Nothing,
    /// "Saint Mark", but not "mark".
    AnyTitle,
    /// "Solemnity of Mary", but not "feast of Mary".
    Solemnity,
}

impl Name {
    fn can_follow(&self, title: Option<&str>) -> bool {
        match self.needs {
            Needs::Nothing => true,
            Needs::AnyTitle => title.is_some(),
            Needs::Solemnity => title == Some("solemnity"),
        }
    }
}

impl Index {
    fn new() -> Self {
        let mut index = Self::default();
        for proper in Proper::all() {
            let celebration = Celebration::Proper(proper);
            let title = if proper.name.starts_with("Saint") { "saint" } else { "" };
            index.add(&format!("{title} {}", proper.key), celebration, &[]);
            for name in proper.name.split_terminator(['(', ')']) {
                index.add(name, celebration, &[]);
            }
        }
        for (table, steps) in [(ALIASES, &[][..]), (EVES, &[Step::Days(-1)])] {
            for (key, aliases) in table {
                let celebration = key.parse().expect("aliases are filed under real keys");
                aliases.split(',').for_each(|alias| index.add(alias, celebration, steps));
            }
        }
        index
    }

    fn add(&mut self, name: &str, celebration: Celebration, steps: &[Step]) {
        let name = fold(name);
        let start = Cursor::new(&name).skip_while(Word::joins_names);
        let (mut at, mut node, mut words) = (start, &mut self.names, 0);
        while at.word != Word::End {
            node = node.next.entry(stem(at.text).into()).or_default();
            if let (Celebration::Proper(proper), Word::Unknown, []) = (celebration, at.word, steps)
            {
                let bearers = self.bearers.entry(stem(at.text).into()).or_default();
                if !bearers.contains(&proper) {
                    bearers.push(proper);
                }
            }
            words += 1;
            // "All Saints" would be nothing without its title.
            at = if at.text == "all" { at.next() } else { at.next().skip_while(Word::joins_names) };
        }
        let rule = Rule { anchor: Anchor::Celebration(celebration), steps: steps.into() };
        let needs = match start.title.filter(|_| words == 1) {
            None => Needs::Nothing,
            Some("solemnity") => Needs::Solemnity,
            Some(_) => Needs::AnyTitle,
        };
        node.name = Some(Name { rule, needs });
    }

    /// The longest whole name at the cursor, and the word after it.
    fn whole_name<'a>(&self, start: Cursor<'a>) -> Option<(&Name, Cursor<'a>)> {
        // In "list all saints for today" they are not the feast.
        if start.text == "all"
            && matches!(start.previous, "list" | "show" | "me" | "get" | "name" | "are")
        {
            return None;
        }
        let (mut at, mut node, mut longest) = (start, &self.names, None);
        while let Some(next) = node.next.get(stem(at.text)) {
            node = next;
            let word = at.advance();
            let name = node.name.as_ref().filter(|name| name.can_follow(start.title));
            longest = name.map(|name| (name, at)).or(longest);
            if word.text != "all" {
                at = next_in_name(at);
            }
            // "Good, Friday then" and "Easter and Monday" are not names.
            let is_parted = at.follows_break || at.previous == "and";
            if is_parted && matches!(at.word, Word::Weekday(_)) {
                break;
            }
        }
        longest
    }

    /// The celebrations that have every word of the run at the cursor, and the word after it.
    fn part_of_names<'a>(&self, start: Cursor<'a>) -> Option<(Vec<&'static Proper>, Cursor<'a>)> {
        let mut fitting = self.bearers.get(stem(start.text))?.clone();
        let mut end = start.next();
        loop {
            let word = next_in_name(end);
            match self.bearers.get(stem(word.text)) {
                Some(bearers) if fitting.iter().any(|proper| bearers.contains(proper)) => {
                    fitting.retain(|proper| bearers.contains(proper));
                    end = word.next();
                }
                _ => return Some((fitting, end)),
            }
        }
    }
}

fn next_in_name(at: Cursor) -> Cursor {
    at.skip_while(Word::joins_names)
}

/// Makes one word of "Patrick" and "Patricks", and of the usual ways to name Christ and Mary.
fn stem(word: &str) -> &str {
    match word {
        "jesus" | "christ" => "lord",
        "lady" | "bvm" => "mary",
        _ => word.strip_suffix('s').unwrap_or(word),
    }
}
