//! Questions about a scenario that need no play.
