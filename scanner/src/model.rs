//! Loads and runs the two networks of PP-OCR: one marks where there is text, and the other reads a line.

use crate::Error;
use image::RgbImage;
use rten::Value;
use std::{
    fs,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;
use yaml_rust2::{Yaml, YamlLoader};

/// The height in pixels of a line as the reader takes it.
pub(crate) const LINE_HEIGHT: u32 = 48;
/// The hub's cache keeps a file four folders down.
const MAX_DEPTH: usize = 5;
/// Less likely characters are dropped from the reader's output.
const LEAST_CHANCE: f32 = 0.002;

pub struct Model {
    detector: rten::Model,
    reader: rten::Model,
    /// By the reader's classes. The first class is the blank between characters.
    characters: Vec<Option<char>>,
}

/// What the reader sees in one narrow slice of a line: the likely characters with their chances, the likeliest first.
pub(crate) type Slice = Vec<(Option<char>, f32)>;

fn fault(reason: impl ToString) -> Error {
    Error::Model(reason.to_string())
}

impl Model {
    /// Finds the detector's and the reader's files in a folder, by `det` and `rec` in their paths within it.
    pub fn files_in(folder: &Path) -> Option<[PathBuf; 2]> {
        let entries = WalkDir::new(folder)
            .max_depth(MAX_DEPTH)
            .sort_by_file_name()
            .into_iter()
            .flatten();
        let is_network = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "onnx");
        let networks: Vec<PathBuf> = entries.map(|entry| entry.into_path()).filter(is_network).collect();
        let find = |word: &str| {
            let is_named = |path: &&PathBuf| {
                path.strip_prefix(folder)
                    .is_ok_and(|own| own.to_string_lossy().to_lowercase().contains(word))
            };
            networks.iter().find(is_named).cloned()
        };
        Some([find("det")?, find("rec")?])
    }

    pub fn load(folder: &Path) -> Result<Self, Error> {
        let missing = || {
            fault(format!(
                "{} lacks two .onnx files with det and rec in their names",
                folder.display()
            ))
        };
        let [detector, reader] = Self::files_in(folder).ok_or_else(missing)?;
        let load =
            |path: &Path| rten::Model::load_file(path).map_err(|error| fault(format!("{}: {error}", path.display())));
        let network = load(&reader)?;
        let listed = match network.metadata().get("character") {
            Some(lines) => lines.split('\n').map(str::to_owned).collect(),
            None => characters_in(&reader.with_file_name("inference.yml"))?,
        };
        let listed = listed
            .iter()
            .filter_map(|entry: &String| entry.chars().next())
            .map(Some);
        let characters = [None].into_iter().chain(listed).chain([Some(' ')]).collect();
        Ok(Self {
            detector: load(&detector)?,
            reader: network,
            characters,
        })
    }

    /// For each pixel, the chance that it lies in the core of a line of text. The sides must be multiples of 32.
    pub(crate) fn mark_text(&self, image: &RgbImage) -> Result<Vec<f32>, Error> {
        Ok(run::<4>(&self.detector, image)?.1)
    }

    /// Reads a picture of one line that is [`LINE_HEIGHT`] high, from left to right.
    pub(crate) fn read(&self, line: &RgbImage) -> Result<Vec<Slice>, Error> {
        let ([_, _, classes], chances) = run::<3>(&self.reader, line)?;
        if classes != self.characters.len() {
            return Err(fault(format!(
                "it has {classes} classes, and its list has {}",
                self.characters.len()
            )));
        }
        let slice = |chances: &[f32]| {
            let mut likely: Slice = self
                .characters
                .iter()
                .copied()
                .zip(chances.iter().copied())
                .filter(|(_, chance)| *chance >= LEAST_CHANCE)
                .collect();
            likely.sort_by(|one, other| other.1.total_cmp(&one.1));
            likely
        };
        Ok(chances.chunks(classes).map(slice).collect())
    }
}

/// Reads the list of characters from the reader's settings.
fn characters_in(path: &Path) -> Result<Vec<String>, Error> {
    let at_path = |reason: String| fault(format!("{}: {reason}", path.display()));
    let text = fs::read_to_string(path).map_err(|error| at_path(error.to_string()))?;
    let documents = YamlLoader::load_from_str(&text).map_err(|error| at_path(error.to_string()))?;
    let list = documents
        .first()
        .and_then(|settings| settings["PostProcess"]["character_dict"].as_vec());
    let as_text = |entry: &Yaml| match entry {
        Yaml::Integer(digit) => digit.to_string(),
        other => other.as_str().unwrap_or("~").to_owned(),
    };
    Ok(list
        .ok_or_else(|| at_path("it has no character_dict".to_owned()))?
        .iter()
        .map(as_text)
        .collect())
}

/// Both networks take planes of blue, green and red, from -1 to 1.
fn run<const N: usize>(network: &rten::Model, image: &RgbImage) -> Result<([usize; N], Vec<f32>), Error> {
    let plane = |channel: usize| image.pixels().map(move |pixel| f32::from(pixel[channel]) / 127.5 - 1.0);
    let planes: Vec<f32> = [2, 1, 0].into_iter().flat_map(plane).collect();
    let input = Value::from_shape([1, 3, image.height() as usize, image.width() as usize], planes).map_err(fault)?;
    network
        .run_one(input.into(), None)
        .map_err(fault)?
        .into_shape_vec()
        .map_err(fault)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_files_are_found_as_the_hub_lays_them_out_and_the_characters_are_read() {
        let folder = tempfile::Builder::new().prefix("det-rec").tempdir().unwrap();
        let paths = ["det", "rec"].map(|part| {
            folder
                .path()
                .join(format!("models--Paddle--small_{part}_onnx/snapshots/1f/inference.onnx"))
        });
        for path in &paths {
            assert_eq!(Model::files_in(folder.path()), None);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        assert_eq!(Model::files_in(folder.path()).unwrap(), paths);

        let settings = paths[1].with_file_name("inference.yml");
        fs::write(
            &settings,
            "PostProcess:\n  name: CTCLabelDecode\n  character_dict:\n  - '\"'\n  - '0'\n  - 1\n  - é\n  - \\\n",
        )
        .unwrap();
        assert_eq!(characters_in(&settings).unwrap(), ["\"", "0", "1", "é", "\\"]);
    }
}
