//! The preprocessor makes one stream of tokens from a file and its includes. An include or a
//! directive may stand between any two tokens.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::lexer::{Directive, Keyword, Lexer, Token};
use super::strings::unescape;
use super::{Library, Names};
use crate::read::tablegen::{Error, Result, is_own, limits};
use crate::source::{FileId, Sources, Span, Spanned};

/// Opening a file counts as this much text, so that the limit also ends a flood of empty files.
const INCLUDE_BYTES: usize = 1 << 10;

pub struct Preprocessor<'a> {
    pub library: &'a mut Library,
    pub sources: &'a mut Sources,
    /// The input file, where reading starts.
    pub root: FileId,
    current: OpenFile,
    includers: Vec<OpenFile>,
    macros: FxHashSet<String>,
    /// The size of the input and of each include so far, without the branches that were skipped.
    pub bytes: usize,
    /// How many directives, includes and ends of files have passed.
    pub interruptions: usize,
}

struct OpenFile {
    file: FileId,
    at: usize,
    regions: Vec<Region>,
    is_library: bool,
}

/// What stands between an `#ifdef` or `#ifndef` and its `#endif`.
#[derive(Clone, Copy)]
struct Region {
    /// The directive that starts the current branch.
    branch: Spanned<Directive>,
    /// Whether `-D` chooses the branch. A `#define` does for an include guard.
    is_configured: bool,
}

impl OpenFile {
    fn new(file: FileId, is_library: bool) -> Self {
        Self { file, at: 0, regions: Vec::new(), is_library }
    }

    fn lex<'s, T>(&mut self, sources: &'s Sources, read: impl FnOnce(&mut Lexer<'s>) -> T) -> T {
        let mut lexer = Lexer { text: &sources.get(self.file).text, file: self.file, at: self.at };
        let result = read(&mut lexer);
        self.at = lexer.at;
        result
    }
}

impl<'a> Preprocessor<'a> {
    pub fn new(file: FileId, library: &'a mut Library, sources: &'a mut Sources) -> Self {
        Self {
            macros: library.defines.iter().cloned().collect(),
            bytes: sources.get(file).text.len(),
            library,
            sources,
            root: file,
            current: OpenFile::new(file, false),
            includers: Vec::new(),
            interruptions: 0,
        }
    }

    /// It is kept out of line, because the parser's many looks at the same token then cost little.
    #[inline(never)]
    pub fn token(&mut self) -> Result<Spanned<Token>> {
        loop {
            let token = self.raw_token()?;
            match *token {
                Token::Directive(directive) => self.directive(token.span.holding(directive))?,
                Token::Keyword(Keyword::Include) => self.include()?,
                Token::End if let Some(region) = self.current.regions.last() => {
                    return Err(unclosed(region.branch.span));
                }
                Token::End if let Some(includer) = self.includers.pop() => self.current = includer,
                _ => return Ok(token),
            }
            self.interruptions += 1;
        }
    }

    pub fn text(&self, span: Span) -> &str {
        &self.sources.get(span.file).text[span.bytes()]
    }

    pub fn is_in_library(&self) -> bool {
        self.current.is_library
    }

    pub fn move_to(&mut self, file: FileId, at: usize) {
        (self.current.file, self.current.at) = (file, at);
    }

    /// Runs `read` on the text ahead without consuming it. Also returns the byte where `read`
    /// stopped.
    pub fn look_ahead<T>(&mut self, read: impl FnOnce(&mut Lexer, &mut Names) -> T) -> (T, usize) {
        let at = self.current.at;
        let result = self.current.lex(self.sources, |lexer| read(lexer, &mut self.library.names));
        (result, std::mem::replace(&mut self.current.at, at))
    }

    fn raw_token(&mut self) -> Result<Spanned<Token>> {
        self.current.lex(self.sources, |lexer| lexer.token(&mut self.library.names))
    }

    fn directive(&mut self, directive: Spanned<Directive>) -> Result<()> {
        let name = self.current.lex(self.sources, |lexer| {
            let has_name = !matches!(*directive, Directive::Else | Directive::Endif);
            let name = if has_name { lexer.macro_name(directive.span)? } else { "" };
            lexer.end_directive().map(|()| name)
        })?;
        let regions = &mut self.current.regions;
        match *directive {
            Directive::Define => drop(self.macros.insert(name.to_owned())),
            Directive::Ifdef | Directive::Ifndef => {
                let is_defined = self.macros.contains(name);
                let is_configured = !is_defined || self.library.defines.iter().any(|it| it == name);
                regions.push(Region { branch: directive, is_configured });
                if is_defined != (*directive == Directive::Ifdef) {
                    self.skip_branch(directive.span)?;
                }
            }
            Directive::Else | Directive::Endif => {
                self.library
                    .branch_ends
                    .extend(regions.last().map(|open| (open.branch.span, directive)));
                if self.end_branch(directive)? {
                    self.skip_branch(directive.span)?;
                }
            }
        }
        Ok(())
    }

    /// Takes an `#else` or `#endif`, and says whether another branch starts.
    fn end_branch(&mut self, directive: Spanned<Directive>) -> Result<bool> {
        match (self.current.regions.pop(), *directive) {
            (None, _) => Err(Error::new(directive.span, "no `#ifdef` or `#ifndef` is open here")),
            (Some(Region { branch, .. }), Directive::Else) if *branch == Directive::Else => {
                Err(Error::new(directive.span, "a second `#else`")
                    .related(branch.span, "the first"))
            }
            (Some(region), Directive::Else) => {
                self.current.regions.push(Region { branch: directive, ..region });
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    /// Skips a branch that is not taken. The branch's end is cached, because a guarded file is
    /// skipped whole each time it is included again.
    fn skip_branch(&mut self, start: Span) -> Result<()> {
        let end = if let Some(&end) = self.library.branch_ends.get(&start) {
            end
        } else {
            let end = self.current.lex(self.sources, |lexer| branch_end(lexer, start))?;
            self.library.branch_ends.insert(start, end);
            end
        };
        let skipped = Span::new(start.file, start.bytes().end..end.span.bytes().start);
        if self.current.regions.last().is_some_and(|region| region.is_configured)
            && (!self.current.is_library || self.text(skipped).contains("Pass<"))
        {
            self.library.left_out.insert(start);
        }
        self.bytes -= skipped.bytes().len();
        self.current.at = end.span.bytes().end;
        self.current.lex(self.sources, Lexer::end_directive)?;
        self.end_branch(end).map(drop)
    }

    fn include(&mut self) -> Result<()> {
        let Spanned { value: Token::String, span } = self.raw_token()? else {
            let at = Span::new(self.current.file, self.current.at - 1..self.current.at);
            return Err(Error::new(at, "expected a file name in quotes after `include`"));
        };
        limits::INCLUDE_DEPTH.check(self.includers.len() + 1, span)?;
        let file = self.find(&unescape(self.text(span)), span)?;
        // The new file is not held against the limit yet, since its guard may skip all of it.
        limits::INPUT.check(self.bytes, span)?;
        self.bytes += self.sources.get(file).text.len() + INCLUDE_BYTES;
        let included = OpenFile::new(file, !is_own(file, self.root, self.sources));
        self.includers.push(std::mem::replace(&mut self.current, included));
        Ok(())
    }

    /// Looks for an included file where llvm-tblgen does, and then beside the including file.
    fn find(&mut self, name: &str, span: Span) -> Result<FileId> {
        let mut folders = vec![PathBuf::new()];
        folders.extend_from_slice(&self.library.folders);
        let beside = self.sources.get(span.file).path.parent().map(Path::to_owned);
        folders.extend(beside.filter(|beside| !folders.contains(beside)));
        for folder in &folders {
            if let Some(file) = self.load(folder.join(name), span)? {
                return Ok(file);
            }
        }
        for folder in &folders {
            self.sources.add_watched(&folder.join(name));
        }
        let others = folders[1..].iter().map(|folder| format!(", `{}`", folder.display()));
        let others: String = others.collect();
        let help = format!("searched the current folder{others}; `-I` adds a folder");
        Err(Error::new(span, format!("cannot find `{name}`")).help(help))
    }

    fn load(&mut self, path: PathBuf, span: Span) -> Result<Option<FileId>> {
        use ErrorKind::{IsADirectory, NotADirectory, NotFound};
        if let Some(&file) = self.library.by_path.get(&path) {
            return Ok(file);
        }
        let file = match self.sources.load(&path, Some(span)) {
            Ok(file) => Some(file),
            Err(error) if matches!(error.kind(), NotFound | IsADirectory | NotADirectory) => None,
            Err(error) => {
                self.sources.add_watched(&path);
                return Err(Error::new(span, format!("cannot read `{}`: {error}", path.display())));
            }
        };
        self.library.by_path.insert(path, file);
        Ok(file)
    }
}

/// The `#else` or `#endif` that ends the branch which begins at `start`.
fn branch_end(lexer: &mut Lexer, start: Span) -> Result<Spanned<Directive>> {
    let mut depth = 0_usize;
    loop {
        let directive = lexer.next_directive()?.ok_or_else(|| unclosed(start))?;
        match *directive {
            Directive::Else | Directive::Endif if depth == 0 => return Ok(directive),
            Directive::Ifdef | Directive::Ifndef => depth += 1,
            Directive::Endif => depth -= 1,
            Directive::Else | Directive::Define => {}
        }
    }
}

fn unclosed(region: Span) -> Error {
    Error::new(region, "this has no `#endif` in its file")
}
