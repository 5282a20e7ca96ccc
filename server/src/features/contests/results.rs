//! A contest's results as a CSV file.
//!
//! It holds only whole numbers and text, which every spreadsheet reads alike in every language.

use super::organising::Organised;
use crate::{
    features::Result,
    runtime::{Effort, Node},
};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct CsvOptions {
    /// A Polish spreadsheet expects `;`.
    #[serde(default)]
    #[param(inline)]
    separator: Separator,
    /// Of the first row.
    #[serde(default)]
    #[param(inline)]
    language: Language,
}

#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
enum Separator {
    #[default]
    #[serde(rename = ",")]
    Comma,
    #[serde(rename = ";")]
    Semicolon,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Language {
    #[default]
    En,
    Pl,
}

impl Organised {
    pub async fn results(&self, node: &Node, options: CsvOptions) -> Result<Vec<u8>> {
        let write = || self.write_csv(options).expect("it writes to memory");
        Ok(node.pool.requests.run(Effort::Light, write).await?)
    }

    fn write_csv(&self, CsvOptions { separator, language }: CsvOptions) -> csv::Result<Vec<u8>> {
        let (contest, mut file) = (&self.0, Vec::from(BYTE_ORDER_MARK));
        let mut table = csv::WriterBuilder::new()
            .delimiter(match separator {
                Separator::Comma => b',',
                Separator::Semicolon => b';',
            })
            .terminator(csv::Terminator::CRLF)
            .from_writer(&mut file);
        let headings = match language {
            Language::En => ["place", "nickname", "won", "turns", "seconds", "bot"],
            Language::Pl => ["miejsce", "pseudonim", "wygrane", "tury", "sekundy", "bot"],
        };
        let titles = contest.levels.iter().map(|level| {
            let polish = level.summary.title_pl.as_ref().filter(|_| language == Language::Pl);
            as_text(polish.unwrap_or(&level.summary.title))
        });
        table.write_record(headings.into_iter().map(String::from).chain(titles))?;
        let number = |value: Option<i64>| value.map(|value| value.to_string()).unwrap_or_default();
        for (index, entrant) in contest.entrants.iter().enumerate() {
            let starts_ms = contest.row.starts_ms.filter(|_| entrant.won > 0);
            let sums = [
                contest.place(index).to_string(),
                as_text(&entrant.nickname),
                entrant.won.to_string(),
                entrant.turns.to_string(),
                number(starts_ms.map(|starts_ms| (entrant.reached_ms - starts_ms) / 1000)),
                entrant.bot.to_string(),
            ];
            let levels = (1..=contest.levels.len())
                .map(|level| number(entrant.opened(level).and_then(|opened| opened.best_turns)));
            table.write_record(sums.into_iter().chain(levels))?;
        }
        table.flush()?;
        drop(table);
        Ok(file)
    }
}

/// Puts an apostrophe wherever a spreadsheet could begin to read a formula, a number or a date. That
/// includes the places where it would split the text if it expects the other separator.
fn as_text(text: &str) -> String {
    let is_formula =
        |part: &str| part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    let parts = text.split_inclusive([',', ';']).enumerate().map(|(index, part)| {
        let needs_mark = is_formula(part) || index == 0 && is_like_a_value(text);
        if needs_mark { format!("'{part}") } else { part.into() }
    });
    parts.collect()
}

/// Such as `007`, `Jan 2` or `TRUE`, in English or in Polish.
fn is_like_a_value(text: &str) -> bool {
    const MONTHS: &str = "january february march april may june july august september october \
        november december styczeń luty marzec kwiecień maj czerwiec lipiec sierpień wrzesień \
        październik listopad grudzień";
    let text = text.to_lowercase();
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
    let is_month = word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word));
    let is_date =
        is_month && rest.contains(char::is_numeric) && !rest.contains(char::is_alphabetic);
    word.is_empty() || is_date || ["true", "false", "prawda", "fałsz"].contains(&&*text)
}

#[test]
fn a_spreadsheet_reads_every_name_as_text() {
    for (name, cell) in [
        ("Żaneta K", "Żaneta K"),
        ("Nowak, Jan", "Nowak, Jan"),
        ("=1+1", "'=1+1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("007", "'007"),
        ("1/2", "'1/2"),
        ("Jan", "Jan"),
        ("Janek 2", "Janek 2"),
        ("Jan 2", "'Jan 2"),
        ("paź-27", "'paź-27"),
        ("PRAWDA", "'PRAWDA"),
        ("a;=1+1, -2", "a;'=1+1,' -2"),
    ] {
        assert_eq!(as_text(name), cell);
    }
}
