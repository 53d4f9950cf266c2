//! Empire's rules. Test names cite the rule that they check, from `docs/empire-rules.md`.

mod campaign;
mod properties;
