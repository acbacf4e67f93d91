/// The form of A2A that one call is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// A2A 0.2, with the vendor's departures from it.
    #[default]
    Vendor,
    V0_3,
    V1_0,
}

impl Dialect {
    pub fn follows_spec(self) -> bool {
        self != Self::Vendor
    }

    /// A2A 1.0 has no `kind` members, and spells its enums as Protocol Buffers does.
    pub fn is_proto(self) -> bool {
        self == Self::V1_0
    }

    pub fn user_role(self) -> &'static str {
        if self.is_proto() { "ROLE_USER" } else { "user" }
    }

    pub fn agent_role(self) -> &'static str {
        if self.is_proto() { "ROLE_AGENT" } else { "agent" }
    }

    /// The value of an object's `kind`, if it has one.
    pub fn kind(self, kind: &'static str) -> Option<&'static str> {
        (!self.is_proto()).then_some(kind)
    }
}
