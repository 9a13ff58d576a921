use fitprint_core::Labels;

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

    /// The given rows, each once.
    pub(crate) fn of_rows(labels: &Labels, rows: impl IntoIterator<Item = usize>) -> Vec<Self> {
        rows.into_iter().map(|row| Self::new(row, labels[row], 1)).collect()
    }

    /// Every row, once.
    pub(crate) fn all(labels: &Labels) -> Vec<Self> {
        Self::of_rows(labels, 0..labels.len())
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
    pub(crate) fn count<'a>(&mut self, examples: impl IntoIterator<Item = &'a Example>) -> &Self {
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

    /// The heaviest class; of equally heavy ones, the first.
    pub(crate) fn majority(&self) -> u32 {
        let by_weight = |&class: &u32| (self.of(class), std::cmp::Reverse(class));
        self.present.iter().copied().max_by_key(by_weight).unwrap_or(0)
    }

    /// The weight of all classes but the heaviest.
    pub(crate) fn errors(&self) -> u32 {
        self.total - self.of(self.majority())
    }

    pub(crate) fn classes(&self) -> usize {
        self.of_class.len()
    }
}
