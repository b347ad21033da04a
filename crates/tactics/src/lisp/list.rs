//! Immutable lists. Each knows its weight and depth, so that none can be built that is too large to print or compare.

use std::rc::Rc;

use super::scope::dismantle;
use super::value::{Outcome, Value};
use crate::syntax::MAX_NESTING;

pub(super) const MAX_ITEMS: usize = 1_000_000;

#[derive(Clone, Default)]
pub(super) struct List(Option<Rc<Pair>>);

struct Pair {
    first: Value,
    rest: List,
    /// The items, those of inner lists included.
    weight: usize,
    depth: usize,
}

impl List {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(super) fn weight(&self) -> usize {
        self.0.as_ref().map_or(0, |pair| pair.weight)
    }

    fn depth(&self) -> usize {
        self.0.as_ref().map_or(1, |pair| pair.depth)
    }

    pub(super) fn split(&self) -> Option<(&Value, &Self)> {
        self.0.as_ref().map(|pair| (&pair.first, &pair.rest))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Value> {
        std::iter::successors(self.split(), |(_, rest)| rest.split()).map(|(first, _)| first)
    }

    pub(super) fn cons(self, first: Value) -> Outcome<Self> {
        let weight = self.weight() + 1 + first.weight();
        let depth = if let Value::List(inner) = &first { self.depth().max(inner.depth() + 1) } else { self.depth() };
        if weight > MAX_ITEMS {
            return Err(too_long());
        }
        if depth > MAX_NESTING {
            return Err(format!("lists nest deeper than the limit of {MAX_NESTING}"));
        }
        Ok(Self(Some(Rc::new(Pair { first, rest: self, weight, depth }))))
    }

    /// This list with `items` in front of it.
    pub(super) fn after(self, items: Vec<Value>) -> Outcome<Self> {
        items.into_iter().rev().try_fold(self, Self::cons)
    }

    /// Hands over what the first pair holds, if nothing else refers to it.
    pub(super) fn release(self, parts: &mut Vec<Value>) {
        if let Some(mut pair) = self.0.and_then(Rc::into_inner) {
            pair.release(parts);
        }
    }
}

pub(super) fn too_long() -> String {
    format!("a list holds more than the limit of {MAX_ITEMS} items")
}

impl Pair {
    fn release(&mut self, parts: &mut Vec<Value>) {
        let held = [std::mem::replace(&mut self.first, Value::Nothing), std::mem::take(&mut self.rest).into()];
        parts.extend(held.into_iter().filter(Value::holds_others));
    }
}

impl Drop for Pair {
    fn drop(&mut self) {
        dismantle(|parts| self.release(parts));
    }
}
