//! Quadrille's screens, drawn into a character grid for any host.
