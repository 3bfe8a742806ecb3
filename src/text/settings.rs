//! Messages mention settings without knowing what a program calls them.

use std::borrow::Cow;

/// Words the settings that a message mentions.
///
/// The library marks a setting as in `raise ‹max_steps›`. A command may call that `--max-steps`, and a form may
/// call it by its label. A mark for which `name` gives nothing is left as it is.
///
/// ```
/// let message = puzzlemill::Limit::MEMORY.to_string();
/// let worded = puzzlemill::name_settings(&message, |setting| Some(setting.to_uppercase()));
/// assert!(worded.ends_with("raise it with MAX_MEMORY"));
/// ```
pub fn name_settings(message: &str, name: impl Fn(&str) -> Option<String>) -> Cow<'_, str> {
    let Some((before, marked)) = message.split_once('‹') else { return Cow::Borrowed(message) };
    let worded = marked.split('‹').map(|piece| {
        let named = piece.split_once('›').and_then(|(setting, rest)| Some(name(setting)? + rest));
        named.unwrap_or_else(|| format!("‹{piece}"))
    });
    [before.to_owned()].into_iter().chain(worded).collect()
}
