//! Writes a sheet for LaTeX: its words as text, and each figure as a picture in TikZ, so that they flow with a document.

use itertools::Itertools;

use super::mark::{Anchor, Colour, Face, Font, Mark, Pen, Shape, Spot, Step};
use super::panel::{GAP, Panel, widest_label};
use super::sheet::Sheet;
use crate::error::printable;

/// The distance between neighbouring cells, unless a figure would then be wider than an article's text. In points.
const STEP: f64 = 30.0;
const WIDEST: f64 = 340.0;
/// Room for a caption under a narrow figure.
const NARROWEST: f64 = 110.0;

/// Text as LaTeX reads it. A letter that is no command stays as it is.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '<' | '>' | '|' => format!("${c}$"),
        '×' => "$\\times$".to_owned(),
        '÷' => "$\\div$".to_owned(),
        '−' => "$-$".to_owned(),
        '…' => "\\ldots{}".to_owned(),
        _ => c.to_string(),
    };
    printable(text).chars().map(escape).collect()
}

fn colour(Colour([red, green, blue]): Colour) -> String {
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

/// Where the marks of a group come to stand.
#[derive(Clone, Copy)]
struct Frame {
    corner: Spot,
    scale: f64,
}

impl Frame {
    fn spot(self, spot: Spot) -> Spot {
        [0, 1].map(|axis| self.corner[axis] + self.scale * spot[axis])
    }

    fn at(self, spot: Spot) -> String {
        let [x, y] = self.spot(spot);
        format!("({x:.2},{y:.2})")
    }

    fn length(self, length: f64) -> String {
        format!("{:.2}pt", self.scale * length)
    }

    fn path(self, steps: &[Step]) -> String {
        let (mut path, mut here) = (Vec::new(), [0.0; 2]);
        for &step in steps {
            path.push(match step {
                Step::Move(to) => self.at(to),
                Step::Line(to) => format!("-- {}", self.at(to)),
                // The same curve as a cubic.
                Step::Bow(towards, to) => {
                    let [first, second] =
                        [here, to].map(|end| [0, 1].map(|axis| (end[axis] + 2.0 * towards[axis]) / 3.0));
                    format!(".. controls {} and {} .. {}", self.at(first), self.at(second), self.at(to))
                }
                Step::Close => "-- cycle".to_owned(),
            });
            if let Step::Move(to) | Step::Line(to) | Step::Bow(_, to) = step {
                here = to;
            }
        }
        path.join(" ")
    }

    fn shape(self, shape: &Shape, fill: Option<Colour>, pen: Option<Pen>) -> String {
        let mut style = Vec::from_iter(fill.map(|fill| format!("fill={}", colour(fill))));
        if let Some(pen) = pen {
            style.push(format!("draw={}, line width={}", colour(pen.colour), self.length(pen.width)));
            let dash = |(&on, &off)| format!("on {} off {}", self.length(on), self.length(off));
            let dashes = pen.dashes.iter().tuples().map(dash).join(" ");
            style.extend((!dashes.is_empty()).then(|| format!("dash pattern={dashes}")));
            style.extend(pen.has_square_ends.then(|| "line cap=rect".to_owned()));
        }
        let outline = match shape {
            Shape::Rectangle { corner, size } => {
                format!("{} rectangle {}", self.at(*corner), self.at([corner[0] + size[0], corner[1] + size[1]]))
            }
            Shape::Circle { centre, radius } => format!("{} circle ({})", self.at(*centre), self.length(*radius)),
            Shape::Path(steps) => self.path(steps),
        };
        format!("\\path[{}] {outline};\n", style.join(", "))
    }

    fn text(self, at: Spot, font: &Font, text: &str) -> String {
        /// LaTeX's fonts come in a few sizes only, so a node is scaled from this one.
        const BASE_SIZE: f64 = 10.0;
        let anchor = match font.anchor {
            Anchor::Start => "base west",
            Anchor::Middle => "base",
            Anchor::End => "base east",
        };
        let face = match font.face {
            Face::Plain => "",
            Face::Bold => "\\bfseries ",
            Face::Slanted => "\\slshape ",
        };
        let (scale, halo) = (self.scale * font.size / BASE_SIZE, if font.has_halo { ", fill=white" } else { "" });
        let style = format!("anchor={anchor}, scale={scale:.3}, text={}{halo}", colour(font.colour));
        format!("\\node[{style}] at {} {{{face}{}}};\n", self.at(at), escaped(text))
    }

    fn commands(self, marks: &[Mark]) -> String {
        let command = |mark: &Mark| match mark {
            Mark::Shape { shape, fill, pen } => self.shape(shape, *fill, *pen),
            Mark::Text { at, font, text } => self.text(*at, font, text),
            Mark::Group { corner, scale, marks } => {
                Self { corner: self.spot(*corner), scale: self.scale * scale }.commands(marks)
            }
        };
        marks.iter().map(command).collect()
    }
}

fn picture(panel: &Panel, widest: f64) -> String {
    let step = STEP.min(WIDEST / panel.scene.size[0]);
    let marks = panel.marks(step, (step * panel.scene.size[0] + GAP).max(NARROWEST), widest);
    let style = "x=1pt, y=-1pt, inner sep=0pt, line join=round, font=\\sffamily\\fontsize{10}{12}\\selectfont";
    let commands = Frame { corner: [0.0; 2], scale: 1.0 }.commands(&marks);
    format!("\\begin{{tikzpicture}}[{style}]\n{commands}\\end{{tikzpicture}}\n")
}

fn paragraph(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("\\noindent {}\\par\\smallskip\n", escaped(text)) }
}

impl Sheet {
    /// LaTeX for `\input`, in a document that has `\usepackage{tikz}`.
    pub fn to_tikz(&self) -> String {
        let mut latex = "% This needs \\usepackage{tikz}.\n".to_owned();
        for section in &self.sections {
            if !section.title.is_empty() {
                latex += &format!(
                    "\\medskip\\noindent\\textbf{{{}}}\\par\\nopagebreak\\smallskip\\nopagebreak\n",
                    escaped(&section.title)
                );
            }
            latex += &paragraph(&section.text);
            let widest = widest_label(&section.panels);
            for together in section.panels.chunk_by(|a, _| a.steps.is_empty()) {
                let pictures = together.iter().map(|panel| picture(panel, widest)).join("\\quad\n");
                latex += &format!("\\begin{{center}}\\setlength{{\\lineskip}}{{1em}}\n{pictures}\\end{{center}}\n");
                let steps = together.iter().flat_map(|panel| &panel.steps).zip(1..);
                latex.extend(steps.map(|(step, number)| paragraph(&format!("{number}. {step}"))));
            }
            latex += &paragraph(&section.note);
        }
        latex
    }
}
