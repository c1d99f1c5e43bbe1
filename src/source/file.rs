//! Bytes to text, and back again in the same encoding.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use rustc_hash::FxHashMap;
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

/// Turns bytes into text, without any byte order mark. It is given their encoding by its standard name.
#[doc(hidden)]
pub type Decoder = fn(&str, &[u8]) -> String;

/// The [`Decoder`] of `encoding_rs`.
#[doc(hidden)]
pub fn decode(encoding: &str, bytes: &[u8]) -> String {
    let encoding = encoding_rs::Encoding::for_label(encoding.as_bytes()).unwrap_or(UTF_8);
    encoding.decode_with_bom_removal(bytes).0.into_owned()
}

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

    /// Decodes UTF-8, Windows-1252, or UTF-16 with a byte order mark, and refuses what is binary or too large.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8]) -> Result<Self, Error> {
        Self::decoded_by(name.into(), bytes, decode)
    }

    /// Like [`File::from_bytes`], for a host that has a decoder of its own and no room for the library's tables.
    #[doc(hidden)]
    pub fn decoded_by(name: String, bytes: &[u8], decode: Decoder) -> Result<Self, Error> {
        if bytes.len() > MAX_BYTES {
            return Err(Error::too_large(bytes.len() as u64));
        }
        let (standard, encoding) = match encoding_rs::Encoding::for_bom(bytes) {
            Some((marked, _)) if marked == UTF_16LE => (marked, Encoding::Utf16Le),
            Some((marked, _)) if marked == UTF_16BE => (marked, Encoding::Utf16Be),
            Some((marked, _)) => (marked, Encoding::Utf8Bom),
            None if str::from_utf8(bytes).is_ok() => (UTF_8, Encoding::Utf8),
            None => (WINDOWS_1252, Encoding::Windows1252),
        };
        // Output that was saved from a terminal has colours.
        let text = crate::text::without_colours(&decode(standard.name(), bytes));
        refuse_binary(&text)?;
        Ok(Self { encoding, ..Self::new(name, text) })
    }

    /// The text in the file's own encoding, or in UTF-8 if it has gained a character that the encoding lacks.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.encoded_by(decode)
    }

    /// Like [`File::to_bytes`], for a host that has a decoder of its own.
    #[doc(hidden)]
    pub fn encoded_by(&self, decode: Decoder) -> Vec<u8> {
        if self.encoding != Encoding::Windows1252 {
            return self.to_unicode_bytes();
        }
        // Browsers encode only to UTF-8. Each byte stands for one character, so decoding them all gives the table.
        let bytes: Vec<u8> = (0..=u8::MAX).collect();
        let byte_of: FxHashMap<char, u8> = decode(WINDOWS_1252.name(), &bytes).chars().zip(bytes).collect();
        let encoded: Option<Vec<u8>> = self.text.chars().map(|c| byte_of.get(&c).copied()).collect();
        encoded.unwrap_or_else(|| self.to_unicode_bytes())
    }

    /// Like [`File::to_bytes`], with UTF-8 in place of Windows-1252.
    pub(crate) fn to_unicode_bytes(&self) -> Vec<u8> {
        let utf16 = || std::iter::once(0xfeff).chain(self.text.encode_utf16());
        match self.encoding {
            Encoding::Utf8 | Encoding::Windows1252 => self.text.clone().into_bytes(),
            Encoding::Utf8Bom => format!("\u{feff}{}", self.text).into_bytes(),
            Encoding::Utf16Le => utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => utf16().flat_map(u16::to_be_bytes).collect(),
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

pub(super) fn refuse_binary(text: &str) -> Result<(), Error> {
    const SAMPLE_BYTES: usize = 4096;
    const MOST_CONTROLS_IN_PERCENT: usize = 2;
    let sample = &text.as_bytes()[..text.len().min(SAMPLE_BYTES)];
    let is_odd_control = |byte: u8| byte < b' ' && !matches!(byte, b'\t' | b'\n' | 0x0c | b'\r' | 0x1b);
    // A sum of narrow numbers lets the compiler take many bytes at a time.
    let controls = usize::from(sample.iter().map(|&byte| u16::from(is_odd_control(byte))).sum::<u16>());
    if controls * 100 > sample.len() * MOST_CONTROLS_IN_PERCENT || text.starts_with("%PDF-") {
        let message = "This is a binary file, not text, or it is UTF-16 with no byte order mark. Planproof reads \
            plans in JSON, YAML or Markdown, best saved as UTF-8.";
        return Err(Error::new(ErrorKind::Binary, message));
    }
    Ok(())
}
