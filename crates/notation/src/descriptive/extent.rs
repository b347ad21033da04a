//! How far a note, a paragraph or a look ahead goes.

/// As much of a text as can bear on the word that starts it. Looking further at each word would take quadratic time.
pub(super) fn glance(text: &str) -> &str {
    const BYTES: usize = 200;
    &text[..text.floor_char_boundary(BYTES)]
}

/// Whether a text that stops before a line feed ends in a blank line.
pub(super) fn is_after_line(text: &str) -> bool {
    text.trim_end_matches([' ', '\t']).ends_with('\n')
}

/// The length of the note that a bracket opens, or else how far its paragraph goes.
pub(super) fn bracketed_length(text: &str) -> Result<usize, usize> {
    let (mut depth, mut in_braces, mut closing) = (0_usize, false, 0);
    for (offset, byte) in text.bytes().enumerate() {
        match byte {
            b'\n' if offset > closing && is_after_line(&text[..offset]) => {
                // Only a comment that is closed has several paragraphs.
                let brace = in_braces.then(|| text[offset..].find(['{', '}'])).flatten().map(|length| offset + length);
                closing = brace.filter(|&brace| text[brace..].starts_with('}')).ok_or(offset)?;
            }
            b'{' | b'}' => in_braces = byte == b'{',
            b'(' | b'[' if !in_braces => depth += 1,
            b')' | b']' if !in_braces => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth == 0 && !in_braces {
            return Ok(offset + 1);
        }
    }
    Err(text.len())
}
