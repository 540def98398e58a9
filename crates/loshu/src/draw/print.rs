//! Turns a sheet's SVG into PNG and PDF, with the font built in.

use krilla::geom::Size;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::{tiny_skia, usvg};

use super::Sheet;
use crate::error::{Error, Result};

const MOST_PIXELS: f32 = 4e7;

fn failed(cause: impl std::fmt::Debug) -> Error {
    Error::new(format!("the sheet cannot be drawn: {cause:?}")).with_advice("try <format=svg>")
}

fn options() -> usvg::Options<'static> {
    let mut options = usvg::Options::default();
    for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
        options.fontdb_mut().load_font_source(usvg::fontdb::Source::Binary(std::sync::Arc::new(font)));
    }
    options
}

/// The first character of `text` that the built-in font lacks.
pub(crate) fn missing_letter(text: &str) -> Option<char> {
    let font = ttf_parser::Face::parse(dejavu::sans::bold(), 0).expect("the built-in font is valid");
    text.chars().find(|&letter| !letter.is_whitespace() && font.glyph_index(letter).is_none())
}

impl Sheet {
    /// Everything on one picture, at two pixels a point unless that would be huge.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        self.unprintable.clone().map_or(Ok(()), Err)?;
        let tree = usvg::Tree::from_str(&self.to_svg(), &options()).map_err(failed)?;
        let (width, height) = (tree.size().width(), tree.size().height());
        let scale = (MOST_PIXELS / (width * height)).sqrt().min(2.0);
        let mut pixels = tiny_skia::Pixmap::new((width * scale) as u32, (height * scale) as u32)
            .ok_or_else(|| failed("it is too large"))?;
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
        pixels.encode_png().map_err(failed)
    }

    /// Pages for printing. A key begins on a page of its own.
    pub fn to_pdf(&self) -> Result<Vec<u8>> {
        self.unprintable.clone().map_or(Ok(()), Err)?;
        let title = self.cover.as_ref().map_or(&self.sections[0].title, |cover| &cover.title);
        let (mut document, options) = (krilla::Document::new(), options());
        document.set_metadata(Metadata::new().title(title.clone()));
        for svg in self.pages() {
            let tree = usvg::Tree::from_str(&svg, &options).map_err(failed)?;
            let size =
                Size::from_wh(tree.size().width(), tree.size().height()).ok_or_else(|| failed("a page has no size"))?;
            let mut page = document.start_page_with(PageSettings::new(size));
            page.surface().draw_svg(&tree, size, SvgSettings::default());
        }
        document.finish().map_err(failed)
    }
}
