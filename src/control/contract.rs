//! The contract, and how well clients have kept to it.

use axum::http::header;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};
use strum::VariantArray;
use utoipa::{IntoParams, ToSchema};

use super::Controls;
use super::extract::{Id, Problem, Query};
use crate::accounts::Account;
use crate::contract::{CLAUSES, Clause, Code, SCHEMAS};
use crate::invalid::Invalid;
use crate::verdict::Verdict;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Scope {
    /// Only this account's findings.
    #[param(value_type = Option<String>)]
    account: Option<Account>,
    /// Finding codes, separated by commas, that do not fail the verdict.
    allow: Option<String>,
}

/// Say what the clients did wrong
#[utoipa::path(get, path = "/verdict", params(Scope), responses((status = 200, description = "The findings", body = Verdict)))]
pub async fn read_verdict(
    mock: Extension<Controls>,
    Query(scope): Query<Scope>,
) -> Result<Json<Verdict>, Problem> {
    let names = scope.allow.iter().flat_map(|list| list.split(',')).map(str::trim);
    let allowed: Result<Vec<Code>, _> =
        names.filter(|name| !name.is_empty()).map(str::parse).collect();
    let allowed = allowed.map_err(|_| {
        let known: Vec<_> = Code::VARIANTS.iter().map(Code::to_string).collect();
        Invalid::new("allow", format!("must list only these codes: {}", known.join(", ")))
    })?;
    Ok(Json(mock.verdict(scope.account.as_ref(), &allowed)))
}

#[derive(Serialize, ToSchema)]
pub struct Contract {
    clauses: Vec<&'static Clause>,
}

/// List the contract's clauses
#[utoipa::path(get, path = "/contract", responses((status = 200, description = "The clauses", body = Contract)))]
pub async fn read_contract() -> Json<Contract> {
    Json(Contract { clauses: CLAUSES.iter().collect() })
}

#[derive(Serialize, ToSchema)]
pub struct Schemas {
    schemas: Vec<&'static str>,
}

/// List the JSON Schemas
#[utoipa::path(get, path = "/schemas", responses((status = 200, description = "Their file names", body = Schemas)))]
pub async fn list_schemas() -> Json<Schemas> {
    Json(Schemas { schemas: SCHEMAS.iter().map(|(name, _)| *name).collect() })
}

/// Read a JSON Schema
#[utoipa::path(get, path = "/schemas/{id}", params(("id" = String, Path, description = "The file name")), responses((status = 200, description = "The schema", body = Object)))]
pub async fn read_schema(Id(id): Id<String>) -> Result<impl IntoResponse, Problem> {
    let (_, schema) =
        SCHEMAS.iter().find(|(name, _)| *name == id).ok_or(Problem::not_found("schema"))?;
    Ok(([(header::CONTENT_TYPE, "application/json")], *schema))
}
