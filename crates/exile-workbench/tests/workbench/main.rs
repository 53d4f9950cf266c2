//! The workbench, asked as the site asks it.

mod editing;
mod links;
mod tools;

use quadrille_exile::edit::{self, Base};
use quadrille_exile::lang;
use quadrille_exile::model::ByteOrder;
use quadrille_exile_workbench::{Reply, Workbench};
use serde_json::{Value, json};

/// A village and a moor.
const MARCH: &str = include_str!("../../../exile-ui/tests/exile/march.exile");

struct Bench(Workbench);

impl Bench {
    fn open(name: &str, bytes: impl Into<Vec<u8>>) -> Bench {
        let mut bench = Bench(Workbench::default());
        bench.try_ask(json!({"is": "open", "name": name}), bytes.into()).unwrap();
        bench
    }

    fn bundled(name: &str) -> Bench {
        Bench::open(&format!("{name}.exile"), lang::bundled(name).unwrap())
    }

    fn try_ask(&mut self, query: Value, bytes: Vec<u8>) -> Result<Value, String> {
        let reply: Result<Reply, _> = self.0.ask(serde_json::from_value(query).unwrap(), bytes);
        reply.map(|it| json!(it)["value"].take()).map_err(|it| it.to_string())
    }

    #[track_caller]
    fn ask(&mut self, query: Value) -> Value {
        self.try_ask(query.clone(), Vec::new()).unwrap_or_else(|it| panic!("{query}: {it}"))
    }

    #[track_caller]
    fn view(&mut self, address: &str) -> Value {
        self.ask(json!({"is": "view", "address": address}))
    }

    fn text(&mut self) -> String {
        self.ask(json!({"is": "text"})).as_str().unwrap().into()
    }

    #[track_caller]
    fn replace(&mut self, old: &str, new: &str) {
        let text = self.text();
        assert!(text.contains(old), "{old} is not in {text}");
        self.ask(json!({"is": "edit", "text": text.replacen(old, new, 1)}));
    }

    fn export(&mut self, format: &str) -> (String, Vec<u8>) {
        let name = self.ask(json!({"is": "export", "format": format}));
        (name.as_str().unwrap().into(), self.0.take_bytes())
    }
}

/// A text built as a `.exs` file.
fn exs(text: &str) -> Vec<u8> {
    edit::build(text, &Base::blank(ByteOrder::Little), None).unwrap().bytes
}

/// Every address that a view or a report leads to.
fn links(value: &Value) -> Vec<String> {
    match value {
        Value::Array(all) => all.iter().flat_map(links).collect(),
        Value::Object(fields) => {
            let own = ["link", "address"].into_iter().filter_map(|it| fields.get(it)?.as_str());
            own.map(String::from).chain(fields.values().flat_map(links)).collect()
        }
        _ => Vec::new(),
    }
}

#[track_caller]
fn assert_says(value: &Value, words: &str) {
    assert!(value.to_string().contains(words), "{words} is not in {value}");
}
