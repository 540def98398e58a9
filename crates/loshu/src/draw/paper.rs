//! Sizes of pages.

use std::str::FromStr;

use crate::choice::choice;
use crate::error::{Error, Result, quoted};

choice! {
    /// A size of page that has a name.
    #[derive(Default)]
    Paper, "paper" {
        /// 210 by 297 mm.
        #[default]
        A4 = "a4",
        /// 8½ by 11 inches.
        Letter = "letter",
        /// 148 by 210 mm.
        A5 = "a5",
        /// 297 by 420 mm.
        A3 = "a3",
        /// 8½ by 14 inches.
        Legal = "legal",
    }
}

/// In points.
const INCH: f64 = 72.0;
const MILLIMETRE: f64 = INCH / 25.4;
const UNITS: [(&str, f64); 4] = [("mm", MILLIMETRE), ("cm", 10.0 * MILLIMETRE), ("in", INCH), ("pt", 1.0)];
/// In millimetres. A smaller page has no room for a rule and a figure.
const SIDES: std::ops::RangeInclusive<f64> = 90.0..=1_200.0;

/// Any size of page. It is made from a [`Paper`], or parsed from its name or from a size such as `6x9in` or `150x220mm`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PageSize(pub(super) [f64; 2]);

impl From<Paper> for PageSize {
    fn from(paper: Paper) -> Self {
        let (sides, unit) = match paper {
            Paper::A3 => ([297.0, 420.0], MILLIMETRE),
            Paper::A4 => ([210.0, 297.0], MILLIMETRE),
            Paper::A5 => ([148.0, 210.0], MILLIMETRE),
            Paper::Letter => ([8.5, 11.0], INCH),
            Paper::Legal => ([8.5, 14.0], INCH),
        };
        Self(sides.map(|side| side * unit))
    }
}

impl Default for PageSize {
    fn default() -> Self {
        Paper::default().into()
    }
}

/// The width and the height in a size such as `8.5x11in`.
fn measured(size: &str) -> Option<[f64; 2]> {
    let size =
        size.to_lowercase().replace([' ', '"'], "").replace(',', ".").replace("inches", "in").replace("inch", "in");
    let (name, unit) = UNITS.into_iter().find(|(name, _)| size.ends_with(name))?;
    let sides = size.replace(name, "");
    let (width, height) = sides.split_once(['x', '×'])?;
    Some([width.parse::<f64>().ok()? * unit, height.parse::<f64>().ok()? * unit])
}

impl FromStr for PageSize {
    type Err = Error;

    fn from_str(size: &str) -> Result<Self> {
        match (size.parse::<Paper>(), measured(size)) {
            (Ok(paper), _) => Ok(paper.into()),
            (_, Some(sides)) if sides.iter().all(|side| SIDES.contains(&(side / MILLIMETRE).round())) => {
                Ok(Self(sides))
            }
            (_, Some(_)) => {
                let limit = format!("from {} to {} mm", SIDES.start(), SIDES.end());
                Err(Error::new(format!("each side of a page must be {limit}")).with_help("check the size and its unit"))
            }
            (Err(_), None) => Err(Error::new(format!("there is no paper {}", quoted(size)))
                .with_help("choose a3, a4, a5, letter or legal, or a size with its unit: 6x9in, 150x220mm")),
        }
    }
}
