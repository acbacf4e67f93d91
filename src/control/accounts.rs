//! An account's tasks, logins and quotas.

use axum::http::StatusCode;
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::extract::{Body, Problem};
use super::{Controls, Plant};
use crate::accounts::Account;
use crate::agent::Usage;

/// Plant a task in any state
#[utoipa::path(post, path = "/tasks", request_body = Plant, responses((status = 201, description = "The A2A Task", body = Object)))]
pub async fn plant_task(
    mock: Extension<Controls>,
    Body(plant): Body<Plant>,
) -> Result<(StatusCode, Json<Value>), Problem> {
    Ok((StatusCode::CREATED, Json(mock.plant_task(plant)?)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Revocation {
    account: Account,
}

#[derive(Serialize, ToSchema)]
pub struct Revoked {
    /// How many logins were ended.
    revoked: usize,
}

/// Revoke an account's OAuth access and refresh tokens
#[utoipa::path(post, path = "/revoke", request_body = Revocation, responses((status = 200, description = "Revoked", body = Revoked)))]
pub async fn revoke_tokens(
    mock: Extension<Controls>,
    Body(body): Body<Revocation>,
) -> Json<Revoked> {
    Json(Revoked { revoked: mock.revoke_tokens(&body.account) })
}

#[derive(Serialize, ToSchema)]
pub struct Quotas {
    quotas: Vec<Usage>,
}

/// List the quotas of the accounts that have used one in the last window
#[utoipa::path(get, path = "/quotas", responses((status = 200, description = "By account name", body = Quotas)))]
pub async fn list_quotas(mock: Extension<Controls>) -> Json<Quotas> {
    Json(Quotas { quotas: mock.quotas() })
}
