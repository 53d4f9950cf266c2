//! Parts that the games' screens share.

mod choice;
mod field;
mod form;
mod list;
mod reader;
mod speed;

pub(crate) use choice::Choice;
pub(crate) use field::TextField;
pub(crate) use form::{Answers, Form};
pub(crate) use list::List;
pub(crate) use reader::Reader;
pub(crate) use speed::Speed;

/// An error or refusal as a sentence: with a capital and a full stop.
pub(crate) fn sentence(cause: &dyn std::fmt::Display) -> String {
    let mut text = quadrille_core::text::capital(cause.to_string().trim_end());
    if !text.ends_with(['.', '!', '?']) && !text.contains('\n') {
        text.push('.');
    }
    text
}
