//! The rival: the loops that anyone would write, on one byte per heap.

/// 1 where the player to move wins.
pub(crate) fn outcomes(moves: &[usize], heaps: usize) -> Vec<u8> {
    let mut win: Vec<u8> = vec![0; heaps];
    for heap in 0..heaps {
        win[heap] = moves.iter().any(|&size| size <= heap && win[heap - size] == 0).into();
    }
    win
}

/// Extends a table of Grundy values below 255; the moves ascend.
pub(crate) fn extend_grundy(moves: &[usize], values: &mut Vec<u8>, heaps: usize) {
    let mut seen: [usize; 256] = [usize::MAX; 256];
    for heap in values.len()..heaps {
        for size in moves.iter().take_while(|&&size| size <= heap) {
            seen[usize::from(values[heap - size])] = heap;
        }
        values.push(seen.iter().take_while(|&&stamp| stamp == heap).count() as u8);
    }
}

/// The preperiod and period, if the last `window` values came before: a prefix function, run backwards.
fn period(values: &[u8], window: usize) -> Option<(usize, usize)> {
    let back = |index: usize| values[values.len() - 1 - index];
    let mut borders: Vec<usize> = vec![0; values.len()];
    for index in 1..values.len() {
        let mut matched: usize = borders[index - 1];
        while matched > 0 && back(matched) != back(index) {
            matched = borders[matched - 1];
        }
        borders[index] = matched + usize::from(back(matched) == back(index));
        if borders[index] >= window {
            let period: usize = index + 1 - borders[index];
            let mismatch: Option<usize> =
                (0..values.len() - period).rfind(|&heap| values[heap] != values[heap + period]);
            return Some((mismatch.map_or(0, |heap| heap + 1), period));
        }
    }
    None
}

/// The win/loss and the Grundy preperiod and period, from one table that doubles from 4·max(S).
pub(crate) fn periods(moves: &[usize]) -> [(usize, usize); 2] {
    let window: usize = moves[moves.len() - 1];
    let mut values: Vec<u8> = Vec::new();
    loop {
        let heaps: usize = (2 * values.len()).max(4 * window);
        extend_grundy(moves, &mut values, heaps);
        if let Some(grundy) = period(&values, window) {
            values.iter_mut().for_each(|value| *value = (*value).min(1));
            return [period(&values, window).expect("outcomes repeat when Grundy values do"), grundy];
        }
    }
}

/// Marks the winning heaps from each losing one, and counts the losing ones.
pub(crate) fn sieve_squares(heaps: usize) -> usize {
    let mut win: Vec<u8> = vec![0; heaps];
    let mut losing: usize = 0;
    for heap in 0..heaps {
        if win[heap] == 0 {
            losing += 1;
            (1..)
                .map(|root| heap + root * root)
                .take_while(|&next| next < heaps)
                .for_each(|next| win[next] = 1);
        }
    }
    losing
}
