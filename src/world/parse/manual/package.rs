//! What a Manual world has besides its data, and whether Archipelago can load it.

use serde_json::Value;

use crate::text::quoted;

pub(super) type Version = [u32; 3];

/// The release of Archipelago that a manifest or a player file must allow.
pub(super) const ARCHIPELAGO: Version = [0, 6, 8];
/// Archipelago ignores a manifest whose `compatible_version` is higher.
const CONTAINER_VERSION: u64 = 7;

pub(super) fn version(value: &Value) -> Option<Version> {
    value.as_str()?.split('.').map(|part| part.trim().parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

pub(super) fn dotted([major, minor, build]: Version) -> String {
    format!("{major}.{minor}.{build}")
}

#[derive(Default)]
pub(crate) struct Package {
    /// Each Python file of `hooks`, by name. One that cannot be read has no text.
    pub hooks: Vec<(String, Option<String>)>,
    /// The content of `archipelago.json`.
    pub manifest: Value,
    /// An `.apworld`'s name without the extension, and the folder in it that holds the data.
    pub apworld: Option<(String, String)>,
}

impl Package {
    /// A field of the manifest. Archipelago 0.6 goes on without a manifest that it cannot read.
    fn version(&self, key: &str) -> Option<Version> {
        let is_valid = self.manifest["compatible_version"].as_u64().is_some_and(|needed| needed <= CONTAINER_VERSION);
        version(&self.manifest[key])
            .filter(|_| self.manifest["game"].is_string() && (is_valid || self.apworld.is_none()))
    }

    pub(super) fn world_version(&self) -> Version {
        self.version("world_version").unwrap_or_default()
    }

    /// Why Archipelago cannot load the `.apworld`.
    pub(super) fn flaws(&self) -> Vec<String> {
        let Some((name, data)) = &self.apworld else { return Vec::new() };
        let (mut flaws, wanted) = (Vec::new(), format!("{name}/data/"));
        let mut flaw =
            |why: &str| flaws.push(format!("Archipelago {} cannot load this .apworld: {why}", dotted(ARCHIPELAGO)));
        if *data != wanted {
            let found = if data.is_empty() { "at its top".to_owned() } else { format!("in {}", quoted(data)) };
            let wanted = quoted(&wanted);
            flaw(&format!("it needs a folder that is named like the file, with the data in {wanted}, not {found}"));
        }
        if name.starts_with('_') || name.contains('.') {
            flaw("its name must not start with `_`, or have a second full stop");
        }
        let too_new = self.version("minimum_ap_version").filter(|&least| least > ARCHIPELAGO).map(|to| ("minimum", to));
        let too_old = self.version("maximum_ap_version").filter(|&most| most < ARCHIPELAGO).map(|to| ("maximum", to));
        if let Some((end, to)) = too_new.or(too_old) {
            flaw(&format!("the `{end}_ap_version` in its archipelago.json is {}", dotted(to)));
        }
        flaws
    }
}
