//! One stable sort for all cold code. Each direct call of a sort compiles to about 10 KiB of its own.

use std::cmp::Ordering;

/// Sorts `values` by `compare`, and keeps equal ones in order.
pub(crate) fn sort_by<T>(values: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    for (place, source) in swaps(values.len(), &|a, b| compare(&values[a], &values[b])).into_iter().enumerate() {
        values.swap(place, source);
    }
}

/// Sorts `values` by `key`, and keeps equal ones in order.
pub(crate) fn sort_by_key<T, K: Ord>(values: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(values, |a, b| key(a).cmp(&key(b)));
}

/// For each place in turn, where its value stands once the places before it have been filled by swapping.
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..length {
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn it_sorts_as_std_does(mut values: Vec<u8>) {
        let mut wanted = values.clone();
        wanted.sort_by_key(|value| value / 16);
        sort_by_key(&mut values, |value| value / 16);
        proptest::prop_assert_eq!(values, wanted);
    }
}
