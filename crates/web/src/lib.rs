//! Quadrille's screens in a browser.
