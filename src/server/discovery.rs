//! The well-known documents, and help for clients that look elsewhere.

use axum::http::{Method, StatusCode, header};

use super::refusal::refuse;
use super::visit::{A2A_VERSION, Headers, Reply, Report, Visit, json_reply};
use crate::contract::{Code, Note};
use crate::oauth::{self, METADATA_PATH, RESOURCE_PATH};
use crate::overrides::{Endpoint, Target};
use crate::profile::{self, A2A_PATH, CARD_PATH};
use crate::protocol::ErrorKind;

const WRONG_CARD_PATH: &str = "the card is at /.well-known/agent.json. Give your SDK that path \
    (Python: A2ACardResolver(http, url, agent_card_path=...); JavaScript: createFromUrl(url, path)). \
    For a tool that cannot be changed, start the mock with --compat-discovery";

pub fn card(visit: &Visit<'_>, report: &mut Report) -> Reply {
    report.notes.extend(version_note(visit));
    report.effect = visit.effect(&Target { endpoint: Endpoint::Card, ..Target::default() });
    if let Some(error) = report.effect.refusal() {
        return refuse(visit, error, report);
    }
    let library = visit.to.app.world.shelf.current();
    let (base, browser_base) = (visit.to.base_url(), visit.to.browser_base_url());
    let card = profile::card(&base, &browser_base, &library);
    let reply = if visit.follows_spec() {
        let card = profile::with_spec_forms(card, visit.dialect());
        json_reply(StatusCode::OK, &card).with(header::VARY, "A2A-Version")
    } else if is_compatible(visit) {
        json_reply(StatusCode::OK, &profile::with_newer_interface(card))
    } else {
        json_reply(StatusCode::OK, &card)
    };
    reply.with(header::CACHE_CONTROL, "public, max-age=3600")
}

pub fn newer_card(visit: &Visit<'_>, report: &mut Report) -> Reply {
    if visit.follows_spec() {
        return card(visit, report);
    }
    if !is_compatible(visit) {
        return not_found(visit, report);
    }
    let text = format!("only --compat-discovery serves this path; the service's is {CARD_PATH}");
    report.notes.push(Note::finding(Code::WrongCardPath, text));
    card(visit, report)
}

pub fn oauth_metadata(visit: &Visit<'_>, _: &mut Report) -> Reply {
    json_reply(StatusCode::OK, &oauth::metadata(&visit.to.base_url(), &visit.to.browser_base_url()))
}

/// The path of the resource that a request for RFC 9728 metadata is about, if it is one of ours.
pub fn described_resource<'a>(visit: &Visit<'a>) -> Option<&'a str> {
    let to = visit.to;
    let whole = to.head.uri.path().strip_prefix(RESOURCE_PATH);
    let path = match whole {
        Some(whole) => whole.strip_prefix(&to.prefix())?,
        None => to.path.strip_prefix(RESOURCE_PATH)?,
    };
    matches!(path.trim_end_matches('/'), "" | A2A_PATH).then_some(path)
}

pub fn resource_metadata(visit: &Visit<'_>, _: &mut Report) -> Reply {
    let path = described_resource(visit).unwrap_or_default();
    json_reply(StatusCode::OK, &oauth::resource_metadata(&visit.to.base_url(), path))
}

pub fn not_found(visit: &Visit<'_>, report: &mut Report) -> Reply {
    let path = visit.to.path;
    if path.ends_with("/agent.json") || path.ends_with("/agent-card.json") {
        let error = ErrorKind::WrongPath.because(match visit.follows_spec() {
            true => "the card is at /.well-known/agent-card.json, under the base URL",
            false => WRONG_CARD_PATH,
        });
        report.notes.push(Note::finding(Code::WrongCardPath, &error.message));
        return refuse(visit, error, report);
    }
    let error = ErrorKind::WrongPath.because(format_args!(
        "nothing is at this path. The endpoint is POST {A2A_PATH}, with no trailing slash; see also \
         {CARD_PATH}, {METADATA_PATH} and the inspector at /_mock/"
    ));
    refuse(visit, error, report)
}

/// A2A 1.x clients fail on their own side, where the mock's log is the only clue.
pub fn version_note(visit: &Visit<'_>) -> Option<Note> {
    if visit.follows_spec() {
        return None;
    }
    if visit.to.head.method == Method::OPTIONS {
        let asked = visit.to.header(header::ACCESS_CONTROL_REQUEST_HEADERS)?.to_ascii_lowercase();
        return asked.contains(A2A_VERSION).then(|| match is_compatible(visit) {
            true => Note::finding(
                Code::ReliedOnCompatDiscovery,
                "only --compat-discovery lets a browser send A2A-Version",
            ),
            false => Note::hint(
                "the service does not allow the A2A-Version header, so the browser will block the \
                 call; remove it in a fetch wrapper, or start the mock with --compat-discovery",
            ),
        });
    }
    let wants_newer = visit.to.header(A2A_VERSION)?.starts_with('1');
    (wants_newer && !is_compatible(visit)).then(|| {
        Note::hint(
            "this is an A2A 1.x client and the card says 0.2.6. If it finds no compatible \
             transport, set the parsed card's first interface to protocol version 0.3",
        )
    })
}

fn is_compatible(visit: &Visit<'_>) -> bool {
    visit.sandbox.settings.compat_discovery == Some(true)
}
