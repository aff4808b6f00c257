//! A round trip that can be changed by reversing parts of it, and changed back.

pub(super) struct Ring {
    order: Vec<u32>,
    /// Where each city is in `order`.
    places: Vec<u32>,
    /// Whether the trip runs through `order` from back to front.
    is_backward: bool,
    was_backward: bool,
    /// The first place and the length of each reversal since the last commit.
    journal: Vec<(usize, usize)>,
}

impl Ring {
    pub fn new(order: Vec<u32>) -> Self {
        let mut places = vec![0; order.len()];
        (0..).zip(&order).for_each(|(place, &city)| places[city as usize] = place);
        Self { order, places, is_backward: false, was_backward: false, journal: Vec::new() }
    }

    /// The cities in order, from city 0.
    pub fn cities(&self) -> Vec<u32> {
        (0..self.order.len()).map(|steps| self.ahead(0, steps)).collect()
    }

    /// The city that is `steps` after `city`, at most once around.
    #[inline]
    pub fn ahead(&self, city: u32, steps: usize) -> u32 {
        let steps = if self.is_backward { self.order.len() - steps } else { steps };
        self.order[self.wrap(self.places[city as usize] as usize + steps)]
    }

    pub fn next(&self, city: u32) -> u32 {
        self.ahead(city, 1)
    }

    pub fn previous(&self, city: u32) -> u32 {
        self.ahead(city, self.order.len() - 1)
    }

    /// How many steps lead from one city to another.
    #[inline]
    pub fn steps(&self, from: u32, to: u32) -> usize {
        let (from, to) = if self.is_backward { (to, from) } else { (from, to) };
        let [from, to] = [from, to].map(|city| self.places[city as usize] as usize);
        self.wrap(to + self.order.len() - from)
    }

    pub fn turn_around(&mut self) {
        self.is_backward ^= true;
    }

    /// Reverses the part from `first` to `last`.
    pub fn reverse(&mut self, first: u32, last: u32) {
        let mut length = self.steps(first, last) + 1;
        let mut place = self.places[if self.is_backward { last } else { first } as usize] as usize;
        if 2 * length > self.order.len() {
            (place, length) = (self.wrap(place + length), self.order.len() - length);
            self.turn_around();
        }
        self.mirror(place, length);
        self.journal.push((place, length));
    }

    pub fn commit(&mut self) {
        self.journal.clear();
        self.was_backward = self.is_backward;
    }

    pub fn roll_back(&mut self) {
        while let Some((place, length)) = self.journal.pop() {
            self.mirror(place, length);
        }
        self.is_backward = self.was_backward;
    }

    fn mirror(&mut self, place: usize, length: usize) {
        for step in 0..length / 2 {
            let (low, high) = (self.wrap(place + step), self.wrap(place + length - 1 - step));
            self.order.swap(low, high);
            self.places[self.order[low] as usize] = low as u32;
            self.places[self.order[high] as usize] = high as u32;
        }
    }

    fn wrap(&self, place: usize) -> usize {
        if place < self.order.len() { place } else { place - self.order.len() }
    }
}
