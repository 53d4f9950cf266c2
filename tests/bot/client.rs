//! Talking to a running `quadrille bot`, a line at a time.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::support::User;

pub(crate) struct Bot {
    pub(crate) user: User,
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Bot {
    pub(crate) fn new() -> Bot {
        let user = User::new();
        let mut command = user.command(&["bot"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Bot { user, replies: BufReader::new(child.stdout.take().unwrap()), child }
    }

    pub(crate) fn send(&mut self, line: impl AsRef<[u8]>) -> Value {
        self.child.stdin.as_mut().unwrap().write_all(&[line.as_ref(), b"\n"].concat()).unwrap();
        let mut reply = String::new();
        self.replies.read_line(&mut reply).unwrap();
        serde_json::from_str(&reply).unwrap()
    }

    /// The reply to a request that must succeed.
    #[track_caller]
    pub(crate) fn ask(&mut self, request: Value) -> Value {
        let reply = self.send(request.to_string());
        assert_eq!(reply["ok"], true, "{request}: {reply}");
        reply
    }

    #[track_caller]
    pub(crate) fn act(&mut self, action: &str) -> Value {
        self.ask(json!({"cmd": "act", "action": action}))
    }

    pub(crate) fn observe(&mut self) -> Value {
        self.ask(json!({"cmd": "observe", "show": ["view", "screen", "legal"]}))
    }

    /// Insists that a line gets an error with this code, whose message mentions `cause`.
    #[track_caller]
    pub(crate) fn refused(&mut self, line: impl AsRef<[u8]>, code: &str, cause: &str) {
        let reply = self.send(line);
        assert_eq!(
            (&reply["ok"], &reply["error"]["code"]),
            (&json!(false), &json!(code)),
            "{reply}"
        );
        assert!(reply["error"]["message"].as_str().unwrap().contains(cause), "{reply}");
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.child.stdin = None;
        let status = self.child.wait().unwrap();
        assert!(status.success() || std::thread::panicking());
    }
}
