//! Local variables.

use std::cell::RefCell;
use std::rc::Rc;

use super::value::{Name, Value};

/// The variables of a call, and of the calls that enclose its function. The default is the top level, which has none.
#[derive(Clone, Default)]
pub(super) struct Scope(Option<Rc<Variables>>);

struct Variables {
    own: RefCell<Vec<(Name, Value)>>,
    outer: Scope,
}

impl Scope {
    pub(super) fn inside(&self, variables: Vec<(Name, Value)>) -> Self {
        Self(Some(Rc::new(Variables { own: RefCell::new(variables), outer: self.clone() })))
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        self.0.as_ref().map(Rc::as_ptr) == other.0.as_ref().map(Rc::as_ptr)
    }

    /// Calls `visit` with the innermost variable of this name, if there is one.
    pub(super) fn with<T>(&self, name: &str, visit: impl FnOnce(&mut Value) -> T) -> Option<T> {
        let mut scope = self;
        while let Some(variables) = &scope.0 {
            if let Some((_, value)) = variables.own.borrow_mut().iter_mut().rfind(|(known, _)| **known == *name) {
                return Some(visit(value));
            }
            scope = &variables.outer;
        }
        None
    }

    /// Adds a variable, or gives it back if this is the top level.
    pub(super) fn define(&self, variable: (Name, Value)) -> Option<(Name, Value)> {
        let Some(variables) = &self.0 else { return Some(variable) };
        variables.own.borrow_mut().push(variable);
        None
    }

    fn release(self, parts: &mut Vec<Value>) {
        let mut scope = self;
        while let Some(mut variables) = scope.0.and_then(Rc::into_inner) {
            scope = variables.release(parts);
        }
    }
}

impl Variables {
    fn release(&mut self, parts: &mut Vec<Value>) -> Scope {
        parts.extend(self.own.take().into_iter().map(|(_, value)| value).filter(Value::holds_others));
        std::mem::take(&mut self.outer)
    }
}

impl Drop for Variables {
    fn drop(&mut self) {
        dismantle(|parts| self.release(parts).release(parts));
    }
}

impl Value {
    pub(super) fn holds_others(&self) -> bool {
        matches!(self, Self::List(list) if !list.is_empty()) || matches!(self, Self::Closure(..))
    }
}

/// Drops values one at a time, as a long chain of pairs or closures would overflow the stack if each dropped the next.
pub(super) fn dismantle(release: impl FnOnce(&mut Vec<Value>)) {
    let mut parts = Vec::new();
    release(&mut parts);
    while let Some(part) = parts.pop() {
        match part {
            Value::List(list) => list.release(&mut parts),
            Value::Closure(_, scope) => scope.release(&mut parts),
            _ => {}
        }
    }
}
