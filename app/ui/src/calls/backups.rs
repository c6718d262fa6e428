//! The server calls for backups, and for damage to the data folder.

use super::*;
use muster_model::backups::*;

#[server(name = BackupsCall, prefix = "/internal", endpoint = "backups", input = Json)]
pub async fn backups() -> Result<Answer<Backups>, ServerFnError> {
    serve(move |muster| Ok(muster.backups())).await
}

#[server(prefix = "/internal", endpoint = "restore-backup", input = Json)]
pub async fn restore_backup(name: String) -> Result<Answer<Restored>, ServerFnError> {
    serve(move |muster| muster.restore(&muster.backup_named(&name)?)).await
}

#[server(prefix = "/internal", endpoint = "damage", input = Json)]
pub async fn damage() -> Result<Answer<Vec<String>>, ServerFnError> {
    serve(move |muster| muster.damage()).await
}

#[server(prefix = "/internal", endpoint = "repair", input = Json)]
pub async fn repair() -> Result<Answer<Vec<String>>, ServerFnError> {
    serve(move |muster| muster.repair()).await
}
