//! Which cards a static ability could ever apply to, so that play need not ask about the others.

use super::{Aspect, FixedBonus, IndexedStatic, Matchup, Mechanism, Reach, Text, needs};
use crate::horus_heresy::{
    cards::{ByPlayer, CardRef, CardSet, Player},
    script::other_cards,
};
use enumset::EnumSet;
use muster_card_data::language::tree::{Ban, Filter, Grant, LabelId, Quality, Who};

pub(super) struct ReachFinder<'m> {
    matchup: &'m Matchup,
    /// The labels that some ability gives or takes away.
    granted_or_removed_labels: Vec<LabelId>,
    /// The bans that some ability imposes.
    pub bans: EnumSet<Ban>,
}

impl<'m> ReachFinder<'m> {
    pub fn new(matchup: &'m Matchup) -> Self {
        let mut finder = Self {
            matchup,
            granted_or_removed_labels: Vec::new(),
            bans: matchup.bans,
        };
        for grant in matchup.all_grants() {
            if let Grant::Gain { keyword, .. } | Grant::Lose(keyword) = grant {
                finder.granted_or_removed_labels.push(*keyword);
            }
        }
        finder
    }

    /// The cards that the static abilities of `source` could affect. `None` stands for a sector, whose text applies to
    /// both players.
    pub fn reach(&self, text: &Text, source: Option<CardRef>) -> Reach {
        let mut reach = Reach::default();
        for IndexedStatic { ability, .. } in self.matchup.statics(text) {
            let cards = ability.subject.as_ref().map_or(source.into(), |filter| {
                self.might_fit(filter, source.map(CardRef::owner))
            });
            ability
                .grants
                .iter()
                .flat_map(Aspect::all_of)
                .for_each(|aspect| reach[aspect.index()] |= cards);
        }
        reach
    }

    /// The cards that the static abilities of `source` may give a versus bonus against.
    fn versus_opponents(&self, source: CardRef) -> CardSet {
        let statics = self.matchup.statics(&self.matchup.face(source).text);
        let filters = statics
            .iter()
            .flat_map(|indexed| &indexed.ability.grants)
            .filter_map(other_cards);
        filters.fold(CardSet::EMPTY, |cards, filter| {
            cards | self.might_fit(filter, Some(source.owner()))
        })
    }

    /// The cards that fit a filter for each player, if those are always the same.
    pub fn fixed_subjects(&self, filter: &Filter) -> Option<ByPlayer<CardSet>> {
        let is_fixed = filter.qualities.iter().all(|quality| self.is_fixed(quality));
        is_fixed.then(|| ByPlayer(Player::BOTH.map(|you| self.might_fit(filter, Some(you)))))
    }

    pub fn might_fit(&self, filter: &Filter, you: Option<Player>) -> CardSet {
        let of_kind: CardSet = self.matchup.of_kinds(filter.kinds);
        let owned = filter.owner.zip(you).map_or(of_kind, |(who, you)| {
            of_kind.of(if who == Who::You { you } else { !you })
        });
        filter
            .qualities
            .iter()
            .fold(owned, |cards, quality| cards & self.might_have(quality))
    }

    /// Whether the cards that might have a quality always do.
    pub fn is_fixed(&self, quality: &Quality) -> bool {
        match quality {
            Quality::Kind(_) => true,
            Quality::Label(label) => !self.granted_or_removed_labels.contains(label),
            Quality::Not(inner) => self.is_fixed(inner),
            Quality::All(parts) | Quality::Any(parts) => parts.iter().all(|part| self.is_fixed(part)),
            _ => false,
        }
    }

    fn might_have(&self, quality: &Quality) -> CardSet {
        let all = self.matchup.of_kinds(EnumSet::all());
        match quality {
            Quality::Kind(kinds) => self.matchup.of_kinds(*kinds),
            Quality::Label(label) if !self.granted_or_removed_labels.contains(label) => self.matchup.labelled(*label),
            Quality::Not(inner) if self.is_fixed(inner) => all - self.might_have(inner),
            Quality::All(parts) => parts.iter().fold(all, |cards, part| cards & self.might_have(part)),
            Quality::Any(parts) => parts
                .iter()
                .fold(CardSet::EMPTY, |cards, part| cards | self.might_have(part)),
            _ => all,
        }
    }
}

impl Matchup {
    /// The cards of both players that could fit a filter, if no ability gave or took away a keyword.
    pub fn might_fit_as_printed(&self, filter: &Filter) -> CardSet {
        let finder = ReachFinder {
            matchup: self,
            granted_or_removed_labels: Vec::new(),
            bans: self.bans,
        };
        finder.might_fit(filter, None)
    }

    /// Fills in all that is worked out beforehand. The first `used` places hold cards.
    pub(super) fn precompute(&mut self, used: usize) {
        let finder = ReachFinder::new(self);
        let card_at = |index: usize| CardRef::new(Player::BOTH[index % 2], (index / 2) as u8);
        let reaches = (0..used)
            .map(|index| finder.reach(&self.cards[index].text, Some(card_at(index))))
            .collect();
        let versus_opponents = (0..used).map(|index| finder.versus_opponents(card_at(index))).collect();
        let sectors = self.planets.iter().flat_map(|planet| &planet.sectors);
        let of_sectors: Vec<_> = sectors.map(|sector| finder.reach(&sector.text, None)).collect();
        let is_restricted = self.has(Mechanism::Restrictions);
        let needs: Vec<_> = self.scripts.iter().map(|script| needs::of(script, &finder)).collect();
        let fixed_subjects: Vec<_> = self
            .statics
            .iter()
            .map(|indexed| finder.fixed_subjects(indexed.ability.subject.as_ref()?))
            .collect();
        let fixed: Vec<_> = self
            .statics
            .iter()
            .map(|indexed| FixedBonus::all_of(&indexed.ability, &finder))
            .collect();

        self.changeable_labels = finder.granted_or_removed_labels;
        self.reaches = reaches;
        self.versus_opponents = versus_opponents;
        let sectors = self.planets.iter_mut().flat_map(|planet| &mut planet.sectors);
        sectors.zip(of_sectors).for_each(|(sector, reach)| sector.reach = reach);
        for (script, needs) in self.scripts.iter_mut().zip(needs) {
            if is_restricted {
                script.needs_while_unrestricted = needs;
            } else {
                script.needs = needs;
            }
        }
        self.statics
            .iter_mut()
            .zip(fixed_subjects)
            .for_each(|(indexed_static, fixed_subjects)| indexed_static.fixed_subjects = fixed_subjects);
        self.statics
            .iter_mut()
            .zip(fixed)
            .for_each(|(indexed_static, fixed)| indexed_static.fixed = fixed);
    }
}
