//! A file that the player has given to Muster, and the decoding of its bytes into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use muster_card_data::text::{capitalized, is_control};

/// `chardetng` takes a top-level domain as a hint of where a text comes from. A Western European one makes it choose
/// Windows-1252 when there is little to go on. With no hint, a short table with one `â` is taken for Baltic text.
const REGION_HINT: &[u8] = b"uk";

/// The name and bytes of a file to import.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct File {
    /// The name is used in messages, and for a deck that has no title.
    pub name: String,
    pub bytes: Vec<u8>,
    /// It was found in a folder rather than chosen, and is passed over if it is of no use.
    pub(crate) in_folder: bool,
}

/// Why a file cannot be read at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct ReadError {
    pub line: Option<u64>,
    pub message: String,
    /// The file is too large, which is reported even where a file of no use would be passed over.
    pub(crate) is_past_limit: bool,
}

impl ReadError {
    pub(crate) fn whole(message: impl Into<String>) -> Self {
        Self {
            line: None,
            message: message.into(),
            is_past_limit: false,
        }
    }

    pub(crate) fn past_limit(message: impl Into<String>) -> Self {
        Self {
            is_past_limit: true,
            ..Self::whole(message)
        }
    }

    pub(crate) fn at(line: u64, message: impl Into<String>) -> Self {
        Self {
            line: Some(line),
            ..Self::whole(message)
        }
    }
}

/// A file's text, with `\n` for every line end.
pub(crate) struct Decoded {
    pub text: String,
    /// Set when the encoding was a guess.
    pub notice: Option<String>,
}

impl File {
    pub const MAX_BYTES: usize = 64 << 20;

    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.into(),
            in_folder: false,
        }
    }

    pub fn in_folder(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            in_folder: true,
            ..Self::new(path, bytes)
        }
    }

    /// Decodes the file. The encoding is that of its byte order mark, or else is detected from its bytes.
    pub fn text(&self) -> Result<String, ReadError> {
        Ok(self.decode()?.text)
    }

    pub(crate) fn check_size(&self) -> Result<(), ReadError> {
        if self.bytes.len() > Self::MAX_BYTES {
            return Err(ReadError::whole(format!(
                "the file is larger than {} MB",
                Self::MAX_BYTES >> 20
            )));
        }
        Ok(())
    }

    /// Returns whether this is a zip's entry for a folder, or a file that macOS, Windows or an office program leaves
    /// beside the player's.
    pub(crate) fn is_system_file(&self) -> bool {
        let name = self.name.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
        let is_apple_double = self.bytes.starts_with(b"\x00\x05\x16\x07");
        let has_system_name = ["._", "~$", ".~lock."].iter().any(|start| name.starts_with(start))
            || ["", ".ds_store", "thumbs.db", "desktop.ini"].contains(&name.as_str())
            || self.name.split(['/', '\\']).any(|folder| folder == "__MACOSX");
        has_system_name && (self.in_folder || is_apple_double)
    }

    /// The name without its folders and its extension.
    pub(crate) fn stem(&self) -> &str {
        let name = self.name.rsplit(['/', '\\']).next().unwrap_or(&self.name);
        name.rsplit_once('.')
            .map_or(name, |(stem, _)| if stem.is_empty() { name } else { stem })
    }

    pub(crate) fn decode(&self) -> Result<Decoded, ReadError> {
        self.check_size()?;
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&self.bytes, true);
        // A byte order mark overrules the guess, and is left out of the text.
        let (text, encoding, is_malformed) = detector
            .guess(Some(REGION_HINT), Utf8Detection::Allow)
            .decode(&self.bytes);
        let name = capitalized(encoding.name());
        if is_malformed {
            let line = line_of(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
            let message = format!("the file starts as {name} but has bytes that are not; save it again as UTF-8");
            return Err(ReadError::at(line, message));
        }
        let notice = if [UTF_8, UTF_16LE, UTF_16BE].contains(&encoding) {
            None
        } else {
            Some(format!("it is not UTF-8, so it was read as {name}; check any accents"))
        };

        // Old DOS programs end a file with Ctrl-Z.
        let text = text.trim_end_matches('\u{1a}');
        let text = if text.contains('\r') {
            text.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            text.to_owned()
        };
        match text.find(is_control) {
            Some(at) => Err(ReadError::at(
                line_of(&text, at),
                "this is not a text file: it holds a control character",
            )),
            None => Ok(Decoded { text, notice }),
        }
    }
}

pub(crate) fn line_of(text: &str, offset: usize) -> u64 {
    text.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count() as u64 + 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::{WINDOWS_1251, WINDOWS_1252};

    fn decode(bytes: impl Into<Vec<u8>>) -> Result<Decoded, ReadError> {
        File::new("cards.csv", bytes).decode()
    }

    fn utf_16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(to_bytes).collect()
    }

    #[test]
    fn a_short_table_reads_the_same_in_each_usual_encoding() {
        for name in [
            "Vâro",
            "Naïve",
            "Così",
            "Pokémon",
            "£5",
            "Varo’s",
            "“Tank”",
            "Hit – Run",
            "Vâro’s — Guard",
        ] {
            let table = format!("name,type\n{name},unit\n");
            let marked = format!("\u{feff}{table}");
            let little_endian = utf_16(&marked, u16::to_le_bytes);
            let big_endian = utf_16(&marked, u16::to_be_bytes);
            for bytes in [table.as_bytes(), marked.as_bytes(), &little_endian, &big_endian] {
                let decoded = decode(bytes).unwrap();
                assert_eq!(decoded.text, table);
                assert_eq!(decoded.notice, None);
            }
            let decoded = decode(WINDOWS_1252.encode(&table).0).unwrap();
            assert_eq!(decoded.text, table);
            assert_eq!(
                decoded.notice.unwrap(),
                "it is not UTF-8, so it was read as Windows-1252; check any accents"
            );
        }
    }

    #[test]
    fn the_notice_names_another_encoding_that_was_detected() {
        let table = "name\nТяжёлая пехота у ворот\n";
        let decoded = decode(WINDOWS_1251.encode(table).0).unwrap();
        assert_eq!(decoded.text, table);
        assert!(decoded.notice.unwrap().contains("Windows-1251"));
    }

    #[test]
    fn bytes_that_contradict_the_byte_order_mark_are_refused_with_their_line() {
        let error = decode(*b"\xef\xbb\xbfname\nV\xe2ro\n").err().unwrap();
        assert_eq!(error.line, Some(2));
        assert!(error.message.starts_with("the file starts as UTF-8"));
    }

    #[test]
    fn utf_16_without_a_byte_order_mark_is_refused_and_not_misread() {
        assert!(decode(utf_16("name\nTank\n", u16::to_le_bytes)).is_err());
    }
}
