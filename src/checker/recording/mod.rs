//! `validate`: judges canned JSON and HAR files.

mod canned;
mod har;

use std::io::Read;

use serde::Serialize;
use serde_json::Value;

use super::secrets::Secrets;
use super::shape::{MOST_VALUES, Shape, Shapes, count_values};
use super::{Deviation, Outcome, exchange};
use crate::contract::Clause;

const LARGEST_FILE_MIB: u64 = 256;
/// How many failures a file's report lists, and how many drifts. The rest are only counted.
const MOST_LISTED: usize = 100;

#[derive(Debug, Default, Serialize)]
pub struct FileReport {
    pub file: String,
    /// How many requests, replies and other things were judged.
    pub judged: usize,
    pub failed: usize,
    pub drifted: usize,
    /// Why the file, or a part of it, could not be judged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unreadable: Option<String>,
    pub problems: Vec<Problem>,
}

#[derive(Debug, Serialize)]
pub struct Problem {
    /// A problem that does not fail is drift.
    pub fails: bool,
    pub clause: &'static Clause,
    /// Where its JSON document starts, in a file that holds several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(flatten)]
    pub deviation: Deviation,
}

impl FileReport {
    pub fn outcome(&self, strict: bool) -> Outcome {
        if self.failed > 0 || (strict && self.drifted > 0) {
            Outcome::Broken
        } else if self.unreadable.is_some() {
            Outcome::Undecided
        } else {
            Outcome::Holds
        }
    }
}

/// Judges any number of files with one compiled copy of the shapes.
pub struct Validator(Shapes);

impl Default for Validator {
    fn default() -> Self {
        Self(Shapes::new())
    }
}

impl Validator {
    pub fn validate(&self, file: &str, source: std::io::Result<impl Read>) -> FileReport {
        let report = FileReport { file: file.into(), ..FileReport::default() };
        let documents = match read(source).and_then(|text| parse(&text)) {
            Ok(documents) => documents,
            Err(why) => return FileReport { unreadable: Some(why), ..report },
        };
        let mut tokens = Vec::new();
        documents.iter().for_each(|(_, document)| gather_tokens(document, &mut tokens));
        let mut judge =
            Judge { shapes: &self.0, secrets: Secrets::new(tokens), line: None, report };
        for (line, document) in &documents {
            judge.line = (documents.len() > 1).then_some(*line);
            canned::search(&mut judge, document, &mut "$".into());
        }
        let mut report = judge.report;
        report.problems.sort_by_key(|problem| !problem.fails);
        if report.judged == 0 && report.unreadable.is_none() {
            report.unreadable =
                Some("it holds no A2A request, reply, task, artifact or card".into());
        }
        report
    }
}

fn read(source: std::io::Result<impl Read>) -> Result<String, String> {
    let (mut bytes, limit) = (Vec::new(), LARGEST_FILE_MIB << 20);
    source
        .and_then(|source| source.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| error.to_string())?;
    if bytes.len() as u64 > limit {
        return Err(format!("it is larger than {LARGEST_FILE_MIB} MiB"));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Each JSON document in the text, with the line on which it starts.
fn parse(text: &str) -> Result<Vec<(usize, Value)>, String> {
    let mut stream = serde_json::Deserializer::from_str(text).into_iter();
    let (mut documents, mut line, mut counted) = (Vec::new(), 1, 0);
    loop {
        let start = text.len() - text[stream.byte_offset()..].trim_start().len();
        let Some(document) = stream.next() else { return Ok(documents) };
        line += text[counted..start].matches('\n').count();
        counted = start;
        documents.push((line, document.map_err(|error| format!("it is not JSON: {error}"))?));
    }
}

/// Finds the tokens in headers, whether kept as a map or as HAR's list, and in OAuth replies.
fn gather_tokens<'a>(value: &'a Value, tokens: &mut Vec<&'a str>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| gather_tokens(item, tokens)),
        Value::Object(fields) => {
            let listed = value["name"].as_str().map(|name| (name, &value["value"]));
            for (name, field) in
                fields.iter().map(|(name, field)| (name.as_str(), field)).chain(listed)
            {
                let name = name.to_ascii_lowercase();
                if name == "authorization" || name.ends_with("token") {
                    tokens.extend(field.as_str().and_then(|text| text.split_whitespace().last()));
                }
            }
            fields.values().for_each(|field| gather_tokens(field, tokens));
        }
        _ => {}
    }
}

/// Who wrote the thing being judged. A client is held to every clause, since the mock would refuse
/// its request; a server only to the documented ones.
#[derive(Clone, Copy, PartialEq)]
enum Author {
    Client,
    Server,
}

struct Judge<'a> {
    shapes: &'a Shapes,
    secrets: Secrets,
    line: Option<usize>,
    report: FileReport,
}

impl Judge<'_> {
    fn judge(&mut self, shape: Shape, value: &Value, path: &str) {
        if count_values(value) > MOST_VALUES {
            let why = format!("{} has over {MOST_VALUES} JSON values", self.secrets.excerpt(path));
            self.report.unreadable = Some(why);
            return;
        }
        self.report.judged += 1;
        let mut found = self.shapes.deviations(shape, value);
        match shape {
            Shape::Reply => found.extend(exchange::within_task(&value["result"], "$.result")),
            Shape::Task => found.extend(exchange::within_task(value, "$")),
            _ => {}
        }
        let by_client = matches!(shape, Shape::Request | Shape::UserMessage | Shape::UserParts);
        self.record(if by_client { Author::Client } else { Author::Server }, found, path);
    }

    /// Records what was found in the value at `path`.
    fn record(&mut self, author: Author, found: impl IntoIterator<Item = Deviation>, path: &str) {
        for mut deviation in found {
            let clause = deviation.clause;
            let fails = author == Author::Client || clause.is_documented();
            let count = if fails { &mut self.report.failed } else { &mut self.report.drifted };
            *count += 1;
            if *count <= MOST_LISTED {
                deviation.path = match deviation.path.strip_prefix('$') {
                    Some(inner) => format!("{path}{inner}"),
                    None => format!("{path} ({})", deviation.path),
                };
                let deviation = deviation.presentable(&self.secrets);
                self.report.problems.push(Problem { fails, clause, line: self.line, deviation });
            }
        }
    }
}
