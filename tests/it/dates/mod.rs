//! The calendar and the two date skills.
