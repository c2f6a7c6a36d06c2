//! The files that were read, and places in them.

use std::fs::File;
use std::io::{self, Read};
use std::ops::{Deref, Range};
use std::path::{Path, PathBuf};
use std::{fmt, hash};

/// Several times a file of 30,000 passes.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// One of the [`Sources`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

/// A place in a file or, inside a macro, a handle that its reader maps back to a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(file: FileId, bytes: Range<usize>) -> Self {
        let narrow = |offset: usize| u32::try_from(offset).unwrap_or(u32::MAX);
        Self { file, start: narrow(bytes.start), end: narrow(bytes.end) }
    }

    /// The handle of the token at `position` in a macro's own table.
    pub fn handle(position: usize) -> Self {
        Self::new(FileId(0), position..position + 1)
    }

    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// `value`, as written here.
    pub fn holding<T>(self, value: T) -> Spanned<T> {
        Spanned { value, span: self }
    }
}

/// A value with the place where it was written. The place takes no part in comparisons.
#[derive(Clone, Copy, Debug)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

/// A name or other text that a diagnostic may point at.
pub type Text = Spanned<String>;

impl<T> Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: PartialEq> PartialEq for Spanned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Eq> Eq for Spanned<T> {}

impl<T: hash::Hash> hash::Hash for Spanned<T> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

impl<T: fmt::Display> fmt::Display for Spanned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

#[derive(Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    /// Without a byte-order mark, and with `\n` for each line end.
    pub text: String,
    /// The include that brought it in.
    pub included_at: Option<Span>,
}

/// Every file that was read, in order.
#[derive(Debug, Default)]
pub struct Sources {
    files: Vec<SourceFile>,
    unreadable: Vec<PathBuf>,
    /// Whether bytes that are not UTF-8 become U+FFFD, in place of an error.
    pub replaces_bad_bytes: bool,
}

impl Sources {
    /// Reads and keeps the file at `path`.
    pub fn load(&mut self, path: &Path, included_at: Option<Span>) -> io::Result<FileId> {
        let text = self.read_file(path)?;
        Ok(self.add(SourceFile { path: path.to_owned(), text, included_at }))
    }

    pub fn add(&mut self, file: SourceFile) -> FileId {
        self.files.push(file);
        FileId(u32::try_from(self.files.len() - 1).unwrap_or(u32::MAX))
    }

    pub fn get(&self, file: FileId) -> &SourceFile {
        &self.files[file.0 as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter()
    }

    /// Notes a path that was wanted, so that a build watches it too.
    pub fn add_unreadable(&mut self, path: &Path) {
        self.unreadable.push(path.to_owned());
    }

    /// Every path that was wanted, readable or not.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.iter().map(|file| &file.path).chain(&self.unreadable).map(PathBuf::as_path)
    }

    /// [`Self::read_text`] for the file at `path`.
    pub fn read_file(&self, path: &Path) -> io::Result<String> {
        let file = File::open(path)?;
        let size = file.metadata()?.len().min(MAX_FILE_BYTES);
        self.read_text(file, usize::try_from(size).unwrap_or(0))
    }

    /// Reads about `size` bytes of UTF-8, in the form of [`SourceFile::text`].
    pub fn read_text(&self, reader: impl Read, size: usize) -> io::Result<String> {
        let (mut reader, mut bytes) = (reader.take(MAX_FILE_BYTES + 1), Vec::with_capacity(size));
        reader.read_to_end(&mut bytes)?;
        if reader.limit() == 0 {
            return Err(io::Error::other(format!("a file may hold {} MiB", MAX_FILE_BYTES >> 20)));
        }
        let mut text = match String::from_utf8(bytes) {
            Ok(text) => text,
            Err(bad) if self.replaces_bad_bytes => String::from_utf8_lossy(bad.as_bytes()).into(),
            Err(bad) => return Err(io::Error::other(format!("it is not UTF-8: {bad}"))),
        };
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
    }
}
