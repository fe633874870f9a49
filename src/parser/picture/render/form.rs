//! The text fields of a form. A file may hold a field's value and leave its drawing to the viewer.

use hayro_interpret::hayro_syntax::content::TypedIter;
use hayro_interpret::hayro_syntax::object::{self, Array, Dict, FromBytes, Name};
use hayro_interpret::hayro_syntax::page::{Page, Resources};
use hayro_interpret::kurbo::{Affine, Rect};
use hayro_interpret::{Context, RectExt, interpret};

use super::device::Renderer;

const RESOURCES: &[u8] =
    b"<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>";

/// The width and the height of a digit in that font, as shares of its size.
const DIGIT: (f64, f64) = (0.556, 0.7);

/// A field inherits from its parents, which a damaged file may link in a circle.
const MOST_PARENTS: usize = 32;

/// The bits of an annotation's flags that hide it, and the bit of a field's flags that locks it.
const HIDDEN: u32 = 1 << 1 | 1 << 5;
const READ_ONLY: u32 = 1;

/// Draws each field's digits unless the page shows them already, and marks those that can be changed.
pub(super) fn draw_fields<'a>(
    page: &Page<'a>,
    to_pixels: Affine,
    context: &mut Context<'a>,
    renderer: &mut Renderer<'a>,
) {
    let annotations = page.raw().get::<Array>(b"Annots").unwrap_or_default();
    let resources = Resources::new(Dict::from_bytes(RESOURCES).unwrap_or_default());
    for field in annotations.iter::<Dict>().filter_map(|annotation| Field::of(&annotation)) {
        let area = to_pixels.transform_rect_bbox(field.area);
        if renderer.text.within(area) != field.digits {
            renderer.text.cover(area);
            interpret(TypedIter::new(field.drawing().as_bytes()), &resources, context, renderer);
        }
        if field.is_editable {
            renderer.text.mark_editable(area);
        }
    }
}

/// A visible field that has digits for its value.
struct Field {
    area: Rect,
    digits: String,
    is_editable: bool,
}

impl Field {
    fn of(annotation: &Dict) -> Option<Self> {
        let is_widget = annotation.get::<Name>(b"Subtype")?.as_str() == "Widget";
        let is_hidden = annotation.get::<u32>(b"F").unwrap_or(0) & HIDDEN != 0;
        let family = || {
            std::iter::successors(Some(annotation.clone()), |field| field.get::<Dict>(b"Parent"))
                .take(MOST_PARENTS)
        };
        let value = family().find_map(|field| field.get::<object::String>(b"V"))?;
        // In UTF-16, the other bytes of a digit are zeros and the byte order mark.
        let symbols = value.as_bytes().iter().filter(|byte| byte.is_ascii_graphic());
        let digits: String = symbols.map(|&byte| char::from(byte)).collect();
        let flags = family().find_map(|field| field.get::<u32>(b"Ff")).unwrap_or(0);
        let area = annotation.get::<object::Rect>(b"Rect")?.to_kurbo().abs();
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        (is_widget && !is_hidden && is_number).then_some(Self {
            area,
            digits,
            is_editable: flags & READ_ONLY == 0,
        })
    }

    /// The operators that draw its digits in its middle.
    fn drawing(&self) -> String {
        let width = DIGIT.0 * self.digits.len() as f64;
        let size = (0.7 * self.area.height()).min(0.8 * self.area.width() / width);
        let middle = self.area.center();
        let (x, y) = (middle.x - size * width / 2.0, middle.y - size * DIGIT.1 / 2.0);
        format!("0 g BT /F {size:.2} Tf {x:.2} {y:.2} Td ({}) Tj ET", self.digits)
    }
}
