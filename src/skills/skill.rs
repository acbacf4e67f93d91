//! Finds, lists and runs skills.

use std::sync::Arc;

use serde::Serialize;

use super::{
    Call, Content, Failure, catholic_qa, custom, document_fetch, document_search,
    liturgical_readings, saints_of_the_day,
};
use crate::fixtures::{CustomSkill, Library};
use crate::protocol::excerpt;

/// The vendor lists these too, but has not published what they return.
const UNDOCUMENTED: [&str; 5] =
    ["saint_lookup", "person_lookup", "pope_lookup", "diocese_lookup", "diocese_statistics_lookup"];

const BUILT_IN: [Skill; 5] = [
    Skill::CatholicQa,
    Skill::DocumentSearch,
    Skill::DocumentFetch,
    Skill::LiturgicalReadings,
    Skill::SaintsOfTheDay,
];

#[derive(Clone, Debug)]
pub enum Skill {
    CatholicQa,
    DocumentSearch,
    DocumentFetch,
    LiturgicalReadings,
    SaintsOfTheDay,
    /// Defined in a user's fixtures.
    Custom(Arc<CustomSkill>),
}

/// How a skill presents itself. It serializes as the agent card's `AgentSkill`.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct About<'a, Word = &'a str> {
    pub id: &'a str,
    pub name: &'a str,
    pub description: &'a str,
    pub tags: &'a [Word],
    /// Each works when sent as a text part.
    pub examples: &'a [Word],
    pub input_modes: &'a [&'a str],
    pub output_modes: &'a [&'a str],
    #[serde(skip)]
    pub artifact_name: &'a str,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Listing<'a> {
    BuiltIn(&'static About<'static>),
    Custom(About<'a, String>),
}

impl Skill {
    /// The error is the cause, worded to follow "Skill not found: ".
    pub fn find(id: &str, library: &Library) -> Result<Self, String> {
        Self::each(library).find(|skill| skill.id() == id).ok_or_else(|| unknown(id, library))
    }

    pub fn all(library: &Library) -> Vec<Self> {
        Self::each(library).collect()
    }

    fn each(library: &Library) -> impl Iterator<Item = Self> {
        BUILT_IN.into_iter().chain(library.skills.iter().cloned().map(Self::Custom))
    }

    pub fn id(&self) -> &str {
        match self.about() {
            Listing::BuiltIn(about) => about.id,
            Listing::Custom(about) => about.id,
        }
    }

    pub fn artifact_name(&self) -> &str {
        match self.about() {
            Listing::BuiltIn(about) => about.artifact_name,
            Listing::Custom(about) => about.artifact_name,
        }
    }

    pub fn output_modes(&self) -> &[&str] {
        match self.about() {
            Listing::BuiltIn(about) => about.output_modes,
            Listing::Custom(about) => about.output_modes,
        }
    }

    /// The first of the examples in the card.
    pub fn example(&self) -> &str {
        match self.about() {
            Listing::BuiltIn(about) => about.examples[0],
            Listing::Custom(about) => about.examples.first().map_or(about.id, String::as_str),
        }
    }

    /// The skill's entry in the agent card.
    pub fn listing(&self) -> impl Serialize {
        self.about()
    }

    fn about(&self) -> Listing<'_> {
        Listing::BuiltIn(match self {
            Self::CatholicQa => &catholic_qa::ABOUT,
            Self::DocumentSearch => &document_search::ABOUT,
            Self::DocumentFetch => &document_fetch::ABOUT,
            Self::LiturgicalReadings => &liturgical_readings::ABOUT,
            Self::SaintsOfTheDay => &saints_of_the_day::ABOUT,
            Self::Custom(skill) => return Listing::Custom(custom::about(skill)),
        })
    }

    pub fn run(&self, call: Call) -> Result<Content, Failure> {
        match self {
            Self::CatholicQa => catholic_qa::run(call),
            Self::DocumentSearch => document_search::run(call),
            Self::DocumentFetch => document_fetch::run(call),
            Self::LiturgicalReadings => liturgical_readings::run(call),
            Self::SaintsOfTheDay => saints_of_the_day::run(call),
            Self::Custom(skill) => custom::run(skill, call),
        }
    }
}

fn unknown(id: &str, library: &Library) -> String {
    let id = excerpt(id);
    if UNDOCUMENTED.contains(&&*id) {
        return format!(
            "{id:?} is one of the vendor's skills, but its reply is not documented. To use it \
             here, define it under \"skills\" in a JSON file and start the mock with --fixtures DIR"
        );
    }
    let lowercase = id.to_lowercase();
    let likeness = |skill: &Skill| strsim::jaro_winkler(&lowercase, skill.id());
    let nearest = Skill::each(library).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let nearest = nearest.unwrap_or(Skill::CatholicQa);
    format!("{id:?}; the nearest in the agent card is {:?}", nearest.id())
}
