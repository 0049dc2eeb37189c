//! Play that may never end: collect what is reachable, and work backwards from the ends. What stays unmarked is drawn.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::explorer::{Explorer, MAX_RISES};
use super::keys::Key;
use super::memo::{Entry, UNSEEN};
use crate::error::Result;

const LOST: Entry = 0;
const WON: Entry = 1;
pub(super) const DRAWN: Entry = 2;

/// With so many positions found, it is worth asking whether they ever end.
const MANY: usize = 50_000;

struct Node {
    /// The position from which it was first reached, and the moves on that path that did not lower its size.
    parent: u32,
    rises: u32,
    /// Its options that are not known to be won.
    open: u32,
    value: Entry,
}

impl Explorer {
    /// Follows moves that raise the size as little as they can. Where several grow, collecting by distance would fill
    /// the memory before any path was long.
    fn climb(&mut self, start: Key) -> Result<()> {
        let (mut path, mut steps) = (vec![start], 0);
        while path.len() <= MAX_RISES as usize {
            let (key, mut next) = (path[path.len() - 1], None);
            let size = self.board.keys.size(key);
            steps += self.board.options(key, |keys, option, _| {
                next = next
                    .into_iter()
                    .chain(Some((keys.size(option[0]), option[0])).filter(|own| own.0 > size))
                    .min();
            })?;
            self.afford(steps, 0)?;
            let Some((_, key)) = next else { return Ok(()) };
            path.push(key);
        }
        Err(self.still_growing(&path))
    }

    pub(super) fn work_backwards(&mut self, start: Key) -> Result<()> {
        let mut found = IndexSet::<Key, FxBuildHasher>::from_iter([start]);
        let mut nodes = vec![Node { parent: 0, rises: 0, open: 0, value: DRAWN }];
        // Each move between two of them, as its end and then its start.
        let (mut moves, mut settled, mut steps) = (Vec::<[u32; 2]>::new(), Vec::new(), 0);
        let mut index = 0;
        while let Some(&key) = found.get_index(index) {
            if nodes[index].rises > MAX_RISES {
                let path =
                    std::iter::successors(Some(index), |&own| (own > 0).then(|| nodes[own].parent as usize));
                let path = Vec::from_iter(path.map(|own| found[own]));
                return Err(self.still_growing(&Vec::from_iter(path.into_iter().rev())));
            }
            if index == MANY {
                self.climb(start)?;
            }
            let (memo, size, mut can_move) = (&self.memo, self.board.keys.size(key), false);
            steps += self.board.options(key, |keys, option, _| {
                can_move = true;
                match memo.get(keys, option[0]) {
                    WON => return,
                    LOST => nodes[index].value = WON,
                    UNSEEN => {
                        let (end, is_new) = found.insert_full(option[0]);
                        let rises = nodes[index].rises + u32::from(keys.size(option[0]) >= size);
                        nodes.extend(is_new.then_some(Node {
                            parent: index as u32,
                            rises,
                            open: 0,
                            value: DRAWN,
                        }));
                        moves.push([end as u32, index as u32]);
                    }
                    _ => {}
                }
                nodes[index].open += 1;
            })?;
            if nodes[index].open == 0 {
                nodes[index].value = if !can_move && self.board.convention.misere { WON } else { LOST };
            }
            settled.extend((nodes[index].value != DRAWN).then_some(index as u32));
            self.afford(steps, 2 * size_of_val(&moves[..]) + 128 * found.len())?;
            index += 1;
        }
        moves.sort_unstable();
        while let Some(end) = settled.pop() {
            let is_lost = nodes[end as usize].value == LOST;
            for &[_, from] in
                moves[moves.partition_point(|own| own[0] < end)..].iter().take_while(|own| own[0] == end)
            {
                let node = &mut nodes[from as usize];
                node.open -= u32::from(!is_lost);
                if node.value == DRAWN && (is_lost || node.open == 0) {
                    node.value = if is_lost { WON } else { LOST };
                    settled.push(from);
                }
            }
        }
        found.into_iter().zip(nodes).for_each(|(key, node)| self.memo.set(&self.board.keys, key, node.value));
        Ok(())
    }
}
