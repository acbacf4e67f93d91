//! The inspector's files. The page uses only the documented control API.

use axum::Router;
use axum::extract::Path;
use axum::http::header;
use axum::response::{Html, IntoResponse, Redirect};
use axum::routing::get;
use include_dir::{Dir, include_dir};

use super::Problem;

const PAGE: &str = include_str!("../pages/inspector.html");
static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/pages/assets");

/// The page shows clients' text. With no Trusted Types policy, no string can become markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

pub fn router() -> Router {
    Router::new()
        // Relative, to keep a sandbox's prefix and a proxy's.
        .route("/_mock", get(async || Redirect::temporary("_mock/")))
        .route("/_mock/", get(async || ([(header::CONTENT_SECURITY_POLICY, POLICY)], Html(PAGE))))
        .route("/_mock/assets/{*path}", get(asset))
}

async fn asset(Path(path): Path<String>) -> Result<impl IntoResponse, Problem> {
    let found = ASSETS.get_file(&path).zip(media_type(&path));
    let (file, media_type) = found.ok_or(Problem::not_found("file of the inspector"))?;
    Ok(([(header::CONTENT_TYPE, media_type)], file.contents()))
}

fn media_type(path: &str) -> Option<&'static str> {
    match path.rsplit_once('.')?.1 {
        "js" => Some("text/javascript; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}
