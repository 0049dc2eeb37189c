//! What is known of each position.

use rustc_hash::FxHashMap;

use super::keys::{Key, Keys};

/// A value, or one of the two marks.
pub(super) type Entry = u32;

pub(super) const UNSEEN: Entry = Entry::MAX;
/// On the path of moves being followed.
pub(super) const OPEN: Entry = Entry::MAX - 1;

#[derive(Default)]
pub(super) struct Memo {
    /// It grows as far as it is used.
    array: Vec<Entry>,
    others: FxHashMap<Key, Entry>,
    /// In a game with scores, an entry is a place in this list.
    pub(super) scores: Vec<i128>,
}

impl Memo {
    #[inline]
    pub(super) fn get(&self, keys: &Keys, key: Key) -> Entry {
        let found = keys.index(key).map_or_else(|| self.others.get(&key), |index| self.array.get(index));
        found.copied().unwrap_or(UNSEEN)
    }

    pub(super) fn set(&mut self, keys: &Keys, key: Key, entry: Entry) {
        let Some(index) = keys.index(key) else {
            self.others.insert(key, entry);
            return;
        };
        if index >= self.array.len() {
            self.array.resize(index + 1, UNSEEN);
        }
        self.array[index] = entry;
    }

    /// With the room that the map takes while it doubles.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.array[..])
            + size_of_val(&self.scores[..])
            + 3 * self.others.capacity() * size_of::<(Key, Entry)>()
    }
}
