//! Replies as a bad network, proxy or serializer would leave them.

use std::time::Duration;

use axum::body::Body;
use axum::http::{Response, StatusCode, header};
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use super::delivery::Hangup;
use super::visit::{Headers, REDIRECTED, Reply, Visit, redirect, reply};
use crate::overrides::Fault;

const BAD_GATEWAY: &str = "<html>\n<head><title>502 Bad Gateway</title></head>\n\
    <body><h1>502 Bad Gateway</h1></body>\n</html>\n";

pub fn damaged(whole: Reply, fault: Fault, visit: &Visit<'_>) -> Reply {
    match fault {
        Fault::BadGateway => reply(StatusCode::BAD_GATEWAY, "text/html", BAD_GATEWAY),
        Fault::Redirect => {
            // The rest of the query is left out, since it could hold a token.
            let version = if visit.dialect().is_proto() { "&A2A-Version=1.0" } else { "" };
            let url = format!("{}{}?{REDIRECTED}{version}", visit.to.base_url(), visit.to.path);
            redirect(StatusCode::PERMANENT_REDIRECT, &url)
                .with(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")
        }
        // Half of a JSON object never parses.
        Fault::MalformedJson => whole.map(|body| first_half(&body)),
        Fault::WrongId => edit_json(whole, |reply| {
            reply["id"] = match &reply["id"] {
                Value::String(id) => json!(format!("not-{id}")),
                id => json!(id.as_i64().map_or(0, |id| id ^ 0x4000)),
            };
        }),
        Fault::NullFields => edit_json(whole, add_nulls),
        _ => whole,
    }
}

/// Promises the whole body, and sends half.
pub fn truncated(mut whole: Reply) -> Response<Body> {
    let length = whole.body().len();
    whole.headers_mut().insert(header::CONTENT_LENGTH, length.into());
    whole.map(|body| {
        let failure = async {
            // hyper sends what it has only once the body has nothing more to give.
            tokio::time::sleep(Duration::from_millis(10)).await;
            Err(Hangup)
        };
        Body::from_stream(stream::iter([Ok(first_half(&body))]).chain(stream::once(failure)))
    })
}

/// Ends between characters, so that the half is still UTF-8.
fn first_half(body: &Bytes) -> Bytes {
    body.slice(..String::from_utf8_lossy(body).floor_char_boundary(body.len() / 2))
}

fn edit_json(reply: Reply, edit: impl FnOnce(&mut Value)) -> Reply {
    reply.map(|body| match serde_json::from_slice(&body) {
        Ok(mut json) => {
            edit(&mut json);
            json.to_string().into()
        }
        Err(_) => body,
    })
}

/// Each object that is there gets `null` for those of its optional members that are not.
fn add_nulls(document: &mut Value) {
    let is_card = document.get("skills").is_some();
    let task = if document["result"].get("task").is_some() { "/result/task" } else { "/result" };
    let optional: &[(&str, &[&str])] = match document.get("jsonrpc") {
        Some(_) => &[
            ("", &["result", "error"]),
            ("/error", &["data"]),
            (task, &["artifacts", "metadata"]),
            (&format!("{task}/status"), &["message"]),
            (&format!("{task}/artifacts/0"), &["description", "metadata"]),
        ],
        None if is_card => &[("", &["provider", "iconUrl", "documentationUrl"])],
        None => &[("", &["id_token", "error", "error_uri"])],
    };
    for (pointer, members) in optional {
        if let Some(Value::Object(object)) = document.pointer_mut(pointer) {
            members.iter().for_each(|member| _ = object.entry(*member).or_insert(Value::Null));
        }
    }
}
