//! Choosing a few of very many things.

/// Whether a number has at most so many significant binary digits.
///
/// Every small number is round, and large ones are ever further apart. So keeping what has a round
/// number takes little memory, and needs no knowledge of how many are still to come.
pub(super) fn is_round(number: u32, bits: u32) -> bool {
    number.leading_zeros() + number.trailing_zeros() + bits >= u32::BITS
}

/// The first and last items, the notable ones, and at most `others` more, evenly spaced.
pub(super) fn thinned<T>(items: Vec<T>, others: usize, is_notable: impl Fn(&T) -> bool) -> Vec<T> {
    let last = items.len().saturating_sub(1);
    let is_sure = |place, item: &T| place == 0 || place == last || is_notable(item);
    let candidates = (0..).zip(&items).filter(|&(place, item)| !is_sure(place, item)).count();
    // Each candidate earns its share of a place, and is kept when that completes one.
    let (mut credit, mut kept) = (candidates / 2, Vec::new());
    for (place, item) in items.into_iter().enumerate() {
        if !is_sure(place, &item) {
            credit += others.min(candidates);
            if credit < candidates {
                continue;
            }
            credit -= candidates;
        }
        kept.push(item);
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn round_numbers_thin_out_as_they_grow() {
        let round: Vec<_> = (0..=32).filter(|&number| is_round(number, 2)).collect();
        assert_eq!(round, [0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32]);
    }

    #[test]
    fn thinning_keeps_the_ends_the_notable_and_as_many_others_as_asked() {
        assert_eq!(thinned((0..12).collect(), 3, |&item| item == 4), [0, 2, 4, 6, 9, 11]);
        for count in 0..40 {
            let kept = thinned((0..count).collect(), 7, |_| false);
            assert_eq!(kept.len(), count.min(9));
        }
    }
}
