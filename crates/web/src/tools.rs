//! The scenario designer's workbench, in terms that a script can call.

use quadrille_core::Invalid;
use quadrille_exile_workbench::{Reply, Workbench};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

/// One worker's workbench.
#[derive(Default)]
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub struct Tools(Workbench);

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
impl Tools {
    /// With nothing open.
    pub fn start() -> Tools {
        Tools::default()
    }

    /// The JSON of the reply to the JSON of a query, which comes with a file or with no bytes.
    pub fn ask(&mut self, json: &str, bytes: Vec<u8>) -> String {
        let query = serde_json::from_str(json).map_err(|cause| Invalid::new(cause.to_string()));
        let reply = query.and_then(|query| self.0.ask(query, bytes));
        let reply = reply.unwrap_or_else(|cause| Reply::Refusal(cause.to_string()));
        serde_json::to_string(&reply).expect("a reply is plain data")
    }

    /// The file that the last reply came with, or no bytes.
    #[cfg_attr(target_arch = "wasm32", wasm_bindgen(js_name = takeBytes))]
    pub fn take_bytes(&mut self) -> Vec<u8> {
        self.0.take_bytes()
    }
}
