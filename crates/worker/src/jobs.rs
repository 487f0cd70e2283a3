//! The requests that wait for the whole module.

use triplet_core::document::{Cutter, passages};
use triplet_core::messages::{Converted, Reply, Request};
use triplet_core::table::{Index, Wanted};
use triplet_core::workbench::{Question, Subject};
use triplet_core::{compare, export, workbench};
use wasm_bindgen::UnwrapThrowExt;
use web_sys::Blob;

use crate::{answer, blobs, table};

type BlobJob<'a> = dyn Fn(&Blob) -> std::io::Result<(Reply, Option<Blob>)> + 'a;

// The build cuts the module at calls, so this must stay one.
#[inline(never)]
pub fn run(request: Request, blob: Option<Blob>, progress: &dyn Fn(usize)) -> (Reply, Option<Blob>) {
    let with_blob = |job: &BlobJob| {
        job(blob.as_ref().unwrap_throw()).unwrap_or_else(|error| (Reply::Failed(error.to_string()), None))
    };
    match request {
        Request::Answer(question) => (answer(&question), None),
        Request::Edit(subject, edit) => (Reply::Edited(subject.edit(&edit)), None),
        Request::Run(subject, plan) => match subject.run(&plan) {
            Ok((bytes, changes)) => (Reply::Ran(bytes, changes), None),
            Err(binary) => (Reply::Failed(binary.sentence().to_owned()), None),
        },
        Request::RunOnBlob(plan, reading) => with_blob(&|blob| {
            let (changes, result) = blobs::run(blob, &plan, reading, progress)?;
            Ok((Reply::Ran(Vec::new(), changes), Some(result)))
        }),
        Request::Export(subject, format) => {
            let link = subject.link().ok_or(export::NoLink);
            (Reply::Exported(link.and_then(|link| export::export(&link, format, &subject.context))), None)
        }
        Request::EncodingCode(text, options, language) => {
            (Reply::Text(Some(export::encode_text(&text, options, language))), None)
        }
        Request::ConvertSelection(text, range, options) => {
            (Reply::Text(workbench::convert_selection(&text, range, options)), None)
        }
        Request::Compare(a, b) => (Reply::Compared(compare::compare(&a, &b)), None),
        Request::WarmUp => {
            warm_up();
            (Reply::Ready, None)
        }
        Request::Open => with_blob(&|file| blobs::open(file).map(|(bom, text)| (Reply::Opened(bom), Some(text)))),
        Request::Save(bom) => with_blob(&|text| Ok((Reply::Saved, Some(blobs::save(text, bom)?)))),
        Request::Seek(seek, reading, input_version) => with_blob(&|blob| {
            let start = table::bookmark(input_version, reading, seek.from).unwrap_or((0, Cutter::new(reading)));
            Ok((Reply::Excerpt(blobs::seek(blob, seek, start, progress)?), None))
        }),
        Request::Locate(range, options, kind) => {
            with_blob(&|blob| Ok((Reply::Located(blobs::locate(blob, range, options, kind, progress)?), None)))
        }
        Request::CountLines(end) => {
            with_blob(&|blob| Ok((Reply::Counted(blobs::count_lines(blob, end, progress)?), None)))
        }
        Request::Table(question) => with_blob(&|blob| table::answer(&question, blob, &|| progress(0))),
        Request::Convert(options, kind) => with_blob(&|blob| {
            let (summary, result) = blobs::convert(blob, options, kind, progress)?;
            let findings = workbench::Placed::of_tally(&summary.tally, options);
            let readings = triplet_core::advice::readings_of_tally(&summary.tally, |range| blobs::bytes(blob, range));
            Ok((
                Reply::Converted(Box::new(Converted { counts: summary.tally.counts, findings, readings })),
                Some(result),
            ))
        }),
    }
}

/// Builds core's tables, and makes the browser compile the code that a first paste would have to wait for.
fn warm_up() {
    const LOG: &str = "192.0.2.1 - - [04/Jan/2027:10:00:01 +0000] \"GET /a?q=b%20c HTTP/1.1\" 200 5 \
        \"https://www.example.com/search/results?q=b%20c\" \"-\"\n";
    let subject = Subject { nth_link: 1, ..Subject::of(LOG) };
    answer(&Question { subject, options: Some(Default::default()), ..Question::default() });
    let mut index = Index::new(Default::default());
    let (_, passages) = passages(LOG.as_bytes(), Default::default()).unwrap_or_default();
    passages.iter().for_each(|passage| index.add(passage));
    let wanted = Wanted::default();
    index.sheet(&wanted, &index.select(&wanted.selection, &|| ()));
}
