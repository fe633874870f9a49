//! The text fields of a form. A file may store a field's value and leave it to the viewer to draw.

use hayro_interpret::hayro_syntax::content::TypedIter;
use hayro_interpret::hayro_syntax::object::{self, Array, Dict, FromBytes, Name};
use hayro_interpret::hayro_syntax::page::{Page, Resources};
use hayro_interpret::kurbo::{Affine, Rect};
use hayro_interpret::{Context, RectExt, interpret};

use super::device::PageRenderer;

/// Defines the font `/F`, in which the values are drawn.
const RESOURCES: &[u8] =
    b"<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>";

/// The width of a digit in that font, as a fraction of the font size.
const DIGIT_WIDTH: f64 = 0.556;
/// The height of a digit, in the same unit.
const DIGIT_HEIGHT: f64 = 0.7;

/// A field inherits from its parents, which may form a cycle in a damaged file.
const MAX_PARENTS: usize = 32;

/// The bits of an annotation's flags that hide it, and the bit of a field's flags that locks it.
const HIDDEN: u32 = 1 << 1 | 1 << 5;
const READ_ONLY: u32 = 1;

/// Draws the digits of each field unless the page already shows them, and marks the digits that a
/// player can edit.
pub(super) fn draw_fields<'a>(
    page: &Page<'a>,
    to_pixels: Affine,
    context: &mut Context<'a>,
    renderer: &mut PageRenderer<'a>,
) {
    let annotations = page.raw().get::<Array>(b"Annots").unwrap_or_default();
    let resources = Resources::new(Dict::from_bytes(RESOURCES).unwrap_or_default());
    for field in
        annotations.iter::<Dict>().filter_map(|annotation| FormField::from_annotation(&annotation))
    {
        let area = to_pixels.transform_rect_bbox(field.area);
        if renderer.text.within(area) != field.digits {
            renderer.text.cover(area);
            interpret(
                TypedIter::new(field.content_stream().as_bytes()),
                &resources,
                context,
                renderer,
            );
        }
        if field.is_editable {
            renderer.text.mark_editable(area);
        }
    }
}

/// A visible field that has digits for its value.
struct FormField {
    area: Rect,
    digits: String,
    is_editable: bool,
}

impl FormField {
    fn from_annotation(annotation: &Dict) -> Option<Self> {
        let is_widget = annotation.get::<Name>(b"Subtype")?.as_str() == "Widget";
        let is_hidden = annotation.get::<u32>(b"F").unwrap_or(0) & HIDDEN != 0;
        let ancestors = || {
            std::iter::successors(Some(annotation.clone()), |field| field.get::<Dict>(b"Parent"))
                .take(MAX_PARENTS)
        };
        let value = ancestors().find_map(|field| field.get::<object::String>(b"V"))?;
        // In UTF-16, the other bytes of a digit are zeros and the byte order mark.
        let symbols = value.as_bytes().iter().filter(|byte| byte.is_ascii_graphic());
        let digits: String = symbols.map(|&byte| char::from(byte)).collect();
        let flags = ancestors().find_map(|field| field.get::<u32>(b"Ff")).unwrap_or(0);
        let area = annotation.get::<object::Rect>(b"Rect")?.to_kurbo().abs();
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        (is_widget && !is_hidden && is_number).then_some(Self {
            area,
            digits,
            is_editable: flags & READ_ONLY == 0,
        })
    }

    /// The PDF operators that draw the digits in the centre of the field.
    fn content_stream(&self) -> String {
        let width = DIGIT_WIDTH * self.digits.len() as f64;
        let size = (0.7 * self.area.height()).min(0.8 * self.area.width() / width);
        let middle = self.area.center();
        let (x, y) = (middle.x - size * width / 2.0, middle.y - size * DIGIT_HEIGHT / 2.0);
        format!("0 g BT /F {size:.2} Tf {x:.2} {y:.2} Td ({}) Tj ET", self.digits)
    }
}
