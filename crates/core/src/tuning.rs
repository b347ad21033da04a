//! Declares the search's parameters. Each is a constant, except under the feature `tune`: there it is a variable that
//! the whole process shares, so that SPSA and tests of single steps can set it.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicI32, Ordering};

/// A number of the search that a tuning build can set.
#[derive(Debug)]
pub struct Parameter {
    /// Its step and its name, as `null_move_min_depth`.
    pub name: &'static str,
    /// Its value in an ordinary build.
    pub default: i32,
    /// The values that are worth trying.
    pub range: RangeInclusive<i32>,
    /// The value that switches its step off, if one does.
    pub off: Option<i32>,
    pub(crate) value: &'static AtomicI32,
}

impl Parameter {
    /// Every parameter in a tuning build, and none in another.
    pub fn all() -> &'static [Self] {
        crate::search::parameters::ALL
    }

    /// The range, widened to the value that switches the step off.
    pub fn limits(&self) -> RangeInclusive<i32> {
        let off = self.off.unwrap_or(self.default);
        off.min(*self.range.start())..=off.max(*self.range.end())
    }

    /// Sets the value, unless it is beyond the limits. Says whether it did.
    pub fn set(&self, value: i32) -> bool {
        let is_allowed = self.limits().contains(&value);
        if is_allowed {
            self.value.store(value, Ordering::Relaxed);
        }
        is_allowed
    }
}

/// A module for each step, with a function for each parameter. Plain constants may follow `and`.
macro_rules! parameters {
    ($(
        $(#[$step_doc:meta])* mod $step:ident {$(
            $(#[$doc:meta])* $name:ident = $default:literal, $low:literal..=$high:literal $(, off $off:literal)?;
        )*} $(and { $($constant:item)* })?
    )*) => {
        $($(#[$step_doc])* pub(super) mod $step {
            $(
                $(#[$doc])*
                #[inline(always)]
                pub fn $name() -> i32 {
                    if cfg!(feature = "tune") { $name::VALUE.load(std::sync::atomic::Ordering::Relaxed) } else { $default }
                }

                pub mod $name {
                    pub static VALUE: std::sync::atomic::AtomicI32 = std::sync::atomic::AtomicI32::new($default);
                }
            )*
            $($($constant)*)?
        })*

        static DECLARED: &[$crate::tuning::Parameter] = &[$($($crate::tuning::Parameter {
            name: concat!(stringify!($step), "_", stringify!($name)),
            default: $default,
            range: $low..=$high,
            off: *[None, $(Some($off))?].last().unwrap(),
            value: &$step::$name::VALUE,
        },)*)*];
        pub(crate) static ALL: &[$crate::tuning::Parameter] = if cfg!(feature = "tune") { DECLARED } else { &[] };

        #[test]
        fn every_default_lies_in_its_range() {
            assert_eq!(DECLARED.iter().find(|one| !one.range.contains(&one.default)).map(|one| one.name), None);
        }
    };
}
pub(crate) use parameters;
