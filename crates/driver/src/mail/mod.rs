//! Empire by mail.
