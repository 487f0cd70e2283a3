//! The command line's grammar, and its help.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::SystemTime;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser};
use triplet_core::codec::{Charset, Mode};
use triplet_core::document::{Kind, ReadingOptions};
use triplet_core::edit::{Action, part_to_set};
use triplet_core::export::QueryStyle;
use triplet_core::link::{Piece, standard};
use triplet_core::percent::Plus;
use triplet_core::plan::Plan;
use triplet_core::report::Context;
use triplet_core::secrets::Choices;
use triplet_core::table::{Column, Condition, Format, UnknownColumn};

const AFTER_HELP: &str = "\
Give the text or link as an argument, on standard input, or with --file. It may be one link,
a list of links, a curl command, or a log, CSV, JSON, HTML, mail or HAR file.
Results go to standard output. Warnings go to standard error.

Exit status:
  0  done
  1  --strict found an error, no link was found, or the two links differ
  2  a wrong option, input that cannot be read or is too big, or a change that was not made

Examples:
  triplet decode 'caf%C3%A9%20%26%20tea'
  triplet encode --mode strict \"it's (a*b)\"
  triplet inspect 'https://example.com/?next=%2Fcart%3Fid%3D7'
  triplet edit --clean --redact --file links.txt
  triplet get path --count --file access.log";

const COLUMNS_HELP: &str = "\
Columns:
  line                      The line on which the link starts
  link                      As it is written, without the quotes and escapes of its file
  href                      As a browser sends it
  scheme, user, host, port  The host is as a browser reads it
  domain                    The part of the host that someone registered
  path, fragment            Decoded
  query                     As it is written, not decoded
  query:NAME                A parameter's first value, decoded
  query:*                   A column for each parameter
  object                    All the parameters as nested JSON
  target                    Where a link such as SafeLinks leads. For any other link, the link itself
  findings                  The codes of its warnings and errors
  place                     Where the link was found: request, referrer, or a column, key or attribute
  label                     The words that an HTML link shows
  method, status            From a log line or a request
  form:NAME                 A value in a request's body

Examples:
  triplet get path --count --where place=request --file access.log
  triplet get label,target --defang --file mail.eml
  triplet get 'line,query:*' --format csv --file links.txt > links.csv";

/// Encodes, decodes, explains, edits and compares links (URLs). It never opens a link.
#[derive(Parser)]
#[command(name = "triplet", version, after_help = AFTER_HELP)]
pub enum Command {
    /// Percent-encode text: a b becomes a%20b
    Encode(Encode),
    /// Decode percent-encoded text, and say what is wrong with it
    Decode(Decode),
    /// Show a link's parts, what is packed inside it, and what is wrong with it
    Inspect(Inspect),
    /// Print a table: a row for each link, with the columns that you name
    #[command(after_help = COLUMNS_HELP)]
    Get(Get),
    /// Change links, and leave everything else as it is
    Edit(Edit),
    /// Say how two links, or two requests, differ
    Compare(Compare),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct InputOptions {
    /// Read this file instead of standard input
    #[arg(long, short, value_name = "PATH", conflicts_with = "text")]
    pub file: Option<PathBuf>,
    /// Take all the lines as one text: for a link that is split over lines, or to encode the line breaks too
    #[arg(long)]
    pub whole: bool,
    /// The charset of the escapes, such as sjis, gbk or latin1. Use "bytes" for binary files
    #[arg(long, value_name = "NAME", default_value = "utf-8", value_parser = charset)]
    pub charset: Charset,
}

#[derive(Args)]
pub struct InputKind {
    /// Say what the input is, if it is detected wrongly
    #[arg(long = "as", value_name = "KIND", ignore_case = true, value_parser = one_of(&Kind::EVERY, Kind::name, Kind::meaning))]
    pub kind: Option<Kind>,
}

#[derive(Args)]
pub struct Encode {
    /// The text. If it starts with -, put -- before it
    pub text: Option<OsString>,
    /// What the text is for. That decides which characters are encoded
    #[arg(long, short, default_value = "value", ignore_case = true, value_parser = one_of(&Mode::EVERY, Mode::name, Mode::advice))]
    pub mode: Mode,
    /// Read all the input as one JSON object, and write it as a query
    #[arg(long, value_name = "STYLE", conflicts_with_all = ["mode", "charset"], ignore_case = true, value_parser = one_of(&QueryStyle::EVERY, QueryStyle::name, QueryStyle::meaning))]
    pub from_json: Option<QueryStyle>,
    #[command(flatten)]
    pub source: InputOptions,
}

#[derive(Args)]
pub struct Decode {
    /// The text. If it starts with -, put -- before it
    pub text: Option<OsString>,
    /// How to read +
    #[arg(long, default_value = "query", ignore_case = true, value_parser = one_of(&Plus::EVERY, Plus::name, Plus::meaning))]
    pub plus: Plus,
    /// Decode again while escapes are left, up to 16 times
    #[arg(long, short)]
    pub repeat: bool,
    /// Exit with 1 if a % starts no escape, or if bytes are not text. The result is still written
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub document: InputKind,
    #[command(flatten)]
    pub source: InputOptions,
}

#[derive(Args)]
pub struct Inspect {
    /// A link, a query string, or a text with links. For a file, use --file
    #[arg(value_name = "LINK")]
    pub text: Option<OsString>,
    /// Print one JSON object for each link, with its findings
    #[arg(long)]
    pub json: bool,
    /// The page that relative links, such as ../a, are on
    #[arg(long, value_name = "LINK")]
    pub base: Option<String>,
    #[command(flatten)]
    pub document: InputKind,
    #[command(flatten)]
    pub source: InputOptions,
}

#[derive(Args)]
pub struct Get {
    /// The columns, separated by commas
    #[arg(value_parser = columns)]
    pub columns: Columns,
    /// A link, or a text that holds some
    pub text: Option<OsString>,
    /// Keep only rows that pass every test: COLUMN (not empty), !COLUMN (empty), COLUMN=VALUE, COLUMN!=VALUE or COLUMN~PART (contains)
    #[arg(long = "where", value_name = "TEST")]
    pub conditions: Vec<Condition>,
    /// Remove duplicate links, also those that are only written differently
    #[arg(long)]
    pub unique: bool,
    /// Count equal rows, and print the most frequent first
    #[arg(long)]
    pub count: bool,
    /// The default is tsv for a pipe or a file, and aligned columns for a terminal
    #[arg(long, ignore_case = true, value_parser = one_of(&[Format::Tsv, Format::Csv, Format::Json], Format::name, Format::meaning))]
    pub format: Option<Format>,
    /// Write links and hosts so that they cannot be clicked: hxxps://example[.]com
    #[arg(long)]
    pub defang: bool,
    /// The page that relative links, such as ../a, are on
    #[arg(long, value_name = "LINK", value_parser = base)]
    pub base: Option<String>,
    #[command(flatten)]
    pub document: InputKind,
    #[command(flatten)]
    pub source: InputOptions,
}

#[derive(Clone)]
pub struct Columns(pub Vec<Column>);

/// The changes are made in the order in which they are listed here.
#[derive(Args)]
#[command(group = clap::ArgGroup::new("named").args(["remove", "set", "add"]).multiple(true))]
pub struct Edit {
    /// A link, or a text with links. For a file, use --file
    #[arg(value_name = "LINK")]
    pub text: Option<OsString>,
    /// Fix the problems that are safe to fix
    #[arg(long)]
    pub fix: bool,
    /// Replace a link from SafeLinks, Proofpoint or a similar service with the link that it leads to
    #[arg(long)]
    pub unwrap: bool,
    /// Set the scheme, user, password, host, port, path or fragment. The value is encoded for you. An empty value removes the part
    #[arg(long, value_name = "NAME=VALUE", value_parser = part)]
    pub part: Vec<(Piece, String)>,
    /// Remove every parameter of this name. A * matches any text
    #[arg(long, value_name = "NAME")]
    pub remove: Vec<String>,
    /// Set a parameter, or add it if it is missing. The value is encoded for you, and repeats are removed
    #[arg(long, value_name = "NAME=VALUE", value_parser = pair)]
    pub set: Vec<(String, String)>,
    /// Add a parameter at the end
    #[arg(long, value_name = "NAME=VALUE", value_parser = pair)]
    pub add: Vec<(String, String)>,
    /// Make --remove, --set and --add work inside this parameter, even if it is Base64: --in state --set to=/home.
    /// Repeat it to go deeper. For the fragment give #, for the path /, and for a link such as vmess: its scheme
    #[arg(long = "in", value_name = "NAME", requires = "named")]
    pub inside: Vec<String>,
    /// Remove tracking parameters
    #[arg(long)]
    pub clean: bool,
    /// Replace passwords, tokens, cookies, signatures and keys with REDACTED
    #[arg(long)]
    pub redact: bool,
    /// Redact, and hide the values of this name too. A * matches any text
    #[arg(long, value_name = "NAME")]
    pub mask: Vec<String>,
    /// Redact, but keep the values of this name. A * matches any text
    #[arg(long, value_name = "NAME")]
    pub keep: Vec<String>,
    /// Write the link in the standard way (RFC 3986)
    #[arg(long, alias = "normalize")]
    pub normalise: bool,
    /// Sort the parameters by name
    #[arg(long)]
    pub sort: bool,
    /// Show é for %C3%A9 and the like. The link still works (an IRI)
    #[arg(long)]
    pub readable: bool,
    /// Write the link so that it cannot be clicked: hxxps://example[.]com
    #[arg(long)]
    pub defang: bool,
    #[command(flatten)]
    pub document: InputKind,
    #[command(flatten)]
    pub source: InputOptions,
}

#[derive(Args)]
pub struct Compare {
    /// The first link or request
    pub a: String,
    /// The second
    pub b: String,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

impl InputOptions {
    /// What core is to know of the input, with the time from this machine's clock.
    pub fn context(&self, base: Option<String>) -> Context {
        let now = SystemTime::UNIX_EPOCH.elapsed().ok().map(|since| since.as_secs().cast_signed());
        Context { base, charset: self.charset, now, ..Context::default() }
    }
}

impl InputKind {
    /// How the input is to be read. An argument is always taken whole.
    pub fn reading_options(&self, is_argument: bool, source: &InputOptions, has_base: bool) -> ReadingOptions {
        ReadingOptions { kind: self.kind, is_whole: is_argument || source.whole, has_base }
    }
}

impl Edit {
    /// The changes that were asked for, in the order in which they are made.
    pub fn plan(&self) -> Plan {
        let mut actions = Vec::new();
        if self.fix {
            actions.push(Action::Fix);
        }
        if self.unwrap {
            actions.push(Action::Unwrap);
        }
        actions.extend(self.part.iter().cloned().map(|(piece, value)| Action::Part(piece, value)));
        actions.extend(self.actions_by_name());
        let later = [
            (self.clean, Action::Clean),
            (self.redact || !self.mask.is_empty() || !self.keep.is_empty(), Action::Redact),
            (self.normalise, Action::Normalise),
            (self.sort, Action::Sort),
            (self.readable, Action::Readable),
            (self.defang, Action::Defang),
        ];
        actions.extend(later.into_iter().filter_map(|(is_wanted, action)| is_wanted.then_some(action)));
        let choices = Choices { mask: self.mask.clone(), keep: self.keep.clone(), ..Choices::default() };
        Plan { actions, choices, context: self.source.context(None), only: None }
    }

    /// `--remove`, `--set` and `--add`, which `--in` sends inside a value.
    fn actions_by_name(&self) -> Vec<Action> {
        let removals = self.remove.iter().cloned().map(Action::Remove);
        let settings = self.set.iter().cloned().map(|(name, value)| Action::Set(name, value));
        let additions = self.add.iter().cloned().map(|(name, value)| Action::Add(name, value));
        let actions = removals.chain(settings).chain(additions).collect();
        if self.inside.is_empty() { actions } else { vec![Action::Inside(self.inside.clone(), actions)] }
    }

    /// Whether the input is one text, and not lines of a file.
    pub fn is_one_value(&self) -> bool {
        self.text.is_some() || self.source.whole
    }

    /// The line's number, unless the input is one value.
    pub fn shown_line(&self, line: usize) -> Option<usize> {
        (line > 1 || !self.is_one_value()).then_some(line)
    }
}

fn one_of<T: Copy + Send + Sync>(
    choices: &'static [T],
    name: fn(T) -> &'static str,
    help: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let names = choices.iter().map(move |&choice| PossibleValue::new(name(choice)).help(help(choice)));
    let named = move |given: String| choices.iter().copied().find(|&choice| name(choice).eq_ignore_ascii_case(&given));
    PossibleValuesParser::new(names).try_map(move |given| named(given).ok_or("not one of the choices"))
}

fn charset(label: &str) -> Result<Charset, String> {
    let names = || Charset::every().map(Charset::name).collect::<Vec<_>>().join(", ");
    Charset::from_label(label).ok_or_else(|| format!("expected one of {}", names()))
}

fn pair(argument: &str) -> Result<(String, String), &'static str> {
    argument.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("expected NAME=VALUE")
}

fn part(argument: &str) -> Result<(Piece, String), String> {
    let (name, value) = pair(argument)?;
    Ok((part_to_set(&name, &value).map_err(|error| error.to_string())?, value))
}

fn columns(names: &str) -> Result<Columns, UnknownColumn> {
    names.split(',').map(str::parse).collect::<Result<_, _>>().map(Columns)
}

fn base(link: &str) -> Result<String, &'static str> {
    standard::parse(link, None)
        .map(|_| link.to_owned())
        .map_err(|_| "expected a whole link, such as https://example.com/")
}
