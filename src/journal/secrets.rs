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

/// A shorter value of a header such as `Cookie` is too likely to be an ordinary word as well.
const SHORTEST_ELSEWHERE: usize = 16;

/// In the name of a header, or at the end of that of a field, these mark a credential.
const LABELS: [&str; 12] = [
    "token",
    "token_hint",
    "secret",
    "password",
    "credential",
    "credentials",
    "authorization",
    "assertion",
    "bearer",
    "jwt",
    "apikey",
    "api_key",
];
/// These do too, but only a field with a long value.
const VAGUE_LABELS: [&str; 2] = ["key", "auth"];
/// Every other match of [`CREDENTIAL`] holds one of these.
const OTHER_CLUES: [&str; 4] = ["code", "eyj", "sk-", "sk_"];

static CREDENTIAL: LazyLock<Regex> = LazyLock::new(|| {
    // A label, then its value in a form, in JSON (perhaps within a string) or in a multipart body.
    let labelled = |labels: String, least: usize| {
        let scheme = r"(?:(?:bearer|basic)(?:\s|%20|\+)+)?";
        format!(
            r#"(?:{labels}) (?: = {scheme} ([^\s"'\\&]{{{least},}})
                | (?: \\?["']\s*:\s*\\?["'] | "\r\n\r\n ) {scheme} ([^\s"'\\]{{{least},}}) )"#
        )
    };
    let pattern = format!(
        r"(?xi-u) bearer (?:\s|%20|\+)+ ([\w.~+/=%-]{{16,}}) | {} | {}
            | \b ( eyJ[\w-]{{8,}}\.[\w-]+\.[\w-]* | sk[-_][\w-]{{16,}} )",
        labelled(LABELS.join("|") + "|api-key|(?:^|[?&])code", SHORTEST),
        labelled(VAGUE_LABELS.join("|") + r"|\bcode", 20),
    );
    Regex::new(&pattern).expect("the pattern is valid")
});

/// Rules most requests out far sooner than the pattern can.
static CLUES: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let clues = LABELS.iter().chain(&VAGUE_LABELS).chain(&OTHER_CLUES);
    AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(clues).expect("they are few")
});

pub fn is_credential_header(name: &str) -> bool {
    // Searching the names that every request has would be a tenth of its work.
    let is_usual = matches!(name, "host" | "content-type" | "content-length" | "connection")
        || matches!(name, "accept" | "accept-encoding" | "user-agent" | "a2a-version");
    let mut words = VAGUE_LABELS.iter().chain(&LABELS).chain(&["cookie", "session"]);
    !is_usual && name != "idempotency-key" && words.any(|word| name.contains(word))
}

fn is_foreign(token: &str) -> bool {
    !token.starts_with("mock-") && !token.starts_with("page_")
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
    pub fn header(&mut self, name: &str, value: &'a str) -> Cow<'a, str> {
        let is_scheme =
            |word: &str| ["bearer", "basic"].iter().any(|s| s.eq_ignore_ascii_case(word));
        let scheme = value.split(' ').next().filter(|word| is_scheme(word)).unwrap_or_default();
        let words = value[scheme.len()..].split([' ', ';', ',', '=', '"']);
        let mut foreign = words.filter(|word| !word.is_empty() && is_foreign(word)).peekable();
        if foreign.peek().is_none() {
            return value.into();
        }
        let shortest = if name == "authorization" { SHORTEST } else { SHORTEST_ELSEWHERE };
        // A session's id is often the `contextId` too, which tests look for.
        let is_sought = |word: &&str| word.len() >= shortest && !name.ends_with("session-id");
        self.0.extend(foreign.filter(is_sought));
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
