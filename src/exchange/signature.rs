//! Signs the images, videos and scenes that swimlab writes, with a comment that holds the file's checksum. A file with
//! a valid signature is untouched output, and so is safe to overwrite.
//!
//! The program's name alone would not show that, since editors keep the comments of a file that they change.

const PREFIX: &str = "Written by swimlab, checksum ";
/// The length of the prefix and eight hexadecimal digits.
const SIGNATURE_LENGTH: usize = PREFIX.len() + 8;

fn signature(contents: &[u8]) -> String {
    format!("{PREFIX}{:08x}", crc32fast::hash(contents))
}

#[derive(Clone, Copy)]
enum MediaFormat {
    Png,
    Jpeg,
    Gif,
    Mp4,
    WebM,
}

impl MediaFormat {
    fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0xff, 0xd8, 0xff, ..] => Some(Self::Jpeg),
            [b'G', b'I', b'F', b'8', ..] => Some(Self::Gif),
            [_, _, _, _, b'f', b't', b'y', b'p', ..] => Some(Self::Mp4),
            [0x1a, 0x45, 0xdf, 0xa3, ..] => Some(Self::WebM),
            _ => None,
        }
    }

    /// A block that holds a short `text`, and that decoders skip.
    fn comment(self, text: &[u8]) -> Vec<u8> {
        let length = text.len() as u8;
        match self {
            Self::Png => {
                let chunk = [b"tEXtComment\0", text].concat();
                [&[0, 0, 0, length + 8], &chunk[..], &crc32fast::hash(&chunk).to_be_bytes()].concat()
            }
            Self::Jpeg => [&[0xff, 0xfe, 0, length + 2], text].concat(),
            Self::Gif => [&[0x21, 0xfe, length], text, &[0]].concat(),
            Self::Mp4 => [&[0, 0, 0, length + 8], b"free".as_slice(), text].concat(),
            Self::WebM => [&[0xec, 0x80 | length], text].concat(),
        }
    }

    /// Where the comment goes in an unsigned file of this `length`.
    fn comment_offset(self, length: usize) -> usize {
        match self {
            // The comment follows the header, which is 33 bytes of a PNG and 20 of a JPEG.
            Self::Png => length.min(33),
            Self::Jpeg => length.min(20),
            // The last byte ends the file.
            Self::Gif => length.saturating_sub(1),
            // A video's index holds offsets, so nothing may move.
            Self::Mp4 | Self::WebM => length,
        }
    }
}

/// Signs a PNG, JPEG, GIF, MP4 or WebM file that has just been encoded.
pub fn sign_media(mut bytes: Vec<u8>) -> Vec<u8> {
    if let Some(format) = MediaFormat::of(&bytes) {
        let offset = format.comment_offset(bytes.len());
        let comment = format.comment(signature(&bytes).as_bytes());
        bytes.splice(offset..offset, comment);
    }
    bytes
}

/// Whether `bytes` are just as [`sign_media`] returned them.
pub fn is_signed_media(mut bytes: Vec<u8>) -> bool {
    let Some(format) = MediaFormat::of(&bytes) else { return false };
    let comment_length = format.comment(&[0; SIGNATURE_LENGTH]).len();
    let Some(length) = bytes.len().checked_sub(comment_length) else { return false };
    let offset = format.comment_offset(length);
    let comment: Vec<u8> = bytes.drain(offset..offset + comment_length).collect();
    comment == format.comment(signature(&bytes).as_bytes())
}

/// Signs a scene's `text` in its last line, in place of any signature that came with the scene that was run.
pub fn sign_scene(text: &str) -> String {
    let is_signature = |line: &str| {
        line.trim_end()
            .strip_prefix("# ")
            .is_some_and(|rest| rest.starts_with(PREFIX) && rest.len() == SIGNATURE_LENGTH)
    };
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut unsigned: String = text.split_inclusive('\n').filter(|line| !is_signature(line)).collect();
    if !unsigned.ends_with('\n') {
        unsigned.push_str(newline);
    }
    format!("{unsigned}# {}{newline}", signature(unsigned.as_bytes()))
}

/// Whether `text` is just as [`sign_scene`] returned it.
pub fn is_signed_scene(text: &str) -> bool {
    sign_scene(text) == text
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use image::{ImageFormat, Rgb, RgbImage};

    use super::*;

    #[test]
    fn a_signed_picture_looks_the_same_and_any_change_to_it_shows() {
        for format in [ImageFormat::Png, ImageFormat::Jpeg] {
            let mut plain = Vec::new();
            RgbImage::from_pixel(9, 7, Rgb([10, 90, 200])).write_to(&mut Cursor::new(&mut plain), format).unwrap();
            let signed = sign_media(plain.clone());
            assert_eq!(image::load_from_memory(&signed).unwrap(), image::load_from_memory(&plain).unwrap());
            assert!(is_signed_media(signed.clone()) && !is_signed_media(plain));
            for index in 0..signed.len() {
                let mut changed = signed.clone();
                changed[index] ^= 1;
                assert!(!is_signed_media(changed) && !is_signed_media(signed[..index].to_vec()), "{index}");
            }
        }
    }

    #[test]
    fn a_scene_has_one_signature_with_its_own_line_ending() {
        // This is the CRC-32 of "a\r\n".
        let signed = "a\r\n# Written by swimlab, checksum e32fef56\r\n";
        assert_eq!([sign_scene("a\r\n"), sign_scene(signed)], [signed; 2]);
        assert!(is_signed_scene(signed) && !is_signed_scene(&signed.replacen('a', "b", 1)));
    }
}
