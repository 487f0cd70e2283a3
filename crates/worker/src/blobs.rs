//! Big inputs stay in `Blob`s, which the browser holds outside this module's memory. They are read a chunk at a time.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use js_sys::{Array, Uint8Array};
use triplet_core::codec::{Options, Stream, Tally};
use triplet_core::limits::LINK_BYTES;
use triplet_core::messages::Line;
use triplet_core::text::lines;
use triplet_core::workbench::{Batch, Changes};
use wasm_bindgen::JsValue;
use web_sys::{Blob, FileReaderSync};

const CHUNK: usize = 4 << 20;
/// Actions are slower than the codec, and a worker that is silent for long is taken for stuck.
const ACTION_CHUNK: usize = 512 << 10;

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
pub fn open(file: &Blob) -> io::Result<Blob> {
    // Most files need nothing done, and copying a gigabyte to find that out would take seconds.
    let start = slice(file, 0, 4)?.to_vec();
    let mut read = Vec::new();
    as_utf8(&start[..], 16)?.read_to_end(&mut read)?;
    if read == start {
        return Ok(file.clone());
    }
    let mut text = as_utf8(BlobReader { blob: file, at: 0 }, CHUNK)?;
    let (writer, mut chunk) = (BlobWriter::default(), vec![0; CHUNK]);
    while let count @ 1.. = text.read(&mut chunk)? {
        writer.write(&chunk[..count])?;
    }
    writer.finish()
}

pub fn convert(blob: &Blob, options: Options, progress: impl Fn(usize)) -> io::Result<(Tally, Blob)> {
    let mut input = BlobReader { blob, at: 0 };
    let mut stream = Stream::new(options.for_file(&slice(blob, 0, 256 << 10)?.to_vec()));
    let (writer, mut chunk, mut result) = (BlobWriter::default(), vec![0; CHUNK.min(size(blob))], Vec::new());
    while input.at < size(blob) {
        let count = input.read(&mut chunk)?;
        stream.push(&chunk[..count], &mut result);
        writer.write(&std::mem::take(&mut result))?;
        progress(input.at);
    }
    let tally = stream.finish(&mut result);
    writer.write(&result)?;
    Ok((tally, writer.finish()?))
}

pub fn act(blob: &Blob, mut batch: Batch, progress: impl Fn(usize)) -> io::Result<(Changes, Blob)> {
    let (writer, mut pending, mut read) = (BlobWriter::default(), Vec::new(), 0);
    while read < size(blob) && batch.changes.too_long.is_none() {
        pending.extend(slice(blob, read, read + ACTION_CHUNK)?.to_vec());
        read = size(blob).min(read + ACTION_CHUNK);
        let mut result = Vec::new();
        pending.drain(..batch.push(&pending, read == size(blob), &mut result));
        writer.write(&result)?;
        progress(read);
    }
    Ok((batch.changes, writer.finish()?))
}

/// The line that holds the offset `at`.
pub fn line(blob: &Blob, at: usize) -> io::Result<Line> {
    let mut line = Line::default();
    // Nearly every line is short, so look near first.
    for reach in [16 << 10, LINK_BYTES + 3] {
        let from = at.saturating_sub(reach);
        let bytes = slice(blob, from, at + reach)?.to_vec();
        let (range, next) = lines::around(&bytes, (at - from).min(bytes.len()));
        line.range = range.shifted(from);
        line.next = Some(from + next).filter(|&next| next < size(blob));
        if (range.start > 0 || from == 0) && (next < bytes.len() || line.next.is_none()) {
            let text = str::from_utf8(&bytes[range.start..range.end]).ok();
            line.text = text.filter(|text| text.len() <= LINK_BYTES).map(str::to_owned);
            break;
        }
    }
    Ok(line)
}
