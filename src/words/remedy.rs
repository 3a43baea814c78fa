//! What a user can set to get past an error.

/// An option by its name, with its value if only one will do.
///
/// An error's text says this in plain words, and never names a flag, since the library's callers and
/// the page have none. The command line adds the flags of these names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remedy {
    pub option: &'static str,
    pub value: Option<String>,
}

impl Remedy {
    /// Options whose values are the user's to choose.
    pub fn any_of(options: &[&'static str]) -> Vec<Self> {
        options.iter().map(|&option| Self { option, value: None }).collect()
    }

    /// One option, with each of some values.
    pub fn each(option: &'static str, values: impl IntoIterator<Item: ToString>) -> Vec<Self> {
        values.into_iter().map(|value| Self { option, value: Some(value.to_string()) }).collect()
    }
}
