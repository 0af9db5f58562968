#![no_main]

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use faisca::bundle::{self, File};

static FILES: LazyLock<Vec<File>> = LazyLock::new(|| {
    bundle::files(&bundle::read(include_bytes!("../../tests/fixtures/v1/effect.fxb")).unwrap())
});

/// Returns a valid archive in which the first entry whose name ends with `suffix` contains `bytes`.
fn replace_entry(suffix: &str, bytes: &[u8]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Stored);
    let replaced_index = FILES.iter().position(|file| file.name.ends_with(suffix));
    for (index, file) in FILES.iter().enumerate() {
        zip.start_file(&file.name, options).unwrap();
        zip.write_all(if Some(index) == replaced_index { bytes } else { &file.bytes }).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

// A mutated archive rarely passes its checksums, so the input is also tried as each kind of entry.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = bundle::read_source(bytes);
    let archives = [".json", ".wgsl", ".planes"].map(|suffix| replace_entry(suffix, bytes));
    for archive in archives.iter().map(Vec::as_slice).chain([bytes]) {
        if let Ok(program) = bundle::read(archive) {
            faisca::runtime::Cost::of(&program);
        }
    }
});
