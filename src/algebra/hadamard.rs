//! The Walsh–Hadamard transform.

/// For each mask, the sum over the indices with an even number of its bits, less that over the others. The length is a
/// power of two.
pub(crate) fn hadamard(mut sums: Vec<i64>) -> Vec<i64> {
    for half in (0..sums.len().ilog2()).map(|bit| 1 << bit) {
        for (low, high) in sums.chunks_mut(2 * half).map(|both| both.split_at_mut(half)) {
            low.iter_mut().zip(high).for_each(|(low, high)| (*low, *high) = (*low + *high, *low - *high));
        }
    }
    sums
}
