//! The insights in words and tables, which the terminal and the page both show.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use lossage_files::printable;
use lossage_notation::san;

use super::record::LAST_MOVE_OF_OPENING;
use super::repertoire::Leaver;
use super::weakness::{Comparison, LEAST_GAMES, Standing, Weakness};
use super::{Example, Exit, Group, Insights, LEAST_MOVES, Recurrence, Tally, by_cost};

const RESULT_COLUMNS: &[&str] = &["Games", "W-D-L", "Score", "Errors"];
const TIME_COLUMNS: &[&str] = &["Moves", "Cost", "Errors"];
const WIDTH: usize = 100;
const EXAMPLES_IN_TEXT: usize = 3;

#[derive(Default)]
pub(crate) struct Section {
    pub(crate) id: &'static str,
    pub(crate) title: &'static str,
    /// What the figures say, and how to read them.
    pub(crate) findings: Vec<String>,
    pub(crate) legend: String,
    pub(crate) columns: &'static [&'static str],
    pub(crate) rows: Vec<Row>,
    /// The rows past this number are the lesser ones.
    pub(crate) chief_rows: usize,
}

#[derive(Default)]
pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) cells: Vec<String>,
    /// The last cell as a number, for a bar.
    pub(crate) size: f64,
    pub(crate) note: String,
    pub(crate) examples: Vec<Arc<Example>>,
}

impl Section {
    fn new(id: &'static str, title: &'static str, columns: &'static [&'static str], rows: Vec<Row>) -> Self {
        Self { id, title, columns, chief_rows: rows.len(), rows, ..Self::default() }
    }

    /// The length of a row's bar, from 0 to 1.
    pub(crate) fn bar(&self, row: &Row) -> f64 {
        let chief = self.rows.iter().take(self.chief_rows);
        (row.size / chief.map(|row| row.size).fold(f64::MIN_POSITIVE, f64::max)).min(1.0)
    }
}

impl Insights {
    /// Sentences on all the games.
    pub(crate) fn overview(&self) -> Vec<String> {
        let Tally { games, wins, draws, losses, score, accuracy, .. } = self.total;
        let mut figures = vec![format!("{}: {wins} won, {draws} drawn, {losses} lost", count(games, "game"))];
        figures.extend(score.map(|score| format!("score {score:.0}%")));
        figures.extend(accuracy.map(|accuracy| format!("accuracy {accuracy:.0}%")));
        let mut sentences = vec![figures.join("; ") + ".", compared(&self.overall, "mistakes and blunders ")];
        sentences
            .extend(self.compared_at.map(|it| format!("Usual means in rapid games on Lichess, at a rating of {it}.")));
        if self.is_of_chess_com {
            sentences
                .push("Chess.com's ratings are on another scale than Lichess's; --rating names yours there.".into());
        }
        sentences
    }

    pub(crate) fn sections(&self) -> Vec<Section> {
        let mut sections = vec![self.weaknesses(), self.positions()];
        sections.extend(self.repertoire.as_deref().map(|exits| self.exits(exits)));
        sections.extend([self.conversion(), self.stages(), self.openings()]);
        sections.extend(self.clock());
        sections.push(self.trend());
        sections
    }

    fn weaknesses(&self) -> Section {
        const CHIEF: usize = 6;
        let row = |weakness: &Weakness| Row {
            name: weakness.heading.clone(),
            cells: vec![weakness.count.to_string(), format!("{:.1}", weakness.cost)],
            size: weakness.cost,
            note: compared(&weakness.comparison, ""),
            examples: weakness.examples.clone(),
        };
        let standing = |standing| {
            let such = self.weaknesses.iter().filter(|weakness| weakness.comparison.for_rating == standing);
            let headings: Vec<_> = such.map(|weakness| weakness.heading.to_lowercase()).collect();
            (!headings.is_empty()).then(|| headings.join(", "))
        };
        let mut findings = vec![match self.weaknesses.first() {
            Some(first) => format!(
                "The costliest: {}, with {:.0}% of the {:.1} points that your errors gave away.",
                first.heading.to_lowercase(),
                100.0 * first.cost / self.total.cost.max(0.01),
                self.total.cost
            ),
            None => "No error has a reason that can be named.".to_owned(),
        }];
        findings.extend(standing(Standing::More).map(|list| format!("More than usual for your rating: {list}.")));
        findings.extend(standing(Standing::Fewer).map(|list| format!("Fewer than usual: {list}.")));
        if self.compared_at.is_none() {
            findings.push("The games have no rating to compare you by; --rating gives one.".to_owned());
        } else if self.total.games < LEAST_GAMES {
            findings.push("These are too few games to tell a habit from chance.".to_owned());
        }
        let rows = self.weaknesses.iter().map(row).collect();
        Section {
            findings,
            legend: "The cost is in points: turning a sure win into a sure loss costs 1. The rates leave out inaccuracies and \
                     oversights.".to_owned(),
            chief_rows: CHIEF,
            ..Section::new("weaknesses", "What costs you most", &["Times", "Cost"], rows)
        }
    }

    fn positions(&self) -> Section {
        let row = |position: &Recurrence| {
            let verdict = &position.examples[0].verdict;
            let mut played: Vec<_> = position.examples.iter().map(|it| first_move(it)).collect();
            played.sort();
            played.dedup();
            let better = verdict.better().map(|line| san::line(&verdict.before, &line.moves[..1]));
            let better = better.map(|better| format!("; better is {better}")).unwrap_or_default();
            let place = if position.line.is_empty() { "At the start" } else { "After " };
            Row {
                name: played.join(", "),
                cells: vec![position.reached.to_string(), position.wrong.to_string(), format!("{:.1}", position.cost)],
                size: position.cost,
                note: format!("{place}{}{better}.", position.line),
                examples: position.examples.clone(),
            }
        };
        let none = self.positions.is_empty().then(|| "You went wrong in no position more than once.".to_owned());
        let rows = self.positions.iter().map(row).collect();
        Section {
            findings: none.into_iter().collect(),
            chief_rows: 5,
            ..Section::new("positions", "Positions that you keep getting wrong", &["Reached", "Wrong", "Cost"], rows)
        }
    }

    fn exits(&self, exits: &[Exit]) -> Section {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for exit in exits.iter().filter(|exit| exit.left_by != Leaver::Nobody) {
            let key = exit.example.as_ref().map(|example| (example.verdict.before.key(), first_move(example)));
            groups.entry((exit.left_by, key)).or_default().push(exit);
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.sort_by_key(|group| (Reverse(group.len()), group[0].left_by, group[0].ply));
        let row = |group: &Vec<&Exit>| {
            let examples = by_cost(group.iter().filter_map(|exit| exit.example.clone()).collect());
            let who = if group[0].left_by == Leaver::Player { "You" } else { "The opponent" };
            Row {
                name: format!("{who} played {}", first_move(&examples[0])),
                cells: vec![group.len().to_string()],
                size: group.len() as f64,
                note: format!("{}, where your lines have {}.", group[0].line, group[0].expected.join(" or ")),
                examples,
            }
        };
        let [you, opponent, nobody] = [Leaver::Player, Leaver::Opponent, Leaver::Nobody]
            .map(|leaver| exits.iter().filter(|exit| exit.left_by == leaver).count());
        let mut findings = vec![format!(
            "You left your lines in {}, and the opponent in {opponent}; {nobody} followed them to the end.",
            count(you, "game")
        )];
        let outside = self.total.games - exits.len();
        findings.extend((outside > 0).then(|| format!("For {} they have no line.", count(outside, "game"))));
        let rows = groups.iter().map(row).collect();
        Section { findings, chief_rows: 8, ..Section::new("repertoire", "Your repertoire", &["Games"], rows) }
    }

    fn conversion(&self) -> Section {
        let kinds = [
            ("Won positions thrown away", &self.won_positions, "your costliest move, or else your last"),
            ("Lost positions saved", &self.lost_positions, "the same for the opponent"),
        ];
        let rows = kinds.map(|(name, conversion, moves)| {
            let (games, turned) = (conversion.games, conversion.turned.len());
            let share = (games > 0).then(|| 100.0 * turned as f64 / games as f64);
            Row {
                name: name.to_owned(),
                cells: vec![format!("{turned} of {games}"), percent(share)],
                size: share.unwrap_or(0.0),
                note: if turned > 0 { format!("In each game, {moves}:") } else { String::new() },
                examples: conversion.turned.clone(),
            }
        });
        Section {
            legend: "A position is won from about a piece more, once the winner has kept that for a move.".to_owned(),
            ..Section::new("conversion", "Won and lost positions", &["Games", "Share"], rows.into())
        }
    }

    fn stages(&self) -> Section {
        let rows = self.colours.iter().chain(&self.phases).map(result_row).collect();
        let colour = standing_out(&self.colours).map(|colour| format!("You err more as {colour}."));
        let phase = standing_out(&self.phases).map(|phase| format!("You err most in the {}.", phase.to_lowercase()));
        Section {
            findings: colour.into_iter().chain(phase).collect(),
            legend: format!(
                "Errors are mistakes and blunders in 100 moves. The opening runs to move {LAST_MOVE_OF_OPENING}, and \
                 a result counts for the phase in which the game ended."
            ),
            ..Section::new("phases", "Colours and phases", RESULT_COLUMNS, rows)
        }
    }

    fn openings(&self) -> Section {
        let played = || self.openings.iter().filter(|group| group.tally.games >= LEAST_GAMES);
        // In standard errors, of which a game's result has at most 50 percent.
        let lead = |group: &Group| {
            let gap = group.tally.score.zip(self.total.score).map_or(0.0, |(own, all)| own - all);
            gap / 50.0 * (group.tally.games as f64).sqrt()
        };
        let telling = played().filter(|group| lead(group).abs() >= 2.0);
        let sentence = |group: &Group| {
            let word = if lead(group) > 0.0 { "better" } else { "worse" };
            format!("You score {word} than elsewhere in the {}.", label(group))
        };
        let mut findings: Vec<_> = telling.map(sentence).collect();
        if findings.is_empty() {
            let none = if played().count() == 0 { "has enough games to judge it" } else { "stands out by its results" };
            findings.push(format!("No opening {none}."));
        }
        let rows = self.openings.iter().map(result_row).collect();
        Section { findings, chief_rows: 8, ..Section::new("openings", "Openings", RESULT_COLUMNS, rows) }
    }

    fn clock(&self) -> Vec<Section> {
        let row =
            |group: &Group| error_row(group, vec![group.tally.moves.to_string(), format!("{:.1}", group.tally.cost)]);
        let section = |id, title, groups: &[Group], words: [&str; 2]| {
            let finding = match standing_out(groups) {
                Some(name) => format!("You err most {} {name}{}.", words[0], words[1]),
                None if groups.is_empty() => "The games have no clock times.".to_owned(),
                None => "No range stands out from the rest by more than chance.".to_owned(),
            };
            Section {
                findings: vec![finding],
                ..Section::new(id, title, TIME_COLUMNS, groups.iter().map(row).collect())
            }
        };
        let mut left = section("clock", "Time left", &self.time_left, ["with", " on the clock"]);
        left.findings.extend(
            (self.losses_on_time > 0).then(|| format!("You lost {} on time.", count(self.losses_on_time, "game"))),
        );
        let spent = Section {
            legend: "Hard positions take longer, so a long thought need not be the cause of an error.".to_owned(),
            ..section("thought", "Time spent", &self.time_spent, ["after thinking for", ""])
        };
        [left].into_iter().chain((!spent.rows.is_empty()).then_some(spent)).collect()
    }

    fn trend(&self) -> Section {
        let row = |group: &Group| {
            let Tally { games, rating, score, accuracy, .. } = group.tally;
            let rating = rating.map_or_else(|| "-".to_owned(), |rating| rating.to_string());
            error_row(group, vec![games.to_string(), rating, percent(score), percent(accuracy)])
        };
        let finding =
            self.halves.as_ref().map_or("These are too few games to tell a trend.".to_owned(), |[old, new]| {
                let verdict = match (old.errs_more_than(new), new.errs_more_than(old)) {
                    (true, _) => "You err less than you did",
                    (_, true) => "You err more than you did",
                    _ => "No change beyond chance",
                };
                let [old, new] = [old, new].map(|half| half.error_rate.unwrap_or(0.0));
                format!("{verdict}: {old:.1} in 100 moves in the first half of the games, and {new:.1} in the second.")
            });
        let (columns, rows) =
            (&["Games", "Rating", "Score", "Accuracy", "Errors"], self.trend.iter().map(row).collect());
        Section { findings: vec![finding], ..Section::new("trend", "Over time", columns, rows) }
    }
}

/// `noun` is what is counted, unless that goes without saying.
fn compared(comparison: &Comparison, noun: &str) -> String {
    let Comparison { rate, usual_rate, for_rating } = comparison;
    let decimals = if usual_rate.unwrap_or(*rate) < 1.0 { 2 } else { 1 };
    let own = format!("{rate:.decimals$} {noun}in 100 moves");
    let Some(usual) = usual_rate else { return own + "." };
    let verdict = match for_rating {
        Standing::More => "More than usual",
        Standing::Usual => "As usual",
        Standing::Fewer => "Fewer than usual",
        Standing::TooFewGames | Standing::Unrated => "Too few games to tell",
    };
    format!("{verdict}: {own}, where {usual:.decimals$} is usual.")
}

/// Of the groups that have more errors than the rest of the moves by more than chance, the one with most.
fn standing_out(groups: &[Group]) -> Option<&str> {
    let (moves, errors) = groups.iter().fold((0, 0), |sum, it| (sum.0 + it.tally.moves, sum.1 + it.tally.errors));
    let rest = |own: &Tally| Tally { moves: moves - own.moves, errors: errors - own.errors, ..Tally::default() };
    let telling = groups.iter().filter(|group| group.tally.errs_more_than(&rest(&group.tally)));
    let rate = |group: &Group| group.tally.error_rate.unwrap_or(0.0);
    telling.max_by(|one, other| rate(one).total_cmp(&rate(other))).map(|group| group.name.as_str())
}

fn label(group: &Group) -> String {
    group.colour.as_ref().map_or_else(|| group.name.clone(), |colour| format!("{} as {colour}", group.name))
}

fn result_row(group: &Group) -> Row {
    let Tally { games, wins, draws, losses, score, .. } = group.tally;
    error_row(group, vec![games.to_string(), format!("{wins}-{draws}-{losses}"), percent(score)])
}

fn error_row(group: &Group, mut cells: Vec<String>) -> Row {
    let rate = group.tally.error_rate;
    cells.push(rate.map_or_else(|| "-".to_owned(), |rate| format!("{rate:.1}")));
    Row {
        name: label(group),
        cells,
        size: rate.filter(|_| group.tally.moves >= LEAST_MOVES).unwrap_or(0.0),
        ..Row::default()
    }
}

/// With no glyph, which may differ from game to game.
fn first_move(example: &Example) -> String {
    san::line(&example.verdict.before, &example.verdict.played.moves[..1])
}

fn percent(value: Option<f64>) -> String {
    value.map_or_else(|| "-".to_owned(), |value| format!("{value:.0}%"))
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

impl fmt::Display for Insights {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        paragraph(formatter, "", &format!("Insights for {:.60}", self.player))?;
        self.overview().iter().try_for_each(|sentence| paragraph(formatter, "  ", sentence))?;
        self.sections().iter().try_for_each(|section| write!(formatter, "\n{section}"))
    }
}

impl fmt::Display for Section {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST_BAR: f64 = 20.0;
        writeln!(formatter, "{}", self.title)?;
        self.findings.iter().try_for_each(|sentence| paragraph(formatter, "  ", sentence))?;
        let rows = &self.rows[..self.chief_rows.min(self.rows.len())];
        let Some(names) = rows.iter().map(|row| row.name.chars().count()).max() else { return Ok(()) };
        let line = |name: &str, cell: &dyn Fn(usize) -> String| {
            let width = |column: usize| {
                rows.iter().map(|row| row.cells[column].len()).fold(self.columns[column].len(), usize::max)
            };
            let cells = (0..self.columns.len()).map(|column| format!("{:>1$}", cell(column), width(column)));
            printable(format_args!("  {name:names$}  {}", cells.collect::<Vec<_>>().join("  ")))
        };
        writeln!(formatter, "{}", line("", &|column| self.columns[column].to_owned()))?;
        for row in rows {
            let bar = "▇".repeat((self.bar(row) * LONGEST_BAR).round() as usize);
            writeln!(
                formatter,
                "{}",
                format!("{} {bar}", line(&row.name, &|column| row.cells[column].clone())).trim_end()
            )?;
            paragraph(formatter, "      ", &row.note)?;
            let examples = row.examples.iter().take(EXAMPLES_IN_TEXT);
            let examples: Vec<_> = examples.map(|it| format!("game {}, {}", it.game, it.verdict.name())).collect();
            paragraph(formatter, "      ", &examples.join("; "))?;
        }
        if self.rows.len() > rows.len() {
            writeln!(formatter, "  And {} more, which --html and --json show.", self.rows.len() - rows.len())?;
        }
        paragraph(formatter, "  ", &self.legend)
    }
}

fn paragraph(formatter: &mut fmt::Formatter<'_>, indent: &str, text: &str) -> fmt::Result {
    let mut line = String::new();
    for word in printable(text).split_whitespace() {
        if !line.is_empty() && indent.len() + line.len() + word.len() > WIDTH {
            writeln!(formatter, "{indent}{}", std::mem::take(&mut line).trim_end())?;
        }
        line.extend([word, " "]);
    }
    if line.is_empty() { Ok(()) } else { writeln!(formatter, "{indent}{}", line.trim_end()) }
}
