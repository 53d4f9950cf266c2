//! Text from outside: decoding files as editors save them, and making text safe to show.

use std::borrow::Cow;

use crate::Invalid;

/// An 8-bit character set from before Unicode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Charset {
    /// Classic Mac OS.
    MacRoman,
    /// Windows in western languages, which Notepad calls ANSI.
    Windows1252,
}

// The characters from 0x80 on, as far as they differ from Latin-1. A library that decodes every
// character set would add a tenth to the browser's download.
const MAC_ROMAN: &str = "ÄÅÇÉÑÖÜáàâäãåçéèêëíìîïñóòôöõúùûü†°¢£§•¶ß®©™´¨≠ÆØ∞±≤≥¥µ∂∑∏π∫ªºΩæø\
    ¿¡¬√ƒ≈∆«»…\u{a0}ÀÃÕŒœ–—“”‘’÷◊ÿŸ⁄€‹›ﬁﬂ‡·‚„‰ÂÊÁËÈÍÎÏÌÓÔ\u{f8ff}ÒÚÛÙıˆ˜¯˘˙˚¸˝˛ˇ";
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

impl Charset {
    /// The text that `bytes` stand for.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        if bytes.is_ascii() {
            return String::from_utf8_lossy(bytes);
        }
        let high: Vec<char> = match self {
            Charset::MacRoman => MAC_ROMAN.chars().collect(),
            Charset::Windows1252 => WINDOWS_1252.chars().collect(),
        };
        let special = |byte: u8| high.get(usize::from(byte.checked_sub(0x80)?)).copied();
        bytes.iter().map(|&byte| special(byte).unwrap_or(byte.into())).collect()
    }
}

/// Refuses `size` bytes if that is over `limit`.
pub fn check_size(size: usize, limit: usize) -> Result<(), Invalid> {
    if size <= limit {
        return Ok(());
    }
    let limit = match limit {
        _ if limit.is_multiple_of(1 << 20) => format!("{} MiB", limit >> 20),
        _ if limit.is_multiple_of(1 << 10) => format!("{} KiB", limit >> 10),
        _ => format!("{limit} bytes"),
    };
    Err(Invalid::new(format!("it is larger than the limit of {limit}")))
}

/// Decodes a text file of at most `limit` bytes: UTF-8 or UTF-16, with or without a byte-order
/// mark, or else Windows-1252. Every line ending becomes `\n`, and a DOS end-of-file mark goes.
pub fn decode(bytes: &[u8], limit: usize) -> Result<Cow<'_, str>, Invalid> {
    check_size(bytes.len(), limit)?;
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => {
            let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
            str::from_utf8(bytes).map_or_else(|_| Charset::Windows1252.decode(bytes), Cow::Borrowed)
        }
    };
    Invalid::unless(!text.contains('\0'), "it is not a text file")?;
    if !text.contains('\r') && !text.ends_with('\x1a') {
        return Ok(text);
    }
    let mut unix = String::with_capacity(text.len());
    let mut rest = text.trim_end_matches('\x1a');
    while let Some((line, after)) = rest.split_once('\r') {
        unix.push_str(line);
        unix.push('\n');
        // A file converted to CRLF twice ends its lines in CR CR LF.
        rest = after.strip_prefix('\n').or_else(|| after.strip_prefix("\r\n")).unwrap_or(after);
    }
    unix.push_str(rest);
    Ok(Cow::Owned(unix))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'static, str>, Invalid> {
    let (pairs, odd) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>();
    let text = text.ok().filter(|_| odd.is_empty());
    text.map(Cow::Owned)
        .ok_or_else(|| Invalid::new("it is not a text file, or is UTF-16 cut short"))
}

/// `text` as one line that cannot command a terminal or reorder what is around it: tabs and line
/// breaks become spaces, and other control characters go.
pub fn clean(text: &str) -> Cow<'_, str> {
    let unsafe_to_show =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(unsafe_to_show) {
        return Cow::Borrowed(text);
    }
    text.chars()
        .map(|c| if matches!(c, '\t' | '\n') { ' ' } else { c })
        .filter(|&c| !unsafe_to_show(c))
        .collect()
}

/// Somebody's input in backticks for an error message: [`clean`], and cut to 40 characters.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("`{}...`", clean(&text[..end])),
        None => format!("`{}`", clean(text)),
    }
}

/// `count` and `noun`, in the plural unless there is one: `1 row`, `3 rows`, `2 cities`.
pub fn plural(count: impl TryInto<u64> + Copy + std::fmt::Display, noun: &str) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        _ if count.try_into().is_ok_and(|count| count == 1) => format!("{count} {noun}"),
        Some(stem) => format!("{count} {stem}ies"),
        None => format!("{count} {noun}s"),
    }
}

/// `text` with a capital first letter.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_read_the_same_however_they_were_saved() {
        let wide = |mark: &[u8], unit: fn(u16) -> [u8; 2]| {
            mark.iter()
                .copied()
                .chain("café\r\nb\r\n".encode_utf16().flat_map(unit))
                .collect::<Vec<u8>>()
        };
        for bytes in [
            "café\nb\n".as_bytes(),
            "\u{feff}café\r\nb\r\n".as_bytes(),
            "café\r\r\nb\r\x1a".as_bytes(),
            b"caf\xe9\r\nb\r\n",
            &wide(&[0xff, 0xfe], u16::to_le_bytes),
            &wide(&[0xfe, 0xff], u16::to_be_bytes),
            &wide(&[], u16::to_le_bytes),
            &wide(&[], u16::to_be_bytes),
        ] {
            assert_eq!(decode(bytes, 100).as_deref(), Ok("café\nb\n"), "{bytes:?}");
        }
    }

    #[test]
    fn old_character_sets_are_decoded_to_their_last_byte() {
        assert_eq!(Charset::MacRoman.decode(b"a\x80\x8e\xc0\xd5\xff"), "aÄé¿’ˇ");
        assert_eq!(Charset::Windows1252.decode(b"a\x80\x92\x9f\xa3\xff"), "a€’Ÿ£ÿ");
    }

    #[test]
    fn binary_and_oversized_files_are_refused() {
        assert_eq!(decode(b"ab\0c", 100).unwrap_err().to_string(), "it is not a text file");
        assert_eq!(
            decode(&[b'a'; 1025], 1024).unwrap_err().to_string(),
            "it is larger than the limit of 1 KiB"
        );
        assert!(decode(&[0xff, 0xfe, b'a'], 100).is_err());
    }

    #[test]
    fn words_take_plurals_and_capitals() {
        let counted = [plural(1, "city"), plural(2, "city"), plural(0, "day"), plural(3, "row")];
        assert_eq!(counted, ["1 city", "2 cities", "0 days", "3 rows"]);
        assert_eq!([capital("élan"), capital("")], ["Élan", ""]);
    }

    #[test]
    fn shown_text_holds_no_controls() {
        assert_eq!(clean("a\x1b[2J\tb\u{9b}\u{202e}"), "a[2J b");
        assert_eq!(quote(&"é".repeat(50)), format!("`{}...`", "é".repeat(40)));
    }
}
