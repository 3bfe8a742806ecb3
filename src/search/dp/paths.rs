//! Lists paths by walking forwards through the states that the DP found.

use super::Graph;
use super::layers::Layer;
use super::memo::Memo;
use super::table::Table;

/// Which vertices start a path through which sets.
pub(super) enum Suffixes {
    /// The graph has no path.
    None,
    Memo(Box<Memo>),
    /// A layer for each size of set, which gives each set the vertices that may come before a path through it.
    Layers(Vec<Layer<u64, u64>>),
    Table(Table),
}

impl Suffixes {
    fn holds(&self, set: u64, start: usize) -> bool {
        match self {
            Self::None => false,
            Self::Memo(memo) => memo.holds(set, start),
            Self::Layers(layers) => layers[set.count_ones() as usize - 1]
                .get(set ^ 1 << start)
                .is_some_and(|choices| choices >> start & 1 == 1),
            Self::Table(table) => table.holds(set, start),
        }
    }
}

/// The iterator of [`Graph::paths`]. It never has to back out of a dead end.
pub struct Paths<'a> {
    graph: &'a Graph,
    suffixes: Suffixes,
    path: Vec<usize>,
    /// The ways on that have been tried, from the start and from each vertex of `path`.
    tried: Vec<usize>,
    left: u64,
}

impl<'a> Paths<'a> {
    pub(super) fn new(graph: &'a Graph, suffixes: Suffixes) -> Self {
        Self { graph, suffixes, path: Vec::new(), tried: vec![0], left: graph.everything() }
    }

    /// The number of all the paths, if finding them has also counted them.
    pub(crate) fn total(&self) -> Option<u64> {
        if let Suffixes::Memo(memo) = &self.suffixes { Some(memo.total) } else { None }
    }
}

impl Iterator for Paths<'_> {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        loop {
            let tried = self.tried.last_mut()?;
            let candidate = match self.path.last() {
                Some(&at) => self.graph.order[at].get(*tried).copied().map(usize::from),
                None => Some(*tried).filter(|&start| start < self.graph.size()),
            };
            *tried += 1;
            match candidate {
                Some(to) if self.left >> to & 1 == 1 && self.suffixes.holds(self.left, to) => {
                    self.path.push(to);
                    self.tried.push(0);
                    self.left ^= 1 << to;
                    if self.left == 0 {
                        return Some(self.path.clone());
                    }
                }
                Some(_) => {}
                None => {
                    self.tried.pop();
                    self.left |= self.path.pop().map_or(0, |vertex| 1 << vertex);
                }
            }
        }
    }
}
