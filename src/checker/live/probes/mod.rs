//! The probes, in the order that they run.
//!
//! An ordinary run sends at most 15 messages to the default pool and 2 to `catholic_qa`, invalid
//! ones included, so it never waits on a fresh account. Documented clauses take 13 of the 15, and
//! `spare` has the rest. Whatever can be asked with `tasks/get`, which is free, is asked that way.

mod accounts;
mod discovery;
mod limits;
mod skills;
mod spare;
mod tasks;
mod transport;

use super::Stop;
use super::session::Session;

const NEEDS_QUOTA: &str = "needs --exhaust-quota";

pub fn run(session: &mut Session) -> Result<(), Stop> {
    let card = discovery::card(session)?;
    accounts::token_is_accepted(session)?;
    discovery::other_documents(session)?;
    accounts::unauthorized(session)?;
    transport::run(session)?;

    let search = skills::search(session, &card)?;
    tasks::stored(session, &search)?;
    accounts::other_accounts(session, &search)?;
    skills::fetch(session, &search)?;
    skills::dates(session)?;
    tasks::invalid_messages(session)?;
    spare::run(session)?;
    skills::answer(session)?;
    limits::run(session)
}
