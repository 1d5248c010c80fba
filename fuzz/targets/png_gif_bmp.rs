#![no_main]

use retroraster::formats::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| retroraster_fuzz::picture(bytes, &[Format::Png, Format::Gif, Format::Bmp]));
