use axum::{Extension, Json};

use super::extract::{Body, Problem};
use super::{ClockChange, ClockReading, Controls};

/// Read the clock
#[utoipa::path(get, path = "/clock", responses((status = 200, description = "The time", body = ClockReading)))]
pub async fn read_clock(mock: Extension<Controls>) -> Json<ClockReading> {
    Json(mock.clock())
}

/// Set, advance, freeze or resume the clock
#[utoipa::path(post, path = "/clock", request_body = ClockChange, responses((status = 200, description = "The new time", body = ClockReading)))]
pub async fn change_clock(
    mock: Extension<Controls>,
    Body(change): Body<ClockChange>,
) -> Result<Json<ClockReading>, Problem> {
    Ok(Json(mock.change_clock(change)?))
}
