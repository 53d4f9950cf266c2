//! What the site asks, and what it is told. A reply has the name of its query.

use serde::{Deserialize, Serialize};

use crate::language::{Completions, Highlight};
use crate::tools::{Advance, Route, Settings, Tool, ToolForm};
use crate::view::{ExportFormat, View};
use crate::{Problem, Summary};

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "is", rename_all = "kebab-case")]
pub enum Query {
    /// The name of each bundled scenario, and what it is.
    Examples,
    /// A bundled scenario as a file.
    Example {
        name: String,
    },
    /// Makes one file of a folder's, which come end to end with these paths and lengths.
    Pack {
        files: Vec<(String, usize)>,
    },
    /// Opens the file, and gives an id that depends only on its name and contents. A failure leaves
    /// open what was open.
    Open {
        name: String,
    },
    /// Replaces the text. While it has errors, views are of the last text that had none.
    Edit {
        text: String,
    },
    Summary,
    Text,
    Problems,
    /// Does now what the first search would have to.
    Prepare,
    View {
        address: String,
    },
    /// The line, from 1, and the column, from 0, at which what is at an address is written.
    Locate {
        address: String,
    },
    /// What to show beside the editor, whose cursor is on `line` and follows `before`.
    Beside {
        line: usize,
        before: String,
    },
    /// What has changed since the file, or since `text` built on it.
    Compare {
        name: String,
        text: Option<String>,
    },
    /// A file to download, and its name.
    Export {
        format: ExportFormat,
    },
    /// The JSON of a game's setup that starts at a place's address or, with none, at the start.
    Play {
        address: String,
    },
    Form {
        tool: Tool,
    },
    Start {
        tool: Tool,
        settings: Settings,
    },
    /// Does a slice of the task, which began so many milliseconds ago. With `stop`, it soon reports
    /// what it has.
    Advance {
        elapsed: u32,
        stop: bool,
    },
    /// One step of a report's route, which is at `address`.
    Route {
        route: Route,
        address: String,
        step: Option<usize>,
    },
    /// A route as the text of a record.
    Replay {
        route: Route,
    },
    /// Learns the names that completions offer.
    Names {
        text: String,
    },
    /// Colours `text`, which follows the lines of `context`.
    Highlight {
        context: String,
        text: String,
    },
    Complete {
        line: usize,
        before: String,
    },
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "is", content = "value", rename_all = "kebab-case")]
pub enum Reply {
    /// Why a query has no answer.
    Refusal(String),
    Examples(Vec<(String, String)>),
    Example(String),
    Pack(()),
    Open(String),
    Edit(()),
    Summary(Summary),
    Text(String),
    Problems(Vec<Problem>),
    Prepare(()),
    View(View),
    Locate((usize, usize)),
    Beside(View),
    Compare(View),
    Export(String),
    Play(String),
    Form(ToolForm),
    Start(()),
    Advance(Advance),
    Route(View),
    Replay(String),
    Names(()),
    Highlight(Vec<Highlight>),
    Complete(Completions),
}
