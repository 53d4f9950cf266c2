//! What the arcade's view and the campaign's have in common.

use quadrille_screen::{Input, Key};
use quadrille_taxi::{Arcade, Campaign, Desk, Level, Rules, View};

use crate::edit::Edit;

/// The view of a game for one.
#[derive(Clone, Copy)]
pub(super) enum SoloView<'a> {
    Arcade(&'a Arcade),
    Campaign(&'a Campaign),
}

impl<'a> SoloView<'a> {
    pub(super) fn of(view: View<'a>) -> Option<SoloView<'a>> {
        match view {
            View::Arcade(arcade) => Some(SoloView::Arcade(arcade)),
            View::Campaign(campaign) => Some(SoloView::Campaign(campaign)),
            _ => None,
        }
    }

    pub(super) fn campaign(self) -> Option<&'a Campaign> {
        if let SoloView::Campaign(campaign) = self { Some(campaign) } else { None }
    }

    pub(super) fn desk(self) -> &'a Desk {
        match self {
            SoloView::Arcade(arcade) => &arcade.desk,
            SoloView::Campaign(campaign) => &campaign.desk,
        }
    }

    pub(super) fn level(self) -> u32 {
        match self {
            SoloView::Arcade(arcade) => arcade.level,
            SoloView::Campaign(campaign) => campaign.index() as u32 + 1,
        }
    }

    pub(super) fn maps(self) -> &'a [Level] {
        match self {
            SoloView::Arcade(arcade) => std::slice::from_ref(&arcade.map),
            SoloView::Campaign(campaign) => &campaign.stage().maps,
        }
    }

    pub(super) fn is_classic(self) -> bool {
        matches!(self, SoloView::Arcade(arcade) if arcade.rules == Rules::Classic)
    }

    /// Whether there are levels to choose from.
    pub(super) fn has_levels(self) -> bool {
        matches!(self, SoloView::Campaign(campaign) if !campaign.own)
    }

    /// Whether this is the player's own level, under the arcade's rules.
    pub(super) fn is_own_arcade(self) -> bool {
        matches!(self, SoloView::Arcade(Arcade { own: true, .. }))
    }

    pub(super) fn run_key(self) -> Key {
        Key::Char(if self.is_classic() { 's' } else { ' ' })
    }

    pub(super) fn edit_for(self, input: &Input) -> Option<Edit> {
        if self.is_classic() {
            Edit::classic(input, &self.desk().table)
        } else {
            Edit::standard(input, &self.desk().table)
        }
    }
}
