//! The text forms of levels, programs and actions.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quadrille_taxi::{Action, Level, ParseError, Program, Rules};

use crate::{level, program};

fn faults<T: std::fmt::Debug>(result: Result<T, ParseError>) -> Vec<String> {
    result.unwrap_err().faults().iter().map(ToString::to_string).collect()
}

#[test]
fn a_level_reads_the_same_however_it_was_saved() {
    let clean = level("...\n>#.\n...\n.#P\n");
    assert_eq!(clean.to_string(), "...\n>#.\n...\n.#P\n");
    for text in [
        "\n>#\n\n #P",
        "\u{feff}\r\n>#  \r\n \t\r\n.#P\t\r\n\r\n  \r\n",
        "\r>#\r\r\u{a0}#P\r\x1a",
        &format!("\n>#{}\n\n #P{}", " ".repeat(80), "\n".repeat(50)),
    ] {
        assert_eq!(level(text), clean, "{text:?}");
    }
}

#[test]
fn every_mistake_in_a_level_has_its_line_column_and_cause() {
    assert_eq!(
        faults(">é#\t#\n.p<\u{1b}".parse::<Level>()),
        [
            "line 1, column 2: `é` is not a map character: use # for road, . for off-road, P for \
             a passenger and > v < ^ for the taxi",
            "line 1, column 4: a tab has no fixed width: write a dot or a space for each cell",
            "line 2, column 2: `p` is not a map character: a passenger is a capital P",
            "line 2, column 3: one taxi too many: a level has one, and only a duel has two",
            "line 2, column 4: U+001B is not a map character: use # for road, . for off-road, P \
             for a passenger and > v < ^ for the taxi",
            "there is no passenger: mark one with P",
        ]
    );
    assert_eq!(faults("#P".parse::<Level>()), ["there is no taxi: mark it with >, v, < or ^"]);
    assert_eq!(faults(Level::parse_duel(">P")), ["a duel needs two taxis, and there is one"]);
    assert_eq!(
        faults(Level::parse_duel(">PP<")),
        ["line 1, column 3: one passenger too many: a duel has one"]
    );
}

#[test]
fn a_level_is_at_most_28_by_20() {
    let sized = |width: usize, height: usize| {
        format!(">{}{}P", "\n".repeat(height - 1), "#".repeat(width - 1)).parse::<Level>()
    };
    assert_eq!(sized(28, 20).map(|map| (map.width(), map.height())), Ok((28, 20)));
    assert_eq!(
        faults(sized(29, 20)),
        ["line 20, column 29: the row is 29 cells wide; the most is 28"]
    );
    assert_eq!(
        faults(sized(28, 21)),
        ["line 21, column 1: the level is 21 rows high; the most is 20"]
    );
    assert_eq!(faults(sized(1 << 20, 2)), ["it is larger than the limit of 1 MiB"]);
}

#[test]
fn a_program_is_written_with_every_count() {
    assert_eq!(" ^3\t>\r\n-  <9 ".parse::<Program>().unwrap().to_string(), "^3 >1 -1 <9");
    assert_eq!(program("A;B:r^2 A:f^ b> B").to_string(), "A1; A: f^1 b>1 B1; B: r^2");
    assert_eq!(program("; B: ^").to_string(), "; B: ^1");
}

#[test]
fn rows_need_no_spaces_between_them() {
    assert_eq!("^5>1^3".parse::<Program>().unwrap().to_string(), "^5 >1 ^3");
    assert_eq!("^>>^2-3<-".parse::<Program>().unwrap().to_string(), "^1 >1 >1 ^2 -3 <1 -1");
    assert_eq!(program("A2^A:f^9r>bAB:^").to_string(), "A2 ^1; A: f^9 r>1 bA1; B: ^1");
    assert!(faults("^-1".parse::<Program>())[0].contains("`^-1` is not one row"));
    assert!(faults("^2>0^1".parse::<Program>())[0].starts_with("line 1, column 4: `>0^1` needs"));
}

#[test]
fn every_mistake_in_a_program_has_its_line_column_and_cause() {
    assert_eq!(
        faults("^0 ^10 ^3.1\n x A1 f^1 ^ ^ ^ ^ ^".parse::<Program>()),
        [
            "line 1, column 2: `^0` needs a count from 1 to 9",
            "line 1, column 5: `^10` needs a count from 1 to 9",
            "line 1, column 10: `^3.1` is not one row: a row is a command and a count",
            "line 2, column 2: `x` does not begin with a command: use ^, <, > or -",
            "line 2, column 4: `A1` needs routines or guards, which only the campaign has",
            "line 2, column 7: `f^1` needs routines or guards, which only the campaign has",
            "line 2, column 17: this is a tenth row, and nine is the most",
        ]
    );
    assert!(faults(" \n".parse::<Program>())[0].starts_with("the program is empty"));
    assert_eq!(
        faults(Program::parse_campaign("A1; ^1; A: f; A: ^1")),
        [
            "line 1, column 3: `A:` or `B:` must follow `;`",
            "line 1, column 13: `f` has no command: use ^, <, >, -, A or B",
            "line 1, column 15: routine A is given twice",
        ]
    );
}

#[test]
fn every_mistake_has_a_kind() {
    use quadrille_taxi::FaultKind::{self, *};
    fn kinds<T: std::fmt::Debug>(parsed: Result<T, quadrille_taxi::ParseError>) -> Vec<FaultKind> {
        parsed.unwrap_err().faults().iter().map(|fault| fault.kind).collect()
    }
    let level = |text: &str| kinds(text.parse::<Level>());
    assert_eq!(level("#x"), [BadCharacter, MissingTaxi, MissingPassenger]);
    assert_eq!(level(">P<"), [ExtraTaxi]);
    assert_eq!(level(&format!(">P{}", "#".repeat(27))), [MapTooLarge]);
    assert_eq!(level(&format!(">P{}", "\n#".repeat(20))), [MapTooLarge]);
    assert_eq!(level(&"#".repeat(Level::MAX_BYTES + 1)), [Unreadable]);
    assert_eq!(kinds(Level::parse_duel(">PP")), [ExtraPassenger, MissingTaxi]);

    let program = |text: &str| kinds(text.parse::<Program>());
    assert_eq!(program(""), [EmptyProgram]);
    assert_eq!(program(&"^1 ".repeat(10)), [TooManyRows]);
    assert_eq!(program("x ^0 ^1x A1"), [BadCommand, BadCount, TrailingText, CampaignOnly]);
    assert_eq!(kinds(Program::parse_campaign("A1; ^1 A: ^1 A: ^1")), [BadRoutineName; 2]);
}

#[test]
fn actions_parse_back_and_nonsense_does_not() {
    for text in
        ["program", "program A2; A: f^9", "set B9 l<1", "insert 1 -9", "delete A1", "open 20"]
    {
        assert_eq!(text.parse::<Action>().unwrap().to_string(), text);
    }
    for text in
        ["", "set", "set 0 ^1", "set 10 ^1", "set 1 ^1 ^1", "run now", "open 300", "program x"]
    {
        assert!(text.parse::<Action>().is_err(), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::with_cases(1000)
    })]

    #[test]
    fn any_level_prints_back_and_is_safe_to_drive(
        text in "([#. P]{0,28}\n){0,10}[#.]{0,26}[<>^v]P(\n[#. ]{0,28}){0,9}",
        rows in "([-<>^][1-9] ){1,9}",
    ) {
        let map = level(&text);
        prop_assert_eq!(&level(&map.to_string()), &map);
        for rules in [Rules::Standard, Rules::Classic] {
            let run = map.run(&rows.parse().unwrap(), rules);
            prop_assert_eq!(run.frames.len(), run.steps as usize);
            prop_assert!((-12..=28).contains(&run.x) && (-4..=20).contains(&run.y));
        }
    }

    #[test]
    fn any_text_is_a_program_that_prints_back_or_has_a_fault(text in "([fb]?[-^<ABé][0-9:]?[ ;\n]){0,5}") {
        match Program::parse_campaign(&text) {
            Ok(read) => prop_assert_eq!(program(&read.to_string()), read),
            Err(error) => prop_assert!(error.faults().iter().all(|fault| fault.at.is_some())),
        }
    }
}
