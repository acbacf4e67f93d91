use axum::http::StatusCode;
use axum::{Extension, Json};
use serde::Serialize;
use utoipa::ToSchema;

use super::Controls;
use super::extract::{Body, Id, Problem};
use crate::ids::SandboxId;
use crate::profile::Profile;
use crate::sandbox::Settings;

#[serde_with::skip_serializing_none]
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SandboxInfo {
    id: Option<SandboxId>,
    name: Option<String>,
    profile: Profile,
    /// The base URL of a whole service, with its own `/_mock`.
    url: String,
    card_url: String,
    a2a_url: String,
    /// Has no rate limits, and reaches the sandbox from the server's own URL too.
    token: String,
}

#[derive(Serialize, ToSchema)]
pub struct Sandboxes {
    /// Oldest first.
    sandboxes: Vec<SandboxInfo>,
}

impl From<Controls> for SandboxInfo {
    fn from(sandbox: Controls) -> Self {
        Self {
            id: sandbox.id(),
            name: sandbox.settings().name.clone(),
            profile: sandbox.settings().profile(),
            url: sandbox.url(),
            card_url: sandbox.card_url(),
            a2a_url: sandbox.a2a_url(),
            token: sandbox.token(),
        }
    }
}

/// Create a sandbox
#[utoipa::path(post, path = "/sandboxes", request_body = Option<Settings>, responses((status = 201, description = "The sandbox", body = SandboxInfo)))]
pub async fn create_sandbox(
    mock: Extension<Controls>,
    Body(settings): Body<Settings>,
) -> Result<(StatusCode, Json<SandboxInfo>), Problem> {
    Ok((StatusCode::CREATED, Json(mock.create_sandbox(settings)?.into())))
}

/// List the server's sandboxes
#[utoipa::path(get, path = "/sandboxes", responses((status = 200, description = "The sandboxes", body = Sandboxes)))]
pub async fn list_sandboxes(mock: Extension<Controls>) -> Json<Sandboxes> {
    Json(Sandboxes { sandboxes: mock.sandboxes().into_iter().map(Into::into).collect() })
}

/// Delete a sandbox
#[utoipa::path(delete, path = "/sandboxes/{id}", params(("id" = String, Path)), responses((status = 204, description = "Deleted")))]
pub async fn delete_sandbox(
    mock: Extension<Controls>,
    Id(id): Id<SandboxId>,
) -> Result<StatusCode, Problem> {
    mock.delete_sandbox(id).then_some(StatusCode::NO_CONTENT).ok_or(Problem::not_found("sandbox"))
}

/// Go back to the state at start
///
/// Clears tasks, quotas, OAuth clients and tokens, overrides, the journal and findings, and restarts
/// the clock and the ids. Other sandboxes are left alone.
#[utoipa::path(post, path = "/reset", responses((status = 204, description = "Reset")))]
pub async fn reset(mock: Extension<Controls>) -> StatusCode {
    mock.reset();
    StatusCode::NO_CONTENT
}
