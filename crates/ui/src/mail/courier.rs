//! Looks after a game by mail while its map is on the screen.

use quadrille_core::Invalid;
use quadrille_driver::mail::{Post, Status};
use quadrille_driver::{Place, Slot, Table};
use quadrille_empire::Empire;

use super::desk::{self, Desk};
use crate::empire::EmpireUi;
use crate::page::{Cx, Page};
use crate::pages::{Keeper, Play};
use crate::widgets::{Choice, sentence};

#[derive(Clone)]
pub(super) struct Courier {
    pub(super) post: Post,
    /// The file that `--save` named, which gets a copy of the record.
    copy: Option<Place>,
    /// Whether the player's go is still to be sent, rather than the map only being looked at.
    playing: bool,
}

impl Courier {
    pub(super) fn new(post: Post, cx: &mut Cx) -> Result<Courier, Invalid> {
        let copy = cx.save_file.take().map(|path| Slot::chosen(cx.storage(), Place::File(path)));
        Ok(Courier {
            post,
            copy: copy.transpose()?.map(|slot| slot.place().clone()),
            playing: false,
        })
    }

    /// Reads the game afresh, since another page or window may have saved it.
    pub(super) fn reload(&mut self, cx: &Cx) -> Result<Table<Empire>, Invalid> {
        let table;
        (self.post, table) = super::load(self.post.id(), cx)?;
        Ok(table)
    }

    /// The playing screen.
    pub(super) fn play(mut self, table: Table<Empire>, cx: &mut Cx) -> Box<dyn Page> {
        self.playing = self.post.status(&table) == Status::Playing;
        Play::<EmpireUi>::kept_by(self, table, cx)
    }

    pub(super) fn store(&mut self, table: &mut Table<Empire>, cx: &Cx) -> Result<(), Invalid> {
        self.post.save(table, cx.host.as_ref())?;
        let Some(copy) = &self.copy else { return Ok(()) };
        cx.storage().store(copy, table.to_text(cx.host.as_ref())?.as_bytes())
    }

    pub(super) fn write_out(
        &mut self,
        table: &mut Table<Empire>,
        cx: &Cx,
    ) -> Result<String, Invalid> {
        let place = self.post.write_out(table, cx.host.as_ref())?;
        self.store(table, cx).and(Ok(place))
    }
}

impl Keeper<Empire> for Courier {
    fn save(&mut self, table: &mut Table<Empire>, _: bool, cx: &mut Cx) -> Result<(), Invalid> {
        self.store(table, cx)
    }

    fn place(&self) -> Option<&Place> {
        Some(self.post.place())
    }

    /// Sends the go once it is over. While the record cannot be saved the map stays up, with the
    /// usual warning, because this table is then the only copy of the go.
    fn watch(&mut self, table: &mut Table<Empire>, cx: &mut Cx) {
        let ended = self.playing && self.post.status(table) != Status::Playing;
        if !ended || self.post.save(table, cx.host.as_ref()).is_err() {
            return;
        }
        self.playing = false;
        match self.write_out(table, cx) {
            Ok(place) if table.is_over() => {
                let result = sentence(&self.post.standing(table));
                let text = format!("{result}\n\n{}", desk::where_it_went(&self.post, &place));
                cx.push(Choice::new("The game is over", text).cancel("See the whole map"));
            }
            written => cx.replace(Desk::page(self.clone(), table, written.err(), cx)),
        }
    }

    fn escape(&mut self, table: &Table<Empire>, cx: &mut Cx) -> bool {
        if !self.playing {
            cx.replace(Desk::page(self.clone(), table, None, cx));
        }
        !self.playing
    }

    fn help(&self) -> &'static str {
        super::HELP
    }
}
