//! `plansza check`. A file's folder stands for its pack.

use super::say;
use crate::{
    features::catalogue::FileReport,
    level::{CheckedLevel, MAX_CHAIN, Name, PackIndex, Unplayable, check_new_name},
};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anyhow::Result;
use plansza_engine::{LevelText, MAX_LEVEL_BYTES, Problem, reason};
use serde::Serialize;
use std::{
    fs::File,
    io::{IsTerminal, Read},
    path::{Path, PathBuf},
    process::ExitCode,
};

#[derive(clap::Args)]
pub struct Check {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print a JSON array, with one object for each file
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    file: String,
    #[serde(flatten)]
    found: FileReport,
}

impl Check {
    pub fn run(self) -> Result<ExitCode> {
        let mut reports = Vec::new();
        for path in &self.files {
            let (bytes, level) = read_level(path);
            let level = level.and_then(|level| match check_new_name(level.name.as_str()) {
                Ok(()) => Ok(level),
                Err(reason) => Err(Problem::new(1, 1, reason).into()),
            });
            let found = match level {
                Ok(level) => FileReport::playable(&level, &chain_from(&level, path)),
                Err(found) => FileReport::unplayable(
                    &path.file_stem().unwrap_or_default().to_string_lossy(),
                    found,
                ),
            };
            if !self.json {
                let problems = found.errors.iter().map(|error| (Level::ERROR, error));
                let problems =
                    problems.chain(found.warnings.iter().map(|warning| (Level::WARNING, warning)));
                render(path, &bytes, problems, std::io::stdout().is_terminal())
                    .into_iter()
                    .for_each(say);
                say(format!("{}: {}", path.display(), summary(&found)));
            }
            reports.push(Report { file: path.display().to_string(), found });
        }
        if self.json {
            say(serde_json::to_string_pretty(&reports)?);
        }
        Ok(ExitCode::from(u8::from(reports.iter().any(|report| !report.found.errors.is_empty()))))
    }
}

fn summary(FileReport { game, errors, warnings, .. }: &FileReport) -> String {
    let count = |problems: &[Problem], noun| {
        format!("{} {noun}{}", problems.len(), if problems.len() == 1 { "" } else { "s" })
    };
    match game {
        Some(game) if errors.is_empty() => {
            format!("a valid {} level, {}", game.name(), count(warnings, "warning"))
        }
        _ => format!("not a valid level, {}", count(errors, "error")),
    }
}

/// The file's bytes and its level. Of a file that is too large, only enough is read to know that.
pub(super) fn read_level(path: &Path) -> (Vec<u8>, Result<CheckedLevel, Unplayable>) {
    let mut bytes = Vec::new();
    let read = File::open(path)
        .and_then(|file| file.take(MAX_LEVEL_BYTES as u64 + 1).read_to_end(&mut bytes));
    let name = read
        .map_err(|error| {
            reason!("unreadable-file", "the file can't be read: {cause}", cause = error.to_string())
        })
        .and_then(|_| Name::new(&path.file_name().unwrap_or_default().to_string_lossy()));
    let name = name.map_err(|reason| Unplayable::from(Problem::new(1, 1, reason)));
    let level = name.and_then(|name| CheckedLevel::new(name, bytes.clone().into()));
    (bytes, level)
}

/// The level, and those in its folder that it leads to.
fn chain_from(first: &CheckedLevel, path: &Path) -> PackIndex<()> {
    let folder = std::path::absolute(path).and_then(|path| path.with_file_name("").read_dir());
    let mut files: Vec<_> =
        folder.into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    files.sort();
    let mut index = PackIndex::default();
    let mut next = Some(first.clone());
    for _ in 0..MAX_CHAIN {
        let Some(level) = next.take() else { break };
        index.insert(&level.summary, level.next.clone(), ());
        let Some(key) =
            level.next.map(|next| Name::key_of(&next.name)).filter(|key| !index.has(key))
        else {
            break;
        };
        let is_named = |file: &&PathBuf| {
            Name::key_of(&file.file_name().unwrap_or_default().to_string_lossy()) == key
        };
        next = files.iter().filter(is_named).find_map(|file| read_level(file).1.ok());
        if next.is_none() && files.iter().any(|file| is_named(&file) && file.is_file()) {
            index.insert_refused(&key);
        }
    }
    index
}

/// Each problem, with its line of the file and a mark under its column.
pub(super) fn render<'a>(
    path: &Path,
    bytes: &[u8],
    problems: impl Iterator<Item = (Level<'static>, &'a Problem)>,
    colour: bool,
) -> Vec<String> {
    let (text, path) = (LevelText::decode(bytes).ok(), path.to_string_lossy());
    let lines: Vec<_> = text.iter().flat_map(|text| text.as_str().lines()).collect();
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    let show = |(level, problem): (Level<'static>, &Problem)| {
        let snippet = lines.get(problem.line as usize - 1).map(|line| {
            let marked = line.char_indices().nth(problem.column as usize - 1);
            let span = marked.map_or(line.len()..line.len(), |(at, c)| at..at + c.len_utf8());
            Snippet::source(*line)
                .line_start(problem.line as usize)
                .path(&*path)
                .annotation(AnnotationKind::Primary.span(span))
        });
        let title = level.primary_title(&problem.reason.message).id(&*problem.reason.code);
        renderer.render(&[Group::with_title(title).elements(snippet)]) + "\n"
    };
    problems.map(show).collect()
}
