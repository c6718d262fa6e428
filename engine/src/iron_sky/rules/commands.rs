//! Commands and Special Commands: where each can be aimed, and what it does.

use super::{
    Action, Payment, Target,
    paying::{Price, in_words},
    state::*,
};
use crate::iron_sky::{Force, pieces::*, setup::CardNumber};
use muster_card_data::text::{counted, listed};

const USUAL_RECRUITS: u8 = 2;

impl Game<'_> {
    pub(super) fn list_commands(&self, actions: &mut Vec<Action>) {
        let [first, political] = self.player(self.active).resources;
        // No discount is more than 1.
        for card in self
            .distinct_hand()
            .filter(|&card| self.card(card).cost <= first + political + 1)
        {
            let printed = self.card(card);
            for command_kind in printed.command_kinds {
                self.each_target(command_kind, printed.amount, &mut |target| {
                    let ways = self.payments(Price::of(printed), target);
                    actions.extend(ways.into_iter().map(|payment| Action::Command {
                        card,
                        command_kind,
                        target,
                        payment,
                    }));
                });
            }
        }
    }

    fn each_target(&self, command_kind: CommandKind, amount: Option<u8>, offer: &mut dyn FnMut(Target)) {
        let seat = self.active;
        let tokens = self.tokens(self.active.continent);
        let own = Place::territories(seat.continent);
        let pool = self.player(seat).pool;
        let is_held = |&place: &Place| self.space(place).holder == Some(seat.faction);
        match command_kind {
            CommandKind::Mobilization => {
                for from in Place::all().filter(|&from| self.commands(seat, from)) {
                    self.each_move(from, 0, offer);
                }
            }
            CommandKind::Raid | CommandKind::Blitzkrieg => {
                for from in self.recruiting_grounds() {
                    let most = pool
                        .min(self.army(from, seat.faction).room())
                        .min(if command_kind == CommandKind::Raid { 1 } else { 3 });
                    for added in u8::from(command_kind == CommandKind::Raid)..=most {
                        self.each_move(from, added, offer);
                    }
                }
            }
            CommandKind::Recruit => {
                self.each_share(
                    &self.recruiting_grounds().collect::<Vec<_>>(),
                    amount.unwrap_or(USUAL_RECRUITS),
                    offer,
                );
                if self.player(seat).has_black_ops {
                    for place in self.recruiting_grounds() {
                        offer(Target::BlackOps(place));
                    }
                }
                for neutral in (0..3).filter(|&board| seat.faction == Faction::Uwc && self.tokens(board).can_help) {
                    let borders = |&to: &Place| {
                        self.setup
                            .world
                            .site(to)
                            .neighbours
                            .iter()
                            .any(|neighbour| neighbour.continent() == neutral)
                    };
                    let has_room = |&to: &Place| self.army(to, seat.faction).room() >= 2 && !self.space(to).is_nuked;
                    for to in own.clone().filter(borders).filter(has_room) {
                        offer(Target::Help { neutral, to });
                    }
                }
            }
            CommandKind::Propaganda => self.each_share(&own.filter(is_held).collect::<Vec<_>>(), 2, offer),
            CommandKind::Terror => {
                let is_open =
                    |&place: &Place| !is_held(&place) && !self.space(place).is_nuked && tokens.terror != Some(place);
                for place in own.filter(is_open) {
                    offer(Target::At(place));
                }
            }
            CommandKind::Bombing => {
                for place in own.filter(|&place| !self.army(place, Faction::Uwc).tiles.is_empty()) {
                    offer(Target::At(place));
                }
            }
            CommandKind::ElectronicWarfare => {
                for place in Place::orbits(seat.continent).filter(|&orbit| tokens.jammed != Some(orbit)) {
                    offer(Target::At(place));
                }
            }
            CommandKind::Reboot => {
                if let Some(place) = tokens.jammed {
                    offer(Target::At(place));
                }
            }
            CommandKind::AntiTerror => {
                if let Some(place) = tokens.terror {
                    offer(Target::At(place));
                }
            }
            CommandKind::Nuke => {
                let all = self
                    .continents
                    .iter()
                    .flat_map(|&continent| Place::territories(continent));
                for place in all.filter(|&place| !self.space(place).is_nuked) {
                    offer(Target::At(place));
                }
            }
            CommandKind::EmergencyConference
            | CommandKind::TaxIncrease
            | CommandKind::MartialLaw
            | CommandKind::Fortifications
            | CommandKind::Cadre => {
                for place in own
                    .filter(is_held)
                    .filter(|&place| self.space(place).improvement.is_none())
                {
                    offer(Target::At(place));
                }
            }
            CommandKind::ChangeOfStrategy
            | CommandKind::Politicking
            | CommandKind::PoliticalCampaign
            | CommandKind::WarBonds
            | CommandKind::OrdersFromTheDarkSide => offer(Target::None),
            // These are played in a combat, or after one.
            CommandKind::EliteOperation | CommandKind::ReichGold | CommandKind::PoliticalAffairs => {}
        }
    }

    fn recruiting_grounds(&self) -> impl Iterator<Item = Place> {
        let Seat { continent, faction } = self.active;
        let is_calm = move |&place: &Place| {
            self.space(place).holder == Some(faction)
                && !self.is_at_war(place)
                && self.tokens(continent).terror != Some(place)
        };
        let orbits = Place::orbits(continent).filter(move |_| faction == Faction::Reich);
        orbits.chain(
            Place::territories(continent)
                .filter(move |_| faction == Faction::Uwc)
                .filter(is_calm),
        )
    }

    /// Every way to place as many of `units` as will go, at one or two of `places`.
    fn each_share(&self, places: &[Place], units: u8, offer: &mut dyn FnMut(Target)) {
        let room = |place| self.army(place, self.active.faction).room();
        let pairs = || {
            places
                .iter()
                .zip(1..)
                .flat_map(|(&one, next)| places[next..].iter().map(move |&other| (one, other)))
        };
        let most = pairs()
            .map(|(one, other)| room(one) + room(other))
            .chain(places.iter().map(|&place| room(place)))
            .max();
        let units = units.min(self.player(self.active).pool).min(most.unwrap_or(0));
        for &place in places.iter().filter(|&&place| units > 0 && room(place) >= units) {
            offer(Target::Units([(place, units), (place, 0)]));
        }
        for (one, other) in pairs() {
            let shares = (1..units).filter(|&share| share <= room(one) && units - share <= room(other));
            for share in shares {
                offer(Target::Units([(one, share), (other, units - share)]));
            }
        }
    }

    fn each_move(&self, from: Place, added: u8, offer: &mut dyn FnMut(Target)) {
        let faction = self.active.faction;
        if self.is_at_war(from) {
            offer(Target::Move {
                added,
                from,
                to: from,
                tiles: 0,
            });
        }
        let sideways = self.steps(faction, from).filter(|to| from.is_orbit() && to.is_orbit());
        let further = sideways
            .flat_map(|next| self.steps(faction, next))
            .filter(|&to| to.is_orbit() && to != from);
        for to in self.steps(faction, from).chain(further) {
            for tiles in 1..=self.most_tiles(faction, from, to, added) {
                offer(Target::Move { added, from, to, tiles });
            }
        }
    }

    /// Pays for a card of the active player's, and puts it where it goes.
    pub(super) fn play(&mut self, card: CardNumber, payment: Payment, how: impl FnOnce(&Self) -> String) {
        let seat = self.active;
        let printed = self.card(card);
        self.log_for_seat(seat, |game| {
            format!(
                "plays {} for {}{}",
                printed.name,
                in_words(seat.faction, payment.points),
                how(game)
            )
        });
        self.pay(payment, printed.political_bonus);
        self.take_from_hand(card);
        let player = self.player_mut(seat);
        if printed.is_special {
            player.spent.push(card)
        } else {
            player.discard.push(card)
        }
    }

    pub(super) fn command(&mut self, card: CardNumber, command_kind: CommandKind, target: Target, payment: Payment) {
        let seat = self.active;
        self.play(card, payment, |game| game.in_words(command_kind, target));
        match (command_kind, target) {
            (_, Target::Move { added, from, to, tiles }) => {
                self.bring_in(seat, from, added);
                if to != from {
                    self.shift_tiles(seat.faction, from, to, tiles);
                }
                if self.is_at_war(to) {
                    self.begin_combat(to);
                }
            }
            (_, Target::Units(parts)) => {
                for (place, units) in parts {
                    self.bring_in(seat, place, units);
                }
            }
            (_, Target::BlackOps(place)) => {
                self.player_mut(seat).has_black_ops = false;
                self.army_mut(place, seat.faction).black_ops = true;
            }
            (_, Target::Help { neutral, to }) => {
                self.tokens_mut(neutral).can_help = false;
                self.army_mut(to, seat.faction).tiles.extend([NEUTRAL; 2]);
                self.update_holder(to);
            }
            (CommandKind::Terror, Target::At(place)) => {
                self.lift_terror(seat.continent);
                self.change_and_update_meter(place, |game| game.tokens_mut(seat.continent).terror = Some(place));
            }
            (CommandKind::AntiTerror, _) => self.lift_terror(seat.continent),
            (CommandKind::ElectronicWarfare, Target::At(place)) => self.tokens_mut(seat.continent).jammed = Some(place),
            (CommandKind::Reboot, _) => self.tokens_mut(seat.continent).jammed = None,
            (CommandKind::Bombing, Target::At(place)) => self.bomb(place, self.card(card).amount.unwrap_or(1)),
            (CommandKind::Nuke, Target::At(place)) => self.nuke(place),
            (improvement, Target::At(place)) => {
                self.spaces[place.index()].improvement = Some((seat.faction, improvement))
            }
            (CommandKind::Politicking, _) => self.player_mut(seat).gain(1, 1),
            (CommandKind::PoliticalCampaign, _) => self.player_mut(seat).gain(1, 3),
            (CommandKind::WarBonds, _) => self.player_mut(seat).gain(0, 3),
            (CommandKind::OrdersFromTheDarkSide, _) => self.add_next_turn_points(2),
            (_, Target::None) => self.begin_change_of_strategy(),
        }
    }

    pub(super) fn add_next_turn_points(&mut self, points: u8) {
        let player = self.player_mut(self.active);
        player.next_turn_points = player.next_turn_points.saturating_add(points);
    }

    fn lift_terror(&mut self, continent: u8) {
        if let Some(place) = self.tokens(continent).terror {
            self.change_and_update_meter(place, |game| game.tokens_mut(continent).terror = None);
        }
    }

    fn bomb(&mut self, place: Place, units: u8) {
        let force = self.army(place, Faction::Uwc).force();
        let holder = self.space(place).holder;
        self.reduce(
            place,
            Faction::Uwc,
            Force {
                units: force.units.saturating_sub(units.into()),
                ..force
            },
            self.active,
        );
        self.update_holder(place);
        self.fight.place = place;
        self.fight.was_conquered = holder == Some(Faction::Uwc) && self.space(place).holder == Some(Faction::Reich);
        self.offer_conquest_cards();
    }

    fn nuke(&mut self, place: Place) {
        self.reduce(place, Faction::Reich, Force::default(), self.active);
        self.reduce(
            place,
            Faction::Uwc,
            Force::default(),
            Seat {
                continent: place.continent(),
                faction: Faction::Reich,
            },
        );
        self.change_and_update_meter(place, |game| {
            game.spaces[place.index()] = Space {
                is_nuked: true,
                ..Space::default()
            };
            game.tokens_mut(place.continent()).terror.take_if(|at| *at == place);
        });
    }

    /// What a Command does, as the end of a sentence that names its card.
    pub(super) fn in_words(&self, command_kind: CommandKind, target: Target) -> String {
        let units = |count: u8| counted(count, "unit");
        match (command_kind, target) {
            (_, Target::Move { from, to, .. }) if from == to => format!(", to attack at {}", self.name_of(from)),
            (_, Target::Move { added, from, to, tiles }) => {
                let first = if added > 0 {
                    format!("bring in {} and ", units(added))
                } else {
                    String::new()
                };
                format!(
                    ", to {first}move {} from {} to {}",
                    units(tiles),
                    self.name_of(from),
                    self.name_of(to)
                )
            }
            (_, Target::Units(parts)) => {
                let parts = parts
                    .iter()
                    .filter(|(_, count)| *count > 0)
                    .map(|&(place, count)| format!("{} at {}", units(count), self.name_of(place)));
                format!(", to bring in {}", listed(&parts.collect::<Vec<_>>(), "and"))
            }
            (_, Target::BlackOps(place)) => format!(", to bring in Black Ops at {}", self.name_of(place)),
            (_, Target::Help { neutral, to }) => {
                format!(
                    ", to bring 2 units from {} to {}",
                    CONTINENTS[usize::from(neutral)],
                    self.name_of(to)
                )
            }
            (_, Target::At(place)) => {
                let verb = match command_kind {
                    CommandKind::Terror => "terrorise",
                    CommandKind::AntiTerror => "calm",
                    CommandKind::ElectronicWarfare => "jam",
                    CommandKind::Reboot => "clear",
                    CommandKind::Bombing => "bomb",
                    CommandKind::Nuke => "destroy",
                    _ => "improve",
                };
                format!(", to {verb} {}", self.name_of(place))
            }
            (CommandKind::Politicking, _) => ", to gain 1 Political Point".to_owned(),
            (CommandKind::ChangeOfStrategy, _) => ", to change strategy".to_owned(),
            (_, Target::None) => String::new(),
        }
    }
}
