//! The `game` commands, which list games, and show or set a manifest.

use super::{Context, Output, args::Games, input, tell};
use anyhow::{Context as _, Result, anyhow, ensure};
use muster_card_data::{Game, text::counted};
use serde_json::json;

pub fn run(context: &Context, command: Games) -> Result<Output> {
    match command {
        Games::List => {
            let games = context.muster.overview()?.games;
            let json = games
                .iter()
                .map(|game| json!({ "id": game.id, "name": game.name, "sections": game.sections }));
            Ok(Output::new(
                games
                    .iter()
                    .map(|game| format!("{:20} {}", game.id, game.name))
                    .collect(),
                json!({ "games": json.collect::<Vec<_>>() }),
            ))
        }
        Games::Show => {
            let game = context.muster.game(&context.game())?;
            Ok(Output {
                json: Some(serde_json::to_value(&game)?),
                ..Output::file(game.manifest())
            })
        }
        Games::Set { manifest } => {
            let file = input::file(&manifest)?;
            let text = file.text().with_context(|| file.name.clone())?;
            let game = Game::from_manifest(&text).map_err(|fault| anyhow!("{}: {fault}", file.name))?;
            ensure!(
                context.game.as_ref().is_none_or(|id| *id == game.id),
                "the manifest is for {}, not for {}",
                game.id,
                context.game()
            );
            let output = Output::new(
                vec![format!(
                    "{} has {}.",
                    game.name,
                    counted(game.rules.len() as u64, "deck rule")
                )],
                json!({ "id": game.id }),
            );
            let id = game.id.clone();
            context.muster.set_game(game)?;
            for warning in context.muster.rule_warnings(&context.muster.game(&id)?)? {
                tell("warning", warning);
            }
            Ok(output)
        }
    }
}
