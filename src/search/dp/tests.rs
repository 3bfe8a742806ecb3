use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::testing::{seeded, with_threads};

fn plain_paths(successors: &[Vec<usize>], path: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
    if path.len() == successors.len() {
        return found.push(path.clone());
    }
    let choices = path.last().map_or_else(|| (0..successors.len()).collect(), |&at| successors[at].clone());
    for (n, &to) in choices.iter().enumerate() {
        if !path.contains(&to) && !choices[..n].contains(&to) {
            path.push(to);
            plain_paths(successors, path, found);
            path.pop();
        }
    }
}

fn complete(size: usize) -> Graph {
    Graph::new(vec![0..size; size]).unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn both_forms_list_the_plain_paths(lists in (1..17usize).prop_flat_map(|n| vec(vec(0..n, 0..4), n))) {
        // Most random graphs have no path, so half get one.
        let planted = lists[0].len() % 2 == 0;
        let lists: Vec<Vec<usize>> =
            lists.iter().enumerate().map(|(v, list)| [&list[..], &[v.saturating_sub(planted.into())]].concat()).collect();
        let mut wanted = Vec::new();
        plain_paths(&lists, &mut Vec::new(), &mut wanted);
        let (graph, budget) = (Graph::new(lists).unwrap(), Limits::default().start());
        let layers = Suffixes::Layers(sweep(&graph, graph.size() - 1, Keep::All, &budget).unwrap());
        for suffixes in [layers, Suffixes::Table(Table::fill(&graph, &budget).unwrap())] {
            prop_assert_eq!(&Paths::new(&graph, suffixes).collect::<Vec<_>>(), &wanted);
        }
        prop_assert_eq!(graph.count_within(&budget), Ok(wanted.len().into()));
    }
}

#[test]
fn layers_that_threads_share_count_exactly() {
    for threads in [1, 3] {
        let count = with_threads(threads, || complete(14).count_paths(&Limits::default()));
        assert_eq!(count, Ok((1..=14u64).product::<u64>().into()));
    }
}

#[test]
fn counts_outgrow_64_bits() {
    // Eight cliques of eight in a row, each left for the next only once it is done.
    let graph = Graph::new((0..64).map(|v| v / 8 * 8..(v / 8 * 8 + 16).min(64))).unwrap();
    struct InTurn(Graph);
    impl Steps for InTurn {
        fn starts(&self, mut visit: impl FnMut(State)) {
            self.0.starts(|state| Some(state).filter(|state| state.last >= 56).into_iter().for_each(&mut visit));
        }

        fn steps(&self, layer: usize, state: State, mut visit: impl FnMut(State)) {
            let clique = (62 - layer) / 8;
            self.0.steps(layer, state, |to| {
                if usize::from(to.last) / 8 == clique {
                    visit(to);
                }
            });
        }
    }
    let (walks, budget) = (InTurn(graph), Limits::default().start());
    assert_eq!(sweep::<u64>(&walks, 63, Keep::Last, &budget).unwrap()[0].total(), u64::MAX);
    assert_eq!(sweep::<BigUint>(&walks, 63, Keep::Last, &budget).unwrap()[0].total(), BigUint::from(40_320u32).pow(8));
}

#[test]
fn limits_end_the_search() {
    let small = Limits::default().with_max_memory(1 << 20);
    assert_eq!(complete(40).count_paths(&small), Err(Limit::MEMORY));
    assert_eq!(complete(40).paths(&small).err(), Some(Limit::MEMORY));
    assert_eq!(complete(18).paths(&small).unwrap().next(), Some((0..18).collect()), "the table just fits");
    let brief = Limits::default().with_timeout(std::time::Duration::ZERO);
    assert_eq!(complete(18).paths(&brief).err(), Some(Limit::TIME));
}

#[test]
fn a_sweep_that_is_under_way_can_be_cancelled() {
    /// Cancels its own sweep at a layer, which must then be the last.
    struct Cancelling(Graph, crate::Cancel, usize);
    impl Steps for Cancelling {
        fn starts(&self, visit: impl FnMut(State)) {
            self.0.starts(visit);
        }

        fn steps(&self, layer: usize, state: State, visit: impl FnMut(State)) {
            assert!(layer <= self.2);
            (layer == self.2).then(|| self.1.cancel());
            self.0.steps(layer, state, visit);
        }
    }
    // One layer is small, and the other is shared among threads.
    for layer in [1, 2] {
        let walks = Cancelling(complete(40), crate::Cancel::new(), layer);
        let budget = Limits::default().with_cancel(&walks.1).start();
        assert_eq!(sweep::<u64>(&walks, 39, Keep::Last, &budget).err(), Some(Limit::CANCELLED));
        assert_eq!(Table::fill(&complete(20), &budget).err(), Some(Limit::CANCELLED));
    }
}

#[test]
fn a_malformed_graph_is_refused() {
    assert!(Graph::new([[1]]).is_err());
    assert!(Graph::new(vec![[0]; 65]).is_err());
    assert!(Graph::new(Vec::<[usize; 0]>::new()).is_err());
}
