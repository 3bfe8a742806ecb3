//! Takes the graph of targets apart in linear time, with no lists of neighbours: each vertex keeps the XOR of its
//! edges, so the last one can be read off.

use bitvec::prelude::*;

use crate::clock::engine::moves::Moves;

/// An edge, taken from one of its vertices to the other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub edge: u32,
    pub behind: u32,
    pub ahead: u32,
}

/// The options `from..to`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub from: u32,
    pub to: u32,
}

/// Steps that follow on from each other.
pub(crate) type Chain = Vec<Step>;

#[derive(Clone, Copy, Default)]
struct Vertex {
    /// A loop counts twice. Zero once the vertex has been peeled.
    degree: u32,
    edges: u32,
    neighbours: u32,
}

impl Vertex {
    #[inline]
    fn toggle(&mut self, edge: u32, neighbour: u32, change: i32) {
        self.degree = self.degree.wrapping_add_signed(change);
        self.edges ^= edge;
        self.neighbours ^= neighbour;
    }
}

pub(crate) struct Shape {
    vertices: Vec<Vertex>,
    /// The vertices outside the cores, each before the one that it hangs from.
    peeled: Vec<u32>,
    /// The tree component's vertices, its root first and each after the one that it hangs from.
    pub tree: Vec<u32>,
    in_tree: BitVec,
    /// The core of the component with two cycles, cut at its junctions.
    pub kernel: Vec<Chain>,
    /// The cycles of the other components, longest first, but for those of one edge.
    pub rings: Vec<Chain>,
    pub loops: Vec<Step>,
}

impl Shape {
    /// The shape of the clock's graph, or none if the graph has two trees.
    pub fn of(moves: &Moves) -> Option<Self> {
        let size = moves.size();
        let mut vertices = vec![Vertex::default(); size];
        for (edge, &[one, other]) in (0..).zip(&moves.0) {
            vertices[one as usize].toggle(edge, other, 1);
            vertices[other as usize].toggle(edge, one, 1);
        }
        let (mut peeled, mut queued, mut bare) = (vec![0; size + 1], 0, 0);
        for (number, vertex) in (0..).zip(&vertices) {
            peeled[queued] = number;
            queued += usize::from(vertex.degree <= 1);
            bare += usize::from(vertex.degree == 0);
        }
        if bare > 1 {
            return None;
        }
        let (mut unused, mut root, mut done) = (bitvec![1; size], None, 0);
        while done < queued {
            let leaf = peeled[done];
            let Vertex { degree, edges: edge, neighbours: parent } = vertices[leaf as usize];
            done += 1;
            if degree == 0 {
                root.replace(leaf).is_none().then_some(())?;
                continue;
            }
            vertices[leaf as usize].degree = 0;
            unused.set(edge as usize, false);
            vertices[parent as usize].toggle(edge, leaf, -1);
            peeled[queued] = parent;
            queued += usize::from(vertices[parent as usize].degree == 1);
        }
        peeled.truncate(queued);
        peeled.retain(|&vertex| Some(vertex) != root);
        let (tree, in_tree) = (Vec::new(), bitvec![0; size]);
        let mut shape = Self { vertices, peeled, tree, in_tree, kernel: vec![], rings: vec![], loops: vec![] };
        shape.find_tree(root);
        shape.cut_cores(moves, unused);
        Some(shape)
    }

    fn find_tree(&mut self, root: Option<u32>) {
        let Some(root) = root else { return };
        self.tree.push(root);
        self.in_tree.set(root as usize, true);
        for &vertex in self.peeled.iter().rev() {
            if self.in_tree[self.vertices[vertex as usize].neighbours as usize] {
                self.in_tree.set(vertex as usize, true);
                self.tree.push(vertex);
            }
        }
    }

    fn cut_cores(&mut self, moves: &Moves, mut unused: BitVec) {
        let is_junction = |vertex: u32| self.vertices[vertex as usize].degree > 2;
        let (at_junctions, others): (Vec<usize>, Vec<usize>) =
            unused.iter_ones().partition(|&edge| moves.0[edge].into_iter().any(is_junction));
        for edge in at_junctions.into_iter().chain(others) {
            if !unused[edge] {
                continue;
            }
            let [one, other] = moves.0[edge];
            let (first, ahead) = if is_junction(other) { (other, one) } else { (one, other) };
            let mut step = Step { edge: edge as u32, behind: first, ahead };
            let mut chain = vec![step];
            while step.ahead != first && !is_junction(step.ahead) {
                let Vertex { edges, neighbours, .. } = self.vertices[step.ahead as usize];
                step = Step { edge: edges ^ step.edge, behind: step.ahead, ahead: neighbours ^ step.behind };
                chain.push(step);
            }
            chain.iter().for_each(|step| unused.set(step.edge as usize, false));
            match (is_junction(first), chain.len()) {
                (true, _) => self.kernel.push(chain),
                (false, 1) => self.loops.push(step),
                (false, _) => self.rings.push(chain),
            }
        }
        self.rings.sort_by_key(|ring| std::cmp::Reverse(ring.len()));
    }

    pub fn size(&self) -> usize {
        self.vertices.len()
    }

    pub fn has_tree(&self) -> bool {
        !self.tree.is_empty()
    }

    pub fn core_size(&self) -> usize {
        self.vertices.len() - self.peeled.len()
    }

    /// The step down to a peeled vertex from the one that it hangs from.
    #[inline]
    fn down_to(&self, vertex: u32) -> Step {
        let Vertex { edges, neighbours, .. } = self.vertices[vertex as usize];
        Step { edge: edges, behind: neighbours, ahead: vertex }
    }

    pub fn steps_down_tree(&self) -> impl Iterator<Item = Step> {
        self.tree.iter().skip(1).map(|&vertex| self.down_to(vertex))
    }

    pub fn hanging_outside_tree(&self) -> impl Iterator<Item = Step> {
        let outside = |&vertex: &u32| self.vertices[vertex as usize].degree == 0 && !self.in_tree[vertex as usize];
        (0..self.vertices.len() as u32).filter(outside).map(|vertex| self.down_to(vertex))
    }

    /// The steps from `vertex` up to its cycle, in a graph that has no tree.
    pub fn steps_up(&self, mut vertex: u32) -> impl Iterator<Item = Step> {
        std::iter::from_fn(move || {
            let Step { edge, behind: parent, .. } = self.down_to(vertex);
            let is_peeled = self.vertices[vertex as usize].degree == 0;
            is_peeled.then(|| Step { edge, behind: std::mem::replace(&mut vertex, parent), ahead: parent })
        })
    }

    /// The cycle through `vertex`, from there round to there, and its number if it is a ring.
    pub fn cycle_at(&self, vertex: u32) -> (Option<usize>, Chain) {
        for (number, ring) in self.rings.iter().enumerate() {
            if let Some(at) = ring.iter().position(|step| step.behind == vertex) {
                return (Some(number), [&ring[at..], &ring[..at]].concat());
            }
        }
        (None, self.loops.iter().copied().filter(|step| step.ahead == vertex).collect())
    }

    /// Numbers the possible starts in preorder, so that those below any edge are a span.
    pub(super) fn starts(&self) -> Starts<'_> {
        let (roots, hanging): (Vec<u32>, Vec<u32>) = match self.tree.split_first() {
            Some((&root, rest)) => (vec![root], rest.to_vec()),
            None => {
                let cycles = self.rings.iter().flatten().chain(&self.loops);
                (cycles.map(|step| step.ahead).collect(), self.peeled.iter().rev().copied().collect())
            }
        };
        // Each span begins as its length, less one. Once placed, its end grows as the spans below it are placed.
        let mut spans = vec![Span { from: 0, to: 0 }; self.vertices.len()];
        for &vertex in hanging.iter().rev() {
            spans[self.down_to(vertex).behind as usize].to += spans[vertex as usize].to + 1;
        }
        let (mut vertices, mut free) = (vec![0; roots.len() + hanging.len()], 0);
        for (count, &vertex) in roots.iter().chain(&hanging).enumerate() {
            let length = spans[vertex as usize].to + 1;
            let end = if count < roots.len() { &mut free } else { &mut spans[self.down_to(vertex).behind as usize].to };
            let from = std::mem::replace(end, *end + length);
            (spans[vertex as usize], vertices[from as usize]) = (Span { from, to: from + 1 }, vertex);
        }
        Starts { shape: self, vertices, hanging, spans }
    }
}

pub(super) struct Starts<'a> {
    shape: &'a Shape,
    /// The possible starts, in preorder.
    pub vertices: Vec<u32>,
    hanging: Vec<u32>,
    spans: Vec<Span>,
}

impl Starts<'_> {
    /// A vertex and all that hang from it.
    pub fn below(&self, vertex: u32) -> Span {
        self.spans[vertex as usize]
    }

    /// Each step down between two possible starts, with the starts below it.
    pub fn hanging(&self) -> impl Iterator<Item = (Step, Span)> {
        self.hanging.iter().map(|&vertex| (self.shape.down_to(vertex), self.below(vertex)))
    }
}
