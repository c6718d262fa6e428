//! A player's file, and how its bytes become text.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use muster_card_data::text::is_control;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct File {
    /// For messages, and to name a deck that has no title.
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
        Self { line: None, message: message.into(), is_past_limit: false }
    }

    pub(crate) fn past_limit(message: impl Into<String>) -> Self {
        Self { is_past_limit: true, ..Self::whole(message) }
    }

    pub(crate) fn at(line: u64, message: impl Into<String>) -> Self {
        Self { line: Some(line), ..Self::whole(message) }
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
        Self { name: name.into(), bytes: bytes.into(), in_folder: false }
    }

    pub fn in_folder(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { in_folder: true, ..Self::new(path, bytes) }
    }

    /// The file as text, whatever its encoding.
    pub fn text(&self) -> Result<String, ReadError> {
        Ok(self.decode()?.text)
    }

    pub(crate) fn check_size(&self) -> Result<(), ReadError> {
        let too_large = || ReadError::whole(format!("the file is larger than {} MB", Self::MAX_BYTES >> 20));
        (self.bytes.len() <= Self::MAX_BYTES).then_some(()).ok_or_else(too_large)
    }

    /// A zip's entry for a folder, or a file that macOS, Windows or an office program leaves beside the player's.
    pub(crate) fn is_litter(&self) -> bool {
        let name = self.name.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
        let is_apple_double = self.bytes.starts_with(b"\x00\x05\x16\x07");
        let is_litter = ["._", "~$", ".~lock."].iter().any(|start| name.starts_with(start))
            || ["", ".ds_store", "thumbs.db", "desktop.ini"].contains(&name.as_str())
            || self.name.split(['/', '\\']).any(|folder| folder == "__MACOSX");
        is_litter && (self.in_folder || is_apple_double)
    }

    /// The name without its folders and its extension.
    pub(crate) fn stem(&self) -> &str {
        let name = self.name.rsplit(['/', '\\']).next().unwrap_or(&self.name);
        name.rsplit_once('.').map_or(name, |(stem, _)| if stem.is_empty() { name } else { stem })
    }

    pub(crate) fn decode(&self) -> Result<Decoded, ReadError> {
        let bytes = self.bytes.as_slice();
        self.check_size()?;
        let mut notice = None;
        let text = match (Encoding::for_bom(bytes).or_else(|| unmarked_utf_16(bytes)), std::str::from_utf8(bytes)) {
            (Some((encoding, skip)), _) => match encoding.decode_without_bom_handling(&bytes[skip..]) {
                (text, false) => text,
                (text, true) => {
                    let message = format!(
                        "the file starts as {} but has bytes that are not; save it again as UTF-8",
                        encoding.name()
                    );
                    return Err(ReadError::at(line_of(&text, text.find('\u{fffd}').unwrap_or(0)), message));
                }
            },
            (None, Ok(text)) => text.into(),
            (None, Err(_)) => {
                notice = Some("it is not UTF-8, so it was read as Windows-1252; check any accents".to_owned());
                WINDOWS_1252.decode_without_bom_handling(bytes).0
            }
        };
        // Old DOS programs end a file with Ctrl-Z.
        let text = text.trim_end_matches('\u{1a}');
        let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() };
        match text.find(is_control) {
            Some(at) => Err(ReadError::at(line_of(&text, at), "this is not a text file: it holds a control character")),
            None => Ok(Decoded { text, notice }),
        }
    }
}

/// UTF-16 without its mark starts with plain letters, every other byte zero.
fn unmarked_utf_16(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    let start = bytes.get(..8)?;
    let spaced = |zero: usize| {
        start.chunks(2).all(|pair| pair[zero] == 0 && pair[1 - zero].is_ascii() && pair[1 - zero] >= b'\t')
    };
    [(UTF_16LE, 1), (UTF_16BE, 0)].into_iter().find(|&(_, zero)| spaced(zero)).map(|(encoding, _)| (encoding, 0))
}

pub(crate) fn line_of(text: &str, offset: usize) -> u64 {
    text.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count() as u64 + 1
}
