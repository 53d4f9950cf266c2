//! Running Quadrille's games: seats, chance, undo, saves, scores and mail.
