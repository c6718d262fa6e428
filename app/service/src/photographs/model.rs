//! Finds the reading model, and downloads it when the player asks.

use super::{PhotoReader, locked, scanner_failure};
use crate::{Muster, database_failure};
use hf_hub::api::{Progress, sync::ApiBuilder};
use muster_model::{Failure, FailureKind};
use muster_scanner::Model;
use std::{
    path::{Path, PathBuf},
    sync::Mutex,
};

const FOLDER_VARIABLE: &str = "MUSTER_MODEL_DIR";
const FOLDER_SETTING: &str = "model_folder";
const DETECTOR: &str = "PaddlePaddle/PP-OCRv6_small_det_onnx";
const READER: &str = "PaddlePaddle/PP-OCRv6_small_rec_onnx";
/// The reader's network comes last, so that a download which is cut short is not taken for a whole model.
const FILES: [(&str, &str); 3] = [
    (READER, "inference.yml"),
    (DETECTOR, "inference.onnx"),
    (READER, "inference.onnx"),
];
const ABOUT_BYTES: f64 = 31e6;

#[derive(Clone, Debug, PartialEq)]
pub enum ModelState {
    /// It has the reason, if a download has failed.
    Missing(Option<String>),
    /// It has the share that is done.
    Downloading(f64),
    Ready(PathBuf),
}

#[derive(Default)]
pub(super) struct Download {
    is_running: bool,
    bytes: usize,
    failure: Option<String>,
}

struct ByteCounter<'d>(&'d Mutex<Download>);

impl Progress for ByteCounter<'_> {
    fn init(&mut self, _size: usize, _name: &str) {}

    fn update(&mut self, bytes: usize) {
        locked(self.0).bytes += bytes;
    }

    fn finish(&mut self) {}
}

impl PhotoReader {
    fn download_folder(&self) -> PathBuf {
        self.data_folder.join("model")
    }

    /// The folder that the environment names, or else the first that holds a model.
    fn model_folder(&self) -> Result<Option<PathBuf>, Failure> {
        let chosen = self
            .store
            .setting(FOLDER_SETTING)
            .map_err(database_failure)?
            .map(PathBuf::from);
        let found = || {
            chosen
                .into_iter()
                .chain([self.download_folder()])
                .find(|folder| Model::files_in(folder).is_some())
        };
        Ok(std::env::var_os(FOLDER_VARIABLE)
            .filter(|name| !name.is_empty())
            .map(PathBuf::from)
            .or_else(found))
    }

    pub(super) fn load_model(&self) -> Result<Model, Failure> {
        let missing = || {
            Failure::bad_input(
                "reading pictures needs a model of 31 MB. `muster cards model --download` gets it from huggingface.co, and \
                `muster cards model --folder DIR` uses a copy that you have",
            )
        };
        Model::load(&self.model_folder()?.ok_or_else(missing)?).map_err(scanner_failure)
    }

    fn download_model(&self) -> Result<(), Failure> {
        let download = || {
            let hub = ApiBuilder::from_env()
                .with_cache_dir(self.download_folder())
                .with_token(None)
                .with_progress(false)
                .build()?;
            FILES.into_iter().try_for_each(|(repository, file)| {
                hub.model(repository.to_owned())
                    .download_with_progress(file, ByteCounter(&self.download))
                    .map(drop)
            })
        };
        let failure = download()
            .err()
            .map(|error| format!("the reading model could not be downloaded: {error}"));
        *locked(&self.download) = Download {
            failure: failure.clone(),
            ..Download::default()
        };
        failure.map_or(Ok(()), |message| Err(Failure::new(FailureKind::Unavailable, message)))
    }

    /// Returns false if a download is running already.
    fn claim_download(&self) -> bool {
        !std::mem::replace(&mut locked(&self.download).is_running, true)
    }
}

impl Muster {
    pub fn model_state(&self) -> Result<ModelState, Failure> {
        let download = locked(&self.photo_reader.download);
        Ok(match self.photo_reader.model_folder()? {
            _ if download.is_running => ModelState::Downloading((download.bytes as f64 / ABOUT_BYTES).min(1.0)),
            Some(folder) => ModelState::Ready(folder),
            None => ModelState::Missing(download.failure.clone()),
        })
    }

    /// Downloads the model into the data folder. `HF_ENDPOINT` may name a mirror of the hub.
    pub fn download_model(&self) -> Result<(), Failure> {
        if !self.photo_reader.claim_download() {
            return Err(Failure::new(
                FailureKind::Conflict,
                "the reading model is being downloaded already",
            ));
        }
        self.photo_reader.download_model()
    }

    /// Does the same in the background. [`Self::model_state`] tells how it goes.
    pub fn start_model_download(&self) {
        let reader = self.photo_reader.clone();
        if reader.claim_download() {
            std::thread::spawn(move || reader.download_model());
        }
    }

    /// Uses the model in a folder from now on, once it has been seen to load.
    pub fn choose_model_folder(&self, folder: &Path) -> Result<(), Failure> {
        let folder = std::path::absolute(folder).map_err(|_| Failure::bad_input("name a folder"))?;
        Model::load(&folder).map_err(Failure::bad_input)?;
        self.store
            .set(FOLDER_SETTING, &folder.to_string_lossy())
            .map_err(database_failure)
    }
}
