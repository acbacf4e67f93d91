//! The inspector's files. The page uses only the documented control API.

use axum::Router;

pub fn router() -> Router {
    Router::new()
}
