//! A radix queue: a priority queue for priorities that never fall below the last one taken.
//!
//! An item waits in the bucket of the highest six-bit digit in which its priority differs from the
//! current one. So small integer steps make it a plain bucket queue, and any other item is moved a
//! few times at most. Among equal priorities the newest comes first, which heads for a goal.

const DIGIT: u32 = 6;
const LEVELS: usize = 64usize.div_ceil(DIGIT as usize);
/// An emptied bucket keeps no more room than this.
const KEPT_ROOM: usize = 1 << 12;

pub(super) struct Queue<T> {
    current: u64,
    len: usize,
    /// For each level, a bit for each bucket that is not empty.
    occupied: [u64; LEVELS],
    /// The buckets of all levels, as far as any has been used.
    buckets: Vec<Vec<(u64, T)>>,
}

impl<T> Queue<T> {
    /// A queue whose priorities will be `least` or more.
    pub fn new(least: u64) -> Self {
        Self { current: least, len: 0, occupied: [0; LEVELS], buckets: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The bytes held, less the room that was never touched.
    pub fn bytes(&self) -> usize {
        let touched = |bucket: &Vec<_>| bucket.capacity().min(2 * bucket.len() + KEPT_ROOM / 8);
        let small = self.len < KEPT_ROOM;
        size_of::<(u64, T)>()
            * if small { self.len } else { self.buckets.iter().map(touched).sum() }
    }

    /// Adds an item. A priority below the current one counts as the current one.
    #[inline(always)]
    pub fn push(&mut self, priority: u64, item: T) {
        self.len += 1;
        self.place(priority.max(self.current), item);
    }

    #[inline(always)]
    fn place(&mut self, priority: u64, item: T) {
        let level = ((priority ^ self.current) | 1).ilog2() / DIGIT;
        let digit = (priority >> (level * DIGIT)) % 64;
        let index = level as usize * 64 + digit as usize;
        if index >= self.buckets.len() {
            self.buckets.resize_with((level as usize + 1) * 64, Vec::new);
        }
        self.occupied[level as usize] |= 1 << digit;
        self.buckets[index].push((priority, item));
    }

    /// Makes the least priority the current one, and returns it.
    #[inline(always)]
    pub fn advance(&mut self) -> Option<u64> {
        if self.occupied[0] == 0 {
            self.spread()?;
        }
        self.current = self.current & !63 | u64::from(self.occupied[0].trailing_zeros());
        Some(self.current)
    }

    /// Moves the items of the lowest bucket down to where they now belong.
    fn spread(&mut self) -> Option<()> {
        let level = self.occupied.iter().position(|&buckets| buckets != 0)?;
        let index = level * 64 + self.occupied[level].trailing_zeros() as usize;
        self.occupied[level] &= self.occupied[level] - 1;
        let mut items = std::mem::take(&mut self.buckets[index]);
        let (least, most) = items.iter().fold((u64::MAX, 0), |(least, most), &(priority, _)| {
            (least.min(priority), most.max(priority))
        });
        self.current = least;
        if least == most {
            self.occupied[0] = 1 << (least % 64);
            std::mem::swap(&mut items, &mut self.buckets[least as usize % 64]);
        }
        items.drain(..).for_each(|(priority, item)| self.place(priority, item));
        if items.capacity() <= KEPT_ROOM {
            self.buckets[index] = items;
        }
        Some(())
    }

    /// The newest item of the current priority, if any is left.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        let digit = self.current as usize % 64;
        let bucket = self.buckets.get_mut(digit)?;
        let (_, item) = bucket.pop()?;
        self.len -= 1;
        self.occupied[0] &= !(u64::from(bucket.is_empty()) << digit);
        if bucket.capacity() > KEPT_ROOM && bucket.len() < bucket.capacity() / 4 {
            bucket.shrink_to(2 * bucket.len());
        }
        Some(item)
    }
}
