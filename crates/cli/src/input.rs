//! Opens the input, and shows how far a long run has got.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use encoding_rs_io::DecodeReaderBytesBuilder;
use indicatif::{ProgressBar, ProgressStyle};
use triplet_core::codec::Charset;
use triplet_core::document::{Kind, ReadingOptions, passages};
use triplet_core::text::Bom;

use crate::arguments::InputOptions;
use crate::print;

/// A run shorter than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);

/// An argument, a file or standard input.
pub type Input = Box<dyn Read + Send>;

/// The argument if there is one, and else what [`open`] gives.
pub fn text_or_file(text: Option<&OsString>, source: &InputOptions) -> io::Result<(Input, Bom)> {
    match text {
        Some(text) => Ok((Box::new(io::Cursor::new(text.as_encoded_bytes().to_vec())), Bom::None)),
        None => open(source),
    }
}

/// Fails if the argument names a file and holds no link. One that reads as a link too, as `notes.md` and `./a.log` do,
/// only gets a hint, unless the command `redacts`: nobody must think that the file was searched.
pub fn check_for_file_name(text: Option<&OsString>, reading: ReadingOptions, redacts: bool) -> io::Result<()> {
    let Some(name) = text else { return Ok(()) };
    if reading.kind == Some(Kind::Link) || !Path::new(name).is_file() {
        return Ok(());
    }
    let message = format!("{0} is a file. To read it, use --file {0}", name.display());
    if redacts || !holds_link(name.as_encoded_bytes(), reading) {
        return Err(io::Error::other(message));
    }
    print::to_stderr(&format!("{}\n", triplet_core::text::invisible::spell_out(&message)));
    Ok(())
}

fn holds_link(text: &[u8], reading: ReadingOptions) -> bool {
    let mut has_link = false;
    for passage in passages(text, reading).map(|(_, passages)| passages).unwrap_or_default() {
        passage.each_link(&mut |_| has_link = true);
    }
    has_link
}

/// `None` unless the input is a file that can be read twice.
pub fn file_size(source: &InputOptions) -> Option<u64> {
    let metadata = source.file.as_ref()?.metadata().ok()?;
    metadata.is_file().then_some(metadata.len())
}

/// The file or standard input, without its BOM and with UTF-16 as UTF-8. Other bytes pass as they are.
pub fn open(source: &InputOptions) -> io::Result<(Input, Bom)> {
    let (input, size): (Input, _) = match source.file.as_ref().filter(|path| path.as_os_str() != "-") {
        Some(path) => {
            open_file(path).map_err(|error| io::Error::other(format!("cannot read {}: {error}", path.display())))?
        }
        None => (Box::new(io::stdin()), None),
    };
    // Results that scroll by are progress enough, and a bar would cut into them.
    let is_watched =
        io::stderr().is_terminal() && !io::stdout().is_terminal() && (size.is_some() || !io::stdin().is_terminal());
    let mut input: Input = if is_watched {
        Box::new(Progress { input, size, read: 0, started: Instant::now(), bar: None })
    } else {
        input
    };
    if source.charset == Charset::BYTES {
        return Ok((input, Bom::None));
    }
    let mut start = Vec::new();
    input.by_ref().take(Bom::Utf8.bytes().len() as u64).read_to_end(&mut start)?;
    let bom = Bom::of(&start);
    let input = io::Cursor::new(start).chain(input);
    Ok((Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)), bom))
}

/// The file, and its size unless it is a pipe or a device.
fn open_file(path: &Path) -> io::Result<(Input, Option<u64>)> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    Ok((Box::new(file), metadata.is_file().then_some(metadata.len())))
}

/// An input that draws a bar on standard error once it has been read for a while.
struct Progress {
    input: Input,
    size: Option<u64>,
    read: u64,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Read for Progress {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.read += count as u64;
        if count == 0 {
            if let Some(bar) = self.bar.take() {
                bar.finish_and_clear();
            }
        } else if self.started.elapsed() > PATIENCE {
            self.bar.get_or_insert_with(|| progress_bar(self.size)).set_position(self.read);
        }
        Ok(count)
    }
}

fn progress_bar(size: Option<u64>) -> ProgressBar {
    let template = if size.is_some() { "{wide_bar} {bytes} of {total_bytes}" } else { "{bytes} read" };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(size.unwrap_or(u64::MAX)).with_style(style)
}
