//! The commands that play games, and their flags.

use clap::{Args, Subcommand, ValueEnum};
use muster_engine::iron_sky::{OptionalRule, Preset};
use muster_engine::{Agent, Shard, horus_heresy::Role};
use muster_model::settings::SettingsRequest;
use std::{num::NonZero, path::PathBuf};

#[derive(Subcommand)]
pub enum Lab {
    /// See how fast a deck wins when nothing fights back
    Goldfish {
        deck: String,
        /// Nobody deploys nothing; a Dummy deploys a deck and holds flags, but never acts
        #[arg(long, alias = "vs", alias = "opponent", default_value = "nobody", ignore_case = true)]
        against: Passive,
        /// The deck that the Dummy deploys
        #[arg(long, default_value = "Iron Line", value_name = "DECK")]
        dummy_deck: String,
        #[command(flatten)]
        play: Play,
    },
    /// Play a deck against another, and report its win rate
    Sim {
        deck: String,
        /// The opposing deck
        #[arg(long, value_name = "DECK")]
        vs: String,
        /// Write every game to this file as JSON Lines: about 70 KB each
        #[arg(long, value_name = "FILE", conflicts_with_all = ["plan", "shard"])]
        log: Option<PathBuf>,
        #[command(flatten)]
        play: Play,
    },
    /// Print the games of a log from `sim --log` or `match --log` in plain words
    Replay {
        /// Or - for standard input
        file: PathBuf,
        /// Print only this game, counting from 1
        #[arg(long, value_name = "K")]
        number: Option<u64>,
    },
    /// Play a deck against each deck of the field, and any others
    Gauntlet {
        deck: String,
        #[command(flatten)]
        field: Field,
    },
    /// Play the decks of the field, and any others, against each other
    Matrix {
        decks: Vec<String>,
        #[command(flatten)]
        field: Field,
    },
    /// Say how much better the second deck is than the first, stopping once that is clear
    Compare {
        baseline: String,
        deck: String,
        #[command(flatten)]
        field: Field,
    },
    /// Weigh what each card adds to a deck's win rate
    Impact {
        deck: String,
        #[command(flatten)]
        field: Field,
    },
    /// Search for swaps that make a deck win more
    Suggest {
        deck: String,
        /// The most cards to take out, each with all its copies
        #[arg(long, default_value_t = 3, value_name = "N")]
        swaps: u32,
        /// Put in only cards that you own
        #[arg(long)]
        owned: bool,
        /// Keep this card in. May be given many times
        #[arg(long, value_name = "CARD")]
        lock: Vec<String>,
        /// Save the suggested deck under this name
        #[arg(long, value_name = "NAME")]
        save: Option<String>,
        #[command(flatten)]
        field: Field,
    },
    /// Say why a deck loses, and what would help
    Explain {
        deck: String,
        /// Suggest only cards that you own
        #[arg(long)]
        owned: bool,
        #[command(flatten)]
        field: Field,
    },
    /// Show, choose or build the decks that your decks are tested against
    #[command(subcommand)]
    Field(Fields),
    /// Run a plan that --plan printed, here or on another machine
    Run {
        /// Or - for standard input
        plan: PathBuf,
        #[command(flatten)]
        how: How,
    },
    /// Put every shard of a run together into its result
    Merge {
        #[arg(required = true, value_name = "SHARD")]
        shards: Vec<PathBuf>,
        /// Print the main table as CSV
        #[arg(long)]
        csv: bool,
    },
    /// List the stored results, or show one
    Results {
        id: Option<u32>,
        /// Print its main table as CSV
        #[arg(long, requires = "id")]
        csv: bool,
        /// Print the plan that made it
        #[arg(long, requires = "id", conflicts_with = "csv")]
        plan: bool,
        #[arg(long, requires = "id", conflicts_with_all = ["csv", "plan"])]
        delete: bool,
        /// Make the swap of its finding N, or take its built deck N. A saved deck is changed, as its next version
        #[arg(long, value_name = "N", requires = "id", conflicts_with_all = ["csv", "plan", "delete"])]
        apply: Option<NonZero<usize>>,
        /// Print the game that shows its finding N
        #[arg(long, value_name = "N", requires = "id", conflicts_with_all = ["csv", "plan", "delete", "apply"])]
        watch: Option<NonZero<usize>>,
    },
}

#[derive(Subcommand)]
pub enum Fields {
    /// List the decks of the field, with their weights
    Show,
    /// Make these decks the field. A deck from a file is saved
    Set {
        /// A deck with a weight of 2 is met twice as often as one with the default of 1
        #[arg(required = true, value_name = "DECK[=WEIGHT]")]
        decks: Vec<String>,
    },
    /// Make the sample decks the field again
    Reset,
    /// Build strong and varied opponents from your cards, save them, and make them the field
    Build {
        /// How many to build, from 1 to 12
        #[arg(long, default_value_t = 4, value_name = "N")]
        decks: u32,
        #[command(flatten)]
        cards: BuildFrom,
        /// About how many games to spend on each deck [default: 16000]
        #[arg(long, value_name = "N")]
        games: Option<u64>,
        /// The same seed gives the same decks, on any number of threads
        #[arg(long, default_value_t = 1, value_name = "S")]
        seed: u64,
        /// [default: one a core]
        #[arg(long, value_name = "T")]
        threads: Option<usize>,
    },
}

#[derive(Args)]
pub struct Build {
    #[command(flatten)]
    pub cards: BuildFrom,
    /// Keep this deck's cards, and fill in the rest
    #[arg(long, value_name = "DECK")]
    pub from: Option<String>,
    /// Save the best deck under this name
    #[arg(long, value_name = "NAME")]
    pub save: Option<String>,
    #[command(flatten)]
    pub field: Field,
}

#[derive(Args)]
pub struct BuildFrom {
    /// Use only the copies that you own
    #[arg(long)]
    pub owned: bool,
    /// [default: whichever wins more]
    #[arg(long, value_parser = ["loyalist", "traitor"], ignore_case = true)]
    pub side: Option<String>,
}

#[derive(Args)]
pub struct Field {
    /// Another deck for the field. May be given many times
    #[arg(long, value_name = "DECK")]
    pub vs: Vec<String>,
    /// Play only the decks that are named here. If none is, play your own field without its sample decks
    #[arg(long)]
    pub no_samples: bool,
    #[command(flatten)]
    pub play: Play,
}

#[derive(Args)]
pub struct Play {
    /// Games for each pairing (default: 1000), for each version in compare (20000), for each trial in impact and suggest (4000), to explain (3600), or for a whole deck build (100000)
    #[arg(long, value_name = "N")]
    pub games: Option<u64>,
    /// The same seed gives the same result, on any number of threads
    #[arg(long, default_value_t = 1, value_name = "S")]
    pub seed: u64,
    /// Who plays the deck: random, heuristic, search, or search:N for N iterations a decision
    #[arg(long, default_value = "heuristic")]
    pub agent: Agent,
    /// Who plays against it
    #[arg(long, default_value = "heuristic", value_name = "AGENT")]
    pub vs_agent: Agent,
    /// Fight over this planet [default: the defender chooses]
    #[arg(long, value_name = "NAME")]
    pub planet: Option<String>,
    /// Play the deck as attacker or defender [default: the opening reveal decides]
    #[arg(long)]
    pub role: Option<Role>,
    /// Iron Sky: 2, 4 or 6 [default: 2, or as the deck is tagged]
    #[arg(long, value_name = "N")]
    pub players: Option<u32>,
    /// Iron Sky's optional rules: rookie, experienced or veteran [default: experienced]
    #[arg(long)]
    pub preset: Option<Preset>,
    /// Add to the preset: special-commands, secret-operations, random-length, initiative, black-ops, eventful-times or controlled-combat
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    pub with: Vec<OptionalRule>,
    /// Take from the preset
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    pub without: Vec<OptionalRule>,
    /// Play nothing, and print a plan that `muster run` can play on any machine
    #[arg(long, conflicts_with_all = ["shard", "csv"])]
    pub plan: bool,
    #[command(flatten)]
    pub how: How,
}

impl Play {
    pub fn settings(&self) -> SettingsRequest {
        let mut request = SettingsRequest::default();
        request.games = self.games;
        request.seed = Some(self.seed);
        request.agent = Some(self.agent);
        request.opposing_agent = Some(self.vs_agent);
        request.planet = self.planet.clone();
        request.role = self.role;
        request.players = self.players;
        if self.preset.is_some() || !self.with.is_empty() || !self.without.is_empty() {
            let mut rules = self.preset.unwrap_or_default().rules();
            rules.extend(&self.with);
            rules.retain(|rule| !self.without.contains(rule));
            request.optional_rules = Some(rules);
        }
        request
    }
}

#[derive(Args)]
pub struct How {
    /// [default: one a core]
    #[arg(long, value_name = "T")]
    pub threads: Option<usize>,
    /// Play only this part, and print it for `muster merge`
    #[arg(long, value_name = "I/N", conflicts_with = "csv")]
    pub shard: Option<Shard>,
    /// Print the main table as CSV
    #[arg(long)]
    pub csv: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Passive {
    Nobody,
    Dummy,
}
