//! Finding the scenario in a tar or zip archive. Nothing is ever unpacked to a disk.

use std::fmt::Display;
use std::io::{Cursor, Read};

use flate2::bufread::GzDecoder;
use quadrille_core::text::quote;

use super::package::{Package, inner_path};
use super::{ENTRY_LIMIT, Error, MAIN_FILE, SIZE_LIMIT};
use crate::{LoadErrorKind, exs};

/// The size of a tar header, which is also enough to tell what a file is.
const BLOCK: usize = 512;
/// The most scenarios that a message names.
const MOST_NAMED: usize = 8;

/// The one scenario of an archive.
pub(crate) enum Unpacked {
    Modern(Package),
    /// A `.exs` file or a text.
    File(Vec<u8>),
}

struct Entry {
    name: String,
    bytes: Vec<u8>,
}

/// The scenario in `bytes`, or `None` if they are not an archive.
pub(crate) fn unpack(bytes: &[u8]) -> Option<Result<Unpacked, Error>> {
    if is_zip(bytes) {
        return Some(zip_entries(bytes).and_then(|entries| choose(entries, None)));
    }
    is_package(bytes).then(|| tar_entries(bytes).and_then(|entries| choose(entries, Some(bytes))))
}

/// Whether [`unpack`] may find something, without unpacking anything.
pub(crate) fn may_be_archive(bytes: &[u8]) -> bool {
    is_zip(bytes) || is_gzip(bytes) || is_tar(bytes)
}

fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

fn is_tar(bytes: &[u8]) -> bool {
    bytes.get(257..262) == Some(b"ustar") && bytes[..100].contains(&0)
}

fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b])
}

/// Whether `bytes` are a tar file, gzipped or not, other than a saved game.
fn is_package(bytes: &[u8]) -> bool {
    let mut start = Vec::new();
    if is_gzip(bytes) {
        // A damaged archive is judged by as much of it as could be read.
        let _ = GzDecoder::new(bytes).take(BLOCK as u64).read_to_end(&mut start);
    } else {
        start.extend(bytes.iter().take(BLOCK));
    }
    !start.starts_with(b"save/")
        && (is_tar(&start) || is_gzip(bytes) && start.starts_with(b"scenario/"))
}

/// All that `reader` gives, unless that is more than `room`.
fn read_within(
    reader: impl Read,
    room: usize,
    fail: impl Fn(&dyn Display) -> Error,
) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    reader.take(room as u64 + 1).read_to_end(&mut bytes).map_err(|cause| fail(&cause))?;
    if bytes.len() > room { Err(Error::too_large()) } else { Ok(bytes) }
}

fn tar_entries(bytes: &[u8]) -> Result<Vec<Entry>, Error> {
    // The library's own words quote whatever bytes it found.
    let broken = |_: &dyn Display| Error::damaged("its package is cut short or corrupt");
    let inflated = is_gzip(bytes).then(|| read_within(GzDecoder::new(bytes), SIZE_LIMIT, broken));
    let inflated = inflated.transpose()?;
    let mut archive = tar::Archive::new(inflated.as_deref().unwrap_or(bytes));
    let mut entries = Vec::new();
    for (count, entry) in archive.entries().map_err(|cause| broken(&cause))?.enumerate() {
        let entry = entry.map_err(|cause| broken(&cause))?;
        if count == ENTRY_LIMIT {
            return Err(Error::too_many());
        }
        if entry.header().entry_type().is_file() && !entry.path_bytes().ends_with(b"/") {
            let name = inner_path(&String::from_utf8_lossy(&entry.path_bytes()))?;
            let size = entry.size();
            let bytes = read_within(entry, SIZE_LIMIT, broken)?;
            if bytes.len() as u64 != size {
                return Err(broken(&name));
            }
            entries.push(Entry { name, bytes });
        }
    }
    Ok(entries)
}

fn zip_entries(bytes: &[u8]) -> Result<Vec<Entry>, Error> {
    let broken = |cause: &dyn Display| {
        Error::new(LoadErrorKind::Archive, format!("the zip archive cannot be unpacked: {cause}"))
    };
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|cause| broken(&cause))?;
    if archive.len() > ENTRY_LIMIT {
        return Err(Error::too_many());
    }
    let (mut entries, mut room) = (Vec::new(), SIZE_LIMIT);
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|cause| broken(&cause))?;
        let name = entry.name().map_err(|cause| broken(&cause))?;
        if !entry.is_file() || is_clutter(&name) {
            continue;
        }
        // A Mac's custom folder icon ends in a carriage return.
        let name = inner_path(name.trim_end_matches('\r'))?;
        let bytes = read_within(entry, room, broken)?;
        room -= bytes.len();
        entries.push(Entry { name, bytes });
    }
    Ok(entries)
}

/// What a Mac adds to an archive.
fn is_clutter(name: &str) -> bool {
    name.split(['/', '\\']).any(|it| it == "__MACOSX" || it == ".DS_Store" || it.starts_with("._"))
}

/// The one scenario among the entries of a zip archive, or of the tar file `packed`.
fn choose(mut entries: Vec<Entry>, packed: Option<&[u8]>) -> Result<Unpacked, Error> {
    entries.retain(|entry| !is_clutter(&entry.name));
    let folders = entries.iter().filter_map(|entry| entry.name.strip_suffix(MAIN_FILE));
    let mut folders =
        Vec::from_iter(folders.filter(|it| it.is_empty() || it.ends_with('/')).map(String::from));
    folders.sort();
    folders.dedup_by(|inner, outer| inner.starts_with(outer.as_str()));
    let is_scenario = |entry: &&Entry| {
        let name = entry.name.to_ascii_lowercase();
        let is_nested = packed.is_none() && (name.ends_with(".boes") || is_package(&entry.bytes));
        !folders.iter().any(|folder| entry.name.starts_with(folder))
            && (is_nested || exs::is_scenario(&entry.bytes) || name.ends_with(".exile"))
    };
    let files = Vec::from_iter(entries.iter().filter(is_scenario));
    match (&folders[..], &files[..]) {
        ([folder], []) => {
            let inside =
                |entry: Entry| Some((entry.name.strip_prefix(folder)?.into(), entry.bytes));
            let mut package = Package::new(entries.into_iter().filter_map(inside))?;
            package.packed = packed.map(Into::into);
            Ok(Unpacked::Modern(package))
        }
        ([], [file]) if is_package(&file.bytes) && packed.is_none() => {
            choose(tar_entries(&file.bytes)?, Some(&file.bytes))
        }
        ([], [file]) => Ok(Unpacked::File(file.bytes.clone())),
        ([], []) => Err(Error::new(
            LoadErrorKind::Archive,
            format!("the archive holds no scenario: no .exs or .boes file, and no {MAIN_FILE}"),
        )),
        _ => {
            let names = folders.iter().chain(files.iter().map(|file| &file.name));
            let count = folders.len() + files.len();
            let mut named = Vec::from_iter(names.take(MOST_NAMED).map(|name| quote(name)));
            named.extend((count > MOST_NAMED).then(|| "...".into()));
            let named = named.join(", ");
            let message =
                format!("the archive holds {count} scenarios ({named}): unpack it and open one");
            Err(Error::new(LoadErrorKind::Archive, message))
        }
    }
}
