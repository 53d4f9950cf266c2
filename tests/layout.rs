//! The rows of ARCHITECTURE.md: a crate depends only on rows below it, and on no other game.

use std::process::Command;

use serde_json::Value;

const ROWS: &[&[&str]] = &[
    &["core"],
    &["exile-scenario", "wire"],
    &["exile-engine"],
    &["exile-tools"],
    &["rogue", "taxi", "empire", "exile"],
    &["driver"],
    &["empire-mail"],
    &["screen", "protocol"],
    &["remote"],
    &["rogue-ui", "taxi-ui", "empire-ui", "exile-ui"],
    &["ui", "exile-workbench"],
    &["server"],
    &["quadrille", "web"],
    &["xtask"],
];
const GAMES: [&str; 4] = ["rogue", "taxi", "empire", "exile"];

fn short(package: &Value) -> &str {
    package["name"].as_str().unwrap().trim_start_matches("quadrille-")
}

fn row(name: &str) -> usize {
    ROWS.iter().position(|row| row.contains(&name)).unwrap_or_else(|| panic!("{name} has no row"))
}

fn game(name: &str) -> Option<&str> {
    GAMES.into_iter().find(|game| name.starts_with(game))
}

#[test]
fn no_dependency_runs_upward_or_into_another_game() {
    let asked = Command::new(env!("CARGO"))
        .args(["metadata", "--no-deps", "--offline", "--format-version=1"])
        .output();
    let metadata: Value = serde_json::from_slice(&asked.unwrap().stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    assert_eq!(packages.len(), ROWS.iter().map(|row| row.len()).sum::<usize>());
    for package in packages {
        let name = short(package);
        let is_ours = |it: &&Value| it["path"].is_string() && it["kind"] != "dev";
        for used in package["dependencies"].as_array().unwrap().iter().filter(is_ours).map(short) {
            assert!(row(used) < row(name), "{name} depends on {used}");
            let may_know =
                row(name) >= row("ui") || game(used).is_none_or(|it| game(name) == Some(it));
            assert!(may_know, "{name} knows {used}");
        }
    }
}
