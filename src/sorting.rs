//! Sorting for code that is not hot.
//!
//! The standard sort is compiled anew, and large, for each type and key. Sixty of those took a
//! tenth of the build. These all sort indices, and so share one.

use std::cmp::Ordering;

/// A stable sort. The keys may be floats, but none may be NaN.
pub(crate) fn sort_by_key<T, K: PartialOrd>(items: &mut [T], key: impl FnMut(&T) -> K) {
    let keys: Vec<K> = items.iter().map(key).collect();
    let compare = |a: usize, b: usize| keys[a].partial_cmp(&keys[b]).expect("no key is NaN");
    for (place, other) in swaps(keys.len(), &compare).into_iter().enumerate() {
        items.swap(place, other);
    }
}

pub(crate) fn sort<T: Clone + Ord>(items: &mut [T]) {
    sort_by_key(items, T::clone);
}

/// Each of some values once, in order.
pub(crate) fn distinct<T: Clone + Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    sort(&mut items);
    items.dedup();
    items
}

/// For each place in turn, the place to swap it with so that the items end up sorted.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // An item that stood at an earlier place has been swapped away from there.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;

    use super::*;
    use crate::rules::arbitrary::check;

    #[test]
    fn it_sorts_as_the_standard_library_does() {
        check(300, vec((0..9, 0..1000), 0..200), |mut pairs| {
            let mut expected = pairs.clone();
            expected.sort_by_key(|pair| pair.0);
            sort_by_key(&mut pairs, |pair| pair.0);
            assert_eq!(pairs, expected);
        });
    }
}
