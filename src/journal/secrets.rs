//! Finds credentials that the mock did not issue. They may be real, so nothing keeps them.

use std::borrow::Cow;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use regex::bytes::Regex;

pub const REDACTED: &str = "[redacted]";

/// Anything shorter cannot be a real token, and would match ordinary text.
const SHORTEST: usize = 8;
/// A secret is known by its start too, since an excerpt may cut it short.
const TELLING_START: usize = 12;

const CREDENTIAL_HEADER_WORDS: [&str; 9] =
    ["auth", "token", "key", "secret", "cookie", "session", "password", "credential", "jwt"];

/// What comes before `=` or `":"` and a credential.
const LABELS: [&str; 8] =
    ["token", "secret", "password", "apikey", "api-key", "api_key", "authorization", "assertion"];
/// Every other match of [`CREDENTIAL`] holds one of these.
const OTHER_CLUES: [&str; 5] = ["bearer", "code", "eyj", "sk-", "sk_"];

static CREDENTIAL: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?xi-u)
        bearer (?:\s|%20|\+)+ ([\w.~+/=%-]{16,})
      | (?:LABELS|(?:^|[?&])code)
        (?: = | \\?["']\s*:\s*\\?["'] ) (?:(?:bearer|basic)(?:\s|%20|\+)+)? ([\w.~+/=%-]{8,})
      | \b ( eyJ[\w-]{8,}\.[\w-]+\.[\w-]* | sk[-_][\w-]{16,} )"#;
    Regex::new(&pattern.replace("LABELS", &LABELS.join("|"))).expect("the pattern is valid")
});

/// Rules most requests out far sooner than the pattern can.
static CLUES: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let clues = LABELS.iter().chain(&OTHER_CLUES);
    AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(clues).expect("they are few")
});

pub fn is_credential_header(name: &str) -> bool {
    // Searching the names that every request has would be a tenth of its work.
    let is_usual = matches!(name, "host" | "content-type" | "content-length" | "connection")
        || matches!(name, "accept" | "accept-encoding" | "user-agent" | "a2a-version");
    !is_usual && CREDENTIAL_HEADER_WORDS.iter().any(|word| name.contains(word))
}

fn is_foreign(token: &str) -> bool {
    !token.starts_with("mock-")
}

/// Collects the foreign credentials of one request.
#[derive(Default)]
pub struct Finder<'a>(Vec<&'a str>);

impl<'a> Finder<'a> {
    /// Looks for what is shaped or labelled like a credential.
    pub fn scan(&mut self, text: &'a str) {
        if !CLUES.is_match(&text.to_ascii_lowercase()) || !CREDENTIAL.is_match(text.as_bytes()) {
            return;
        }
        for found in CREDENTIAL.captures_iter(text.as_bytes()) {
            let tokens = found.iter().skip(1).flatten().map(|token| &text[token.range()]);
            self.0.extend(tokens.filter(|token| is_foreign(token)));
        }
    }

    /// Takes note of a credential header's value, and returns what may be kept of it.
    pub fn header(&mut self, value: &'a str) -> Cow<'a, str> {
        let is_scheme =
            |word: &str| ["bearer", "basic"].iter().any(|s| s.eq_ignore_ascii_case(word));
        let scheme = value.split(' ').next().filter(|word| is_scheme(word)).unwrap_or_default();
        let words = value[scheme.len()..].split([' ', ';', ',', '=', '"']);
        let mut foreign = words.filter(|word| !word.is_empty() && is_foreign(word)).peekable();
        if foreign.peek().is_none() {
            return value.into();
        }
        self.0.extend(foreign.filter(|word| word.len() >= SHORTEST));
        format!("{scheme} {REDACTED}").trim_start().to_owned().into()
    }

    pub fn finish(self) -> Secrets {
        let forms = self.0.iter().flat_map(|s| [s, &s[..s.floor_char_boundary(TELLING_START)]]);
        Secrets((!self.0.is_empty()).then(|| {
            let mut matcher = AhoCorasick::builder();
            matcher.match_kind(MatchKind::LeftmostLongest);
            matcher.kind(Some(AhoCorasickKind::NoncontiguousNFA)).prefilter(false);
            matcher.build(forms).expect("a request is far smaller than the matcher's limits")
        }))
    }
}

/// The foreign credentials of one request. Most have none.
pub struct Secrets(Option<AhoCorasick>);

impl Secrets {
    pub fn any(&self) -> bool {
        self.0.is_some()
    }

    pub fn hide_in(&self, text: &mut String) {
        let Some(matcher) = &self.0 else { return };
        let (mut hidden, mut rest) = (String::new(), text.as_str());
        while let Some(found) = matcher.find(rest) {
            hidden.extend([&rest[..found.start()], REDACTED]);
            rest = skip_token(&rest[found.end()..]);
        }
        *text = hidden + rest;
    }
}

/// Skips the rest of a token, also where a URL or JSON has escaped some of it.
fn skip_token(mut text: &str) -> &str {
    loop {
        text =
            text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_.~+/=%-".contains(c));
        match text.strip_prefix("\\/") {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}
