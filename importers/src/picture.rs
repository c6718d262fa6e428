//! Recognises picture files, and checks that one is fit to be a card's scan.

const MAX_BYTES: usize = 10 << 20;
/// A small file can claim any size, and the browser that shows it would pay.
const MAX_PIXELS: u64 = 120_000_000;

/// A picture's media type and usual ending, told by its first bytes.
pub fn picture_type(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    match bytes {
        [0xff, 0xd8, 0xff, ..] => Some(("image/jpeg", "jpg")),
        [0x89, b'P', b'N', b'G', b'\r', b'\n', ..] => Some(("image/png", "png")),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(("image/gif", "gif")),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(("image/webp", "webp")),
        _ => None,
    }
}

/// Says why the bytes cannot be kept as a card's scan, if they cannot.
pub fn check_scan(bytes: &[u8]) -> Result<(), String> {
    let size = picture_type(bytes).and_then(|_| imagesize::blob_size(bytes).ok());
    let size = size.ok_or("a scan must be a whole JPEG, PNG, GIF or WebP picture")?;
    if bytes.len() > MAX_BYTES {
        return Err(format!("a scan is {} MB at most", MAX_BYTES >> 20));
    }
    if (size.width as u64).saturating_mul(size.height as u64) > MAX_PIXELS {
        let most = MAX_PIXELS / 1_000_000;
        return Err(format!(
            "the picture is {} by {}, and a scan is {most} megapixels at most",
            size.width, size.height
        ));
    }
    Ok(())
}
