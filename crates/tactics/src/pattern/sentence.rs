//! What a production says when it matches.

use std::fmt::{self, Write};

use lossage_core::Square;
use lossage_notation::{move_number, san};

use super::program::Slot;
use super::scene::Instance;
use super::select::View;
use crate::geometry::destination;
use crate::wording::the_man;

#[derive(Clone, Debug)]
pub(super) struct Sentence(Vec<Phrase>);

#[derive(Clone, Debug)]
enum Phrase {
    Words(String),
    Variable(Slot),
    /// `$Man-file`, which becomes `d-file`.
    File(Slot),
    /// `$Man-kind`, which becomes `knight`.
    Kind(Slot),
    Us,
    Them,
}

impl Sentence {
    /// Reads a template in which `$Name` stands for an instance, and `$Us` and `$Them` for the sides.
    pub(super) fn parse(template: &str, slot_of: impl Fn(&str) -> Option<Slot>) -> Result<Self, String> {
        // A match is printed on one line, however the template was laid out.
        let template = template.split_whitespace().collect::<Vec<_>>().join(" ");
        let (mut phrases, mut rest) = (Vec::new(), template.as_str());
        while let Some(start) = rest.find('$') {
            let length = rest[start + 1..].find(|letter: char| !letter.is_alphanumeric());
            let end = length.map_or(rest.len(), |length| start + 1 + length);
            let name = &rest[start..end];
            phrases.push(Phrase::Words(rest[..start].into()));
            phrases.push(match name.to_lowercase().as_str() {
                "$" => Phrase::Words(name.into()),
                "$us" => Phrase::Us,
                "$them" => Phrase::Them,
                _ => {
                    let phrase = match rest.get(end..end + 5) {
                        Some("-file") => Phrase::File,
                        Some("-kind") => Phrase::Kind,
                        _ => Phrase::Variable,
                    };
                    phrase(slot_of(name).ok_or_else(|| format!("no clause binds {name}"))?)
                }
            });
            rest = rest[end..].strip_prefix("-kind").unwrap_or(&rest[end..]);
        }
        phrases.push(Phrase::Words(rest.into()));
        Ok(Self(phrases))
    }

    /// Whether a sentence could name a variable so called.
    pub(super) fn is_variable(name: &str) -> bool {
        let is_reserved = matches!(name.to_lowercase().as_str(), "$" | "$us" | "$them");
        !is_reserved && name.strip_prefix('$').is_some_and(|rest| rest.chars().all(char::is_alphanumeric))
    }

    /// Names each variable in turn, for a production that says nothing of its own.
    pub(super) fn listing(variables: usize) -> Self {
        let ending = |slot| Phrase::Words(if slot + 1 == variables { "." } else { ", " }.into());
        Self((0..variables).flat_map(|slot| [Phrase::Variable(slot), ending(slot)]).collect())
    }

    /// The squares of what it names.
    pub(super) fn squares(&self, view: View) -> Vec<Square> {
        let named = self.0.iter().filter_map(|phrase| match phrase {
            Phrase::Variable(slot) | Phrase::File(slot) | Phrase::Kind(slot) => view.bindings.get(*slot),
            _ => None,
        });
        named.map(square_of).collect()
    }

    pub(super) fn say(&self, view: View) -> String {
        let mut text = String::with_capacity(80);
        for phrase in &self.0 {
            // Writing to a string cannot fail.
            let _ = phrase.write(&mut text, view);
        }
        if text.starts_with("the ") {
            text[..1].make_ascii_uppercase();
        }
        text
    }
}

impl Phrase {
    fn write(&self, text: &mut String, view: View) -> fmt::Result {
        match self {
            Self::Words(words) => text.write_str(words),
            Self::Us => write!(text, "{}", view.scene.us()),
            Self::Them => write!(text, "{}", !view.scene.us()),
            Self::File(slot) => {
                view.bindings.get(*slot).map_or(Ok(()), |it| text.write_char(square_of(it).file().letter()))
            }
            Self::Variable(slot) | Self::Kind(slot) => match view.bindings.get(*slot) {
                Some(Instance::Man { piece, .. }) if matches!(self, Self::Kind(_)) => write!(text, "{}", piece.kind()),
                Some(Instance::Man { piece, square, .. }) => write!(text, "{}", the_man(piece.kind(), square)),
                Some(Instance::Square(square)) => write!(text, "{square}"),
                Some(Instance::Move(mv, scene)) => {
                    write!(text, "{} {}", move_number(scene.position()), san::write(scene.position(), mv))
                }
                None => Ok(()),
            },
        }
    }
}

fn square_of(instance: Instance) -> Square {
    match instance {
        Instance::Man { square, .. } | Instance::Square(square) => square,
        Instance::Move(mv, _) => destination(mv),
    }
}
