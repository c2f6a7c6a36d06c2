//! An outline finds the name and the end of a `class` or `def` without parsing it, so that the
//! unused parts of a library cost little.

use super::lexer::{Lexer, Token};
use super::{Name, Names};

/// Whether `byte` can open or close a bracket, a string, a comment or a directive.
fn is_structure(byte: u8) -> bool {
    matches!(byte, b'<' | b'>' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'"' | b'/' | b'#')
}

impl Lexer<'_> {
    /// Skips the rest of a `class` or `def` whose parents all satisfy `suit`, and returns its name.
    ///
    /// `None` for whatever needs the parser: a computed name, a directive, an include or a mistake.
    pub fn outline(&mut self, names: &mut Names, suit: impl Fn(Name) -> bool) -> Option<Name> {
        let Token::Name(name) = *self.token(names).ok()? else { return None };
        loop {
            match *self.token(names).ok()? {
                Token::Mark(b'<') => self.close_bracket()?,
                Token::Mark(b':' | b',') => match *self.token(names).ok()? {
                    Token::Name(parent) if suit(parent) => {}
                    _ => return None,
                },
                Token::Mark(b'{') => return self.close_bracket().map(|()| name),
                Token::Mark(b';') => return Some(name),
                _ => return None,
            }
        }
    }

    /// Goes past the end of the bracket that has just been taken.
    fn close_bracket(&mut self) -> Option<()> {
        let (bytes, mut depth) = (self.text.as_bytes(), 1_usize);
        while depth > 0 {
            let start = self.at + bytes[self.at..].iter().position(|&byte| is_structure(byte))?;
            self.at = start + 1;
            match bytes[start..] {
                [b'"' | b'/', ..] if bytes[..start].trim_ascii_end().ends_with(b"include") => {
                    return None;
                }
                [b'"', ..] => self.string(start).ok()?,
                [b'[', b'{', ..] => self.code(start).ok()?,
                [b'/', b'/' | b'*', ..] => {
                    self.at = start;
                    self.skip_blanks().ok()?;
                }
                [b'#', ..] if self.directive().is_none() => {}
                [b'<' | b'(' | b'[' | b'{', ..] => depth += 1,
                [b'>' | b')' | b']' | b'}', ..] => depth -= 1,
                _ => return None,
            }
        }
        Some(())
    }
}
