//! The lexer splits the text of one TableGen file into tokens.

use memchr::{memchr, memchr3, memmem};

use super::{Name, Names, Operator};
use crate::read::tablegen::{Error, Result};
use crate::source::{FileId, Span, Spanned, not_utf8};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Name(Name),
    Keyword(Keyword),
    Int(i64),
    /// `0b…`, which has as many bits as digits.
    Binary,
    String,
    Code,
    /// `$name`
    Label,
    Operator(Operator),
    Mark(u8),
    Ellipsis,
    Directive(Directive),
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Assert,
    Bit,
    Bits,
    Class,
    Dag,
    Def,
    Defm,
    Defset,
    Deftype,
    Defvar,
    Dump,
    Else,
    Field,
    Foreach,
    If,
    In,
    Include,
    Int,
    Let,
    List,
    Multiclass,
    String,
    Then,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Directive {
    Define,
    Ifdef,
    Ifndef,
    Else,
    Endif,
}

pub struct Lexer<'a> {
    pub text: &'a str,
    pub file: FileId,
    pub at: usize,
}

impl<'a> Lexer<'a> {
    pub fn token(&mut self, names: &mut Names) -> Result<Spanned<Token>> {
        let starts_line = self.skip_blanks()?;
        let start = self.at;
        let Some(&first) = self.text.as_bytes().get(start) else {
            return Ok(self.since(start).holding(Token::End));
        };
        self.at += 1;
        let token = match first {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => self.word(start, names),
            b']' | b'{' | b'}' | b'(' | b')' | b'<' | b'>' | b':' | b';' | b',' | b'=' | b'?' => {
                Token::Mark(first)
            }
            b'"' => self.string(start).map(|()| Token::String)?,

            b'0'..=b'9' if self.digits_start_a_name(start) => self.word(start, names),
            b'0'..=b'9' => self.number(start)?,
            b'-' | b'+' if self.byte(0).is_ascii_digit() => self.number(start)?,
            b'[' if self.byte(0) == b'{' => self.code(start).map(|()| Token::Code)?,
            b'$' if self.byte(0).is_ascii_alphabetic() || self.byte(0) == b'_' => {
                self.take_word();
                Token::Label
            }
            b'!' => {
                self.take_while(|byte| byte.is_ascii_alphabetic());
                let name = &self.text[start..self.at];
                Token::Operator(Operator::named(name).ok_or_else(|| {
                    let error = self.error(start, format!("unknown operator `{name}`"));
                    error.suggest(name, Operator::NAMES.iter().copied())
                })?)
            }
            b'.' if self.rest().starts_with("..") => {
                self.at += 2;
                Token::Ellipsis
            }
            b'#' if starts_line && let Some(directive) = self.directive() => {
                Token::Directive(directive)
            }
            b'-' | b'+' | b'[' | b'.' | b'#' => Token::Mark(first),
            _ if first == 0 || self.text[start..].starts_with(char::REPLACEMENT_CHARACTER) => {
                return Err(self.error(start, not_utf8(&self.text[..start])));
            }
            _ => {
                let found = self.text[start..].chars().next().unwrap_or_default();
                return Err(self.error(start, format!("unexpected character {found:?}")));
            }
        };
        Ok(self.since(start).holding(token))
    }

    /// Passes over text that the preprocessor leaves out, which need not be TableGen.
    pub fn next_directive(&mut self) -> Result<Option<Spanned<Directive>>> {
        while let Some(length) = memchr(b'\n', self.rest().as_bytes()) {
            self.at += length + 1;
            self.skip_blanks_in_line()?;
            if self.byte(0) == b'#' {
                let start = self.at;
                self.at += 1;
                if let Some(directive) = self.directive() {
                    return Ok(Some(self.since(start).holding(directive)));
                }
            }
        }
        Ok(None)
    }

    /// The name after the `directive`.
    pub fn macro_name(&mut self, directive: Span) -> Result<&'a str> {
        self.take_while(|byte| byte == b' ' || byte == b'\t');
        let name = self.take_word();
        if !name.starts_with(|first: char| !first.is_ascii_digit()) {
            return Err(Error::new(directive, "expected the name of a macro after this"));
        }
        Ok(name)
    }

    pub fn end_directive(&mut self) -> Result<()> {
        self.skip_blanks_in_line()?;
        if self.rest().is_empty() || self.byte(0) == b'\n' || self.rest().starts_with("//") {
            return Ok(());
        }
        Err(self.error(self.at, "only a comment may follow a directive on its line"))
    }

    /// Skips white space and comments. Returns whether the next token is the first of its line.
    pub(super) fn skip_blanks(&mut self) -> Result<bool> {
        let (mut starts_line, mut rest) = (self.at == 0, &self.text.as_bytes()[self.at..]);
        loop {
            match rest {
                [b' ' | b'\t', after @ ..] => rest = after,
                [b'\n', after @ ..] => (starts_line, rest) = (true, after),
                [b'/', b'/', ..] => {
                    rest = &rest[memchr(b'\n', rest).unwrap_or(rest.len())..];
                }
                _ => {
                    self.at = self.text.len() - rest.len();
                    if !rest.starts_with(b"/*") {
                        return Ok(starts_line);
                    }
                    self.block_comment()?;
                    rest = &self.text.as_bytes()[self.at..];
                }
            }
        }
    }

    /// Skips spaces and block comments.
    fn skip_blanks_in_line(&mut self) -> Result<()> {
        loop {
            match (self.byte(0), self.byte(1)) {
                (b' ' | b'\t', _) => self.at += 1,
                (b'/', b'*') => self.block_comment()?,
                _ => return Ok(()),
            }
        }
    }

    fn block_comment(&mut self) -> Result<()> {
        let (start, mut depth) = (self.at, 0_usize);
        loop {
            match &self.text.as_bytes()[self.at..] {
                [b'/', b'*', ..] => (depth, self.at) = (depth + 1, self.at + 2),
                [b'*', b'/', ..] => (depth, self.at) = (depth - 1, self.at + 2),
                [] => return Err(self.error(start, "this `/*` has no `*/`").help("comments nest")),
                _ => self.at += 1,
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }

    /// Reads the directive after a `#`. `None` if the `#` is the paste operator.
    pub(super) fn directive(&mut self) -> Option<Directive> {
        let start = self.at;
        let word = self.take_word();
        let is_whole = matches!(self.byte(0), 0 | b' ' | b'\t' | b'\n' | b'/');
        match word {
            "define" if is_whole => Some(Directive::Define),
            "ifdef" if is_whole => Some(Directive::Ifdef),
            "ifndef" if is_whole => Some(Directive::Ifndef),
            "else" if is_whole => Some(Directive::Else),
            "endif" if is_whole => Some(Directive::Endif),
            _ => {
                self.at = start;
                None
            }
        }
    }

    fn word(&mut self, start: usize, names: &mut Names) -> Token {
        self.take_word();
        Token::Keyword(match &self.text[start..self.at] {
            "assert" => Keyword::Assert,
            "bit" => Keyword::Bit,
            "bits" => Keyword::Bits,
            "class" => Keyword::Class,
            "code" | "string" => Keyword::String,
            "dag" => Keyword::Dag,
            "def" => Keyword::Def,
            "defm" => Keyword::Defm,
            "defset" => Keyword::Defset,
            "deftype" => Keyword::Deftype,
            "defvar" => Keyword::Defvar,
            "dump" => Keyword::Dump,
            "else" => Keyword::Else,
            "field" => Keyword::Field,
            "foreach" => Keyword::Foreach,
            "if" => Keyword::If,
            "in" => Keyword::In,
            "include" => Keyword::Include,
            "int" => Keyword::Int,
            "let" => Keyword::Let,
            "list" => Keyword::List,
            "multiclass" => Keyword::Multiclass,
            "then" => Keyword::Then,
            "true" => return Token::Int(1),
            "false" => return Token::Int(0),
            name => return Token::Name(names.intern(name)),
        })
    }

    /// `2d` is a name, and `0x2d` is a number.
    fn digits_start_a_name(&self, start: usize) -> bool {
        match self.text[start..].trim_start_matches(|c: char| c.is_ascii_digit()).as_bytes() {
            [b'x', next, ..] if next.is_ascii_hexdigit() => false,
            [b'b', b'0' | b'1', ..] | [] => false,
            [next, ..] => next.is_ascii_alphabetic() || *next == b'_',
        }
    }

    fn number(&mut self, start: usize) -> Result<Token> {
        let value = match self.text.as_bytes()[start..] {
            [b'0', b'b', ..] => {
                self.at += 1;
                self.take_while(|byte| byte == b'0' || byte == b'1');
                return Ok(Token::Binary);
            }
            [b'0', b'x', ..] => {
                self.at += 1;
                let digits = self.take_while(|byte| byte.is_ascii_hexdigit());
                u64::from_str_radix(digits, 16).map(u64::cast_signed)
            }
            _ => {
                self.take_while(|byte| byte.is_ascii_digit());
                let digits = &self.text[start..self.at];
                digits.parse().or_else(|_| digits.parse().map(u64::cast_signed))
            }
        };
        value.map(Token::Int).map_err(|_| self.error(start, "this number does not fit in 64 bits"))
    }

    /// Skips the rest of a `[{…}]` literal.
    pub(super) fn code(&mut self, start: usize) -> Result<()> {
        let length = memmem::find(self.rest().as_bytes(), b"}]");
        self.at += 2 + length.ok_or_else(|| self.error(start, "this `[{` has no `}]`"))?;
        Ok(())
    }

    /// Skips the rest of a `"…"` literal, and checks its escapes.
    pub(super) fn string(&mut self, start: usize) -> Result<()> {
        loop {
            let rest = self.rest().as_bytes();
            self.at += memchr3(b'"', b'\\', b'\n', rest).unwrap_or(rest.len());
            match (self.byte(0), self.byte(1)) {
                (b'"', _) => break,
                (b'\\', b'\\' | b'\'' | b'"' | b't' | b'n') => self.at += 2,
                (b'\\', _) => {
                    let error = self.error(self.at, "unknown escape");
                    return Err(error.help(r#"the escapes are \\, \', \", \t and \n"#));
                }
                _ => {
                    let error = self.error(start, "this string does not end on its line");
                    return Err(error.help("text of several lines goes between `[{` and `}]`"));
                }
            }
        }
        self.at += 1;
        Ok(())
    }

    fn take_word(&mut self) -> &'a str {
        self.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    }

    /// `accept` must treat all bytes outside ASCII alike, so that the lexer stops between
    /// characters.
    fn take_while(&mut self, accept: impl Fn(u8) -> bool) -> &'a str {
        let start = self.at;
        self.at += self.text.as_bytes()[start..].iter().take_while(|&&byte| accept(byte)).count();
        &self.text[start..self.at]
    }

    /// The byte at `ahead` bytes from the current position, or zero past the end of the text.
    fn byte(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn since(&self, start: usize) -> Span {
        Span::new(self.file, start..self.at)
    }

    fn error(&self, start: usize, message: impl Into<String>) -> Error {
        Error::new(self.since(start), message)
    }
}
