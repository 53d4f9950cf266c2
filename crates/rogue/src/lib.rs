//! The IOCCC 2025 cave crawler, turn for turn, with an Amulet of Yendor and an autopilot.
