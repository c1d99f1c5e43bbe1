//! Bytes to text, and back again in the same encoding.

use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind};
use crate::limits::MAX_BYTES;

/// One file of a plan, decoded but otherwise as it was given.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct File {
    /// The file's name, or its path inside a plan folder. Empty for pasted text.
    pub name: String,
    pub text: String,
    #[serde(default)]
    pub encoding: Encoding,
}

/// How a [`File`] was stored.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8Bom,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

/// What Windows-1252 puts at 0x80 to 0x9F; every other byte is its own code point.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

impl File {
    /// A file from text that is already decoded.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut file = Self { name: name.into(), text: text.into(), encoding: Encoding::Utf8 };
        if file.text.starts_with('\u{feff}') {
            file.text.remove(0);
            file.encoding = Encoding::Utf8Bom;
        }
        file
    }

    /// Decodes UTF-8, UTF-16 or Windows-1252, and refuses what is binary or too large.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > MAX_BYTES {
            return Err(Error::too_large(bytes.len() as u64));
        }
        let (text, encoding) = decode(bytes);
        // Output that was saved from a terminal.
        let text =
            if memchr::memchr(0x1b, text.as_bytes()).is_some() { crate::text::without_colours(&text) } else { text };
        refuse_binary(&text)?;
        let mut file = Self::new(name, text);
        if encoding != Encoding::Utf8 {
            file.encoding = encoding;
        }
        Ok(file)
    }

    /// The text in the file's own encoding, or in UTF-8 if it has gained a character that the encoding lacks.
    pub fn to_bytes(&self) -> Vec<u8> {
        let utf16 = || std::iter::once(0xfeff).chain(self.text.encode_utf16());
        match self.encoding {
            Encoding::Utf8 => self.text.clone().into_bytes(),
            Encoding::Utf8Bom => format!("\u{feff}{}", self.text).into_bytes(),
            Encoding::Utf16Le => utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => utf16().flat_map(u16::to_be_bytes).collect(),
            Encoding::Windows1252 => {
                let bytes: Option<Vec<u8>> = self.text.chars().map(to_windows_1252).collect();
                bytes.unwrap_or_else(|| self.text.clone().into_bytes())
            }
        }
    }

    /// The ending of the first line: `"\n"`, `"\r\n"` or `"\r"`.
    pub fn line_ending(&self) -> &'static str {
        match self.text.find(['\r', '\n']).map(|at| &self.text[at..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(rest) if rest.starts_with('\r') => "\r",
            _ => "\n",
        }
    }
}

fn decode(bytes: &[u8]) -> (String, Encoding) {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16_lossy(&units)
    };
    match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, _, 0, ..] => (utf16(u16::from_le_bytes), Encoding::Utf16Le),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, _, ..] => (utf16(u16::from_be_bytes), Encoding::Utf16Be),
        _ => match str::from_utf8(bytes) {
            Ok(text) => (text.to_owned(), Encoding::Utf8),
            Err(error) if error.error_len().is_none() || is_mostly_utf8(bytes) => {
                (String::from_utf8_lossy(bytes).into_owned(), Encoding::Utf8)
            }
            Err(_) => (bytes.iter().map(|&byte| from_windows_1252(byte)).collect(), Encoding::Windows1252),
        },
    }
}

/// Legacy text almost never forms valid UTF-8 sequences by chance, so a few bad bytes among many good ones are damage.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        bad += chunk.invalid().len();
    }
    good > bad
}

fn from_windows_1252(byte: u8) -> char {
    let special = byte.checked_sub(0x80).and_then(|index| WINDOWS_1252.chars().nth(index.into()));
    special.unwrap_or(char::from(byte))
}

fn to_windows_1252(c: char) -> Option<u8> {
    if c.is_ascii() {
        return Some(c as u8);
    }
    WINDOWS_1252.chars().position(|special| special == c).map(|index| 0x80 + index as u8).or(u8::try_from(c).ok())
}

pub(super) fn refuse_binary(text: &str) -> Result<(), Error> {
    let start = &text.as_bytes()[..text.len().min(4096)];
    let controls = start.iter().filter(|&&byte| matches!(byte, 0..=8 | 0x0b | 0x0e..=0x1a | 0x1c..0x20)).count();
    if controls * 50 > start.len() || text.starts_with("%PDF-") {
        let message = "This is a binary file, not text. Planproof reads plans in JSON, YAML or Markdown.";
        return Err(Error::new(ErrorKind::Binary, message));
    }
    Ok(())
}
