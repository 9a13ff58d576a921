/// A training row, its class, and how many times it was drawn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Example {
    row: u32,
    pub(crate) class: u32,
    pub(crate) weight: u32,
}

impl Example {
    pub(crate) fn new(row: usize, class: usize, weight: u32) -> Self {
        Self { row: row as u32, class: class as u32, weight }
    }

    pub(crate) fn row(self) -> usize {
        self.row as usize
    }
}

/// The weight of each class among some examples. Counting again costs nothing for absent classes.
#[derive(Debug, Clone)]
pub(crate) struct Census {
    of_class: Vec<u32>,
    present: Vec<u32>,
    total: u32,
}

impl Census {
    pub(crate) fn new(classes: usize) -> Self {
        Self { of_class: vec![0; classes], present: Vec::new(), total: 0 }
    }

    /// Forgets the last count, and counts `examples`.
    pub(crate) fn count(&mut self, examples: &[Example]) -> &Self {
        self.present.drain(..).for_each(|class| self.of_class[class as usize] = 0);
        self.total = 0;
        for example in examples {
            let weight = &mut self.of_class[example.class as usize];
            if *weight == 0 {
                self.present.push(example.class);
            }
            *weight += example.weight;
            self.total += example.weight;
        }
        self
    }

    /// The classes with any weight, in the order in which they were met.
    pub(crate) fn present(&self) -> &[u32] {
        &self.present
    }

    pub(crate) fn of(&self, class: u32) -> u32 {
        self.of_class[class as usize]
    }

    pub(crate) fn total(&self) -> u32 {
        self.total
    }

    pub(crate) fn classes(&self) -> usize {
        self.of_class.len()
    }
}
