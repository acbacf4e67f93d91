//! The control API at `/_mock`, and the inspector.

mod accounts;
mod clock;
mod contract;
mod controls;
mod extract;
mod inspector;
mod overrides;
mod requests;
mod sandboxes;

use std::sync::{Arc, LazyLock};

use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::routing::get;
use axum::{Extension, Json, Router};
pub use controls::{ClockChange, ClockReading, Controls, Plant};
pub use extract::Problem;
use serde::Serialize;
use tower::ServiceExt;
use tower_http::set_header::SetResponseHeaderLayer;
use utoipa::openapi::{Content, OpenApi, Ref, ResponseBuilder};
use utoipa::{OpenApi as _, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::invalid::Invalid;
use crate::profile::Profile;

#[derive(utoipa::OpenApi)]
#[openapi(
    info(
        title = "magisterium-mock control API",
        description = "Served under the server's own URL, and under each sandbox's. With \
            --control-token, send that token as a Bearer token."
    ),
    components(schemas(Invalid))
)]
struct Api;

/// The whole API takes 2 MiB to build, which a server that gets only health checks is spared.
pub fn router() -> Router {
    let whole = Arc::new(LazyLock::new(whole_api));
    let rest = move |request: Request| Router::clone(&whole).oneshot(request);
    let set =
        |name, value| SetResponseHeaderLayer::if_not_present(name, HeaderValue::from_static(value));
    Router::new()
        .route("/_mock/health", get(health).fallback(rest.clone()))
        .fallback(rest)
        .layer(set(header::CACHE_CONTROL, "no-store"))
        .layer(set(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
}

fn whole_api() -> Router {
    let api = OpenApiRouter::new()
        .routes(routes!(health))
        .routes(routes!(sandboxes::create_sandbox, sandboxes::list_sandboxes))
        .routes(routes!(sandboxes::delete_sandbox))
        .routes(routes!(sandboxes::reset))
        .routes(routes!(clock::read_clock, clock::change_clock))
        .routes(routes!(
            overrides::add_override,
            overrides::list_overrides,
            overrides::clear_overrides
        ))
        .routes(routes!(overrides::remove_override))
        .routes(routes!(accounts::plant_task))
        .routes(routes!(accounts::revoke_tokens))
        .routes(routes!(accounts::list_quotas))
        .routes(routes!(requests::list_requests))
        .routes(routes!(requests::read_request))
        .routes(routes!(contract::read_verdict))
        .routes(routes!(contract::read_contract))
        .routes(routes!(contract::list_schemas))
        .routes(routes!(contract::read_schema));
    let (api, document) =
        OpenApiRouter::with_openapi(Api::openapi()).nest("/_mock", api).split_for_parts();
    let document = Arc::new(with_refusals(document));
    api.route("/_mock/openapi.json", get(async || Json(document)))
        .merge(inspector::router())
        .fallback(async || {
            Problem::new(
                StatusCode::NOT_FOUND,
                "path",
                "the path is not one that /_mock/openapi.json lists",
            )
        })
        .method_not_allowed_fallback(async || {
            Problem::new(
                StatusCode::METHOD_NOT_ALLOWED,
                "method",
                "the method is not one that this path takes",
            )
        })
}

/// Whether a path is served without `--control-token`. None of these holds anyone's data.
pub fn is_public(path: &str) -> bool {
    matches!(path, "/_mock" | "/_mock/" | "/_mock/health") || path.starts_with("/_mock/assets/")
}

/// Every operation refuses in the same way.
fn with_refusals(mut document: OpenApi) -> OpenApi {
    let refusal = ResponseBuilder::new()
        .description("Refused; nothing has changed")
        .content("application/json", Content::new(Some(Ref::from_schema_name("Invalid"))))
        .build();
    for path in document.paths.paths.values_mut() {
        for operation in [&mut path.get, &mut path.post, &mut path.delete].into_iter().flatten() {
            operation.responses.responses.insert("4XX".into(), refusal.clone().into());
        }
    }
    document
}

#[derive(Serialize, ToSchema)]
struct Health {
    status: &'static str,
    version: &'static str,
    profile: Profile,
}

/// Check that the server is up
#[utoipa::path(get, path = "/health", responses((status = 200, description = "It is", body = Health)))]
async fn health(mock: Extension<Controls>) -> Json<Health> {
    let profile = mock.settings().profile();
    Json(Health { status: "ok", version: env!("CARGO_PKG_VERSION"), profile })
}
