//! Long work that a host advances in counted slices, and cancels by dropping.

/// A search or other long computation. It reads no clock: the host decides when to stop calling.
pub trait Job {
    /// What the finished job gives.
    type Output;

    /// Does about `work` units (states expanded, actions replayed), each of a few microseconds,
    /// and gives the result once there is one. Not to be called again after that.
    fn advance(&mut self, work: u32) -> Option<Self::Output>;

    /// How far the job has come.
    fn progress(&self) -> Progress;

    /// Runs the job to its end.
    fn finish(mut self) -> Self::Output
    where
        Self: Sized,
    {
        loop {
            if let Some(output) = self.advance(u32::MAX) {
                return output;
            }
        }
    }
}

/// How far a [`Job`] has come.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being counted, such as `states`.
    pub label: String,
    /// How many are done.
    pub done: u64,
    /// How many there are, if that is known.
    pub total: Option<u64>,
}

impl Progress {
    /// `done` of `total` things called `label`.
    pub fn new(label: impl Into<String>, done: u64, total: Option<u64>) -> Progress {
        Progress { label: label.into(), done, total }
    }
}
