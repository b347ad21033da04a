//! The learning book in games between two running engines.

use anyhow::Result;

use super::Context;
use crate::context::scratch;
use crate::process::Run;

pub(super) fn check(context: &Context) -> Result<String> {
    context.python("book_match.py")?.arg(context.binary()?).current_dir(scratch("book")?).text()
}
