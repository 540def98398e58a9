//! New puzzles, graded by their hints; the grade of a setter's own; and the plan of a book.

// Each module uses only those above it.
mod bounded;
mod exercise;
mod order;

mod answers;
mod thinning;

mod graded;

pub(crate) mod generate;
pub(crate) mod grade;

pub(crate) mod plan;

mod sets;

pub use exercise::Exercise;
pub use generate::Book;
pub use grade::Grade;
pub use order::Order;
pub use plan::BookPlan;
