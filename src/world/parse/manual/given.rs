//! What a user may say about a Manual world, besides its own files.

use crate::error::{Result, ensure};

/// The values of a Manual world's options, and what stands in for its Python.
///
/// An option takes the first value that it has from [`ManualOptions::with_option`], the player file and its default.
///
/// ```
/// use puzzlemill::world::{self, ManualOptions};
///
/// let read = |file: &str| match file {
///     "game.json" => Some(r#"{"game": "Tiny", "creator": "Me"}"#.to_owned()),
///     "items.json" => Some(r#"[{"name": "Key", "progression": true}]"#.to_owned()),
///     "locations.json" => Some(r#"[{"name": "Exit", "victory": true, "requires": "{canOpen()}"}]"#.to_owned()),
///     _ => None,
/// };
/// let options = ManualOptions::default()
///     .with_overlay("hooks.toml", "functions.canOpen = '|Key|'")
///     .with_player("me.yaml", "game: Manual_Tiny_Me\nManual_Tiny_Me:\n  start_inventory: {Key: 1}");
/// let tiny = world::parse_manual(read, &options)?;
/// assert!(world::solve(&tiny.parse_placement(r#"{"placement": {}}"#)?).is_beatable());
/// # Ok::<(), puzzlemill::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ManualOptions {
    pub(super) values: Vec<(String, String)>,
    pub(super) functions: Vec<(String, String)>,
    /// The name and the text of each.
    pub(super) player: Option<(String, String)>,
    pub(super) overlay: Option<(String, String)>,
    pub(super) ignores_hooks: bool,
    pub(crate) seed: Option<u64>,
}

impl ManualOptions {
    /// The largest player file or overlay, in MiB.
    pub const MAX_FILE_MIB: u64 = 1;

    /// Sets an option to a number, to the name of one of its values, or to `random` and its like.
    #[must_use]
    pub fn with_option(mut self, name: &str, value: &str) -> Self {
        self.values.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Has `rule` stand in for each call of a function. `$1` to `$9` in it are the arguments of the call.
    #[must_use]
    pub fn with_function(mut self, name: &str, rule: &str) -> Self {
        self.functions.push((name.to_owned(), rule.to_owned()));
        self
    }

    /// Takes options and starting items from the text of an Archipelago player file, which messages call `name`.
    #[must_use]
    pub fn with_player(self, name: &str, yaml: &str) -> Self {
        Self { player: Some((name.to_owned(), yaml.to_owned())), ..self }
    }

    /// Takes what the world's hooks do from the text of an overlay, which messages call `name`.
    #[must_use]
    pub fn with_overlay(self, name: &str, toml: &str) -> Self {
        Self { overlay: Some((name.to_owned(), toml.to_owned())), ..self }
    }

    /// Whether to take the world's data as it stands, though changed hooks could bear on its logic. Without this or
    /// an overlay that covers them, such a world does not load.
    #[must_use]
    pub fn with_hooks_ignored(self, ignores_hooks: bool) -> Self {
        Self { ignores_hooks, ..self }
    }

    /// Draws the options that are left to chance from this seed. Without one, they get a warning and those of seed 0.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Fails if anything is set, since the world called `name` is of another form.
    pub(crate) fn refuse_for(&self, name: &str) -> Result<()> {
        for (is_unset, setting) in [
            (self.values.is_empty(), "‹option›"),
            (self.functions.is_empty(), "‹define›"),
            (self.player.is_none(), "‹player›"),
            (self.overlay.is_none(), "‹overlay›"),
        ] {
            ensure!(is_unset, "{setting} is for Manual worlds, and {name} is none");
        }
        Ok(())
    }
}
