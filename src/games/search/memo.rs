//! Positions packed into one integer, and what is known of each.

use std::collections::HashMap;

/// The coordinates side by side, the first highest, so that keys sort as positions do.
pub(super) type Key = u128;

/// A Grundy value, or one of the two marks.
pub(super) type Entry = u32;
pub(super) const UNSEEN: Entry = Entry::MAX;
/// On the path of moves being followed.
pub(super) const OPEN: Entry = Entry::MAX - 1;

/// Positions with small coordinates lie in an array with this many bits of index.
const ARRAY_BITS: u32 = 24;

#[derive(Clone, Copy)]
pub(super) struct Packing {
    pub(super) coordinates: usize,
    pub(super) bits: u32,
}

impl Packing {
    pub(super) fn new(coordinates: usize) -> Packing {
        Packing { coordinates, bits: (Key::BITS / coordinates as u32).min(127) }
    }

    /// `None` if a coordinate is negative or has too many bits.
    #[inline]
    pub(super) fn key(self, position: &[i128]) -> Option<Key> {
        position.iter().try_fold(0, |key: Key, &value| {
            (value >> self.bits == 0).then_some(key << self.bits | value as Key)
        })
    }

    #[inline]
    pub(super) fn position(self, key: Key) -> impl Iterator<Item = i128> {
        (0..self.coordinates as u32)
            .rev()
            .map(move |place| (key >> (place * self.bits) & ((1 << self.bits) - 1)) as i128)
    }
}

pub(super) struct Memo {
    packing: Packing,
    /// It grows as far as it is used.
    array: Vec<Entry>,
    others: HashMap<Key, Entry>,
}

impl Memo {
    pub(super) fn new(packing: Packing) -> Memo {
        Memo { packing, array: Vec::new(), others: HashMap::new() }
    }

    #[inline]
    fn index(&self, key: Key) -> Option<usize> {
        let bits = ARRAY_BITS / self.packing.coordinates as u32;
        self.packing
            .position(key)
            .try_fold(0, |index, value| (value >> bits == 0).then_some(index << bits | value as usize))
    }

    #[inline]
    pub(super) fn get(&self, key: Key) -> Entry {
        let found = self.index(key).map_or_else(|| self.others.get(&key), |index| self.array.get(index));
        found.copied().unwrap_or(UNSEEN)
    }

    pub(super) fn set(&mut self, key: Key, entry: Entry) {
        let Some(index) = self.index(key) else {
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
        size_of_val(&self.array[..]) + 3 * self.others.capacity() * size_of::<(Key, Entry)>()
    }
}
