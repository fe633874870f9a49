//! Tokenizes a web page into tags and texts.
//!
//! The compiler would inline the tokenizer's reader and error checks into each of its eighty
//! states. The two wrappers here prevent that, which saves several seconds of build time.

use std::convert::Infallible;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Emitter, ForwardingEmitter, Readable, Reader, Span, StringReader, Tokenizer};

/// Gives each token to `handle`, with the offset at which it starts.
pub(crate) fn for_each(page: &[u8], handle: &mut dyn FnMut(CallbackEvent, usize)) {
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        handle(event, span.start);
        None::<Infallible>
    });
    emitter.naively_switch_states(true);
    let Ok(()) =
        Tokenizer::new_with_emitter(NotInlined(page.to_reader()), WithoutErrors(emitter)).finish();
}

/// A reader whose larger methods are never inlined.
struct NotInlined<'a>(StringReader<'a>);

impl Reader for NotInlined<'_> {
    type Error = Infallible;

    #[inline]
    fn read_byte(&mut self) -> Result<Option<u8>, Infallible> {
        self.0.read_byte()
    }

    #[inline(never)]
    fn try_read_string(&mut self, text: &[u8], matches_case: bool) -> Result<bool, Infallible> {
        self.0.try_read_string(text, matches_case)
    }

    #[inline(never)]
    fn read_until<'b>(
        &'b mut self,
        ends: &[u8],
        char_buffer: &'b mut [u8; 4],
    ) -> Result<Option<&'b [u8]>, Infallible> {
        self.0.read_until(ends, char_buffer)
    }
}

/// Tells the tokenizer not to look for mistakes in the markup, since nothing here reports them.
struct WithoutErrors<E>(E);

impl<E: Emitter> ForwardingEmitter for WithoutErrors<E> {
    type Token = E::Token;

    fn inner(&mut self) -> &mut impl Emitter<Token = E::Token> {
        &mut self.0
    }

    #[inline]
    fn should_emit_errors(&mut self) -> bool {
        false
    }
}
