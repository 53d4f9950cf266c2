//! The legacy `.exs` format.
