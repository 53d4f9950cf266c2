//! This machine as the games' [`Host`].

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::SystemTime;

use quadrille_core::Invalid;
use quadrille_driver::{Host, Place, Storage, link_at};

use crate::disk::Disk;

pub(crate) struct Desktop {
    disk: Disk,
    /// Where exported files go.
    out: PathBuf,
}

impl Desktop {
    /// Exports go to `out`, or else to the current folder.
    pub(crate) fn new(scripted: bool, out: Option<PathBuf>) -> Desktop {
        Desktop { disk: Disk::new(scripted), out: out.unwrap_or_default() }
    }
}

impl Host for Desktop {
    fn storage(&self) -> &dyn Storage {
        &self.disk
    }

    fn entropy(&self) -> [u8; 32] {
        let mut bytes = [0; 32];
        if getrandom::fill(&mut bytes).is_err() {
            bytes.fill_with(|| RandomState::new().hash_one(SystemTime::now()) as u8);
        }
        bytes
    }

    fn now(&self) -> u64 {
        SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64)
    }

    fn export(&self, name: &str, bytes: &[u8]) -> Result<String, Invalid> {
        let plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
        let path = self.out.join(name.replace(|c| !plain(c), "-"));
        let place = Place::File(std::path::absolute(&path).unwrap_or(path));
        self.storage().store(&place, bytes)?;
        Ok(self.disk.describe(&place))
    }

    fn link(&self, kind: &str, text: &str) -> Option<String> {
        let site = std::env::var("QUADRILLE_SITE").ok().filter(|site| !site.is_empty())?;
        Some(link_at(&site, kind, text))
    }
}
