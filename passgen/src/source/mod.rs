//! The files that were read, and places in them.

mod excerpt;

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::ops::{Deref, Range};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::{fmt, hash};

pub use excerpt::Excerpt;

/// Several times a file of 30,000 passes.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// Where the ids of [shared](Sources::share) files start.
const FIRST_SHARED: u32 = 1 << 31;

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
    /// The place of what passgen knows by itself, which is in no file.
    pub const BUILT_IN: Self = Self { file: FileId(u32::MAX), start: 0, end: 0 };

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

    /// The empty span at which this one starts.
    pub fn start(self) -> Self {
        Self { end: self.start, ..self }
    }

    pub fn contains(self, inner: Self) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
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

impl Default for Text {
    fn default() -> Self {
        Span::BUILT_IN.holding(String::new())
    }
}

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
    /// The id of the first of `files`.
    first: u32,
    /// The files of an earlier reading whose result this run uses.
    shared: Option<Arc<Sources>>,
    /// For each of `files`, once it was asked for.
    real_folders: Vec<OnceLock<Vec<PathBuf>>>,
    unsaved: Vec<FileId>,
    /// The paths that were wanted, and whose text is not among `files`.
    watched: Vec<PathBuf>,
    /// Texts that stand in for files, by [`Self::identity`].
    drafts: HashMap<PathBuf, String>,
    /// Whether bytes that are not UTF-8 become U+FFFD, in place of an error.
    pub replaces_bad_bytes: bool,
    has_replaced_bytes: AtomicBool,
}

impl Sources {
    /// Sources whose ids differ from those of any run, so that later runs can [share](Self::share) them.
    pub fn to_be_shared() -> Self {
        Self { first: FIRST_SHARED, ..Self::default() }
    }

    pub fn share(&mut self, shared: Arc<Self>) {
        self.shared = Some(shared);
    }

    /// Whether this run has read `file` itself.
    pub fn is_own(&self, file: FileId) -> bool {
        file.0.checked_sub(self.first).is_some_and(|at| (at as usize) < self.files.len())
    }

    /// The sources that have `file`, and its position there.
    fn home(&self, file: FileId) -> (&Self, usize) {
        let home = self.shared.as_deref().filter(|_| file.0 >= FIRST_SHARED).unwrap_or(self);
        (home, file.0.wrapping_sub(home.first) as usize)
    }

    /// Reads and keeps the file at `path`.
    pub fn load(&mut self, path: &Path, included_at: Option<Span>) -> io::Result<FileId> {
        let text = self.read_file(path)?;
        Ok(self.add(SourceFile { path: path.to_owned(), text, included_at }))
    }

    pub fn add(&mut self, file: SourceFile) -> FileId {
        self.files.push(file);
        self.real_folders.push(OnceLock::new());
        FileId(u32::try_from(self.files.len() - 1).map_or(u32::MAX, |at| self.first + at))
    }

    /// Keeps a `text` that is in no file. Messages call it `<name>`.
    pub fn add_unsaved(&mut self, name: &str, text: String) -> FileId {
        let file =
            self.add(SourceFile { path: format!("<{name}>").into(), text, included_at: None });
        self.unsaved.push(file);
        file
    }

    /// `None` in a macro, which reads no files.
    pub fn try_get(&self, file: FileId) -> Option<&SourceFile> {
        let (home, at) = self.home(file);
        home.files.get(at)
    }

    pub fn get(&self, file: FileId) -> &SourceFile {
        let (home, at) = self.home(file);
        &home.files[at]
    }

    /// The first that this run has read from the file with this [identity](Self::identity).
    pub fn find(&self, identity: &Path) -> Option<FileId> {
        let is_meant = |file: &SourceFile| self.identity(&file.path).is_ok_and(|it| it == identity);
        (self.first..).zip(&self.files).find(|(_, file)| is_meant(file)).map(|(id, _)| FileId(id))
    }

    pub fn is_saved(&self, file: FileId) -> bool {
        !self.home(file).0.unsaved.contains(&file)
    }

    /// The [`real_folder`] of `file` and, if it is a link, that of its target.
    pub fn real_folders(&self, file: FileId) -> &[PathBuf] {
        let (home, at) = self.home(file);
        home.real_folders[at].get_or_init(|| {
            let path = &self.get(file).path;
            let target = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
            [path].into_iter().chain(&target).map(|path| real_folder(path)).collect()
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter()
    }

    /// Makes `path` read as `text`, to try a file before it is written.
    pub fn add_draft(&mut self, path: &Path, text: String) {
        self.drafts.insert(path.canonicalize().unwrap_or_else(|_| path.to_owned()), text);
    }

    /// The text that stands in for the file at `path`.
    pub fn draft(&self, path: &Path) -> Option<&str> {
        let identity = (!self.drafts.is_empty()).then(|| self.identity(path).ok())??;
        self.drafts.get(&identity).map(String::as_str)
    }

    /// The one name of the file at `path`, however that is spelt.
    pub fn identity(&self, path: &Path) -> io::Result<PathBuf> {
        if self.drafts.contains_key(path) { Ok(path.to_owned()) } else { path.canonicalize() }
    }

    /// Notes a path that was wanted, so that a build watches it too.
    pub fn add_watched(&mut self, path: &Path) {
        self.watched.push(path.to_owned());
    }

    /// Every path that was wanted, readable or not.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let saved = (self.first..).zip(&self.files).filter(|(id, _)| self.is_saved(FileId(*id)));
        saved.map(|(_, file)| &file.path).chain(&self.watched).map(PathBuf::as_path)
    }

    /// Whether a U+FFFD in any text may stand for a byte that was not UTF-8.
    pub fn has_replaced_bytes(&self) -> bool {
        self.has_replaced_bytes.load(Ordering::Relaxed)
    }

    /// [`Self::read_text`] for the file at `path`.
    pub fn read_file(&self, path: &Path) -> io::Result<String> {
        if let Some(draft) = self.draft(path) {
            return self.read_text(draft.as_bytes(), draft.len());
        }
        let file = File::open(path)?;
        let size = file.metadata()?.len().min(MAX_FILE_BYTES);
        self.read_text(file, usize::try_from(size).unwrap_or(0))
    }

    /// Reads about `size` bytes of UTF-8, in the form of [`SourceFile::text`].
    pub fn read_text(&self, reader: impl Read, size: usize) -> io::Result<String> {
        let (mut reader, mut bytes) = (reader.take(MAX_FILE_BYTES + 1), Vec::with_capacity(size));
        reader.read_to_end(&mut bytes)?;
        if reader.limit() == 0 {
            let most = MAX_FILE_BYTES >> 20;
            return Err(io::Error::other(format!("a file may hold {most} MiB: split it")));
        }
        let mut text = match String::from_utf8(bytes) {
            Ok(text) => text,
            Err(bad) if self.replaces_bad_bytes => {
                self.has_replaced_bytes.store(true, Ordering::Relaxed);
                String::from_utf8_lossy(bad.as_bytes()).into()
            }
            Err(bad) => {
                let before = &bad.as_bytes()[..bad.utf8_error().valid_up_to()];
                let before = with_plain_line_ends(String::from_utf8_lossy(before).into());
                return Err(io::Error::other(not_utf8(&before)));
            }
        };
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Ok(with_plain_line_ends(text))
    }
}

fn with_plain_line_ends(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// What to say of a file that stops being UTF-8 after the text `before`.
pub fn not_utf8(before: &str) -> String {
    format!("line {} is not UTF-8: save it as UTF-8", before.matches('\n').count() + 1)
}

/// [`not_utf8`] for the first zero byte of a text that its parser refused. UTF-16 with no byte-order
/// mark passes for UTF-8 that is full of those.
pub fn zero_byte_advice(text: &str) -> Option<String> {
    text.split_once('\0').map(|(before, _)| not_utf8(before))
}

/// The folder that holds `path`, under its one real name if it exists.
pub fn real_folder(path: &Path) -> PathBuf {
    let folder = path.with_file_name(".");
    folder.canonicalize().unwrap_or(folder)
}
