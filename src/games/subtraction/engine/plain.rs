//! The definition. Every kernel is tested against it, and it must stay this obvious.

use crate::games::Convention;

/// The Grundy values of the first `heaps` heaps; a heap loses exactly when its value is 0.
pub(crate) fn grundy(moves: impl Fn(usize) -> Vec<usize>, convention: Convention, heaps: usize) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    for heap in 0..heaps {
        let legal =
            moves(heap).into_iter().filter(|&size| size <= heap || (convention.overshoot && heap > 0));
        let options: Vec<u32> = legal.map(|size| values[heap.saturating_sub(size)]).collect();
        let least_missing: u32 = (0..).find(|value| !options.contains(value)).unwrap_or(0);
        values.push(if options.is_empty() && convention.misere { 1 } else { least_missing });
    }
    values
}
