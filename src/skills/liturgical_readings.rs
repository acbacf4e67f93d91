//! `liturgical_readings`.

use std::fmt::{self, Display};

use super::{About, Call, Content, Failure, TEXT};

pub const ABOUT: About = About {
    id: "liturgical_readings",
    name: "Liturgical readings",
    description: "Gives the Mass readings of a day.",
    tags: &["liturgy"],
    examples: &["today"],
    input_modes: &[TEXT],
    output_modes: &[TEXT],
    artifact_name: "mass_readings",
};

pub fn run(mut call: Call) -> Result<Content, Failure> {
    call.text("liturgical_readings needs a text part that is not blank.")?;
    Ok(Content::Readings(Reply))
}

/// Displays as the artifact's one text part. At most 40 bytes, and 96 more on the heap.
#[derive(Clone)]
pub struct Reply;

impl Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("No mass readings found.")
    }
}
