//! The `.exs` reader and the reports, on files built in code and on the reference files.

mod fixture;
mod lint;
mod listing;
mod mutation;
mod reader;
mod reference;
mod reports;
mod walk;
