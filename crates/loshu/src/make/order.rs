//! What a set of puzzles is to be like.

use crate::deduce::deduction::Difficulty;
use crate::error::{Error, Result};

/// What [`Search::make`](crate::Search::make) is asked for. Each option is the flag of `generate` with its name.
///
/// ```
/// use loshu::{Difficulty, Order, Puzzle};
///
/// let order = Order::graded("easy..hard")?.number(6).symmetric(true).seed(1);
/// let book = Puzzle::builtin("hexagram")?.search().make(&order)?;
/// assert_eq!(book.exercises()[5].difficulty, Difficulty::Hard);
/// # Ok::<(), loshu::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Order {
    pub(crate) easiest: Difficulty,
    pub(crate) hardest: Difficulty,
    pub(crate) number: Option<usize>,
    pub(crate) seed: u64,
    pub(crate) givens: Option<usize>,
    pub(crate) symmetric: bool,
    pub(crate) worked: bool,
    pub(crate) bank: bool,
}

impl Order {
    /// One puzzle of one grade, from the seed 0.
    pub fn new(difficulty: Difficulty) -> Self {
        let (easiest, hardest) = (difficulty, difficulty);
        Self { easiest, hardest, number: None, seed: 0, givens: None, symmetric: false, worked: false, bank: false }
    }

    /// The same for a grade by its name, or one puzzle of each grade in a range such as `easy..hard`.
    pub fn graded(grades: &str) -> Result<Self> {
        let Some((easiest, hardest)) = ["..", "-", "–", " to "].iter().find_map(|sign| grades.split_once(sign))
        else {
            return grades.parse().map(Self::new);
        };
        let (easiest, hardest) = (easiest.trim().parse()?, hardest.trim_start_matches('.').trim().parse()?);
        if easiest != hardest && [easiest, hardest].contains(&Difficulty::Open) {
            return Err(
                Error::new("`open` is no grade, so it ends no range").with_help("the hardest grade is `expert`")
            );
        }
        if easiest > hardest {
            return Err(Error::new("a set rises through its grades").with_help(format!("write `{hardest}..{easiest}`")));
        }
        Ok(Self { hardest, ..Self::new(easiest) })
    }

    /// Sets how many puzzles there are. They are shared evenly among the grades, as far as each has enough.
    pub fn number(self, number: impl Into<Option<usize>>) -> Self {
        Self { number: number.into(), ..self }
    }

    /// Sets the seed. Within one release, the same seed gives the same puzzles everywhere.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how many cells are given in each puzzle; by default as few as its grade allows.
    pub fn givens(self, givens: impl Into<Option<usize>>) -> Self {
        Self { givens: givens.into(), ..self }
    }

    /// Sets whether the givens stand in places that a turn or a mirror image of the figure keeps.
    pub fn symmetric(self, symmetric: bool) -> Self {
        Self { symmetric, ..self }
    }

    /// Sets whether the key shows the steps.
    pub fn worked(self, worked: bool) -> Self {
        Self { worked, ..self }
    }

    /// Sets whether the numbers to use are drawn under each puzzle, for crossing out.
    pub fn bank(self, bank: bool) -> Self {
        Self { bank, ..self }
    }

    /// Whether it is for a "find them all" sheet, which leaves nothing to chance.
    pub fn is_open(&self) -> bool {
        self.easiest == Difficulty::Open
    }

    /// How many puzzles each grade has, from the easiest. Too few for all the grades still reach from end to end.
    pub(super) fn shares(&self) -> Vec<(Difficulty, usize)> {
        let grades = &Difficulty::ALL[self.easiest as usize..=self.hardest as usize];
        let number = self.number.unwrap_or(grades.len());
        if number < grades.len() {
            return (0..number).map(|at| (grades[at * (grades.len() - 1) / (number - 1).max(1)], 1)).collect();
        }
        let share = |at: usize| number / grades.len() + usize::from(at < number % grades.len());
        grades.iter().enumerate().map(|(at, &grade)| (grade, share(at))).collect()
    }
}
