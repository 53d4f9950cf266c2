//! The history of daily games.

use quadrille_core::Day;
use quadrille_driver::daily::{self, Entry, History, Streak};
use quadrille_driver::{Host, MemoryHost, Place, json_store};

#[test]
fn days_have_their_dates() {
    let dates =
        [0, 59, 11_016, 11_017, 20_818, 20_819, 47_541].map(|it| Day::numbered(it).to_string());
    assert_eq!(
        dates.join(" "),
        "1970-01-01 1970-03-01 2000-02-29 2000-03-01 2026-12-31 2027-01-01 2100-03-01"
    );
    assert_eq!([86_399_999, 86_400_000].map(daily::day_of), [0, 1]);
}

#[test]
fn a_streak_lasts_until_a_whole_day_is_missed() {
    let mut history = History::default();
    for day in [12, 10, 11, 15, 14] {
        history.enter(Entry::new("a", day, &[1], ""));
    }
    history.enter(Entry::new("b", 13, &[1], ""));
    history.enter(Entry { late: true, ..Entry::new("a", 13, &[1], "") });
    let streaks = [15, 16, 17].map(|today| history.streak("a", today));
    assert_eq!(streaks, [2, 2, 0].map(|current| Streak { current, best: 3 }));
    assert_eq!(history.streak("c", 0), Streak::default());
}

#[test]
fn a_day_keeps_its_best_result_and_its_place_in_the_streak() {
    let host = MemoryHost::new(1);
    daily::enter(&host, Entry::new("a", 7, &[2], "first")).unwrap();
    daily::enter(&host, Entry { late: true, ..Entry::new("a", 7, &[3], "best") }).unwrap();
    let history = daily::enter(&host, Entry::new("a", 7, &[1], "worst")).unwrap();
    assert!(history.series("a").eq([&Entry::new("a", 7, &[3], "best")]));
}

#[test]
fn a_newer_history_is_left_alone() {
    let (host, place) = (MemoryHost::new(1), Place::Data("daily.json".into()));
    host.storage().store(&place, br#"{"version": 2, "data": {}}"#).unwrap();
    assert!(daily::enter(&host, Entry::default()).is_err());
    let cause = json_store::load::<History>(host.storage()).unwrap_err().to_string();
    assert!(cause.contains("newer"), "{cause}");
}
