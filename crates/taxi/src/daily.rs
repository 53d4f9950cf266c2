//! The daily puzzle: the route of a random program, hidden among other streets.

use quadrille_core::{Job, Rng};

use crate::{Day, Kit, Solver, Stage};

impl Stage {
    /// The puzzle of a day, which is the same for everyone. Its par is proved, and it cannot be
    /// won without routines. Making it takes some milliseconds.
    ///
    /// To play it, give a game the option `daily`:
    ///
    /// ```
    /// use quadrille_core::{Game, Options};
    /// use quadrille_taxi::{Day, Taxi};
    ///
    /// let options = Options::new(0).with("daily", Day::at(1_798_761_600_000));
    /// let game = Taxi::start(&Taxi::setup(&options)?, Taxi::REVISION)?;
    /// assert_eq!(game.summary(), "daily puzzle, 2027-01-01");
    /// # Ok::<(), quadrille_core::Invalid>(())
    /// ```
    pub fn daily(day: Day) -> Stage {
        let mut rng = Rng::derive("taxi daily", &[day.number().into(), day.weekday() as u64]);
        let model = &Stage::all()[5 + rng.below(3) as usize];
        let mut stage = Stage::own(model.maps.clone(), Kit::FULL.with_guards(false));
        stage.name = "Daily puzzle";
        match Solver::new(&stage).finish().optimum {
            Some(best) => stage.with_solution(best.program, true),
            None => stage,
        }
    }
}
