//! From the bytes that a program saved to plain text.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Text that is copied from a web page has these where a line may break.
const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// What a word processor or a web page makes of `"`.
pub(crate) const CURLY_QUOTES: [char; 4] = ['“', '”', '„', '″'];

/// What to do first with a file that starts so, if it is one of those that are mistaken for text.
pub(super) fn remedy(start: &[u8]) -> Option<&'static str> {
    Some(match start {
        [0x1f, 0x8b, ..]
        | [0x28, 0xb5, 0x2f, 0xfd, ..]
        | [0xfd, b'7', b'z', b'X', b'Z', ..]
        | [b'7', b'z', 0xbc, 0xaf, ..]
        | [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] => "the file is compressed; unpack it first",
        [b'P', b'K', 3, 4, ..] => "the file is a ZIP archive or a document; unpack it, or save it as plain text",
        [b'{', b'\\', b'r', b't', b'f', ..] => "the file is rich text (RTF); save it as plain text",
        [b'%', b'P', b'D', b'F', b'-', ..] => "the file is a PDF document; save it as plain text",
        _ => return None,
    })
}

/// The kind of UTF-16 of a file that starts so, if it is in one.
pub(super) fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, ..] | [0xff] | [1..=0x7f, 0, 1..=0x7f, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0xfe] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// One line, with typographic blanks as plain ones and Unicode's line separators as line feeds.
pub(super) fn decode(bytes: Vec<u8>) -> String {
    // Collections are joined from many files, so each line may have its own encoding.
    let line = String::from_utf8(bytes)
        .unwrap_or_else(|error| WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned());
    if line.is_ascii() {
        return line;
    }
    let (mut plain, mut letters) = (String::with_capacity(line.len()), line.chars().peekable());
    while let Some(letter) = letters.next() {
        match letter {
            '\u{2028}' | '\u{2029}' => plain.push('\n'),
            // In descriptive notation a second blank would part two moves.
            ZERO_WIDTH_SPACE if plain.ends_with(' ') || letters.peek().is_some_and(|next| next.is_whitespace()) => {}
            _ if letter == ZERO_WIDTH_SPACE || (letter.is_whitespace() && !letter.is_ascii()) => plain.push(' '),
            _ => plain.push(letter),
        }
    }
    plain
}
