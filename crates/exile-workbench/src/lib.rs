//! The scenario designer's workbench, without its screen. The site's `workbench/` asks a
//! [`Workbench`] a [`Query`] and draws the [`Reply`].
//!
//! Only Quadrille's own crates call this one, so any release may change it.
//!
//! ```
//! use quadrille_exile_workbench::{Query, Reply, Workbench};
//!
//! let mut workbench = Workbench::default();
//! let text = b"title \"The Hut\"\ntown hut\nmap\n  @..\nend\n";
//! workbench.ask(Query::Open { name: "hut.exile".into() }, text.into())?;
//! let reply = workbench.ask(Query::View { address: "findings".into() }, Vec::new())?;
//! assert!(matches!(reply, Reply::View(view) if view.title == "Findings"));
//! # Ok::<(), quadrille_core::Invalid>(())
//! ```
#![allow(missing_docs)]

mod address;
mod files;
pub mod language;
mod pages;
mod project;
mod query;
pub mod tools;
pub mod view;

use std::fmt::Display;

use quadrille_core::Invalid;
use quadrille_exile::lang::{self, editor::Names};

use self::pages::Pages;
use self::project::Project;
pub use self::project::{Problem, Summary};
pub use self::query::{Query, Reply};
use self::tools::Task;

/// One scenario at a time, and one long task on it.
#[derive(Default)]
pub struct Workbench {
    project: Option<Project>,
    names: Names,
    task: Option<Box<dyn Task>>,
    bytes: Vec<u8>,
}

impl Workbench {
    /// Answers a query. `bytes` are the file that some queries come with.
    pub fn ask(&mut self, query: Query, bytes: Vec<u8>) -> Result<Reply, Invalid> {
        Ok(match query {
            Query::Examples => Reply::Examples(files::examples()),
            Query::Example { name } => {
                let text =
                    lang::bundled(&name).ok_or_else(|| invalid("there is no such example"))?;
                self.bytes = text.into();
                Reply::Example(format!("{name}.exile"))
            }
            Query::Pack { files } => {
                self.bytes = files::pack(files, &bytes)?;
                Reply::Pack(())
            }
            Query::Open { name } => {
                Reply::Open(self.project.insert(Project::open(name, bytes)?).id())
            }
            Query::Edit { text } => {
                self.project.as_mut().ok_or_else(nothing_open)?.edit(text);
                Reply::Edit(())
            }
            Query::Summary => Reply::Summary(self.project()?.summary()),
            Query::Text => Reply::Text(self.project()?.text().into()),
            Query::Problems => Reply::Problems(self.project()?.problems()),
            Query::Prepare => {
                self.pages()?.prepare_search();
                Reply::Prepare(())
            }
            Query::View { address } => Reply::View(pages::view(self.project()?, &address)?),
            Query::Locate { address } => Reply::Locate(self.pages()?.locate(&address)?),
            Query::Beside { line, before } => Reply::Beside(self.pages()?.beside(line, &before)),
            Query::Compare { name, text } => {
                let mut other = Project::open(name, bytes)?;
                text.into_iter().for_each(|text| other.edit(text));
                Reply::Compare(self.pages()?.compare(&other)?)
            }
            Query::Export { format } => {
                let (name, bytes) = self.project()?.export(format)?;
                self.bytes = bytes;
                Reply::Export(name)
            }
            Query::Play { address } => Reply::Play(self.pages()?.setup(&address)?),
            Query::Form { tool } => Reply::Form(tool.form(&self.pages()?)),
            Query::Start { tool, settings } => {
                self.task = Some(tool.start(self.project()?, &settings)?);
                Reply::Start(())
            }
            Query::Advance { elapsed, stop } => Reply::Advance(self.advance(elapsed, stop)?),
            Query::Route { route, address, step } => {
                Reply::Route(route.view(&self.pages()?, &address, step)?)
            }
            Query::Replay { route } => Reply::Replay(route.record(self.project()?)?),
            Query::Names { text } => {
                self.names = Names::of(&text);
                Reply::Names(())
            }
            Query::Highlight { context, text } => {
                Reply::Highlight(language::highlight(&context, &text))
            }
            Query::Complete { line, before } => {
                Reply::Complete(language::complete(&self.names, &before, line))
            }
        })
    }

    /// The file that the last reply came with, if any.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bytes)
    }

    fn project(&self) -> Result<&Project, Invalid> {
        self.project.as_ref().ok_or_else(nothing_open)
    }

    fn pages(&self) -> Result<Pages<'_>, Invalid> {
        Pages::new(self.project()?)
    }

    fn advance(&mut self, elapsed: u32, stop: bool) -> Result<tools::Advance, Invalid> {
        let mut task = self.task.take().ok_or_else(|| invalid("nothing is running"))?;
        let Some((report, bytes)) = task.advance(elapsed, stop)? else {
            return Ok(tools::Advance::Running(self.task.insert(task).progress().into()));
        };
        self.bytes = bytes;
        Ok(tools::Advance::Done(report))
    }
}

fn invalid(cause: impl Display) -> Invalid {
    Invalid::new(cause.to_string())
}

fn nothing_open() -> Invalid {
    invalid("no scenario is open")
}
