//! Big inputs stay in `Blob`s, which the browser holds outside this module's memory. They are read a chunk at a time.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use js_sys::{Array, Uint8Array};
use triplet_core::Span;
use triplet_core::codec::Options;
use triplet_core::document::{Cutter, Kind, Passage, ReadingOptions};
use triplet_core::file_stream::{FileStream, Summary};
use triplet_core::plan::Plan;
use triplet_core::text::{Bom, lines};
use triplet_core::workbench::{self, Excerpt, PlanReport, Seek};
use wasm_bindgen::JsValue;
use web_sys::{Blob, FileReaderSync};

const CHUNK: usize = 4 << 20;
/// Actions are slower than the codec, and a worker that is silent for long is taken for stuck.
const PASSAGE_CHUNK: usize = 512 << 10;
/// An excerpt is read anew on each keystroke in it.
const EXCERPT_BYTES: usize = 2 << 10;

fn failure(_: JsValue) -> io::Error {
    io::Error::other("The browser could not read the data, or had no room for it.")
}

pub fn size(blob: &Blob) -> usize {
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
pub struct BlobWriter {
    blobs: Array,
    pending: Vec<u8>,
}

impl BlobWriter {
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.pending.is_empty() && bytes.len() >= CHUNK / 4 {
            return self.push(bytes);
        }
        self.pending.extend_from_slice(bytes);
        if self.pending.len() >= CHUNK { self.flush() } else { Ok(()) }
    }

    fn push(&self, bytes: &[u8]) -> io::Result<()> {
        let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).map_err(failure)?;
        self.blobs.push(&blob);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.push(&self.pending)?;
        self.pending.clear();
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<Blob> {
        self.flush()?;
        let blob = Blob::new_with_blob_sequence(&self.blobs).map_err(failure)?;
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
    // Most files are UTF-8 already, and copying a gigabyte would take seconds.
    let bom = Bom::of(&slice(file, 0, 4)?.to_vec());
    if matches!(bom, Bom::None | Bom::Utf8) {
        return Ok((bom, file.slice_with_f64(bom.bytes().len() as f64).map_err(failure)?));
    }
    let mut text = as_utf8(BlobReader { blob: file, at: 0 }, CHUNK)?;
    let (mut writer, mut chunk) = (BlobWriter::default(), vec![0; CHUNK]);
    while let count @ 1.. = text.read(&mut chunk)? {
        writer.write(&chunk[..count])?;
    }
    Ok((bom, writer.finish()?))
}

/// The text in `blob` as a file with this BOM.
pub fn save(blob: &Blob, bom: Bom) -> io::Result<Blob> {
    let mut writer = BlobWriter::default();
    writer.write(bom.bytes())?;
    if matches!(bom, Bom::None | Bom::Utf8) {
        writer.flush()?;
        writer.blobs.push(blob);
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
    let (mut writer, mut chunk, mut result) = (BlobWriter::default(), vec![0; CHUNK.min(size(blob))], Vec::new());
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

/// Shows `visit` the blob's bytes in `range`, a chunk at a time.
fn each_chunk(blob: &Blob, range: Span, progress: &dyn Fn(usize), visit: &mut dyn FnMut(&[u8])) -> io::Result<()> {
    for start in (range.start..range.end).step_by(CHUNK) {
        visit(&slice(blob, start, range.end.min(start + CHUNK))?.to_vec());
        progress(start);
    }
    Ok(())
}

/// Where `range` stands in the blob's conversion.
pub fn locate(
    blob: &Blob,
    range: Span,
    options: Options,
    kind: Option<Kind>,
    progress: impl Fn(usize),
) -> io::Result<Span> {
    let converted_len = |range: Span| {
        let (mut stream, mut result, mut len) = (FileStream::new(options, kind, true), Vec::new(), 0);
        each_chunk(blob, range, &progress, &mut |chunk| {
            stream.push(chunk, &mut result);
            len += result.drain(..).len();
        })?;
        stream.finish(&mut result);
        Ok::<_, io::Error>(len + result.len())
    };
    let end = converted_len(Span::new(0, range.end))?;
    Ok(Span::new(end.saturating_sub(converted_len(range)?), end))
}

pub fn count_lines(blob: &Blob, end: usize, progress: impl Fn(usize)) -> io::Result<usize> {
    let (mut count, mut last) = (0, 0);
    each_chunk(blob, Span::new(0, end), &progress, &mut |chunk| {
        count += lines::count_breaks(last, chunk);
        last = chunk.last().copied().unwrap_or(last);
    })?;
    Ok(count)
}

/// Reads a blob passage by passage.
pub struct Passages {
    pub blob: Blob,
    pub cutter: Cutter,
    at: usize,
    has_ended: bool,
}

impl Passages {
    pub fn new(blob: &Blob, at: usize, cutter: Cutter) -> Self {
        Self { blob: blob.clone(), cutter, at, has_ended: false }
    }

    pub fn bytes_read(&self) -> usize {
        self.at
    }

    pub fn next_passage(&mut self) -> io::Result<Option<Passage>> {
        loop {
            let passage = self.cutter.cut()?;
            if passage.is_some() || self.has_ended {
                return Ok(passage);
            }
            let chunk = slice(&self.blob, self.at, self.at + PASSAGE_CHUNK)?.to_vec();
            self.cutter.push(&chunk);
            self.at += chunk.len();
            self.has_ended = chunk.is_empty();
        }
    }

    /// [`Self::next_passage`], which tells `progress` the bytes read whenever they have grown.
    fn next_reported(&mut self, progress: &dyn Fn(usize)) -> io::Result<Option<Passage>> {
        let before = self.at;
        let passage = self.next_passage()?;
        if self.at > before {
            progress(self.at);
        }
        Ok(passage)
    }
}

pub fn run(
    blob: &Blob,
    plan: &Plan,
    reading: ReadingOptions,
    progress: impl Fn(usize),
) -> io::Result<(PlanReport, Blob)> {
    let mut writer = BlobWriter::default();
    let (rounds, mut round) = (if plan.redacts() { 2 } else { 1 }, 0);
    let mut each_passage = |take: &mut dyn FnMut(Passage) -> io::Result<()>| {
        let (done, mut passages) = (round * (size(blob) / rounds), Passages::new(blob, 0, Cutter::new(reading)));
        round += 1;
        while let Some(passage) = passages.next_reported(&|read| progress(done + read / rounds))? {
            take(passage)?;
        }
        Ok(())
    };
    let changes = workbench::run(plan, &mut each_passage, &mut |bytes| writer.write(bytes))?;
    Ok((changes, writer.finish()?))
}

/// `cutter` is ready for the blob's bytes from the offset `start` on.
pub fn seek(
    blob: &Blob,
    mut seek: Seek,
    (start, cutter): (usize, Cutter),
    progress: impl Fn(usize),
) -> io::Result<Option<Excerpt>> {
    let mut passages = Passages::new(blob, start, cutter.with_size(EXCERPT_BYTES));
    while let Some(passage) = passages.next_reported(&progress)? {
        if let Some(excerpt) = seek.look_in(passage, passages.cutter.kind()) {
            return Ok(Some(excerpt));
        }
    }
    Ok(None)
}
