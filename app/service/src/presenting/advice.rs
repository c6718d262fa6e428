//! Lays out the decks that were built, and the reasons why a deck loses.

use super::{sheet, studies::win_rate};
use muster_card_data::text::counted;
use muster_engine::lab::*;
use muster_model::{
    advice::{OfferedDeck, ShownFinding},
    sheet::*,
    testing::percent,
};

pub(super) fn explanation(found: &Explanation, shown: &mut Presentation) {
    let finding = |weakness: &Weakness| {
        let (title, details) = weakness.message.split_at(title_length(weakness));
        let mut finding = ShownFinding::default();
        finding.title = title.to_owned();
        finding.details = details.trim_start().to_owned();
        finding.advice = weakness
            .remedy
            .as_ref()
            .map_or_else(|| weakness.advice.clone(), remedy_in_words);
        finding.query = weakness.query.clone().unwrap_or_default();
        finding.replay = weakness.replay;
        finding.swapped = weakness.remedy.as_ref().map(|remedy| remedy.list.clone().into());
        finding
    };
    let row = |weakness: &Weakness| {
        let advice = finding(weakness).advice;
        vec![
            Cell::text(&weakness.message),
            Cell::mean(weakness.size),
            Cell::text(weakness.cards.join("; ")),
            Cell::text(advice),
        ]
    };
    shown.headline = win_rate(found.overall);
    shown.findings = found.findings.iter().map(finding).collect();
    shown.exported = Some(sheet(
        "",
        "",
        ["Finding", "Size", "Cards", "Advice"],
        found.findings.iter().map(row),
    ));
    if found.findings.is_empty() {
        shown.notes.push(format!(
            "No weakness stands out from luck in these {}. More games can find smaller ones.",
            counted(found.overall.games, "game")
        ));
    }
}

/// The bytes of a message's first sentence. A name may hold a full stop, but the second sentence never starts with a
/// name if the first has one.
fn title_length(weakness: &Weakness) -> usize {
    let end = match weakness.kind {
        WeaknessKind::BadMatchup | WeaknessKind::WeakCard => ". It wins ",
        _ => ". ",
    };
    weakness
        .message
        .find(end)
        .map_or(weakness.message.len(), |stop| stop + 1)
}

fn remedy_in_words(Remedy { swap, gain, .. }: &Remedy) -> String {
    let gain = Cell::points(*gain, 1.0);
    format!(
        "Swap {} {} for {}: {} points of win rate (95% interval {}).",
        swap.copies, swap.remove, swap.add, gain.text, gain.interval
    )
}

pub(super) fn built(found: &Built, shown: &mut Presentation) {
    let best = &found.best;
    let verdict = format!(
        "That is over {} that the search never used. It played {} in all.",
        counted(best.rated_games, "game"),
        counted(found.games, "game")
    );
    shown.headline = Some((
        "Win rate of the best deck".to_owned(),
        Cell::rate(best.win_rate, best.ci95),
        verdict,
    ));
    offer(std::iter::once(best).chain(&found.alternatives), shown);
    if let Some(opinion) = &found.second_opinion {
        let figure = Cell::rate(opinion.figure.mean, opinion.figure.ci95);
        let claim = format!("the best deck wins {} ({})", figure.text, figure.interval);
        shown
            .notes
            .push(second_opinion(opinion, &claim, &percent(best.win_rate)));
    }
}

pub(super) fn built_field(found: &BuiltField, shown: &mut Presentation) {
    offer(found.decks.iter(), shown);
    shown.is_field = true;
    shown.notes.push(format!(
        "These cards gave {} in {}. Each one's win rate is against the decks before it. The first met the cards with the \
         biggest numbers.",
        counted(found.decks.len() as u64, "different deck"),
        counted(found.games, "game")
    ));
}

fn offer<'d>(decks: impl Iterator<Item = &'d BuiltDeck>, shown: &mut Presentation) {
    let mut rows = Vec::new();
    for deck in decks {
        let rate = Cell::rate(deck.win_rate, deck.ci95);
        let row = |entry: &CardCount| {
            vec![
                Cell::text(&deck.list.name),
                rate.clone(),
                Cell::text(entry.count),
                Cell::text(&entry.name),
            ]
        };
        rows.extend(deck.entries.iter().map(row));
        let mut list = deck.list.clone();
        list.entries.sort_by(|one, other| one.name.cmp(&other.name));
        shown.offers.push(OfferedDeck::new(rate, list.into()));
    }
    shown.exported = Some(sheet("", "", ["Deck", "Win rate", "Copies", "Card"], rows));
}

/// `claim` gives the stronger agent's figure, and `first_opinion` that of the heuristic.
pub(super) fn second_opinion(opinion: &SecondOpinion, claim: &str, first_opinion: &str) -> String {
    let measured = format!(
        "With the stronger search player on both sides, {claim} over {}.",
        counted(opinion.games, "game")
    );
    if opinion.disagrees {
        format!(
            "The two computer players disagree. {measured} The usual player found {first_opinion}, so this advice depends on how well the decks are played."
        )
    } else {
        format!("{measured} So few games cannot tell that apart from the usual player's {first_opinion}.")
    }
}
