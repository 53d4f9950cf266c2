//! The PrgTaxi programming puzzle, with a campaign, duels and an optimal solver.
