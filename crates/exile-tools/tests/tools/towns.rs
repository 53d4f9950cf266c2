//! The check that every town gets: its locks, its doubts, and every town from every entrance.

use std::time::Duration;

use quadrille_core::{Job, Pos};
use quadrille_exile_tools::check::{Report, Request, Survey, SurveyReport, Verdict};

use crate::support::{answers, check, setup};

/// A first town whose stairs lead to a hall. The hall's way out is west, and its gate drops behind
/// whoever steps on 4,1. `more` goes with the hall, and `first` with the first town.
fn hall(first: &str, more: &str) -> String {
    format!(
        "monster ogre\nspecial key\ntown\nmap\n @..\nend\nat 1,0 spot=down\nat 2,0 spot=fin
        fin: End Scenario\ndown: Generic Stairway to=1,1 town=1\n{first}
        town\nmap\n ########\n .......#\n ########\nend\nat 4,1 spot=drop
        drop: Looking Block\nChange Terrain 2,1 terrain=gate\nopen: Change Terrain 2,1 terrain=floor\n{more}"
    )
}

/// Checks the hall both plainly and coarsely, which must agree.
#[track_caller]
fn check_hall(text: &str) -> Report {
    let mut setup = setup(text, "H");
    (setup.town, setup.start) = (Some("1".into()), Some(Pos::new(1, 1)));
    let mut request = Request::default();
    let plain = check(&setup, &request);
    request.plain_states = 0;
    let coarse = check(&setup, &request);
    let summary = |it: &Report| (it.verdict(), it.findings[0].doubts.len());
    assert_eq!(summary(&plain), summary(&coarse), "{plain}\n{coarse}");
    plain
}

#[test]
fn a_gate_that_nothing_opens_is_a_lock() {
    let report = check_hall(&hall("", ""));
    assert_eq!(answers(&report), "3 bounded");
    assert!(report.findings[0].conclusion.contains("shut in at 4,1"), "{report}");
    let unwritten = "at 6,1 spot=a\na: Stuff Done Equal? 0:1 value=1 then=open";
    assert_eq!(check_hall(&hall("", unwritten)).verdict(), Verdict::Fails);
    // Giving up is no way out.
    let quit = "special quit held on-use=quits\nquits: End Scenario\n".to_owned();
    assert_eq!(check_hall(&(quit + &hall("", ""))).verdict(), Verdict::Fails);
    // An archer can spend the only way out before walking in.
    let boss = check_hall(&hall("", "at 6,1 creature=ogre hostile on-death=open"));
    assert!(boss.findings[0].trace.as_ref().unwrap().brief().contains(&"slay(6,1)".into()));
    // The world decides only what is said.
    let talk = "at 6,1 spot=a\na: Stuff Done Equal? 0:1 value=1 then=b\nb: Display Message \"Hm.\"";
    assert_eq!(check_hall(&hall("at 0,0 spot=s\ns: Set Flag 0:1", talk)).verdict(), Verdict::Fails);
}

#[test]
fn a_gate_that_the_party_can_open_is_none() {
    for more in [
        "at 6,1 creature=ogre hostile life=0:3 spot=a\na: Stuff Done Equal? 0:3 value=1 then=open",
        "timer every=20 run=open",
        "at 6,1 spot=wait\nwait: Start Town Timer 3 run=open",
        "person ogre\nat 6,1 creature=ogre person=ogre\ntopic ogre \"gate\" run node=open",
        "at 6,1 spot=out\nout: Generic Portal 1,1",
        "at 6,1 spot=out\nout: Kill/Raise Dead harm",
    ] {
        let report = check_hall(&hall("", more));
        assert_eq!(
            (answers(&report).as_str(), report.findings[0].doubts.len()),
            ("bounded bounded", 0),
            "{more}"
        );
    }
}

#[test]
fn a_lock_that_hangs_on_more_than_the_town_is_a_doubt() {
    let set = "at 0,0 spot=s\ns: Set Flag 0:1\nGive Special Item item=key";
    for (more, words) in [
        (
            "at 6,1 spot=a\na: Stuff Done Equal? 0:1 value=1 then=open",
            "flag 0:1, which is set elsewhere",
        ),
        ("at 6,1 spot=a\na: Have Special Item? key then=open", "key, which is found elsewhere"),
        (
            "on-entry e\nat 6,1 spot=a\ne: Copy Flag 0:2 from=0:1\na: Stuff Done Equal? 0:2 value=1 then=open",
            "flag 0:1",
        ),
        ("at 6,1 spot=a\na: Has Gold? 900 then=open", "gold"),
        ("at 6,1 spot=a\na: Day Reached? 9 then=open", "the date"),
        ("timer every=5 run=a\na: Do Damage dice=3 sides=6", "meant to die"),
        ("at 5,1 creature=ogre\nat 6,1 spot=open", "gets past ogre at 5,1"),
    ] {
        let report = check_hall(&hall(set, more));
        let doubts = &report.findings[0].doubts;
        assert!(
            report.verdict() == Verdict::Holds && doubts[0].words.to_lowercase().contains(words),
            "{report}"
        );
        assert!(report.to_string().contains("In doubt: The party can be shut in at"), "{report}");
    }
}

/// Twenty cells, each with a gate of its own and a lever on either side: a million settings.
#[test]
fn a_towns_puzzles_add_up_instead_of_multiplying() {
    let cells = |broken: Option<usize>| {
        let mut text = format!(
            "town\nmap\n {0}\n @{1}\n {0}\n {0}\n {0}\n {0}\nend\n",
            "#".repeat(64),
            ".".repeat(63)
        );
        for (cell, x) in (0..20).map(|cell| (cell, 3 * cell + 3)) {
            text += &format!(
                "at {x},2 gate\nat {x},3-{x},4 floor\nat {x},0 spot=l{cell}\nat {x},4 spot=t{cell}\n"
            );
            text += &format!("l{cell}: Swap Terrain {x},2 terrain=gate with=floor\n");
            let once = if broken == Some(cell) { "One-Time and Set 0:1\n" } else { "" };
            text += &format!("t{cell}: {once}Swap Terrain {x},2 terrain=gate with=floor\n");
        }
        let mut request = Request::default();
        request.max_states = 20_000;
        check(&setup(&text, "H"), &request)
    };
    let sound = cells(None);
    assert_eq!((answers(&sound).as_str(), sound.coverage.spots_reached), ("bounded bounded", 40));
    assert!(cells(Some(17)).findings[0].conclusion.contains("shut in at 54,"));
}

fn survey(text: &str) -> SurveyReport {
    Survey::new(&setup(text, "H"), &Request::default()).unwrap().finish()
}

#[test]
fn a_survey_tries_every_entrance_of_every_town() {
    let text = hall(
        "at 0,0 spot=chute\nchute: Generic Stairway to=6,1 town=1",
        "at 5,1 wall\nat 3,1 spot=open",
    );
    let report = survey(&text);
    let entrances = report.towns[1].entrances.iter().map(|it| (it.0.unwrap().x, it.1.verdict()));
    assert_eq!(Vec::from_iter(entrances), [(1, Verdict::Holds), (6, Verdict::Fails)]);
    let words = report.to_string();
    assert!(
        words.contains("Town 1 from 6,1, ESCAPE FAILS: The party is shut in at 6,1"),
        "{words}"
    );
    assert!(
        words.contains("2 towns, 1 failing, 1 holding") && words.lines().count() < 12,
        "{words}"
    );
}

#[test]
fn a_survey_fails_with_no_ending_and_stops_on_time() {
    let text = hall("", "at 6,1 spot=open");
    assert_eq!(survey(&text).verdict(), Verdict::Holds);
    assert_eq!(survey(&text.replace("End Scenario", "No Special")).verdict(), Verdict::Fails);
    let mut late = Survey::new(&setup(&text, "H"), &Request::default()).unwrap();
    late.keep_time(Duration::from_secs(1), Duration::from_secs(1));
    assert_eq!(late.advance(1).unwrap().verdict(), Verdict::Unknown);
}

#[test]
fn stairs_that_never_work_or_that_go_on_make_no_lock() {
    let cell = "at 5,1 wall\nat 3,1 spot=open\n40: Move Party 1,1";
    for stairs in [
        "on-exit chute\nchute: Generic Stairway to=6,1 town=1",
        "at 0,0 spot=chute\nchute: Generic Stairway to=6,1 town=1 -> 40",
    ] {
        let report = survey(&hall(stairs, cell));
        assert_eq!(report.verdict(), Verdict::Holds, "{report}");
    }
}

#[test]
fn a_lock_at_an_entrance_that_no_play_uses_is_a_doubt() {
    let chute = |flag: &str| {
        let first = format!(
            "at 1,0 spot=a\na: Stuff Done Flag? 0:1 at-least=1 then=chute\n{flag} -> end
            chute: Generic Stairway to=6,1 town=1"
        );
        let text = hall(&first, "at 5,1-6,1 wall\nat 3,1 spot=open");
        survey(&text.replace("at 1,0 spot=down", "at 0,0 spot=down"))
    };
    assert_eq!(chute("Set Flag 0:1").verdict(), Verdict::Fails);
    let shut = chute("Set Flag 0:2");
    let words = shut.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(shut.verdict(), Verdict::Holds, "{shut}");
    assert!(words.contains("no play of the whole scenario arrives at 6,1"), "{shut}");
}

#[test]
fn an_entrance_in_the_rock_is_reported_with_the_step_that_uses_it() {
    let text = "terrain gateway glyph=\"T\" property=town-entrance becomes=grass
        town cave\nmap\n#####\n#####\n###.#\n###.#\n##@##\nend\nat 3,2 spot=fin\nfin: End Scenario
        side south entrance=2,4\nside east entrance=2,4\nside west entrance=1,1
        section 0,0\nmap\n#####\n##T##\n#...#\n#####\nend\nat 2,1 town=cave";
    let report = survey(text);
    let words = report.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("A step north-east from 1,2 in section 0,0 arrives there."), "{report}");
}
