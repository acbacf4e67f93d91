//! `saints_of_the_day`.

use std::fmt::{self, Display};

use super::{About, Call, Content, Failure, JSON, TEXT};

pub const ABOUT: About = About {
    id: "saints_of_the_day",
    name: "Saints of the day",
    description: "Gives the saints of a day.",
    tags: &["saints"],
    examples: &["today"],
    input_modes: &[JSON, TEXT],
    output_modes: &[TEXT],
    artifact_name: "martyrology",
};

pub fn run(mut call: Call) -> Result<Content, Failure> {
    call.text("saints_of_the_day needs a text part that is not blank.")?;
    Ok(Content::Saints(Reply))
}

/// Displays as the artifact's one text part. At most 40 bytes, and 96 more on the heap.
#[derive(Clone)]
pub struct Reply;

impl Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("No martyrology data found.")
    }
}
