//! Reads control requests so that every refusal names its field.

use std::fmt::Display;

use axum::Json;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::invalid::{Invalid, json_problem};
use crate::protocol::excerpt;

/// A refused control request.
pub struct Problem(pub StatusCode, pub Invalid);

impl Problem {
    pub fn new(status: StatusCode, field: &str, message: impl Display) -> Self {
        Self(status, Invalid { message: message.to_string(), field: field.into() })
    }

    pub fn not_found(what: &str) -> Self {
        Self(StatusCode::NOT_FOUND, Invalid::new("id", format!("names no {what}")))
    }
}

impl From<Invalid> for Problem {
    fn from(invalid: Invalid) -> Self {
        Self(StatusCode::BAD_REQUEST, invalid)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.0, Json(self.1)).into_response()
    }
}

/// A JSON object. An empty body is an empty object, and `null` for a field leaves it out.
pub struct Body<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &S) -> Result<Self, Problem> {
        let invalid = |cause: String| Invalid::new("body", cause);
        let text = String::from_request(request, state)
            .await
            .map_err(|_| invalid("is not UTF-8".into()))?;
        let text = Some(text.trim_start_matches('\u{feff}').trim()).filter(|text| !text.is_empty());
        let mut json: Value = serde_json::from_str(text.unwrap_or("{}"))
            .map_err(|error| invalid(json_problem(&error)))?;
        Invalid::unless(json.is_object(), "body", "must be a JSON object")?;
        tidy(&mut json, "")?;
        Ok(Self(serde_path_to_error::deserialize(json).map_err(name_field)?))
    }
}

/// Drops nulls, and refuses arrays, which serde would take for objects. Only `parts` is a list.
fn tidy(json: &mut Value, prefix: &str) -> Result<(), Invalid> {
    let Value::Object(members) = json else { return Ok(()) };
    members.retain(|_, value| !value.is_null());
    members.iter_mut().filter(|(name, _)| *name != "parts").try_for_each(|(name, value)| {
        let path = format!("{prefix}{}", excerpt(name));
        Invalid::unless(!value.is_array(), &path, "must not be an array")?;
        tidy(value, &(path + "."))
    })
}

pub struct Query<T>(pub T);

impl<S: Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        Ok(Self(read_query(form_urlencoded::parse(
            parts.uri.query().unwrap_or_default().as_bytes(),
        ))?))
    }
}

pub fn read_query<T: DeserializeOwned>(pairs: form_urlencoded::Parse<'_>) -> Result<T, Invalid> {
    serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(pairs)).map_err(name_field)
}

/// The path's one parameter.
pub struct Id<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Id<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        let path = axum::extract::Path::from_request_parts(parts, state).await;
        path.map(|path| Self(path.0)).map_err(|_| Problem::not_found("such thing"))
    }
}

fn name_field(error: serde_path_to_error::Error<impl Display>) -> Invalid {
    let (path, cause) = (error.path().to_string(), error.inner().to_string());
    let parent = if path == "." { String::new() } else { format!("{path}.") };
    match cause.strip_prefix("missing field `").and_then(|rest| rest.split('`').next()) {
        Some(name) => Invalid::new(&(parent + name), "is missing"),
        None => Invalid::new(&path, format!("is invalid: {cause}")),
    }
}
