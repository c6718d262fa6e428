//! The commands that read cards from pictures, and the download of their model.

use crate::{photographs::photograph, support::*};
use image::{ImageFormat, Rgb, RgbImage};
use serde_json::json;
use std::{
    io::{BufRead, BufReader, Cursor, Write},
    net::TcpListener,
    thread,
};

fn encoded(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn without_model(home: &Home, hub: &str, arguments: &[&str]) -> Ran {
    let mut command = home.command(arguments);
    Ran::from(
        command
            .env_remove("MUSTER_MODEL_DIR")
            .env("HF_ENDPOINT", hub)
            .env("NO_PROXY", "*")
            .output()
            .unwrap(),
    )
}

/// Stands in for the hub. Each file holds its own path, and any path with `refused` in it is not found.
fn hub(refused: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head: Vec<String> = BufReader::new(&stream)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .collect();
            let path = head[0].split(' ').nth(1).unwrap();
            let status = if path.contains(refused) {
                "404 Not Found"
            } else {
                "200 OK"
            };
            let size = path.len();
            let headers = format!(
                "etag: \"{size}\"\r\nx-repo-commit: 1f\r\ncontent-range: bytes 0-0/{size}\r\ncontent-length: {size}"
            );
            drop(write!(
                stream,
                "HTTP/1.1 {status}\r\n{headers}\r\nconnection: close\r\n\r\n{path}"
            ));
        }
    });
    address
}

#[test]
fn the_model_is_downloaded_only_when_asked_for_and_half_of_it_is_none() {
    let home = Home::new();
    home.write("card.png", encoded(&RgbImage::new(63, 88), ImageFormat::Png));
    let whole = hub("nothing");
    assert!(
        without_model(&home, &whole, &["cards", "scan", "card.png"])
            .err
            .contains("muster cards model --download")
    );
    let cut_short = without_model(
        &home,
        &hub("rec_onnx/resolve/main/inference.onnx"),
        &["cards", "model", "--download"],
    );
    assert!(
        cut_short.status == 2 && cut_short.err.contains("could not be downloaded"),
        "{cut_short:?}"
    );
    assert!(
        without_model(&home, &whole, &["cards", "model"])
            .out
            .contains("no reading model")
    );

    assert!(
        without_model(&home, &whole, &["cards", "model", "--download"])
            .out
            .contains("The reading model is in")
    );
    for (part, file) in [
        ("det", "inference.onnx"),
        ("rec", "inference.onnx"),
        ("rec", "inference.yml"),
    ] {
        let stored = home.read(&format!(
            "data/model/models--PaddlePaddle--PP-OCRv6_small_{part}_onnx/snapshots/1f/{file}"
        ));
        assert_eq!(
            stored,
            format!("/PaddlePaddle/PP-OCRv6_small_{part}_onnx/resolve/main/{file}").as_bytes()
        );
    }
    assert!(
        without_model(&home, &whole, &["cards", "scan", "card.png"])
            .err
            .contains("the reading model cannot be used")
    );
}

#[test]
fn a_picture_that_cannot_be_read_is_refused_with_what_to_do() {
    let home = Home::new();
    let mut huge = encoded(&RgbImage::new(8, 8), ImageFormat::Jpeg);
    let frame = huge.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    huge[frame + 5..frame + 9].copy_from_slice(&[0x30, 0, 0x30, 0]);
    for (bytes, advice) in [
        (b"\0\0\0\x18ftypheic\0\0\0\0".to_vec(), "Export it as JPEG"),
        (b"notes".to_vec(), "not a whole JPEG"),
        (huge, "Send a smaller copy"),
    ] {
        home.write("card.jpg", bytes);
        let refusal = home.refusal(&["cards", "scan", "card.jpg"]);
        assert!(refusal.contains("card.jpg") && refusal.contains(advice), "{refusal}");
    }
    assert!(
        home.refusal(&["cards", "teach", "Hive Mop", "card.jpg"])
            .contains("Did you mean Hive Mob")
    );
}

mod with_model {
    use super::*;

    /// Faces as Muster draws them for an exported plugin.
    fn faces(home: &Home) -> Vec<RgbImage> {
        home.json(0, &["cards", "export", "--game", "imps", "--plugin", "imps.zip"]);
        let mut zip = zip::ZipArchive::new(Cursor::new(home.read("imps.zip"))).unwrap();
        let mut names: Vec<String> = zip
            .file_names()
            .map(|name| name.unwrap().into_owned())
            .filter(|name| name.ends_with(".jpg") && !name.contains("back"))
            .collect();
        names.sort();
        let face = |name: &String| {
            let mut bytes = Vec::new();
            std::io::copy(&mut zip.by_name(name).unwrap(), &mut bytes).unwrap();
            image::load_from_memory(&bytes).unwrap().into_rgb8()
        };
        names.iter().map(face).collect()
    }

    /// Gives a JPEG the EXIF orientation 6, which says to turn it clockwise, and some text in place of a location.
    fn with_exif(jpeg: &[u8]) -> Vec<u8> {
        let exif = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0WHERE-I-LIVE";
        [&jpeg[..2], &[0xff, 0xe1, 0, exif.len() as u8 + 2], exif, &jpeg[2..]].concat()
    }

    #[test]
    #[ignore = "needs MUSTER_MODEL_DIR"]
    fn a_sideways_photograph_is_counted_once_in_reading_order_and_keeps_no_location() {
        let home = Home::new();
        home.write("imps.csv", "Name,Text\nAshen Imp,It bites the nearest ankle.\nBog Ogre,It sleeps until somebody sings.\nCave Troll,It turns to stone at dawn.");
        home.json(0, &["cards", "import", "imps.csv", "--game", "imps"]);
        let mut faces = faces(&home);
        faces[1] = image::imageops::rotate180(&faces[1]);
        let upright = image::load_from_memory(&photograph(&faces, 8))
            .unwrap()
            .rotate270()
            .into_rgb8();
        home.write("table.jpg", with_exif(&encoded(&upright, ImageFormat::Jpeg)));
        let scan = || home.json(0, &["cards", "scan", "table.jpg", "--game", "imps"]);
        assert_eq!(
            strings(&scan()["cards"], "name"),
            ["Ashen Imp", "Bog Ogre", "Cave Troll"]
        );
        assert_eq!(scan()["cards"][0]["repeated"], json!(true));
        assert_eq!(home.found("game:imps owned=1").len(), 3);
        let kept = "SELECT count(*), sum(instr(picture, CAST('WHERE-I-LIVE' AS BLOB))) FROM scans";
        assert_eq!(
            home.database()
                .query_row(kept, [], |row| <(u32, u32)>::try_from(row))
                .unwrap(),
            (3, 0)
        );

        home.json(0, &["cards", "undo"]);
        assert_eq!(scan()["cards"][0]["repeated"], json!(false));
        home.write(
            "wall.png",
            encoded(&RgbImage::from_pixel(600, 800, Rgb([200, 190, 180])), ImageFormat::Png),
        );
        assert!(
            home.refusal(&["cards", "scan", "wall.png"])
                .contains("no card was found")
        );
    }
}
