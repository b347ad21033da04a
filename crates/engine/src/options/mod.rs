//! The options: declared once in `table`, and presented by each frontend in its own way.

mod table;
mod value;

use std::path::Path;
use std::time::Duration;

use lossage_core::{CastlingStyle, Elo, Network};

use crate::resources;

pub use table::{Declaration, OptionId};
pub use value::{Kind, Value};

/// Why an option was not set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum OptionError {
    #[error("there is no option named \"{0}\"")]
    Unknown(String),
    #[error("{name} is unchanged: it takes {kind}, not \"{text}\"")]
    BadValue { name: &'static str, kind: Kind, text: String },
    #[error("{name} is unchanged: {cause}")]
    Failed { name: &'static str, cause: String },
    #[error("{name} is not in full effect: {cause}")]
    Impaired { name: &'static str, cause: String },
}

/// The value of every option.
///
/// ```
/// use lossage_engine::{Engine, OptionId, Value};
///
/// let mut engine = Engine::start()?;
/// engine.set_option("move overhead".parse()?, "50")?;
/// assert!(engine.set_option(OptionId::MoveOverhead, "soon").is_err());
/// assert_eq!(*engine.options().get(OptionId::MoveOverhead), Value::Number(50));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options(Vec<Value>);

impl Default for Options {
    fn default() -> Self {
        Self(Declaration::ALL.iter().map(|declaration| declaration.kind.default_value()).collect())
    }
}

impl Options {
    /// The value of an option.
    pub fn get(&self, option: OptionId) -> &Value {
        &self.0[option as usize]
    }

    /// Whether an option is a switch that is on.
    pub fn is_on(&self, option: OptionId) -> bool {
        *self.get(option) == Value::Switch(true)
    }

    /// The rules of castling that `UCI_Chess960` asks for.
    pub fn castling_style(&self) -> CastlingStyle {
        if self.is_on(OptionId::Chess960) { CastlingStyle::Chess960 } else { CastlingStyle::Standard }
    }

    /// The level that moves are played at, unless that is full strength.
    pub fn strength_limit(&self) -> Option<Elo> {
        self.is_on(OptionId::LimitStrength).then(|| Elo::new(self.count(OptionId::Elo) as u16))
    }

    /// The value of `Move Overhead`.
    pub fn move_overhead(&self) -> Duration {
        Duration::from_millis(self.count(OptionId::MoveOverhead) as u64)
    }

    /// The network that `EvalFile` names, for work outside the engine.
    ///
    /// # Errors
    /// The file can no longer be read as one.
    pub fn network(&self) -> Result<Network, OptionError> {
        let name = OptionId::EvalFile.declaration().name;
        resources::load_network(self.path(OptionId::EvalFile))
            .map_err(|cause| OptionError::Impaired { name, cause: cause.to_string() })
    }

    pub(crate) fn set(&mut self, option: OptionId, value: Value) {
        self.0[option as usize] = value;
    }

    pub(crate) fn number(&self, option: OptionId) -> i32 {
        if let Value::Number(number) = self.get(option) { *number } else { 0 }
    }

    pub(crate) fn count(&self, option: OptionId) -> usize {
        self.number(option).try_into().unwrap_or(0)
    }

    pub(crate) fn path(&self, option: OptionId) -> Option<&Path> {
        if let Value::File(path) = self.get(option) { path.as_deref() } else { None }
    }
}
