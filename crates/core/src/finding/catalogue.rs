//! Every kind of finding. Scripts rely on the codes, so a released one never changes.

use super::Severity;

macro_rules! catalogue {
    ($($variant:ident, $code:literal, $severity:ident, $title:literal, $explanation:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub enum Code {
            $(#[serde(rename = $code)] $variant,)*
        }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub const fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $code,)* }
            }

            pub const fn severity(self) -> Severity {
                match self { $(Self::$variant => Severity::$severity,)* }
            }

            /// A few words, for a table row.
            pub const fn title(self) -> &'static str {
                match self { $(Self::$variant => $title,)* }
            }

            /// Markdown for the guide. Only the site's builder calls this, so no WASM module holds it.
            pub const fn explanation(self) -> &'static str {
                match self { $(Self::$variant => $explanation,)* }
            }
        }
    };
}

catalogue! {
    StrayPercent, "stray-percent", Error, "stray %",
    "A `%` must be followed by two hex digits. Browsers, Python and PHP keep one that is not; `decodeURIComponent`, Java and Go refuse the text. Write a real percent sign as `%25`.";
    BadBytes, "bad-bytes", Error, "unreadable bytes",
    "The escapes give bytes that are not text in the charset they were read with, so each bad sequence is shown as U+FFFD. They are usually in an older charset, or are binary data. Choose the charset, or “Exact bytes”, and nothing is lost.";
    CutCharacter, "cut-character", Error, "cut mid-character",
    "The text ends inside a character that takes several bytes. Something shortened it after it was encoded: a log line, a database column or a preview. Find the whole text, or drop the remnant.";
    AccidentalEscape, "accidental-escape", Error, "% eats letters",
    "A literal `%` happens to stand before two letters that are hex digits, as in the SQL pattern `%berlin%`. The receiver reads `%be` as one byte and loses the letters. Write each `%` as `%25`.";
    PercentU, "percent-u", Error, "%u escape",
    "`%uXXXX` comes from JavaScript's old `escape()` and is in no URL standard. Most servers keep it as text or refuse it. The repair writes the same characters as UTF-8 escapes.";
    EncodedTwice, "encoded-twice", Warning, "encoded twice",
    "After the one decoding that a server does, the value still holds escapes: `%2520` arrives as `%20`, not as a space. Usually both your code and a library encoded it. Escapes that belong to a link inside the value are right, and are not reported.";
    StillEncoded, "still-encoded", Note, "still holds escapes",
    "The result holds escapes of its own. Either the text was encoded twice, or it holds a link with escapes. “Decode repeatedly” shows each round.";
    EncodedLink, "encoded-link", Note, "encoded link",
    "The text is a whole link that was encoded as one value, as it would stand inside another link. A browser cannot open it until it is decoded once.";
    LooksBase64, "looks-base64", Note, "looks like Base64",
    "There is nothing to percent-decode, and the text has the alphabet and length of Base64, which is a different encoding.";
    Mojibake, "mojibake", Warning, "garbled text",
    "UTF-8 bytes were read as Windows-1252 and then encoded again, which turns `é` into `Ã©`. The fault is in the program that made the text. The repair undoes the wrong step.";
    Decomposed, "decomposed", Warning, "decomposed text",
    "An accent or a voicing mark is stored apart from its letter (Unicode form NFD, common in file names from macOS). It looks the same as the composed text, but encodes and compares differently.";
    Invisible, "invisible-character", Warning, "invisible character",
    "The text holds a character that has no shape or that changes the direction of writing. Chat programs and word processors add them. Joiners and selectors that spell Persian, Indic scripts or emoji are left alone.";
    PlusInEmail, "plus-in-email", Warning, "+ read as space",
    "In a query, servers read `+` as a space, so `pat+news@example.com` arrives as two words. Write the plus as `%2B`.";
    PlusInBase64, "plus-in-base64", Warning, "+ read as space",
    "Base64 uses `+`, and in a query servers read it as a space. The token then fails only when it happens to hold one. Encode the value, or use Base64url.";
    PlusInNumber, "plus-in-number", Warning, "+ read as space",
    "A phone number's `+`, or that of a time's offset such as `+01:00`, reaches the server as a space. Write it as `%2B`.";
    SplitNestedLink, "split-nested-link", Warning, "cut from a nested link",
    "A link inside a value must have its `&` written as `%26`. Otherwise the outer link takes the inner link's later parameters as its own.";
    OtherCharset, "other-charset", Note, "other charset",
    "The value is not UTF-8, and another parameter of the link names its charset, so it is shown in that one.";
    BinaryValue, "binary-value", Note, "binary",
    "The value is bytes, not text, so it is shown in hex. A server that reads parameters as UTF-8 will destroy it.";
    Unencodable, "unencodable", Error, "not in this charset",
    "The chosen charset lacks a character. It is written as an HTML character reference, as a browser's form would do, and the receiver cannot tell that from the same characters typed out. Use UTF-8 if you can.";
    AlreadyEncoded, "already-encoded", Warning, "already encoded",
    "The input holds escapes, and encoding turns each `%` into `%25`. That is right for a link that goes inside another link, and a mistake for a value that was already encoded.";
    LinkAsValue, "link-as-value", Note, "link as one value",
    "Encoding a link as one value also escapes its `://`, `?` and `&`. That is right when it goes inside another link. For a link that a browser should open, use “Whole link”.";
    TrailingLineBreak, "trailing-line-break", Warning, "ends in a line break",
    "The input ends in a line break, as text copied from a terminal or a file often does. It becomes part of the value, which breaks tokens and passwords.";
    HalfCharacter, "half-character", Error, "half a character",
    "JavaScript stores an emoji as two units, and the text was cut between them. UTF-8 cannot hold the half, so it became U+FFFD. `encodeURIComponent` throws on such text.";
    LongResult, "long-result", Note, "over 2,000 characters",
    "No standard limits a link's length, but some mail programs, proxies and older clients cut or refuse links past about 2,000 characters. Send long data in a request's body.";
    HtmlEntity, "html-entity", Warning, "HTML entity",
    "The link was copied from HTML source, where `&` is written `&amp;`. As it stands, the server gets names that start with `amp;`.";
    EntityDamage, "entity-damage", Warning, "eaten by HTML",
    "The link stood in HTML with its `&` unescaped, and a renderer read the start of a name as an entity: `&timestamp` became `×tamp`.";
    JsonEscapes, "json-escapes", Warning, "JSON escapes",
    "The link was copied from inside a JSON or JavaScript string, where `&` may be written `\\u0026` and `/` may be written `\\/`.";
    ShellEscapes, "shell-escapes", Warning, "shell escapes",
    "A shell put backslashes (or, on Windows, carets) before `?`, `=` and `&`. They are not part of the link.";
    WrappedLines, "wrapped-lines", Warning, "wrapped lines",
    "The link holds line breaks or tabs, usually from mail or a terminal that wrapped it. Browsers drop them; most other programs stop at the first.";
    QuotedPrintable, "quoted-printable", Warning, "quoted-printable",
    "The link was copied from a mail's source, where `=` is written `=3D` and a line that goes on ends in `=`.";
    SurroundingText, "surrounding-text", Warning, "text around the link",
    "Quotes, brackets or other text stand around the link. The breakdown shows the link alone.";
    TrailingPunctuation, "trailing-punctuation", Warning, "ends in punctuation",
    "The link ends in a mark that may belong to the sentence around it. The server gets the mark too.";
    Truncated, "truncated", Warning, "cut short",
    "The link ends in an ellipsis, so it was probably shortened for display. Copy the link's address rather than its text.";
    DoubledScheme, "doubled-scheme", Warning, "two schemes",
    "A whole link was put after `https://`, so its scheme stands where the host should.";
    MisplacedSeparator, "misplaced-separator", Warning, "? and & mixed up",
    "A query starts with one `?`, and its parameters are joined by `&`. Code that always appends the same one of the two makes a parameter part of the path, or of the value before it.";
    Defanged, "defanged", Warning, "defanged",
    "Someone wrote `hxxp` or `[.]` so that the link cannot be opened by accident, which usually means that they think it is harmful. Triplet never opens links.";
    AssumedScheme, "assumed-scheme", Note, "scheme assumed",
    "The text has no scheme, so `https` is assumed. A URL parser given the text as it stands would refuse it, or take the host for a scheme.";
    NeedsBase, "needs-base", Note, "needs a base",
    "A relative reference means nothing until it is resolved against the address of the page that it stands in.";
    InvalidBase, "invalid-base", Error, "bad base",
    "The base must be a whole link with a path to resolve against, such as `https://example.com/docs/`.";
    InvalidPort, "invalid-port", Error, "bad port",
    "A port is a decimal number from 0 to 65535.";
    InvalidHost, "invalid-host", Error, "bad host",
    "The host is missing, holds a character that no host may hold, or is a malformed IP address or international name. Browsers refuse the link.";
    Semicolon, "semicolon", Warning, "; does not separate",
    "The URL Standard cuts a query at `&` alone. Some older servers also cut at `;`, and Go refuses the pair, so two programs can see different parameters. Write `&` or `%3B`, whichever you mean.";
    RepeatedName, "repeated-name", Note, "repeated",
    "A name stands more than once. That is allowed, but servers disagree on whether they take the first value, the last or all.";
    FragmentParameters, "fragment-parameters", Note, "parameters after #",
    "Browsers never send what follows `#`. Only a script in the page can read these parameters.";
    PasswordCharacters, "password-characters", Error, "password needs escapes",
    "`#`, `/` and `?` end the host part of a link, and `@` ends the password. Left unescaped in a password they make clients connect to the wrong host, or send part of the password as a host name.";
    Credential, "credential", Note, "holds a secret",
    "The link holds a password, token or key. Encoding hides nothing: use Redact before you share it.";
    SignedLink, "signed-link", Note, "signed",
    "The link carries a signature over its other parts. Changing a signed part, even only its spelling, can make the server refuse it.";
    MixedScript, "mixed-script", Warning, "mixed scripts",
    "One label of the host mixes alphabets, such as a Cyrillic letter among Latin ones. That is a common way to imitate a known name. The Punycode form shows what is really requested.";
    LookAlike, "look-alike", Warning, "look-alike host",
    "The host is written with letters that look like plain Latin ones, but it is a different name with a different owner.";
    IdnaDeviation, "idna-deviation", Note, "differs in old software",
    "`ß`, `ς` and the two joiners are kept by today's rules for host names and were replaced under IDNA 2003, so older software reaches a different host.";
    MisleadingUser, "misleading-user", Warning, "not the host",
    "What stands before `@` is a user name, however much it looks like a site. The link goes to the host after the `@`.";
    Backslash, "backslash", Warning, "backslash",
    "Browsers read `\\` as `/` in a web address; many libraries do not. A filter and a browser can then see different hosts or paths.";
    DisguisedIp, "disguised-ip", Warning, "disguised IP address",
    "The host is an IPv4 address written as one number, in hex or octal, or with parts left out. Browsers accept these forms, and filters often miss them.";
    PathTraversal, "path-traversal", Warning, "encoded ../",
    "Escapes hide `../`. A server that checks the path before it decodes can be led outside the folder it meant to serve.";
    EncodedLineBreak, "encoded-line-break", Warning, "encoded line break",
    "A line break in a path, or before something shaped like a header, can add lines to a response or a log if the server copies it there unchecked.";
    ScriptLink, "script-link", Warning, "runs code",
    "A `javascript:` link is a program. Opening it runs that program with the rights of the current page.";
    Ipv6Zone, "ipv6-zone", Warning, "IPv6 zone",
    "The part after `%` names a network interface. Browsers refuse such links. Tools such as curl take them, with the `%` written `%25`.";
    ScpStyle, "scp-style", Note, "scp style",
    "`user@host:path` is the short form that git and scp take. It is not a URL, and what follows the colon is a path, never a port.";
    WindowsPath, "windows-path", Warning, "Windows path",
    "This is a file's path, not a link. As a link it needs `file:`, forward slashes, and escapes for `#`, `%` and spaces.";
    HashCuts, "hash-cuts", Warning, "cut at #",
    "`#` starts the fragment in every kind of link, so it cuts a file name or the body of a `data:` link short. Write it as `%23`.";
    RecipientAddress, "recipient-address", Note, "names the recipient",
    "Outlook writes the address of the mail's recipient into the wrapped link. Sharing the link shares the address.";
    OpaqueRedirect, "opaque-redirect", Note, "target unknown",
    "The link redirects, but only the service knows where to. Triplet makes no requests, so it cannot tell.";
    SamlNotDeflated, "saml-not-deflated", Warning, "not deflated",
    "In a link, SAML's redirect binding expects the message to be deflated before Base64. Only the POST binding sends it plain.";
    BrowserDiffers, "browser-differs", Note, "this browser differs",
    "Triplet follows the URL Standard. This browser's own `URL` gives another answer for the link, so scripts that run in it will too.";
    LinkTooLong, "link-too-long", Error, "too long",
    "Links of up to 8 MB are broken down. Longer text can still be encoded and decoded.";
    TooDeep, "too-deep", Warning, "nested too deep",
    "Layers are opened, and text is decoded repeatedly, 16 deep at most, and JSON is indented 128 deep. What lies deeper is kept as it is. Open the last layer as the input to go on.";
    InflatesTooFar, "inflates-too-far", Warning, "inflates too far",
    "The layers of one link may hold 16 MB in all. What would pass that is kept as it is.";
    TooManyRows, "too-many-rows", Warning, "too many rows",
    "The first 100,000 parameters and segments are listed and checked. The rest are counted, and stay in the link.";
}
