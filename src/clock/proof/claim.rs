//! What a proof claims.

use serde::{Deserialize, Serialize};

/// Why a clock has no solution. [`explain`](super::explain) finds one, and [`verify_proof`](super::verify_proof)
/// checks one. Positions count from 0.
///
/// ```
/// use puzzlemill::clock::Proof;
/// assert_eq!(serde_json::to_string(&Proof::Apart([0, 1])).unwrap(), r#"{"apart":[0,1]}"#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Proof {
    /// These k positions can be entered from at most k - 2 positions, but all except the start need an entry of
    /// their own.
    Crowded(Vec<usize>),
    /// No run of moves leads from either position to the other.
    Apart([usize; 2]),
}

impl Proof {
    /// The positions that it names.
    pub fn positions(&self) -> &[usize] {
        match self {
            Self::Crowded(positions) => positions,
            Self::Apart(pair) => pair,
        }
    }
}
