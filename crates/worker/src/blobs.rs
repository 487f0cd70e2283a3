//! Big inputs stay in `Blob`s, which the browser holds outside this module's memory. They are read a chunk at a time.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use js_sys::{Array, Uint8Array};
use triplet_core::Span;
use triplet_core::codec::Options;
use triplet_core::document::{Cutter, Kind, Passage, Reading};
use triplet_core::file_stream::{FileStream, Summary};
use triplet_core::plan::Plan;
use triplet_core::text::Bom;
use triplet_core::workbench::{self, Changes, Excerpt, Seek, Seeker};
use wasm_bindgen::JsValue;
use web_sys::{Blob, FileReaderSync};

const CHUNK: usize = 4 << 20;
/// Actions are slower than the codec, and a worker that is silent for long is taken for stuck.
const PASSAGE_CHUNK: usize = 512 << 10;
/// An excerpt is read anew on each keystroke in it.
const EXCERPT_BYTES: usize = 2 << 10;

fn failure(_: JsValue) -> io::Error {
    io::Error::other("The browser could not read or hold the data. The file may have changed, or space ran out.")
}

fn size(blob: &Blob) -> usize {
    blob.size() as usize
}

fn slice(blob: &Blob, start: usize, end: usize) -> io::Result<Uint8Array> {
    let slice = blob.slice_with_f64_and_f64(start as f64, end as f64).map_err(failure)?;
    Ok(Uint8Array::new(
        &FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(&slice)).map_err(failure)?.into(),
    ))
}

/// Empty if they cannot be read.
pub fn bytes(blob: &Blob, range: Span) -> Vec<u8> {
    slice(blob, range.start, range.end).map(|bytes| bytes.to_vec()).unwrap_or_default()
}

struct BlobReader<'a> {
    blob: &'a Blob,
    at: usize,
}

impl Read for BlobReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = slice(self.blob, self.at, self.at + buffer.len())?;
        let count = bytes.length() as usize;
        bytes.copy_to(&mut buffer[..count]);
        self.at += count;
        Ok(count)
    }
}

/// Gathers bytes as blobs, so that the browser may move them out of memory.
#[derive(Default)]
struct BlobWriter(Array);

impl BlobWriter {
    fn write(&self, bytes: &[u8]) -> io::Result<()> {
        self.0.push(&Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).map_err(failure)?.into());
        Ok(())
    }

    fn finish(self) -> io::Result<Blob> {
        let blob = Blob::new_with_blob_sequence(&self.0).map_err(failure)?;
        // A blob that found no room shows it only when it is read.
        slice(&blob, size(&blob).saturating_sub(1), size(&blob))?;
        Ok(blob)
    }
}

fn as_utf8(input: impl Read, buffer: usize) -> io::Result<impl Read> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build_with_buffer(input, vec![0; buffer])
}

/// The file without a BOM, and with UTF-16 as UTF-8.
pub fn open(file: &Blob) -> io::Result<(Bom, Blob)> {
    // Most files need nothing done, and copying a gigabyte to find that out would take seconds.
    let bom = Bom::of(&slice(file, 0, 4)?.to_vec());
    if bom == Bom::None {
        return Ok((bom, file.clone()));
    }
    let mut text = as_utf8(BlobReader { blob: file, at: 0 }, CHUNK)?;
    let (writer, mut chunk) = (BlobWriter::default(), vec![0; CHUNK]);
    while let count @ 1.. = text.read(&mut chunk)? {
        writer.write(&chunk[..count])?;
    }
    Ok((bom, writer.finish()?))
}

/// The text in `blob` as a file with this BOM.
pub fn save(blob: &Blob, bom: Bom) -> io::Result<Blob> {
    let writer = BlobWriter::default();
    writer.write(bom.bytes())?;
    if matches!(bom, Bom::None | Bom::Utf8) {
        writer.0.push(blob);
        return writer.finish();
    }
    let mut at = 0;
    while at < size(blob) {
        let bytes = slice(blob, at, at + CHUNK)?.to_vec();
        let cut_character = bytes.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
        let len = bytes.len() - if at + bytes.len() < size(blob) { cut_character } else { 0 };
        writer.write(&bom.encode(&bytes[..len]))?;
        at += len;
    }
    writer.finish()
}

pub fn convert(
    blob: &Blob,
    options: Options,
    kind: Option<Kind>,
    progress: impl Fn(usize),
) -> io::Result<(Summary, Blob)> {
    let mut input = BlobReader { blob, at: 0 };
    let mut stream = FileStream::new(options, kind, true);
    let (writer, mut chunk, mut result) = (BlobWriter::default(), vec![0; CHUNK.min(size(blob))], Vec::new());
    while input.at < size(blob) {
        let count = input.read(&mut chunk)?;
        stream.push(&chunk[..count], &mut result);
        writer.write(&std::mem::take(&mut result))?;
        progress(input.at);
    }
    let summary = stream.finish(&mut result);
    writer.write(&result)?;
    Ok((summary, writer.finish()?))
}

/// Gives `take` each passage, with the kind so far, until it returns false. `progress` is given the bytes read.
pub fn each_passage(
    blob: &Blob,
    mut cutter: Cutter,
    progress: &dyn Fn(usize),
    take: &mut dyn FnMut(Passage, Kind) -> io::Result<bool>,
) -> io::Result<()> {
    let (mut input, mut chunk) = (BlobReader { blob, at: 0 }, vec![0; PASSAGE_CHUNK]);
    loop {
        let count = input.read(&mut chunk)?;
        cutter.push(&chunk[..count]);
        while let Some(passage) = cutter.cut()? {
            if !take(passage, cutter.kind())? {
                return Ok(());
            }
        }
        if count == 0 {
            return Ok(());
        }
        progress(input.at);
    }
}

pub fn run(blob: &Blob, plan: &Plan, reading: Reading, progress: impl Fn(usize)) -> io::Result<(Changes, Blob)> {
    let (writer, mut result) = (BlobWriter::default(), Vec::new());
    let (rounds, mut round) = (if plan.redacts() { 2 } else { 1 }, 0);
    let mut passages = |take: &mut dyn FnMut(Passage) -> io::Result<()>| {
        let done = round * (size(blob) / rounds);
        round += 1;
        each_passage(blob, Cutter::new(reading), &|read| progress(done + read / rounds), &mut |passage, _| {
            take(passage).map(|()| true)
        })
    };
    let changes = workbench::run(plan, &mut passages, &mut |bytes| {
        result.extend_from_slice(bytes);
        if result.len() >= CHUNK { writer.write(&std::mem::take(&mut result)) } else { Ok(()) }
    })?;
    writer.write(&result)?;
    Ok((changes, writer.finish()?))
}

pub fn seek(blob: &Blob, seek: Seek, reading: Reading, progress: impl Fn(usize)) -> io::Result<Option<Excerpt>> {
    let mut seeker = Seeker::new(seek);
    each_passage(blob, Cutter::new(reading).with_size(EXCERPT_BYTES), &progress, &mut |passage, kind| {
        Ok(seeker.take(passage, kind))
    })?;
    Ok(seeker.finish())
}
