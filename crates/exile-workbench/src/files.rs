//! Files on their way in and out.

use quadrille_core::Invalid;
use quadrille_exile::edit::{self, Base};
use quadrille_exile::model::ByteOrder;
use quadrille_exile::{Source, boes};
use quadrille_exile_ui::SCENARIOS;

use crate::invalid;
use crate::project::Project;
use crate::view::ExportFormat;

pub(crate) fn examples() -> Vec<(String, String)> {
    SCENARIOS.iter().map(|&(name, about)| (name.into(), about.into())).collect()
}

/// A modern scenario's folder as a `.boes` file. What is hidden, as `.git` is, is left out.
pub(crate) fn pack(files: Vec<(String, usize)>, mut bytes: &[u8]) -> Result<Vec<u8>, Invalid> {
    let mut contents = Vec::new();
    for (path, length) in files {
        let own = bytes.split_off(..length).ok_or_else(|| invalid("a file of it is cut short"))?;
        if !path.split('/').any(|part| part.starts_with('.')) {
            contents.push((path, own.to_vec()));
        }
    }
    let has_main = contents.iter().any(|it| it.0 == boes::MAIN_FILE);
    Invalid::unless(has_main, &format!("a scenario's folder has {} in it", boes::MAIN_FILE))?;
    let base = Base::open(Source::from_files(contents)?).map_err(invalid)?;
    let packed = base.and_then(|base| base.save(base.scenario()).ok());
    packed.ok_or_else(|| invalid("it cannot be made into one file"))
}

/// `exs` or `boes`.
pub(crate) fn ending(source: &Source) -> &'static str {
    if source.as_package().is_some() { "boes" } else { "exs" }
}

impl Project {
    /// A file's name and contents. Only the original has the original's name.
    pub(crate) fn export(&self, format: ExportFormat) -> Result<(String, Vec<u8>), Invalid> {
        let mark =
            if self.is_edited() && !self.stem().ends_with("-edited") { "-edited" } else { "" };
        let named = |ending: &str| match format!("{}{mark}.{ending}", self.stem()) {
            name if self.is_edited() && name == self.name => format!("{}-2.{ending}", self.stem()),
            name => name,
        };
        let build = |base: Base| {
            self.current()?;
            edit::build(self.text(), &base, None).map(|it| it.bytes).map_err(invalid)
        };
        Ok(match format {
            ExportFormat::Text => (named("exile"), self.text().into()),
            ExportFormat::Modern => (named("boes"), build(Base::blank_modern())?),
            ExportFormat::Scenario if self.base.is_none() => {
                (named("exs"), build(Base::blank(ByteOrder::Big))?)
            }
            ExportFormat::Scenario if let Some(built) = &self.current()?.built => {
                (named(ending(&self.current()?.source)), built.bytes.clone())
            }
            ExportFormat::Scenario | ExportFormat::Original => {
                (self.name.clone(), self.original.clone())
            }
        })
    }
}
