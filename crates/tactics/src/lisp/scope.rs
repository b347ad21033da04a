//! Local variables.

use std::cell::RefCell;
use std::rc::Rc;

use super::expression::Lambda;
use super::value::{Name, Value};

/// The variables of a call, and of the calls that enclose its function. The default is the top level, which has none.
#[derive(Clone, Default)]
pub(super) struct Scope(Option<Rc<Variables>>);

struct Variables {
    own: RefCell<Vec<(Name, Held)>>,
    outer: Scope,
}

/// What a variable holds.
enum Held {
    Value(Value),
    /// A function of this very scope. As a closure it would keep the scope alive for ever.
    Function(Rc<Lambda>),
}

impl Scope {
    pub(super) fn inside(&self, variables: impl Iterator<Item = (Name, Value)>) -> Self {
        let own = RefCell::new(variables.map(|(name, value)| (name, Held::Value(value))).collect());
        Self(Some(Rc::new(Variables { own, outer: self.clone() })))
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        self.0.as_ref().map(Rc::as_ptr) == other.0.as_ref().map(Rc::as_ptr)
    }

    /// The value of the innermost variable of this name, if there is one.
    pub(super) fn get(&self, name: &str) -> Option<Value> {
        self.with(name, |held, scope| match held {
            Held::Value(value) => value.clone(),
            Held::Function(lambda) => Value::Closure(Rc::clone(lambda), scope.clone()),
        })
    }

    /// Changes that variable, and says whether there is one.
    pub(super) fn set(&self, name: &str, value: Value) -> bool {
        self.with(name, |held, scope| std::mem::replace(held, scope.hold(value))).is_some()
    }

    /// Adds a variable, or gives it back if this is the top level.
    pub(super) fn define(&self, name: Name, value: Value) -> Option<(Name, Value)> {
        let Some(variables) = &self.0 else { return Some((name, value)) };
        variables.own.borrow_mut().push((name, self.hold(value)));
        None
    }

    fn hold(&self, value: Value) -> Held {
        match value {
            Value::Closure(lambda, scope) if scope.is(self) => Held::Function(lambda),
            value => Held::Value(value),
        }
    }

    fn with<T>(&self, name: &str, visit: impl FnOnce(&mut Held, &Self) -> T) -> Option<T> {
        let mut scope = self;
        while let Some(variables) = &scope.0 {
            if let Some((_, held)) = variables.own.borrow_mut().iter_mut().rfind(|(known, _)| **known == *name) {
                return Some(visit(held, scope));
            }
            scope = &variables.outer;
        }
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
        parts.extend(self.own.take().into_iter().filter_map(|(_, held)| match held {
            Held::Value(value) if value.holds_others() => Some(value),
            _ => None,
        }));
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
