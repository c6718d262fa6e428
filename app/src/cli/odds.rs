//! `odds`.

use super::{Context, Output, input, lab::in_lines};
use anyhow::Result;
use clap::Subcommand;
use muster_card_data::GameId;
use muster_engine::iron_sky::{
    Faction,
    odds::{Combat, Laid},
};
use muster_service::present_combat;

#[derive(Subcommand)]
pub enum Odds {
    /// One combat. With a deck, also what a Change of Strategy would gain
    IronSky {
        /// Units, besides any Black Ops
        #[arg(long, value_name = "N")]
        attackers: u32,
        #[arg(long, value_name = "N")]
        defenders: u32,
        /// Three squares of H (hit), D (double hit), R (repel) and . (empty); or a tactic, its colour, or a card's name
        #[arg(long, default_value = "any", value_name = "CARD")]
        attack: String,
        #[arg(long, alias = "defense", default_value = "any", value_name = "CARD")]
        defence: String,
        /// The deck whose Combat cards the attacker has [default: all the faction's]
        #[arg(long, value_name = "DECK")]
        attack_deck: Option<String>,
        #[arg(long, alias = "defense-deck", value_name = "DECK")]
        defence_deck: Option<String>,
        /// Who attacks: reich or uwc [default: as the decks imply, or reich]
        #[arg(long, value_name = "FACTION")]
        attacker: Option<Faction>,
        /// The attacker plays Elite Operation
        #[arg(long)]
        elite: bool,
        /// The defender may change cards after the reveal
        #[arg(long)]
        fortifications: bool,
        /// The attacker may move their card one square
        #[arg(long)]
        initiative: bool,
        /// The UWC's army has Black Ops too
        #[arg(long)]
        black_ops: bool,
    },
}

pub fn run(context: Context, command: Odds) -> Result<Output> {
    let Odds::IronSky {
        attackers,
        defenders,
        attack,
        defence,
        attack_deck,
        defence_deck,
        attacker,
        elite,
        fortifications,
        initiative,
        black_ops,
    } = command;
    let context = Context { game: Some(GameId::iron_sky()), ..context };
    let deck = |name: Option<String>| name.map(|name| input::deck(&context, &name)).transpose();
    let mut combat = Combat::new([attackers, defenders]);
    (combat.attacker, combat.laid) = (attacker, [Laid::read(&attack), Laid::read(&defence)]);
    combat.decks = [deck(attack_deck)?, deck(defence_deck)?];
    (combat.elite, combat.fortifications, combat.initiative, combat.black_ops) =
        (elite, fortifications, initiative, black_ops);
    let odds = context.muster.combat_odds(&combat)?;
    Ok(Output::new(in_lines(present_combat(&combat, &odds)), serde_json::to_value(odds)?))
}
