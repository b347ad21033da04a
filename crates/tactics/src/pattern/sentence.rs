//! What a production says when it matches.

use std::fmt::{self, Write};

use lossage_notation::{move_number, san};

use super::program::Slot;
use super::scene::Instance;
use super::select::View;
use crate::wording::the_man;

#[derive(Clone, Debug)]
pub(super) struct Sentence(Vec<Phrase>);

#[derive(Clone, Debug)]
enum Phrase {
    Words(String),
    Variable(Slot),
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
                _ => Phrase::Variable(slot_of(name).ok_or_else(|| format!("no clause binds {name}"))?),
            });
            rest = &rest[end..];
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
            Self::Variable(slot) => match view.bindings.get(*slot) {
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
