use std::time::Duration;

use axum::extract::RawQuery;
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde::Deserialize;
use utoipa::IntoParams;

use super::Controls;
use super::extract::{Id, Problem, read_query};
use crate::invalid::Invalid;
use crate::journal::{Filter, RecordedRequest, Requests};

const USUAL_TIMEOUT_MS: u64 = 5_000;
const LONGEST_TIMEOUT_MS: u64 = 120_000;

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
struct Wait {
    /// Wait until this many requests match. If they do not in time, the reply is 408.
    count: Option<usize>,
    /// How long to wait. The default is 5000.
    #[param(maximum = 120_000)]
    timeout_ms: Option<u64>,
}

/// List requests, or wait for them
#[utoipa::path(get, path = "/requests", params(Filter, Wait), responses((status = 200, description = "The matching requests", body = Requests)))]
pub async fn list_requests(
    mock: Extension<Controls>,
    RawQuery(query): RawQuery,
) -> Result<Json<Requests>, Problem> {
    let query = query.unwrap_or_default();
    let pairs = form_urlencoded::parse(query.as_bytes());
    let wait: Wait = read_query(pairs)?;
    // serde cannot flatten one query into two structs and still read numbers.
    let rest = pairs.filter(|(name, _)| name != "count" && name != "timeoutMs");
    let rest = form_urlencoded::Serializer::new(String::new()).extend_pairs(rest).finish();
    let filter: Filter = read_query(form_urlencoded::parse(rest.as_bytes()))?;

    let timeout = wait.timeout_ms.unwrap_or(USUAL_TIMEOUT_MS);
    Invalid::unless(timeout <= LONGEST_TIMEOUT_MS, "timeoutMs", "must be at most 120000")?;
    let Some(count) = wait.count else { return Ok(Json(mock.requests(&filter))) };
    let found = mock.await_requests(&filter, count, Duration::from_millis(timeout)).await;
    found.map(Json).map_err(|late| Problem(StatusCode::REQUEST_TIMEOUT, late))
}

/// Read one request, with its reply
#[utoipa::path(get, path = "/requests/{id}", params(("id" = u64, Path)), responses((status = 200, description = "The request", body = RecordedRequest)))]
pub async fn read_request(
    mock: Extension<Controls>,
    Id(id): Id<u64>,
) -> Result<Json<RecordedRequest>, Problem> {
    mock.request(id).map(Json).ok_or(Problem::not_found("request that the journal still holds"))
}
