//! Every link leads somewhere, and to the right place.

use std::collections::BTreeSet;

use quadrille_core::{Game, Pos, Seat};
use quadrille_exile::{Exile, Setup, lang};
use serde_json::json;

use crate::{Bench, MARCH, assert_says, exs, links};

fn start(bench: &mut Bench, address: &str) -> Exile {
    let setup = bench.ask(json!({"is": "play", "address": address}));
    let setup: Setup = serde_json::from_str(setup.as_str().unwrap()).unwrap();
    Exile::start(&setup, Exile::REVISION).unwrap_or_else(|it| panic!("{address}: {it}"))
}

/// Follows links from the tabs until `most` have been followed, and returns their addresses.
fn crawl(bench: &mut Bench, most: usize) -> BTreeSet<String> {
    let tabs = ["", "findings", "places", "flags", "items", "download", "search/the"];
    let (mut open, mut seen) = (Vec::from(tabs.map(String::from)), BTreeSet::new());
    while let Some(address) = open.pop().filter(|_| seen.len() < most) {
        match address.split_once('/').unwrap_or((&address, "")) {
            _ if !seen.insert(address.clone()) => {}
            ("text", "") | ("check" | "register", _) => {}
            ("text", rest) if rest.starts_with("line/") => {}
            ("text", rest) => _ = bench.ask(json!({"is": "locate", "address": rest})),
            ("walk", rest) => _ = start(bench, rest),
            _ => _ = open.splice(..0, links(&bench.view(&address))),
        }
    }
    seen
}

#[test]
fn every_link_of_a_text_and_of_a_file_leads_somewhere() {
    let demo = lang::bundled("demo").unwrap();
    for mut bench in [
        Bench::open("a.exile", demo),
        Bench::open("a.exile", MARCH),
        Bench::open("a.exs", exs(MARCH)),
    ] {
        let seen = crawl(&mut bench, 900);
        for kind in ["node/", "place/", "flag/", "text/node/", "walk/"] {
            assert!(seen.iter().any(|it| it.starts_with(kind)), "no link to {kind} in {seen:?}");
        }
    }
}

#[test]
#[ignore = "needs QUADRILLE_REFERENCE"]
fn every_link_of_a_reference_scenario_leads_somewhere() {
    let path = std::env::var("QUADRILLE_REFERENCE").unwrap() + "/exile/valleydy.exs";
    let mut bench = Bench::open("valleydy.exs", std::fs::read(path).unwrap());
    assert!(crawl(&mut bench, 2500).len() >= 2500);
}

#[test]
fn a_finding_leads_to_its_node_and_that_to_its_callers_square_and_flag() {
    let mut bench = Bench::bundled("levers");
    bench.replace("Transform Terrain B -> outer", "Set Flag snapped -> 120");
    let node = links(&bench.view("findings")).remove(0);
    let view = bench.view(&node);
    assert_eq!(view["title"], "Node 3 (both): Set Flag");
    let card = &view["chain"]["cards"][view["chain"]["current"].as_u64().unwrap() as usize];
    assert_eq!((&card["link"], &card["defective"]), (&json!(node), &json!(true)));
    for address in ["node/town0/2", "place/town0/7,3", "flag/200:1"] {
        assert!(links(&view["blocks"]).contains(&address.into()), "{address}: {view}");
    }
    assert!(links(&bench.view("flag/200:1")).contains(&node));
    assert!(links(&bench.view("place/town0/7,3")).contains(&"node/town0/2".into()));
}

#[test]
fn an_entrance_leads_to_its_town_and_any_outdoor_square_can_be_walked_from() {
    let mut bench = Bench::open("march.exile", MARCH);
    let world = bench.view("places")["map"].take();
    let marks = world["board"]["marks"].as_array().unwrap();
    let at = &marks.iter().find(|it| it["kind"] == "name").unwrap()["squares"][0];
    let view = bench.view(&format!("{}/{},{}", world["squares"].as_str().unwrap(), at[0], at[1]));
    assert!(links(&view["blocks"])[0].starts_with("place/town"), "{view}");

    let mut game = start(&mut bench, "place/out0~0/2,1");
    let view = game.view(Seat::ONE);
    assert_eq!((view.section(), view.party_square()), (Some(Pos::new(0, 0)), Pos::new(2, 1)));
    game.apply(Seat::ONE.into(), &"E".parse().unwrap()).unwrap();
    assert_eq!(game.view(Seat::ONE).party_square(), Pos::new(3, 1));
}

#[test]
fn one_search_finds_nodes_flags_places_and_words() {
    let mut bench = Bench::bundled("levers");
    for (typed, first) in [
        ("SNAPS  off", "node/town0/9"),
        ("town 0 node 1", "node/town0/1"),
        ("town0 10", "node/town0/10"),
        ("end scenario", "node/town0/14"),
        ("200:1", "flag/200:1"),
        ("gatehouse", "place/town0"),
        ("two gates", "words/scen/introduction/1"),
    ] {
        assert_eq!(links(&bench.view(&format!("search/{typed}")))[0], first, "{typed}");
    }
    assert_says(&bench.view("search/zeppelin"), "Nothing matches");
}

#[test]
fn an_address_of_nothing_is_refused() {
    let mut bench = Bench::open("march.exile", MARCH);
    for address in [
        "node/town9/0",
        "node/town0/-1",
        "node/scen/999",
        "world/-5,900",
        "flag/999:0",
        "item/-1",
        "special/77",
        "words/x",
        "x/y",
    ] {
        for is in ["view", "play"] {
            assert!(
                bench.try_ask(json!({"is": is, "address": address}), Vec::new()).is_err(),
                "{address}"
            );
        }
    }
    assert_says(&bench.view("place/town0/-3,900"), "off the map");
    assert_says(&bench.view("place/out0~0/32767,32767"), "off the map");
}
