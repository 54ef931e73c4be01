//! The limits on how much a file holds, found before the parser spends memory on it.

use toml_parser::lexer::TokenKind;

use super::Report;

/// The most words, numbers, signs and gaps in a file. Each costs the parser about 100 bytes.
pub const MAX_TOKENS: usize = 1_000_000;
/// The most tables in a file. Each costs nearly 2,000 bytes, however little it holds.
pub const MAX_TABLES: usize = 70_000;

/// Refuses a text that is past either limit.
///
/// A table is opened by a brace, a bracket that begins a line, or a dot that is not in a decimal.
pub(super) fn weigh(text: &str) -> Result<(), Report> {
    use TokenKind::{Dot, LeftCurlyBracket, LeftSquareBracket, Newline, Whitespace};

    let (mut tables, mut last_two) = (0, [Newline; 2]);
    for (count, token) in toml_parser::Source::new(text).lex().enumerate() {
        let span = token.span().start()..token.span().end();
        let follows_digit = || text[..span.start].ends_with(|it: char| it.is_ascii_digit());
        tables += usize::from(match token.kind() {
            LeftCurlyBracket => true,
            LeftSquareBracket => last_two[1] == Newline,
            Dot => !follows_digit() || last_two[0] == Dot,
            _ => false,
        });
        if token.kind() != Whitespace {
            last_two = [last_two[1], token.kind()];
        }
        let limit = match count {
            MAX_TOKENS.. => format!("{MAX_TOKENS} words and signs"),
            _ if tables > MAX_TABLES => format!("{MAX_TABLES} tables"),
            _ => continue,
        };
        let message = format!("the file passes the limit of {limit} here");
        return Err(Report::new(text, [(Some(span), message, None)]));
    }
    Ok(())
}
