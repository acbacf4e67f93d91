//! Judges the A2A traffic in an HTTP Archive, and passes over the rest.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use super::{Author, Judge, canned};
use crate::checker::deviation::items;
use crate::checker::shape::Shape;
use crate::checker::{CARD_PATH, Deviation, ENDPOINT_PATH, METADATA_PATH, exchange};
use crate::contract::{Clause, clause};

/// A recorded body: `None` if the archive was saved without it.
type Body = Option<serde_json::Result<Value>>;

pub fn judge_entry(judge: &mut Judge, entry: &Value, path: &str) {
    let (request, response) = (&entry["request"], &entry["response"]);
    let url = request["url"].as_str().and_then(|url| url.split(['?', '#']).next());
    let is_at = |place| url.is_some_and(|url| url.trim_end_matches('/').ends_with(place));
    let reply_path = format!("{path}.response.content.text");

    if request["method"] == "GET" && response["status"] == 200 {
        let (shape, clause) = match () {
            () if is_at(CARD_PATH) => (Shape::AgentCard, clause::CARD_PUBLIC),
            () if is_at(METADATA_PATH) => (Shape::OauthMetadata, clause::OAUTH_METADATA),
            () => return,
        };
        judge_body(judge, shape, clause, body(&response["content"]), &reply_path);
    } else if request["method"] == "POST" {
        let sent = body(&request["postData"]);
        if !is_at(ENDPOINT_PATH)
            && !matches!(&sent, Some(Ok(sent)) if canned::names_a2a_method(sent))
        {
            return;
        }
        judge.record(Author::Client, wrong_headers(request), &format!("{path}.request.headers"));
        let sent_path = format!("{path}.request.postData.text");
        let sent = judge_body(judge, Shape::Request, clause::ERRORS_PARSE, sent, &sent_path);
        let reply = body(&response["content"]);
        let reply = judge_body(judge, Shape::Reply, clause::TRANSPORT_JSON_RPC, reply, &reply_path);
        let status = response["status"].as_u64().and_then(|status| status.try_into().ok());
        if let (Some(reply), Some(status)) = (reply, status) {
            let found = exchange::against_request(&sent.unwrap_or_default(), status, &reply);
            judge.record(Author::Server, found, &reply_path);
        }
    }
}

fn body(content: &Value) -> Body {
    let text = content["text"].as_str().filter(|text| !text.is_empty())?;
    let decoded = (content["encoding"] == "base64").then(|| BASE64_STANDARD.decode(text).ok());
    let bytes = decoded.flatten().unwrap_or_else(|| text.into());
    Some(serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0))
}

fn judge_body(
    judge: &mut Judge,
    shape: Shape,
    syntax: &'static Clause,
    body: Body,
    path: &str,
) -> Option<Value> {
    match body? {
        Ok(value) => {
            judge.judge(shape, &value, path);
            Some(value)
        }
        Err(error) => {
            judge.report.judged += 1;
            let found = Deviation::new(syntax, "$", "JSON", format!("other text ({error})"));
            judge.record(Author::Server, [found], path);
            None
        }
    }
}

/// Judges only the headers that are there: browsers strip `Authorization` from what they export.
fn wrong_headers(request: &Value) -> impl Iterator<Item = Deviation> {
    items(&request["headers"]).iter().enumerate().filter_map(|(index, header)| {
        let (start, expected) = match header["name"].as_str()?.to_ascii_lowercase().as_str() {
            "authorization" => ("bearer ", "Bearer and a token"),
            "content-type" => ("application/json", "application/json"),
            _ => return None,
        };
        let fits = header["value"].as_str()?.to_ascii_lowercase().starts_with(start);
        let path = format!("$[{index}].value");
        (!fits).then(|| Deviation::new(clause::TRANSPORT_HEADERS, path, expected, "something else"))
    })
}
