use aho_corasick::{AhoCorasick, MatchKind};
use serde_json::Value;

const LONGEST_EXCERPT: usize = 300;

/// Tokens that must appear in no output.
pub struct Secrets(AhoCorasick);

impl Secrets {
    pub fn new<'a>(tokens: impl IntoIterator<Item = &'a str>) -> Self {
        let spellings = tokens.into_iter().filter(|token| !token.is_empty()).flat_map(|token| {
            let in_json = Value::from(token).to_string().trim_matches('"').to_owned();
            let in_url = form_urlencoded::byte_serialize(token.as_bytes()).collect();
            [token.to_owned(), token.replace('/', "\\/"), in_json, in_url]
        });
        let finder = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(spellings);
        Self(finder.expect("input is bounded far below the automaton's limit"))
    }

    pub fn hide(&self, text: &str) -> String {
        let mut hidden = String::new();
        self.0.replace_all_with(text, &mut hidden, |_, _, hidden| {
            hidden.push_str("[token]");
            true
        });
        hidden
    }

    /// Hides before it cuts, or the start of a token could be left behind.
    pub fn excerpt(&self, text: &str) -> String {
        let hidden = self.hide(text);
        match hidden.char_indices().nth(LONGEST_EXCERPT) {
            Some((end, _)) => format!("{}…", &hidden[..end]),
            None => hidden,
        }
    }
}
