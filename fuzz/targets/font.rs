#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| retroraster_fuzz::font(bytes));
