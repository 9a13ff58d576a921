/// Log ratios are held as 16-bit multiples of this, which halves the memory that a search reads.
const UNIT: f32 = 1.0 / 2_048.0;
/// The classes whose ratios of one cell fill a cache line.
const LANES: usize = 32;

/// One class's log likelihood ratio in each cell.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ratios(Vec<i16>);

impl Ratios {
    pub(super) fn neutral(cells: usize) -> Self {
        Self(vec![0; cells])
    }

    pub(super) fn set(&mut self, cell: usize, log_ratio: f32) {
        self.0[cell] = (log_ratio / UNIT) as i16;
    }
}

/// The [`Ratios`] of many classes, laid out so that a query reads only the cells that it has.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct RatioTable {
    /// For each [`LANES`] classes, their ratios cell by cell.
    blocks: Vec<Vec<[i16; LANES]>>,
    classes: usize,
}

impl RatioTable {
    /// Adds a class after the others.
    pub fn push(&mut self, Ratios(ratios): &Ratios) {
        self.blocks.resize_with(self.classes / LANES + 1, || vec![[0; LANES]; ratios.len()]);
        self.classes += 1;
        self.column(self.classes - 1).zip(ratios).for_each(|(held, &ratio)| *held = ratio);
    }

    /// Erases a class, and moves the last one into its place.
    ///
    /// # Panics
    /// If there is no such class.
    pub fn swap_remove(&mut self, class: usize) {
        assert!(class < self.classes, "no class {class} among {}", self.classes);
        self.classes -= 1;
        let last: Vec<i16> = self.column(self.classes).map(std::mem::take).collect();
        if class < self.classes {
            self.column(class).zip(last).for_each(|(held, ratio)| *held = ratio);
        }
        self.blocks.truncate(self.classes.div_ceil(LANES));
    }

    fn column(&mut self, class: usize) -> impl Iterator<Item = &mut i16> {
        self.blocks[class / LANES].iter_mut().map(move |lanes| &mut lanes[class % LANES])
    }
}

impl FromIterator<Ratios> for RatioTable {
    fn from_iter<I: IntoIterator<Item = Ratios>>(classes: I) -> Self {
        let mut table = Self::default();
        classes.into_iter().for_each(|ratios| table.push(&ratios));
        table
    }
}

/// A sample's cells, each with the weight of its evidence. It goes with the ratios of the
/// [`Background`](super::Background) that made it.
#[derive(Debug, Clone, PartialEq)]
pub struct Query(Vec<(usize, f32)>);

impl Query {
    pub(super) fn new(weights: Vec<(usize, f32)>) -> Self {
        Self(weights)
    }

    /// The tempered log likelihood ratio of one class against the background.
    pub fn evidence(&self, Ratios(ratios): &Ratios) -> f64 {
        let sum =
            self.0.iter().fold(0.0, |sum, &(cell, weight)| sum + weight * f32::from(ratios[cell]));
        (sum * UNIT).into()
    }

    /// The [`evidence`](Self::evidence) for each class of a table, to the same bit.
    pub fn evidence_for_each(&self, table: &RatioTable) -> Vec<f64> {
        let of_block = |block: &Vec<[i16; LANES]>| {
            let mut sums = [0.0; LANES];
            for &(cell, weight) in &self.0 {
                for (sum, ratio) in sums.iter_mut().zip(block[cell]) {
                    *sum += weight * f32::from(ratio);
                }
            }
            sums.map(|sum| f64::from(sum * UNIT))
        };
        table.blocks.iter().flat_map(of_block).take(table.classes).collect()
    }
}
