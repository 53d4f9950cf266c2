//! The worker's script as the games' [`Host`].

use std::io;
use std::rc::Rc;

use quadrille_core::Invalid;
use quadrille_driver::network::Network;
use quadrille_driver::{Host, Place, Storage, link_at};
use wasm_bindgen::prelude::*;

use crate::Session;
use crate::network::Line;

#[wasm_bindgen(typescript_custom_section)]
const BROWSER: &str = "export interface Browser {
    read(name: string, most: number): Uint8Array | undefined;
    write(name: string, bytes: Uint8Array): string | undefined;
    remove(name: string): void;
    list(folder: string): string[];
    fault(): string | undefined;
    randomize(bytes: Uint8Array): void;
    now(): number;
    address(): string;
    download(name: string, bytes: Uint8Array): void;
    pickFile(): void;
    copy(text: string): void;
    alert(text: string): void;
    request(url: string, token: string | undefined, body: string | undefined, patience: number): Line;
    listen(url: string, greeting: string): Line;
}";

#[wasm_bindgen]
extern "C" {
    /// What `site/host/worker/main.ts` supplies.
    #[wasm_bindgen(typescript_type = "Browser")]
    pub type Browser;

    #[wasm_bindgen(method, js_name = read)]
    fn get(this: &Browser, name: &str, most: usize) -> Option<Vec<u8>>;
    /// Returns why not, if it cannot.
    #[wasm_bindgen(method, js_name = write)]
    fn put(this: &Browser, name: &str, bytes: Vec<u8>) -> Option<String>;
    #[wasm_bindgen(method, js_name = remove)]
    fn delete(this: &Browser, name: &str);
    #[wasm_bindgen(method, js_name = list)]
    fn names(this: &Browser, folder: &str) -> Vec<String>;
    /// Why nothing can be written, while that is so.
    #[wasm_bindgen(method, js_name = fault)]
    fn write_fault(this: &Browser) -> Option<String>;
    #[wasm_bindgen(method)]
    fn randomize(this: &Browser, bytes: &mut [u8]);
    #[wasm_bindgen(method, js_name = now)]
    fn date(this: &Browser) -> f64;
    #[wasm_bindgen(method)]
    pub(crate) fn address(this: &Browser) -> String;
    #[wasm_bindgen(method)]
    fn download(this: &Browser, name: &str, bytes: Vec<u8>);
    #[wasm_bindgen(method, js_name = pickFile)]
    fn show_picker(this: &Browser);
    #[wasm_bindgen(method, js_name = copy)]
    fn to_clipboard(this: &Browser, text: &str);
    #[wasm_bindgen(method, js_name = alert)]
    fn notify(this: &Browser, text: &str);
    #[wasm_bindgen(method)]
    pub(crate) fn request(
        this: &Browser,
        url: &str,
        token: Option<String>,
        body: Option<String>,
        patience: u32,
    ) -> Line;
    #[wasm_bindgen(method)]
    pub(crate) fn listen(this: &Browser, url: &str, greeting: &str) -> Line;
}

/// Opens the home page.
#[wasm_bindgen(js_name = startGames)]
pub fn start_games(browser: Browser) -> Result<Session, JsError> {
    Ok(crate::games::start(Rc::new(browser))?)
}

/// The size of the largest file that any game opens.
#[wasm_bindgen(js_name = fileLimit)]
pub fn file_limit() -> usize {
    quadrille_core::Record::LIMIT
}

fn name_of(place: &Place) -> io::Result<&str> {
    match place {
        Place::Data(name) => Ok(name),
        Place::File(_) => Err(io::Error::other("a browser cannot reach files by their paths")),
    }
}

/// The worker calls a session only inside a transaction on the whole store, so every operation is
/// already exclusive.
impl Storage for Browser {
    fn read(&self, place: &Place, most: usize) -> io::Result<Option<Vec<u8>>> {
        Ok(self.get(name_of(place)?, most))
    }

    fn write(&self, place: &Place, bytes: &[u8]) -> io::Result<()> {
        self.put(name_of(place)?, bytes.to_vec()).map_or(Ok(()), |why| Err(io::Error::other(why)))
    }

    fn remove(&self, place: &Place) -> io::Result<()> {
        name_of(place).map(|name| self.delete(name))
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        Ok(self.names(folder))
    }

    fn confirm(&self) -> io::Result<()> {
        self.write_fault().map_or(Ok(()), |why| Err(io::Error::other(why)))
    }

    fn describe(&self, place: &Place) -> String {
        match place {
            Place::Data(name) => format!("this browser's {name}"),
            Place::File(path) => path.display().to_string(),
        }
    }
}

impl Host for Browser {
    fn storage(&self) -> &dyn Storage {
        self
    }

    fn entropy(&self) -> [u8; 32] {
        let mut bytes = [0; 32];
        self.randomize(&mut bytes);
        bytes
    }

    fn now(&self) -> u64 {
        self.date() as u64
    }

    fn export(&self, name: &str, bytes: &[u8]) -> Result<String, Invalid> {
        self.download(name, bytes.to_vec());
        Ok(format!("{name} in your downloads"))
    }

    fn pick_file(&self) -> bool {
        self.show_picker();
        true
    }

    fn link(&self, kind: &str, text: &str) -> Option<String> {
        Some(link_at(&self.address(), kind, text))
    }

    fn copy(&self, text: &str) -> bool {
        self.to_clipboard(text);
        true
    }

    fn network(&self) -> Option<&dyn Network> {
        Some(self)
    }

    fn alert(&self, text: &str) {
        self.notify(text);
    }
}
