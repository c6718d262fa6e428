//! The page on which cards are photographed in: getting the model, sending pictures, and adding the batch.

mod review;

use crate::{
    Visit,
    controls::{Button, menu, row, text_box},
    fields::{Fields, field},
    page,
};
use leptos::prelude::*;
use muster_card_data::{GameId, text::counted};
use muster_model::Failure;
use muster_service::photographs::{Batch, BatchCard, ModelState, NAME, Status};
use muster_ui::internal::{Drawn, Notes};
use std::path::Path;
use strum::{Display, EnumString};

/// How often the page asks how the work is going, in milliseconds.
const REFRESH_AFTER: u32 = 700;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
enum Verb {
    Download,
    ChooseFolder,
    Accept,
    ReviewAgain,
    Remove,
    SetBox,
    Forget,
    Add,
    Discard,
    Undo,
}

impl Verb {
    fn action(self) -> Fields {
        field("do", self)
    }

    fn on(self, card: &BatchCard) -> Fields {
        self.action().with("card", card.id)
    }
}

pub fn draw(visit: &Visit) -> Result<Drawn, Failure> {
    let Visit { muster, action, .. } = visit;
    let game = action
        .get::<String>("game")
        .or(visit.query.get("game"))
        .map_or_else(GameId::main, GameId::new);
    let mut state = visit
        .state
        .clone()
        .with_some("boxes", action.get::<u8>("boxes").or(visit.state.get("boxes")));
    let refusal = action
        .get("do")
        .and_then(|verb| carry_out(visit, &game, verb, &mut state).err());
    let games = muster.overview()?.games.into_iter().map(|game| (game.id, game.name));
    let contents = match muster.model_state()? {
        ModelState::Ready(_) => batch(&muster.batch(&game)?, &state, action.has("asks")),
        ModelState::Downloading(share) => working("Downloading the reading model", Some(share)),
        ModelState::Missing(failure) => consent(failure),
    };
    let contents = view! {
        <header class="page-head">
            <h1 class="grow">"Photograph your cards"</h1>
            <form class="inline" data-live data-look="">
                {menu("game", "Game", games, game.as_str())}
            </form>
            <a class="button" href="/manual/photographs">
                "How it works"
            </a>
        </header>
        {contents}
    };
    Ok(Drawn {
        address: Some(field("game", &game).at(visit.path)),
        state: state.to_string(),
        refusal,
        ..page("Photograph your cards", contents.into_any())
    })
}

fn carry_out(
    Visit { muster, action, .. }: &Visit,
    game: &GameId,
    verb: Verb,
    state: &mut Fields,
) -> Result<(), Failure> {
    let added = state.0.remove("added");
    state.0.remove("undone");
    match verb {
        Verb::Download => muster.start_model_download(),
        Verb::ChooseFolder => muster.choose_model_folder(Path::new(action.text("folder").trim()))?,
        Verb::Accept => muster.accept_card(game, action.number("card")?, review::values_in(action))?,
        Verb::ReviewAgain => muster.review_again(game, action.number("card")?)?,
        Verb::Remove => muster.remove_from_batch(action.number("card")?)?,
        Verb::SetBox => muster.set_box(
            game,
            action.text("kind"),
            action.text("key"),
            review::box_in(action)?,
            action.number("card")?,
        )?,
        Verb::Forget => _ = muster.forget_layouts(game, Some(action.text("kind")))?,
        Verb::Add => *state = state.clone().with_some("added", muster.add_batch(game)?),
        Verb::Discard => muster.discard_batch(game)?,
        Verb::Undo => {
            if let Some(change) = added.and_then(|change| change.parse().ok()) {
                muster.undo(Some(change), None)?;
                *state = state.clone().with("undone", change);
            }
        }
    }
    Ok(())
}

fn consent(failure: Option<String>) -> AnyView {
    view! {
        <section class="panel stack waiting">
            <h2>"First, the reading model"</h2>
            <p>
                "Muster reads your cards on this computer, and your pictures never leave it. For that it needs PP-OCRv6 small, "
                "a text reader of 31 MB that PaddlePaddle publishes under the Apache 2.0 licence. It is downloaded once, from "
                "huggingface.co."
            </p>
            {failure
                .map(|message| {
                    view! {
                        <p class="notice bad" role="alert">
                            {muster_model::sentence(&message)}
                        </p>
                    }
                })}
            {row([Button::changing("Download it", Verb::Download.action()).primary()])}
            <form class="toolbar" data-do=Verb::ChooseFolder.action().to_string()>
                <div class="grow">{text_box("folder", "Or the folder on this computer that holds your copy", "")}</div>
                <button>"Use that folder"</button>
            </form>
        </section>
    }
    .into_any()
}

/// It has the page drawn again shortly.
fn working(words: &str, share: Option<f64>) -> AnyView {
    view! {
        <p class="row" id="working" data-after=REFRESH_AFTER data-look="">
            <progress value=share aria-label=words.to_owned()></progress>
            <span>{format!("{words}…")}</span>
        </p>
    }
    .into_any()
}

fn batch(batch: &Batch, state: &Fields, asks_to_discard: bool) -> AnyView {
    let progress = batch.progress;
    let status = progress
        .is_working
        .then(|| match progress.photographs - progress.photographs_read {
            0 => working("Learning from the cards that you have checked", None),
            left => working(
                &format!("Reading: {} to go", counted(left as u64, "photograph")),
                Some(progress.photographs_read as f64 / progress.photographs as f64),
            ),
        });
    let added = state.has("added").then(|| {
        view! {
            <p class="notice row" id="added" role="status">
                <span class="grow">
                    "The cards are in " <a href=field("game", &batch.game.id).at("/collection")>"your collection"</a>
                    "."
                </span>
                {Button::changing("Undo", Verb::Undo.action()).view()}
            </p>
        }
    });
    let undone = state.has("undone").then(|| {
        view! {
            <p class="notice" role="status">
                "The cards were taken out again. You can redo that on "
                <a href="/import">"Import"</a>
                "."
            </p>
        }
    });
    // Each part keeps its place, so that a card's form is not drawn afresh while it is being filled in.
    view! {
        <div>{added}{undone}<Notes notes=batch.problems.clone() /></div>
        {choosers(batch)}
        <div>{batch.current.as_ref().map(|card| review::draw(batch, card, state.text("boxes") == "1"))}</div>
        <div>{status}</div>
        <div>{(progress.photographs > 0).then(|| summary(batch, asks_to_discard))}</div>
        {taught(batch)}
    }
    .into_any()
}

fn choosers(batch: &Batch) -> AnyView {
    let address = field("game", &batch.game.id).at("/internal/send-photograph");
    let folder =
        view! { <input class="unseen" type="file" data-upload=address.clone() /> }.attr("webkitdirectory", true);
    view! {
        <section class="panel stack tight">
            <p hidden=!batch
                .cards
                .is_empty()>
                "Photograph one card, or up to nine in a binder page or apart on a table, from above and without glare. "
                "Muster counts the cards that it knows, and reads the others for you to check. You can also drop pictures here."
            </p>
            <div class="row choosers">
                <label class="button primary">
                    "Take a photograph"
                    <input
                        class="unseen"
                        type="file"
                        accept="image/jpeg"
                        capture="environment"
                        data-upload=address.clone()
                    />
                </label>
                <label class="button">
                    "Choose pictures"
                    <input
                        class="unseen"
                        type="file"
                        name="pictures"
                        accept="image/jpeg,image/png,image/webp"
                        multiple
                        data-upload=address.clone()
                    />
                </label>
                <label class="button">"Choose a folder" {folder}</label>
            </div>
        </section>
    }
    .into_any()
}

fn summary(batch: &Batch, asks_to_discard: bool) -> AnyView {
    let done: Vec<&BatchCard> = batch
        .cards
        .iter()
        .filter(|card| card.status != Status::ToReview)
        .collect();
    let waiting = batch.cards.len() - done.len();
    let is_further_copy = |card: &BatchCard| {
        done.iter()
            .any(|other| other.id < card.id && other.reading == card.reading)
    };
    let item = |card: &&BatchCard| {
        let (kind, way_back) = if card.status == Status::Accepted {
            (
                if is_further_copy(card) { "Another copy" } else { "New" },
                "Check again",
            )
        } else {
            ("Known", "Not this card")
        };
        view! {
            <li data-version=card.id>
                <img src=review::picture_of(card) alt="" loading="lazy" width="63" height="88" />
                <div>
                    <strong>{card.reading.values.get(NAME).cloned()}</strong>
                    <p class="hint">{kind}</p>
                    <button class="chip" data-do=Verb::ReviewAgain.on(card).to_string()>
                        {way_back}
                    </button>
                    <button class="chip" data-do=Verb::Remove.on(card).to_string()>
                        "Leave out"
                    </button>
                </div>
            </li>
        }
    };
    let can_add = waiting == 0 && !done.is_empty() && !batch.progress.is_working;
    let add = Button::changing(
        format!("Add {} to my collection", counted(done.len() as u64, "card")),
        Verb::Add.action(),
    );
    let buttons = if asks_to_discard {
        [
            Button::looking("Keep the batch", ""),
            Button::changing("Discard it, with all that I typed", Verb::Discard.action()),
        ]
    } else {
        [
            add.primary().enabled_if(can_add),
            Button::looking("Discard the batch", field("asks", 1)),
        ]
    };
    view! {
        <section class="panel stack tight" id="batch">
            <h2>{format!("This batch: {} ready, {waiting} to check", done.len())}</h2>
            <p class="hint">"Nothing is added until you say so. The batch is kept if you close this page."</p>
            {row(buttons)}
            <ul class="photographed">{done.iter().rev().map(item).collect_view()}</ul>
        </section>
    }
    .into_any()
}

fn taught(batch: &Batch) -> AnyView {
    let line = |layout: &muster_service::photographs::Layout| {
        let kind = if layout.kind.is_empty() {
            "Any card"
        } else {
            &layout.kind
        };
        let places: Vec<String> = layout
            .boxes()
            .map(|(key, _)| review::label_of(&batch.game, key))
            .collect();
        view! {
            <li class="row">
                <span class="grow">
                    {format!(
                        "{kind}: {}. It knows where to find: {}.",
                        counted(layout.example_count as u64, "example"),
                        places.join(", "),
                    )}
                </span>
                {Button::changing("Forget it", Verb::Forget.action().with("kind", &layout.kind)).view()}
            </li>
        }
    };
    view! {
        <details hidden=batch.layouts.is_empty()>
            <summary>"What Muster has been taught"</summary>
            <ul class="log">{batch.layouts.iter().map(line).collect_view()}</ul>
        </details>
    }
    .into_any()
}
