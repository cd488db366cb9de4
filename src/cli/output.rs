//! A command's output file: asking at a terminal about what would be lost, and refusing elsewhere.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::anyhow;

use super::{interrupt, terminal};
use crate::format::ReadOptions;
use crate::storage::{self, Consent, Content, Error, Request, Risk, Risks, disk};

pub struct OutputFile<'a> {
    path: &'a Path,
    inputs: &'a [PathBuf],
    options: &'a ReadOptions,
    consent: Consent,
    /// The advice that ends the message when a write is refused.
    remedy: &'static str,
}

impl<'a> OutputFile<'a> {
    pub fn new(path: &'a Path, inputs: &'a [PathBuf], options: &'a ReadOptions) -> Self {
        Self { path, inputs, options, consent: Consent::ToReplace, remedy: "Name another output" }
    }

    /// Applies a command's `--force` flag, and names that flag in the advice for a refused write.
    pub fn with_force(self, is_forced: bool) -> Self {
        let consent = if is_forced { Consent::ToAnything } else { Consent::ToReplace };
        Self { consent, remedy: "Name another output, or add --force to replace it", ..self }
    }

    pub fn with_remedy(self, remedy: &'static str) -> Self {
        Self { remedy, ..self }
    }

    pub fn is_stream(&self) -> bool {
        disk::is_stream(self.path)
    }

    /// Settles, before long work, whether something like `content` may be written.
    pub fn check(&mut self, content: Content<'_>) -> anyhow::Result<()> {
        self.with_consent(content, storage::check)
    }

    pub fn write(&mut self, content: Content<'_>) -> anyhow::Result<()> {
        let stored = self.with_consent(content, storage::write)?;
        stored.warnings.iter().for_each(terminal::warning);
        Ok(())
    }

    fn with_consent<T>(
        &mut self,
        content: Content<'_>,
        act: fn(Request<'_>, &Consent) -> Result<T, Error>,
    ) -> anyhow::Result<T> {
        let Self { path, inputs, options, remedy, .. } = *self;
        let name = if disk::is_standard_stream(path) {
            "standard output".to_owned()
        } else {
            path.display().to_string()
        };
        loop {
            let error = match act(Request { path, content, inputs, options }, &self.consent) {
                Ok(done) => return Ok(done),
                Err(Error::Risky(risks)) if is_agreed(&name, &risks) => {
                    self.consent = Consent::To(risks);
                    continue;
                }
                Err(error) => error,
            };
            return Err(match error {
                Error::Risky(ref risks) => {
                    let is_misread = risks.list.iter().any(|it| matches!(it, Risk::Misread { .. }));
                    let hint = if is_misread && options.encoding.is_none() {
                        "; --encoding names its encoding"
                    } else {
                        ""
                    };
                    anyhow!("{name} is not replaced: {error}. {remedy}{hint}.")
                }
                Error::PartlyRead(_) => {
                    anyhow!(
                        "{name} is not replaced: {error}. Write to another file, as with `boxwright convert {name} NEW.ron`."
                    )
                }
                Error::Disk(_) if path.is_dir() => {
                    anyhow!("{name} is a folder. Name a file in it.")
                }
                Error::Disk(error) => anyhow!(error).context(format!("cannot write {name}")),
                error => anyhow!(error).context(format!("cannot write {name}")),
            });
        }
    }
}

fn is_agreed(name: &str, risks: &Risks) -> bool {
    if interrupt::has_come() || !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return false;
    }
    terminal::note(format_args!("Replacing {name} would lose:"));
    risks.list.iter().for_each(|risk| terminal::note(format_args!("  {risk}")));
    let mut answer = String::new();
    let asked = io::stderr().write_all(b"Replace it? [y/N] ");
    asked.and_then(|()| interrupt::while_waiting(|| io::stdin().read_line(&mut answer))).is_ok()
        && ["y", "yes"].contains(&&*answer.trim().to_lowercase())
}
