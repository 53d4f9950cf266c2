//! Reading and writing save strings.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quadrille_core::{Game, Options};
use quadrille_rogue::{Rogue, SaveCode};

use crate::support::{load, new_game, play};

const CODE: &str = ":69879ddb:00:0a:10:43:00:";

#[test]
fn a_string_is_read_however_it_was_copied() {
    let screen = new_game("classic", 0x69879ddb).overview().screen();
    for text in [
        CODE,
        ":69879DDB:0:A:10:00000043:0:",
        "  :69879ddb:00:0a:10:43:00:\r\n",
        "':69879ddb:00:0a:10:43:00:'",
        "\"{:69879ddb:00:0a:10:43:00:}\"",
        "“:69879ddb:00:0a:10:43:00:”",
        "\u{feff}`:69879ddb:00:0a:10:43:00:`\u{a0}",
        "Argv{:69879ddb:00:0a:10:43:00:}",
        "Score:0|hp:(10/10)|floor:0|Argv{:69879ddb:00:0a:10:43:00:}}  No way up",
        &screen.join("\n"),
    ] {
        assert_eq!(text.parse::<SaveCode>().map(|code| code.to_string()).as_deref(), Ok(CODE));
    }
}

#[test]
fn each_fault_is_named() {
    for (text, fault) in [
        ("", "is empty"),
        (":", "must end with a colon"),
        ("x1:0:a:10:43:0:", "must begin with a colon"),
        (":1:0:a:10:43:0", "must end with a colon"),
        (":1:0:a:10:43:0:junk", "must end with a colon"),
        (":1:0:a:10:43:", "has 5 fields"),
        (":1:1:a:10:43:0:0:0:", "has 8 fields"),
        (":1::a:10:43:0:", "floor is empty"),
        (":0x1:0:a:10:43:0:", "seed `0x1` is not hexadecimal"),
        (":1:+1:a:10:43:0:", "floor `+1` is not hexadecimal"),
        (":1:0: a:10:43:0:", "hp ` a` is not hexadecimal"),
        (":000000001:0:a:10:43:0:", "seed `000000001` has more than 8 digits"),
        (":1:65:a:10:43:0:", "floor `65` is 101, but must be from 0 to 100"),
        (":1:0:10000:10:43:0:", "hp `10000` is 65536"),
        (":1:0:a:1:43:0:", "row `1` is 1, but must be from 2 to 22 (02 to 16 in hex)"),
        (":1:0:a:17:43:0:", "row `17` is 23"),
        (":1:0:a:10:0:0:", "column `0` is 0"),
        (":1:0:a:10:4f:0:", "column `4f` is 79"),
        (":1:0:a:10:43:1000000:", "score `1000000` is 16777216"),
        (":1:1:a:10:43:0:02:", "Amulet field `02` is 2"),
        (":1:64:a:10:43:0:00:", "the deepest is 99"),
        (":1:0:a:10:43:0:01:", "Amulet on floor 0"),
        (&" ".repeat(20_000), "limit of 16 KiB"),
    ] {
        let cause = text.parse::<SaveCode>().unwrap_err().to_string();
        assert!(cause.contains(fault), "{text}: {cause}");
    }
}

#[test]
fn the_limits_themselves_are_legal() {
    for text in [":0:00:00:02:01:00:", ":ffffffff:64:ffff:16:4e:ffffff:", ":1:63:0a:02:01:00:01:"] {
        assert_eq!(text.parse::<SaveCode>().unwrap().to_string(), text);
        assert_eq!(load(text).overview().save_string(), text);
    }
}

#[test]
fn the_fields_choose_the_rules_unless_the_player_does() {
    let rules = |options: Options, code| {
        let setup = Rogue::setup(&options.with("code", code)).map_err(|cause| cause.to_string())?;
        assert!(setup.from_code());
        Ok::<_, String>((Rogue::rules(&setup), Rogue::seed(&setup)))
    };
    let asking = |rules| Options::new(9).with_rules(rules);
    assert_eq!(rules(Options::new(u64::MAX), ":5:1:a:10:43:0:"), Ok(("classic", 5)));
    assert_eq!(rules(Options::new(9), ":5:1:a:10:43:0:0:"), Ok(("amulet", 5)));
    assert_eq!(rules(asking("amulet"), ":5:1:a:10:43:0:"), Ok(("amulet", 5)));
    assert!(rules(asking("amulet"), ":5:64:a:10:43:0:").unwrap_err().contains("deepest is 99"));
    assert!(rules(asking("classic"), ":5:1:a:10:43:0:0:").unwrap_err().contains("seven fields"));

    let fresh = Rogue::setup(&Options::new(9)).unwrap();
    assert_eq!((Rogue::rules(&fresh), fresh.from_code()), ("amulet", false));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_accepted_prints_back_and_plays(
        text in ":[0-9a-f]{1,9}:[0-6]?[0-9a-f]:[0-9a-f]{1,2}:1?[0-9a-f]:[0-4][0-9a-f]:[0-9é]{0,4}:([0-2]:)?|\\PC{0,30}"
    ) {
        if let Ok(code) = text.parse::<SaveCode>() {
            prop_assert_eq!(code.to_string().parse(), Ok(code));
            let mut game = load(&text);
            for key in ["w", "a", "t", "s", "d"] {
                if game.outcome().is_none() {
                    play(&mut game, key);
                }
            }
            prop_assert_eq!(game.overview().hud().len(), 80);
        }
    }
}
