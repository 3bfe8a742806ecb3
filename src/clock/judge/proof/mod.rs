//! Short proofs that a clock has no solution: what they claim, how they are checked, and how they are worded for a
//! player and read back. The check goes by the plain rules, and shares no code with the finder or the engines.

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::clock::rules::{reach, reached};
use crate::clock::{Clock, Labels};
use crate::error::{Error, bail, ensure};
use crate::text::counted;

/// What is said of an unsolvable clock that has no short proof.
pub(crate) const NO_PROOF: &str = "a full search found no path";
const NO_ENTRY: &str = " cannot be entered from anywhere";
const FEW_ENTRIES: &str = " can be entered only from ";
const OWN_ENTRY: &str = ", but all except the start need an entry of their own";
const NO_RUN: &str = "no run of moves leads from ";
/// Where two positions lead is spelled out if each leads to no more than this many.
const MOST_SPELLED_OUT: usize = 12;

/// Why a clock has no solution. [`explain`](crate::clock::explain) finds one, and [`verify_proof`]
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

    /// Words the proof for a player, with no capital and no full stop. It is true only if the proof holds of `clock`.
    ///
    /// ```
    /// use puzzlemill::clock::{self, Labels, Proof};
    /// assert_eq!(
    ///     Proof::Apart([0, 1]).sentence(&clock::parse("2 2 2 2")?, Labels::Letters),
    ///     "no run of moves leads from a to b, nor from b to a: a reaches only c, and b only d"
    /// );
    /// # Ok::<(), puzzlemill::Error>(())
    /// ```
    pub fn sentence(&self, clock: &Clock, labels: Labels) -> String {
        match *self {
            Self::Crowded(ref crowd) => {
                let ways_in = match &entries(clock, crowd)[..] {
                    [] => NO_ENTRY.to_owned(),
                    entries => format!("{FEW_ENTRIES}{}", list(entries, labels)),
                };
                format!("{}{ways_in}{OWN_ENTRY}", list(crowd, labels))
            }
            Self::Apart(pair) => {
                let [one, other] = pair.map(|at| labels.name(at));
                let claim = format!("{NO_RUN}{one} to {other}, nor from {other} to {one}");
                let onward = |at: usize| {
                    let mut onward = (at < clock.size()).then(|| reached(clock, at).split_off(1))?;
                    onward.sort_unstable();
                    (onward.len() <= MOST_SPELLED_OUT).then(|| list(&onward, labels))
                };
                match pair.map(onward) {
                    [Some(first), Some(second)] => {
                        format!("{claim}: {one} reaches only {first}, and {other} only {second}")
                    }
                    _ => claim,
                }
            }
        }
    }

    /// The proof that a [`Proof::sentence`] states. None if the text is no such sentence.
    /// It fails if `labels` cannot read the names in it.
    pub(crate) fn from_sentence(sentence: &str, labels: Labels) -> Result<Option<Self>, Error> {
        if let Some(rest) = sentence.trim_start().strip_prefix(NO_RUN) {
            let pair = rest.split(',').next().unwrap_or(rest);
            let pair = read_list(pair, "to", labels)?.try_into();
            return Ok(Some(Self::Apart(pair.map_err(|_| Error::new("it takes two positions to be apart"))?)));
        }
        let crowd = sentence.split_once(NO_ENTRY).or_else(|| sentence.split_once(FEW_ENTRIES));
        crowd.map(|(crowd, _)| read_list(crowd, "and", labels).map(Self::Crowded)).transpose()
    }
}

/// Checks a proof by the rules alone, in linear time.
///
/// ```
/// use puzzlemill::clock::{self, Proof};
/// assert!(clock::verify_proof(&clock::parse("2 2 2 2")?, &Proof::Apart([0, 1])).is_ok());
/// assert!(clock::verify_proof(&clock::parse("2 2 2 2")?, &Proof::Apart([0, 2])).is_err());
/// # Ok::<(), puzzlemill::Error>(())
/// ```
///
/// # Errors
/// If a position is off the dial or named twice, or the claim does not hold.
pub fn verify_proof(clock: &Clock, proof: &Proof) -> Result<(), Error> {
    let (mut is_named, last) = (vec![false; clock.size()], clock.size() - 1);
    for &at in proof.positions() {
        ensure!(at <= last, "the proof names position {at}, but the last is {last}");
        ensure!(!std::mem::replace(&mut is_named[at], true), "the proof names position {at} twice");
    }
    let flaw = match *proof {
        Proof::Crowded(ref crowd) if crowd.len() < 2 => Some("it takes two positions to be crowded".to_owned()),
        Proof::Crowded(ref crowd) => {
            let (count, entries) = (crowd.len(), entries(clock, crowd).len());
            let from = counted(entries as u64, "position");
            (entries + 2 > count).then(|| format!("its {count} positions can be entered from {from}, which is enough"))
        }
        Proof::Apart([one, other]) => [(one, other), (other, one)]
            .into_iter()
            .find(|&(from, to)| reached(clock, from).contains(&to))
            .map(|(from, to)| format!("a run of moves leads from {from} to {to}")),
    };
    flaw.map_or(Ok(()), |flaw| bail!("the proof does not hold: {flaw}"))
}

/// The positions from which a move leads to one of `crowd`, in order.
fn entries(clock: &Clock, crowd: &[usize]) -> Vec<usize> {
    let mut is_member = vec![false; clock.size()];
    crowd.iter().filter(|&&at| at < clock.size()).for_each(|&at| is_member[at] = true);
    let leads_in = |&from: &usize| {
        let (ahead, behind) = reach(clock, from);
        is_member[ahead] || is_member[behind]
    };
    (0..clock.size()).filter(leads_in).collect()
}

/// Appends the sentence for a crowd of two positions that nothing leads to, with no allocation.
#[inline]
pub(crate) fn push_unentered(out: &mut Vec<u8>, [one, other]: [u8; 2], labels: Labels) {
    labels.push(out, one.into());
    out.extend_from_slice(b" and ");
    labels.push(out, other.into());
    out.extend_from_slice(NO_ENTRY.as_bytes());
    out.extend_from_slice(OWN_ENTRY.as_bytes());
}

/// Names `positions` as in `a, b and c`.
fn list(positions: &[usize], labels: Labels) -> String {
    let mut text = Vec::with_capacity(8 * positions.len());
    for (count, &at) in (1..).zip(positions) {
        text.extend_from_slice(match count {
            1 => b"",
            last if last == positions.len() => b" and ",
            _ => b", ",
        });
        labels.push(&mut text, at);
    }
    String::from_utf8(text).expect("labels are ASCII")
}

/// The word `before_last` is known by its place, since on a large dial it is a name too.
fn read_list(text: &str, before_last: &str, labels: Labels) -> Result<Vec<usize>, Error> {
    let mut words: Vec<&str> = text.split_whitespace().collect();
    if words.len() > 2 && words[words.len() - 2] == before_last {
        words.remove(words.len() - 2);
    }
    labels.read(&words.join(" "))
}
