//! How the games pass a scenario's file to the workbench, which is another page of the site.

use std::cell::RefCell;

use quadrille_screen::page::{Cx, Opened, Page};
use quadrille_screen::{Input, Medium, Scene};

/// A file for the workbench to open.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen(getter_with_clone))]
#[allow(missing_docs)]
pub struct Handover {
    pub name: String,
    pub bytes: Vec<u8>,
    /// The view of it to show.
    pub address: String,
}

thread_local! {
    /// A catalog's file openers are plain functions, so they have no other way to the session.
    static WAITING: RefCell<Option<Handover>> = const { RefCell::new(None) };
}

pub(crate) fn take() -> Option<Handover> {
    WAITING.take()
}

/// Leaves a scenario for the workbench, and gives a page that stands in for it until it is taken.
pub(crate) fn open_file(name: &str, bytes: &[u8], _cx: &mut Cx) -> Option<Opened> {
    quadrille_exile_ui::is_scenario(bytes).then(|| {
        WAITING.set(Some(Handover {
            name: name.into(),
            bytes: bytes.into(),
            address: String::new(),
        }));
        Ok(Box::new(StandIn) as Box<dyn Page>)
    })
}

/// If a file waits, gives it the view for the route's segments above it, and says so. Such routes
/// are from before the workbench: `file:KEY/map-3`.
pub(crate) fn aim(above: &[String]) -> bool {
    let last = above.last().map_or("", |it| it.split('~').next().unwrap_or_default());
    let address = match last.split_once('-').unwrap_or((last, "")) {
        _ if last.contains(':') => format!("playing/{last}"),
        ("lint", _) => "findings".into(),
        (tab @ ("flags" | "check"), "") => tab.into(),
        ("check", town) => format!("check/with/where/{town}"),
        ("map" | "nodes", "") => "places".into(),
        ("map" | "nodes" | "walk", town) if !town.is_empty() => format!("place/town{town}"),
        _ => String::new(),
    };
    WAITING.with_borrow_mut(|waiting| waiting.as_mut().map(|it| it.address = address).is_some())
}

struct StandIn;

impl Page for StandIn {
    fn input(&mut self, _input: Input, _cx: &mut Cx) {}

    fn scene(&mut self, _medium: Medium) -> Scene {
        Scene::default()
    }

    /// With a route of its own, its file is not stored for a reload.
    fn route(&self) -> Option<String> {
        Some("workbench".into())
    }
}
