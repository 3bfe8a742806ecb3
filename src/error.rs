//! The one error type of the library: a cause, and its place in the text where it has one.

use std::fmt;

use crate::limit::Limit;

/// Why a puzzle's text, a request or an answer was refused.
///
/// ```
/// let error = puzzlemill::clock::parse("2 2 @ 1").unwrap_err();
/// assert_eq!((error.line(), error.column()), (Some(1), Some(5)));
/// assert!(error.cause().contains('@'));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>); // Boxed, so that a `Result` on a hot path stays small.

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    /// What the error arose in, such as a file, with `: ` after it. It may be empty.
    context: String,
    place: Place,
    cause: String,
    limit: Option<Limit>,
    /// The setting whose value is at fault.
    setting: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Place {
    line: Option<u64>,
    column: Option<u64>,
}

impl Error {
    /// An error with no place yet.
    #[cold]
    pub fn new(cause: impl Into<String>) -> Self {
        Self(Box::new(Details {
            context: String::new(),
            place: Place::default(),
            cause: cause.into(),
            limit: None,
            setting: None,
        }))
    }

    /// The error of a refusal. Its text is put together here, and not at each of the many places that may refuse.
    #[cold]
    #[inline(never)]
    pub(crate) fn formatted(cause: fmt::Arguments<'_>) -> Self {
        Self::new(fmt::format(cause))
    }

    /// Any failure as an error of this kind.
    pub(crate) fn of(cause: impl std::error::Error + 'static) -> Self {
        Self::of_any(&cause)
    }

    fn of_any(cause: &(dyn std::error::Error + 'static)) -> Self {
        cause.downcast_ref().cloned().unwrap_or_else(|| Self::new(cause.to_string()))
    }

    /// Lays it to the value of a setting. That is named first.
    pub(crate) fn of_setting(mut self, name: &'static str) -> Self {
        self.0.setting = Some(name);
        self
    }

    /// Lays it to one `value` of a setting that has several, such as a size of a range.
    pub(crate) fn of_value(mut self, name: &str, value: impl fmt::Display) -> Self {
        self.0.cause = format!("‹{name}› {value}: {}", self.0.cause);
        self
    }

    /// Places it on a line of the puzzle's text, from 1.
    #[must_use]
    pub fn at_line(mut self, line: usize) -> Self {
        self.0.place.line = Some(line as u64);
        self
    }

    /// Places it at a character of a line, both from 1.
    #[must_use]
    pub fn at(mut self, line: usize, column: usize) -> Self {
        self.0.place.column = Some(column as u64);
        self.at_line(line)
    }

    /// Moves an error in a puzzle's own text to the file in which that text begins on `first_line`.
    pub(crate) fn in_text_from(mut self, first_line: u64) -> Self {
        self.0.place.line = Some(first_line + self.0.place.line.map_or(0, |line| line.saturating_sub(1)));
        self
    }

    /// Names what it arose in, such as a file. That is printed first.
    #[cold]
    pub(crate) fn within(mut self, context: impl fmt::Display) -> Self {
        self.0.context = format!("{context}: {}", self.0.context);
        self
    }

    pub(crate) fn with_hint(mut self, hint: &str) -> Self {
        self.0.cause += &format!(" ({hint})");
        self
    }

    /// The limit that ended a run, such as [`Limit::CANCELLED`], if that is the cause.
    pub fn limit(&self) -> Option<Limit> {
        self.0.limit
    }

    /// The name of the setting whose value is at fault, such as `pattern`, if that is the cause.
    pub fn setting(&self) -> Option<&'static str> {
        self.0.setting
    }

    /// The whole message, with each setting called what `name` calls it. A file's name, and whatever else the message
    /// quotes, is left as it is.
    pub fn worded(&self, name: &dyn Fn(&str) -> Option<String>) -> String {
        let Details { context, place, cause, setting, .. } = &*self.0;
        let setting =
            setting.map_or(String::new(), |setting| name(setting).unwrap_or_else(|| format!("‹{setting}›")) + ": ");
        format!("{context}{setting}{place}{}", crate::name_settings(cause, name))
    }

    /// The line of the text at fault, from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.place.line
    }

    /// The character of that line at fault, from 1.
    pub fn column(&self) -> Option<u64> {
        self.0.place.column
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(&|_| None))
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: "),
            (Some(line), None) => write!(f, "line {line}: "),
            (None, _) => Ok(()),
        }
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        let mut error = Self::new(limit.reason());
        error.0.limit = Some(limit);
        error
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Turns any failure into an [`Error`] that says what was being done.
pub(crate) trait Context<T> {
    fn context(self, context: impl fmt::Display) -> Result<T>;
}

impl<T, E: std::error::Error + 'static> Context<T> for Result<T, E> {
    fn context(self, context: impl fmt::Display) -> Result<T> {
        self.map_err(|cause| Error::of(cause).within(context))
    }
}

macro_rules! bail {
    ($($message:tt)+) => { return Err($crate::Error::formatted(format_args!($($message)+))) };
}

macro_rules! ensure {
    ($holds:expr, $($message:tt)+) => { if $holds {} else { $crate::error::bail!($($message)+) } };
}

pub(crate) use {bail, ensure};
