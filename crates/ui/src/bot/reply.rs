//! What a bot is told, written straight into the output.

use std::fmt::Display;

use quadrille_core::{Invalid, RecordError, Refusal};
use serde::Serialize;
use serde_json::value::RawValue;

/// The most characters in an error's message, which may quote the request.
const MESSAGE_LIMIT: usize = 2000;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Code {
    TooLong,
    BadRequest,
    Protocol,
    NoGame,
    Invalid,
    Seat,
    Refused,
}

#[derive(Serialize)]
pub(super) struct Fault {
    code: Code,
    message: String,
}

impl Fault {
    pub(super) fn new(code: Code, message: impl Display) -> Fault {
        Fault { code, message: message.to_string().chars().take(MESSAGE_LIMIT).collect() }
    }
}

impl From<Invalid> for Fault {
    fn from(cause: Invalid) -> Fault {
        Fault::new(Code::Invalid, cause)
    }
}

impl From<RecordError> for Fault {
    fn from(cause: RecordError) -> Fault {
        Fault::new(Code::Invalid, format!("cannot load the record: {cause}"))
    }
}

impl From<Refusal> for Fault {
    fn from(reason: Refusal) -> Fault {
        Fault::new(Code::Refused, reason)
    }
}

impl From<serde_json::Error> for Fault {
    fn from(cause: serde_json::Error) -> Fault {
        Fault::new(Code::BadRequest, cause)
    }
}

/// A reply being written. It says `"ok":true` until it is finished with a fault.
pub(super) struct Reply<'a> {
    out: &'a mut Vec<u8>,
    /// Where in `out` it begins.
    start: usize,
    id: Option<&'a RawValue>,
}

impl<'a> Reply<'a> {
    pub(super) fn begin(out: &'a mut Vec<u8>, id: Option<&'a RawValue>) -> Reply<'a> {
        let mut reply = Reply { start: out.len(), out, id };
        reply.restart(br#"{"ok":true"#);
        reply
    }

    fn restart(&mut self, opening: &[u8]) {
        self.out.truncate(self.start);
        self.out.extend(opening);
        if let Some(id) = self.id {
            self.out.extend(br#","id":"#);
            // Some readers end a line at a carriage return, which JSON allows between values.
            self.out.extend(id.get().bytes().filter(|byte| !b"\r\n".contains(byte)));
        }
    }

    pub(super) fn field(&mut self, name: &str, value: &(impl Serialize + ?Sized)) {
        for piece in [",\"", name, "\":"] {
            self.out.extend(piece.as_bytes());
        }
        serde_json::to_writer(&mut *self.out, value).expect("replies are plain data");
    }

    pub(super) fn finish(mut self, done: Result<(), Fault>) {
        if let Err(fault) = done {
            self.restart(br#"{"ok":false"#);
            self.field("error", &fault);
        }
        self.out.extend(b"}\n");
    }
}
