use std::borrow::Cow;

use super::OAuthError;

const LONGEST_VALUE: usize = 8192;

/// The parameters of a query string or a form.
pub struct Params<'a>(Vec<(Cow<'a, str>, Cow<'a, str>)>);

impl<'a> Params<'a> {
    /// As RFC 6749 says, a parameter with no value counts as left out.
    pub fn parse(encoded: &'a [u8]) -> Self {
        Self(form_urlencoded::parse(encoded).filter(|(_, value)| !value.is_empty()).collect())
    }

    pub fn optional(&self, name: &str) -> Result<Option<&str>, OAuthError> {
        let mut values = self.0.iter().filter(|(key, _)| key == name).map(|(_, value)| &**value);
        match (values.next(), values.next()) {
            (_, Some(_)) => Err(OAuthError::invalid_request(format!("{name} is repeated"))),
            (Some(value), _) if value.len() > LONGEST_VALUE => {
                Err(OAuthError::invalid_request(format!("{name} is over {LONGEST_VALUE} bytes")))
            }
            (value, _) => Ok(value),
        }
    }

    pub fn required(&self, name: &str) -> Result<&str, OAuthError> {
        self.optional(name)?
            .ok_or_else(|| OAuthError::invalid_request(format!("{name} is missing")))
    }
}
