//! The mistakes of a file, set beside their lines as a compiler sets them.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::wording::{is_control, printable};

/// The most mistakes that are shown. The rest are counted.
const MOST_SHOWN: usize = 200;
/// The most characters of a line that are kept before a mistake, of the mistake, and after it.
const CONTEXT: [usize; 3] = [400, 60, 100];

/// The bytes of a mistake, its message and its advice.
pub type Entry = (Option<Range<usize>>, String, Option<String>);

/// Why a file cannot be used. It holds no character that a terminal would act on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Report {
    file: String,
    findings: Vec<Finding>,
    unshown: usize,
}

/// One mistake of a [`Report`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// What is wrong.
    pub message: String,
    /// How to put it right.
    pub help: Option<String>,
    excerpt: Option<Excerpt>,
}

/// The line of a mistake, clipped.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    line: usize,
    column: usize,
    /// Whether the start of the line is in `text`, so that the printer can count the column.
    is_whole: bool,
    text: String,
    marked: Range<usize>,
}

impl Finding {
    /// Its line and its column, from 1, unless it is about the whole file.
    pub fn position(&self) -> Option<(usize, usize)> {
        let excerpt = self.excerpt.as_ref()?;
        Some((excerpt.line, excerpt.column))
    }
}

impl Report {
    /// Sets mistakes beside their lines of `text`.
    pub fn new(text: &str, entries: impl IntoIterator<Item = Entry>) -> Self {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by_key(|(span, ..)| span.as_ref().map(|span| span.start));
        entries.dedup();
        let unshown = entries.len().saturating_sub(MOST_SHOWN);
        let finding = |(span, message, help): Entry| Finding {
            message: printable(&message),
            help: help.as_deref().map(printable),
            excerpt: span.map(|span| Excerpt::new(text, span)),
        };
        Self {
            file: "level".into(),
            findings: entries.into_iter().take(MOST_SHOWN).map(finding).collect(),
            unshown,
        }
    }

    /// A report of one thing that is wrong with a file as a whole.
    pub fn of_file(message: impl Into<String>) -> Self {
        Self::new("", [(None, message.into(), None)])
    }

    /// Names the file that it is about.
    pub fn in_file(self, name: &str) -> Self {
        Self {
            file: printable(name),
            ..self
        }
    }

    /// Its mistakes, in the order of the file.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// How many mistakes there are, shown or not.
    pub fn count(&self) -> usize {
        self.findings.len() + self.unshown
    }

    /// Its text, with the escape sequences that colour it.
    pub fn coloured(&self) -> String {
        self.render(&Renderer::styled())
    }

    /// Its text, for a screen that is `columns` wide.
    pub fn fitted(&self, columns: usize) -> String {
        self.render(&Renderer::plain().term_width(columns))
    }

    fn render(&self, renderer: &Renderer) -> String {
        let groups = self.findings.iter().map(|finding| self.group(finding));
        let rest = format!("{} more mistakes are not shown", self.unshown);
        let rest = (self.unshown > 0).then(|| Group::with_title(Level::NOTE.primary_title(rest)));
        let render = |group| renderer.render(&[group]);
        let blocks: Vec<_> = groups.chain(rest).map(render).collect();
        blocks.join("\n\n")
    }

    fn group<'a>(&'a self, finding: &'a Finding) -> Group<'a> {
        let title = Level::ERROR.primary_title(&finding.message);
        let origin = Origin::path(&self.file);
        let group = match &finding.excerpt {
            None => title.element(origin),
            Some(excerpt) => {
                let mark = AnnotationKind::Primary.span(excerpt.marked.clone());
                let snippet = Snippet::source(&excerpt.text).line_start(excerpt.line);
                match excerpt.is_whole {
                    true => title.element(snippet.path(&self.file).annotation(mark)),
                    false => title
                        .element(origin.line(excerpt.line).char_column(excerpt.column))
                        .element(snippet.annotation(mark)),
                }
            }
        };
        group.elements(finding.help.iter().map(|help| Level::HELP.message(help)))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl Excerpt {
    /// Takes the first line of `span`.
    fn new(text: &str, span: Range<usize>) -> Self {
        let (above, below) = text.split_at(text.floor_char_boundary(span.start));
        let before = above.rsplit('\n').next().unwrap_or("");
        let rest = below.lines().next().unwrap_or("");
        let (marked, after) = rest.split_at(rest.floor_char_boundary(span.len()));

        let column = before.chars().count();
        let shown = |text: &str| text.replace(|it| it != '\t' && is_control(it), "\u{fffd}");
        let mut line = match before.char_indices().nth_back(CONTEXT[0]) {
            Some((cut, _)) => format!("...{}", shown(&before[cut..])),
            None => shown(before),
        };
        let start = line.len();
        let mut append = |text: &str, most: usize| {
            let cut = text.char_indices().nth(most).map(|(cut, _)| cut);
            line += &shown(&text[..cut.unwrap_or(text.len())]);
            line.extend(cut.map(|_| "..."));
            line.len()
        };
        let end = append(marked, CONTEXT[1]);
        append(after, CONTEXT[2]);
        Self {
            line: above.matches('\n').count() + 1,
            column: column + 1,
            is_whole: column <= CONTEXT[0],
            text: line,
            marked: start..end,
        }
    }
}
