//! Where some pegs stand that a search must tell apart from the rest.

use crate::rules::Hole;

/// The holes of up to `N` pegs. Spare entries repeat the first, so that no count is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Places<const N: usize>([u8; N]);

impl<const N: usize> Default for Places<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

impl<const N: usize> Places<N> {
    pub fn of(holes: impl IntoIterator<Item = Hole>) -> Self {
        let mut holes = holes.into_iter().map(|hole| hole.0);
        let mut places = [holes.next().unwrap_or(0); N];
        places.iter_mut().skip(1).zip(holes).for_each(|(place, hole)| *place = hole);
        Self(places)
    }

    #[inline(always)]
    pub fn holes(self) -> [Hole; N] {
        self.0.map(Hole)
    }

    #[inline(always)]
    pub fn contains(self, hole: Hole) -> bool {
        self.0.contains(&hole.0)
    }

    /// The places after a jump between two holes. It may go either way, and may be undone, since
    /// only one of the two can hold a peg.
    #[inline(always)]
    pub fn exchanged(mut self, one: Hole, other: Hole) -> Self {
        for place in &mut self.0 {
            *place ^= if *place == one.0 || *place == other.0 { one.0 ^ other.0 } else { 0 };
        }
        self
    }

    /// A hash whose high bits are the well-mixed ones. It is 0 for the default.
    #[inline(always)]
    pub fn hash(self) -> u64 {
        let mix = |hash: u64, &word: &[u8; 4]| {
            (hash.rotate_left(32) ^ u64::from(u32::from_le_bytes(word)))
                .wrapping_mul(0xd6e8_feb8_6659_fd93)
        };
        self.0.as_chunks().0.iter().fold(0, mix)
    }
}
