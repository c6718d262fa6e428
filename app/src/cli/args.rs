//! Declares the commands and their flags. The doc comments here are the text of `--help`.

use super::lab_args::{Build, Lab};
use crate::server::Serve;
use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};
use muster_service::{CardFormat, DeckFormat};
use std::path::PathBuf;

/// A card database, deckbuilder, rules checker and battle simulator. With no command, it serves the web app.
///
/// A DECK is a file, - for standard input, a deck code, or the name of a saved or sample deck. NAME@3 is its
/// third version.
/// Exit status: 0 if it is done, 1 if a deck is not legal, and 2 for bad input or any other failure.
#[derive(Parser)]
#[command(name = "muster", version)]
pub struct Cli {
    /// Where cards and decks are kept [default: your platform's data folder]
    #[arg(long, global = true, env = "MUSTER_DATA_DIR", value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long, global = true)]
    pub json: bool,
    /// Write the result to this file instead of printing it
    #[arg(long, global = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The game's id [default: horus-heresy, but all games for the search command]
    #[arg(long, global = true, value_name = "ID")]
    pub game: Option<String>,
    /// Serve the web app, and open it in your browser
    #[arg(long)]
    pub open: bool,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Serve the web app
    Serve(Serve),
    /// Search for cards
    Search(Find),
    /// Import, export and examine cards
    #[command(subcommand)]
    Cards(Cards),
    /// Build, check, save and export decks
    #[command(subcommand)]
    Deck(Decks),
    /// List games, and set the rules of your own
    #[command(subcommand)]
    Game(Games),
    /// Work out exact odds for Iron Sky, Spheres of Influence or the diplomacy wargame
    #[command(subcommand)]
    Odds(super::odds::Odds),
    #[command(flatten)]
    Lab(Lab),
    /// Play many games of any game that has rules, with the agents taking each seat in turn
    Match(super::matches::Arguments),
    /// Export, import or reset the map or scenario of the game that --game names
    #[command(subcommand)]
    Map(super::maps::Command),
    /// Play a game on a map, or run one as its game master. The same games are on the Play page
    #[command(subcommand)]
    Table(super::tables::Command),
    /// Write everything, scans too, to one file. The server may be running
    Backup { file: PathBuf },
    /// Replace everything with a backup. What was there is backed up first. The server may be running
    Restore { file: PathBuf },
    /// Put back the last readable version of each damaged record, or remove it. Everything is backed up first
    Repair,
    /// Set the password that other devices sign in with. It is asked for, or read from standard input
    Password,
    /// Print a script that makes your shell complete these commands
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
pub enum Cards {
    /// Import card tables. With any bad row, nothing is changed. A new --game id creates that game
    Import(Import),
    /// Show Muster a picture of a card that it knows, so that it learns where the values lie. Teach five of each type
    Teach {
        #[arg(required_unless_present = "forget")]
        name: Option<String>,
        #[arg(required_unless_present = "forget")]
        picture: Option<PathBuf>,
        /// Forget all that was taught for this game instead
        #[arg(long, conflicts_with = "name")]
        forget: bool,
    },
    /// Add the cards in photographs or scans, or in folders of them. A doubtful value is stored as unknown
    Scan {
        #[arg(required = true)]
        pictures: Vec<PathBuf>,
        /// Say what was read, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Say where the model that reads pictures is, or get it
    Model {
        /// Download it from huggingface.co. It is PP-OCRv6 small: 31 MB, under the Apache 2.0 licence
        #[arg(long)]
        download: bool,
        /// Use the copy in this folder
        #[arg(long, value_name = "DIR", conflicts_with = "download")]
        folder: Option<PathBuf>,
    },
    /// Print a game's cards as a table
    Export {
        /// csv, json, lackey or octgn
        #[arg(long, default_value = "csv", value_name = "FORMAT")]
        to: CardFormat,
        /// Include how many of each you own
        #[arg(long)]
        owned: bool,
        /// Leave out the bundled cards that you have not changed
        #[arg(long)]
        mine: bool,
        /// Write a whole Lackey plugin, with pictures, to this zip file instead
        #[arg(long, value_name = "ZIP")]
        plugin: Option<PathBuf>,
        /// Write a whole OCTGN game, with pictures, to this zip file instead
        #[arg(long, value_name = "ZIP", conflicts_with_all = ["plugin", "parts"])]
        octgn_game: Option<PathBuf>,
        /// Write this zip file instead, of tables that are each small enough to import
        #[arg(long, value_name = "ZIP", conflicts_with = "plugin")]
        parts: Option<PathBuf>,
    },
    /// List the latest imports and edits, with those that are undone and can be redone
    History,
    /// Undo the latest import or edit, or the one with this number
    Undo {
        change: Option<u32>,
        /// Say what would go or come back, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Make again the import or edit that was undone last, or the one with this number
    Redo { change: Option<u32> },
    /// Put a bundled card back as it came, even if it was deleted
    Revert { name: String },
    /// List the card text that the simulator does not understand, with rewordings, most copies first
    Coverage {
        /// Only the cards of this deck
        #[arg(long)]
        deck: Option<String>,
    },
    /// Say in plain words how the simulator plays a card, or every card
    Read {
        name: Option<String>,
        /// Every card of this deck
        #[arg(long, conflicts_with = "name")]
        deck: Option<String>,
    },
    /// Have a card's text played in other words. The printed text is kept
    Reword(Reword),
    /// Hide the practice cards from every search, or show them again
    Practice { switch: Switch },
}

#[derive(Args)]
#[command(group = ArgGroup::new("words").required(true))]
pub struct Reword {
    pub name: String,
    /// Take the rewording with this number in `cards coverage` or `cards read`
    #[arg(long, group = "words", value_name = "N", conflicts_with = "field")]
    pub accept: Option<usize>,
    /// Your own words for the whole text box
    #[arg(long = "as", group = "words", value_name = "TEXT", allow_hyphen_values = true)]
    pub plays_as: Option<String>,
    /// Play the printed text again
    #[arg(long, group = "words")]
    pub clear: bool,
    /// The text box, where it could be either
    #[arg(long)]
    pub field: Option<TextBox>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TextBox {
    Ability,
    Command,
}

#[derive(Subcommand)]
pub enum Decks {
    /// Say whether a deck is legal, and if not, what would mend it
    Check {
        deck: String,
        /// Numbers that the rules need, such as "4 players", "3 oil fields, round 2" or "20 population, 15 steel"
        #[arg(long, alias = "budget", value_name = "TERMS", value_delimiter = ',')]
        given: Vec<String>,
    },
    /// Build the legal decks that win most against the field
    Build(Box<Build>),
    /// List a deck's cards
    Show { deck: String },
    /// Save a deck, legal or not. A deck of the same name gets it as a new version
    Save {
        deck: String,
        /// [default: the deck's own title, or its file's name]
        #[arg(long)]
        name: Option<String>,
    },
    /// List the saved and sample decks
    List,
    /// Print a deck as a file
    Export {
        deck: String,
        /// text, csv, json, dek, o8d or cod
        #[arg(long, default_value = "text", value_name = "FORMAT")]
        to: DeckFormat,
    },
    /// List the cards that you lack for a deck, and those tied up in your other decks
    Missing { deck: String },
    /// Work out a deck's exact odds: tests, flags and command lines
    Odds { deck: String },
    /// Print a code that holds the whole deck, with any cards of your own in it
    Code { deck: String },
    /// Save the deck in a code or link, and import the cards that it carries
    Open {
        /// Or - for standard input
        code: String,
        /// Save the deck alone
        #[arg(long)]
        no_cards: bool,
    },
    /// List a saved deck's versions
    History { name: String },
    /// Show what turns one deck or version into another
    Diff { from: String, to: String },
    /// Put a saved deck in the bin
    Delete { name: String },
    /// List the decks in the bin
    Bin,
    /// Take a deck out of the bin, or make the version NAME@N the newest
    Restore { name: String },
}

#[derive(Subcommand)]
pub enum Games {
    /// List the games
    List,
    /// Print a game's manifest
    Show,
    /// Set the name, sections and deck rules of a game of your own from a manifest
    Set { manifest: PathBuf },
}

#[derive(Args)]
pub struct Find {
    /// Such as: infantry armor>=3 -side:traitor. Put -- first if it starts with -
    #[arg(required = true)]
    pub query: Vec<String>,
    /// Show this many cards at most
    #[arg(long, default_value_t = 50, value_name = "N")]
    pub limit: usize,
    /// Pass over this many first
    #[arg(long, default_value_t = 0, value_name = "N")]
    pub offset: usize,
    /// Sort by a field, or by -FIELD for the greatest first [default: the best match first]
    #[arg(long, value_name = "FIELD", allow_hyphen_values = true)]
    pub sort: Option<String>,
}

#[derive(Args)]
pub struct Import {
    /// CSV, TSV, xlsx, ods, JSON, a Lackey or OCTGN file, folder or zip, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Report what would change, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Take the good rows even if others are bad
    #[arg(long)]
    pub skip_bad: bool,
    /// Where the file differs from a value that you gave, keep yours
    #[arg(long)]
    pub keep_mine: bool,
    /// What the file's owned counts do to yours
    #[arg(long, default_value = "replace")]
    pub owned: Counts,
    /// Say which field a column is, or leave it out with HEADER=
    #[arg(long = "map", value_name = "HEADER=FIELD")]
    pub mapping: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Switch {
    Hide,
    Show,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Counts {
    Replace,
    Add,
    Ignore,
}
