//! OAuth's authorization endpoint, and its pages.

use askama::Template;
use axum::http::{Method, StatusCode, header};

use super::oauth::{FORM, body, never_cached, note_refusal};
use super::visit::{Headers, Reply, Report, Visit, redirect, reply};
use crate::accounts::{Account, NotAnAccount, Plan};
use crate::oauth::{Authorization, AuthorizeError, OAuthError, Params};

/// The pages have no script, and their one style sheet is inline.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; frame-ancestors 'none'";

#[derive(Template)]
#[template(path = "consent.html")]
struct ConsentPage<'a> {
    request: &'a Authorization,
    plans: [(Plan, &'static str); 5],
    /// What was wrong with the form that was just sent.
    problem: Option<String>,
}

#[derive(Template)]
#[template(path = "refused.html")]
struct RefusedPage<'a> {
    error: &'a OAuthError,
}

const PLANS: [(Plan, &str); 5] = [
    (Plan::Pro, "The documented limits"),
    (Plan::Organization, "The same limits as Pro"),
    (Plan::Enterprise, "A larger default pool"),
    (Plan::Unlimited, "No rate limits; only in the mock"),
    (Plan::Free, "Signs in, but every call is refused"),
];

pub fn authorize(visit: &Visit<'_>, report: &mut Report) -> Reply {
    let reply = decide(visit, report).unwrap_or_else(|AuthorizeError { error, redirect: url }| {
        note_refusal(&error, report);
        match url {
            Some(url) => redirect(StatusCode::FOUND, &url),
            None => page(StatusCode::BAD_REQUEST, RefusedPage { error: &error }),
        }
    });
    never_cached(reply)
}

/// The page's form posts back to the same URL, so nothing is stored while the user decides.
fn decide(visit: &Visit<'_>, report: &mut Report) -> Result<Reply, AuthorizeError> {
    let on_page = |error| AuthorizeError { error, redirect: None };
    let verb = &visit.to.head.method;
    if ![Method::GET, Method::HEAD, Method::POST].contains(verb) {
        let error = OAuthError::invalid_request("open this URL with GET");
        note_refusal(&error, report);
        let refused = page(StatusCode::METHOD_NOT_ALLOWED, RefusedPage { error: &error });
        return Ok(refused.with(header::ALLOW, "GET, HEAD, POST"));
    }
    let query = Params::parse(visit.to.head.uri.query().unwrap_or_default().as_bytes());
    let request = visit.state.oauth.begin(&query, visit.now)?;
    let ask =
        |status, problem| page(status, ConsentPage { request: &request, plans: PLANS, problem });

    let account = if verb == Method::POST {
        let form = Params::parse(body(visit, FORM).map_err(on_page)?);
        if form.optional("decision").map_err(on_page)? == Some("deny") {
            return Err(request.deny());
        }
        match chosen_account(&form) {
            Ok(account) => account,
            Err(problem) => return Ok(ask(StatusCode::BAD_REQUEST, Some(problem.to_string()))),
        }
    } else {
        match request.hinted.as_ref().or(visit.sandbox.settings.auto_approve.as_ref()) {
            Some(account) => account.clone(),
            None => return Ok(ask(StatusCode::OK, None)),
        }
    };
    report.subject.account = Some(account.clone());
    Ok(redirect(StatusCode::FOUND, &visit.state.oauth.approve(request, account, visit.now)?))
}

fn chosen_account(form: &Params<'_>) -> Result<Account, NotAnAccount> {
    let account = form.required("account").map_err(|_| NotAnAccount)?;
    match form.optional("name").map_err(|_| NotAnAccount)?.map(str::trim) {
        None | Some("") => account.parse(),
        Some(name) => format!("{account}-{name}").parse(),
    }
}

fn page(status: StatusCode, page: impl Template) -> Reply {
    let html = page.render().expect("the page's values always display");
    reply(status, "text/html; charset=utf-8", html).with(header::CONTENT_SECURITY_POLICY, POLICY)
}
