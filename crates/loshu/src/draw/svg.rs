//! Writes marks as SVG, one a row.

use itertools::Itertools;

use super::mark::{Anchor, Colour, Face, Font, Mark, Pen, Shape, Spot, Step, WHITE};

pub(super) fn colour(own @ Colour([red, green, blue]): Colour) -> String {
    if own == WHITE { "#fff".to_owned() } else { format!("#{red:02x}{green:02x}{blue:02x}") }
}

fn at([x, y]: Spot) -> String {
    format!("{x:.1} {y:.1}")
}

fn outline(shape: &Shape) -> String {
    let step = |step: &Step| match *step {
        Step::Move(to) => format!("M{}", at(to)),
        Step::Line(to) => format!("L{}", at(to)),
        Step::Bow(towards, to) => format!("Q{} {}", at(towards), at(to)),
        Step::Close => "Z".to_owned(),
    };
    match shape {
        Shape::Rectangle { corner: [x, y], size: [width, height] } => {
            format!("<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\"")
        }
        Shape::Circle { centre: [x, y], radius } => format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\""),
        Shape::Path(steps) => format!("<path d=\"{}\"", steps.iter().map(step).join(" ")),
    }
}

fn stroke(pen: &Pen) -> String {
    let mut style = format!(" stroke=\"{}\" stroke-width=\"{}\"", colour(pen.colour), pen.width);
    if !pen.dashes.is_empty() {
        style += &format!(" stroke-dasharray=\"{}\"", pen.dashes.iter().join(" "));
    }
    style + if pen.has_square_ends { " stroke-linecap=\"square\"" } else { "" }
}

fn text([x, y]: Spot, font: &Font, text: &str) -> String {
    let face = match font.face {
        Face::Plain => "",
        Face::Bold => " font-weight=\"bold\"",
        Face::Slanted => " font-style=\"italic\"",
    };
    let anchor = match font.anchor {
        Anchor::Start => "",
        Anchor::Middle => " text-anchor=\"middle\"",
        Anchor::End => " text-anchor=\"end\"",
    };
    let halo = if font.has_halo { " stroke=\"#fff\" stroke-width=\"5\" paint-order=\"stroke\"" } else { "" };
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    let (size, fill) = (font.size, colour(font.colour));
    format!(
        "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.1}\" fill=\"{fill}\"{face}{anchor}{halo}>{escaped}</text>\n"
    )
}

pub(super) fn elements(marks: &[Mark]) -> String {
    let element = |mark: &Mark| match mark {
        Mark::Shape { shape, fill, pen } => {
            let fill = fill.map_or("none".to_owned(), colour);
            format!("{} fill=\"{fill}\"{}/>\n", outline(shape), pen.as_ref().map(stroke).unwrap_or_default())
        }
        Mark::Text { at, font, text: words } => text(*at, font, words),
        Mark::Group { corner, scale, marks } => {
            format!("<g transform=\"translate({}) scale({scale:.5})\">\n{}</g>\n", at(*corner), elements(marks))
        }
    };
    marks.iter().map(element).collect()
}

pub(super) fn page([width, height]: Spot, marks: &[Mark]) -> String {
    let [width, height] = [width, height].map(|side| (side * 100.0).round() / 100.0);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"DejaVu Sans, Verdana, sans-serif\" stroke-linejoin=\"round\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
        elements(marks)
    )
}
