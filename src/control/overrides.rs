use axum::http::StatusCode;
use axum::{Extension, Json};
use serde::Serialize;
use utoipa::ToSchema;

use super::Controls;
use super::extract::{Body, Id, Problem};
use crate::overrides::{ActiveOverride, Override};

#[derive(Serialize, ToSchema)]
pub struct Overrides {
    /// In the order in which they are tried.
    overrides: Vec<ActiveOverride>,
}

/// Add an override
///
/// Of the overrides that match a valid request, the oldest that has uses left applies.
#[utoipa::path(post, path = "/overrides", request_body = Override, responses((status = 201, description = "The override", body = ActiveOverride)))]
pub async fn add_override(
    mock: Extension<Controls>,
    Body(rule): Body<Override>,
) -> Result<(StatusCode, Json<ActiveOverride>), Problem> {
    Ok((StatusCode::CREATED, Json(mock.add_override(rule)?)))
}

/// List the overrides that can still apply
#[utoipa::path(get, path = "/overrides", responses((status = 200, description = "The overrides", body = Overrides)))]
pub async fn list_overrides(mock: Extension<Controls>) -> Json<Overrides> {
    Json(Overrides { overrides: mock.overrides() })
}

/// Remove every override
#[utoipa::path(delete, path = "/overrides", responses((status = 204, description = "Removed")))]
pub async fn clear_overrides(mock: Extension<Controls>) -> StatusCode {
    mock.clear_overrides();
    StatusCode::NO_CONTENT
}

/// Remove one override
#[utoipa::path(delete, path = "/overrides/{id}", params(("id" = u64, Path)), responses((status = 204, description = "Removed")))]
pub async fn remove_override(
    mock: Extension<Controls>,
    Id(id): Id<u64>,
) -> Result<StatusCode, Problem> {
    mock.remove_override(id).then_some(StatusCode::NO_CONTENT).ok_or(Problem::not_found("override"))
}
