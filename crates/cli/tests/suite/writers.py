"""Writes documents with Python's own writers, and reads them back with its own readers.

writers.py write FOLDER   takes a JSON list of links, writes a file a format, and prints each one's name and links.
writers.py check          takes a JSON list of [format, changed file, right links, is defanged], and prints what is wrong.
"""

import csv
import email
import email.policy
import html
import html.parser
import io
import json
import plistlib
import re
import sys
import urllib.parse
import xml.dom.minidom
import xml.etree.ElementTree as tree
from email.message import EmailMessage
from pathlib import Path

NOTE = 'Café, "tea" & 5% more; a+b=c'
STAND_IN = "mailto:stand-in"
# A user agent, a namespace and a DTD. Only Defang changes them.
OTHER_LINKS = [b"http://Bot.example", b"http://www.sitemaps.org", b"http://www.apple.com"]


class Format:
    """`write` makes a file of links, and `read` gives them back. `takes` is whether the notation can hold a link.

    What the notation cannot hold is percent-encoded in new text: those characters are `avoided`.
    """

    def __init__(self, write, read, takes=lambda link: True, unpack=lambda data: data, avoided=""):
        self.write, self.read, self.takes, self.unpack, self.avoided = write, read, takes, unpack, avoided

    def plain(self, link):
        for character in self.avoided:
            link = link.replace(urllib.parse.quote(character), character)
        return link


def without(marks):
    return lambda link: not set(marks) & set(link)


def template(line, escape=str, unescape=str, takes=without(" "), head="", avoided=""):
    """A line a link, which stands at the `{}`."""
    before, after = line.split("{}")
    pattern = re.compile(f"^{re.escape(before)}(.*){re.escape(after)}", re.MULTILINE)
    return Format(
        lambda links: (head + "".join(before + escape(link) + after for link in links)).encode(),
        lambda data: [unescape(link) for link in pattern.findall(data.decode()[len(head) :])],
        takes,
        avoided=avoided,
    )


def table(columns, header=True, title=(), encoding="utf-8", takes=without(" "), **dialect):
    def write(links):
        text = io.StringIO()
        writer = csv.writer(text, **dialect)
        writer.writerows([*title, columns] if header else [])
        for number, link in enumerate(links):
            cells = {"id": number, "url": link, "note": NOTE, "lines": "one\ntwo", "empty": ""}
            writer.writerow(cells[column] for column in columns)
        return text.getvalue().encode(encoding)

    def read(data):
        rows = list(csv.reader(io.StringIO(data.decode(encoding), newline=""), strict=True, **dialect))
        rows = rows[len(title) + header :]
        assert all(len(row) == len(columns) for row in rows), "a row has other columns"
        return [row[columns.index("url")] for row in rows]

    return Format(write, read, takes)


def records(links):
    return [{"id": number, "time": "10:00:00+01:00", "url": link, "note": NOTE} for number, link in enumerate(links)]


def json_file(respell=str, **options):
    return Format(
        lambda links: respell(json.dumps({"items": records(links)}, **options)).encode(),
        lambda data: [item["url"] for item in json.loads(data)["items"]],
        without(" "),
    )


def json_lines(wrap=lambda record: record, unwrap=lambda record: record, takes=without(" ")):
    return Format(
        lambda links: "".join(json.dumps(wrap(record)) + "\n" for record in records(links)).encode(),
        lambda data: [unwrap(json.loads(line))["url"] for line in data.splitlines()],
        takes,
    )


def write_sitemap(links):
    root = tree.Element("urlset", xmlns="http://www.sitemaps.org/schemas/sitemap/0.9")
    for link in links:
        tree.SubElement(tree.SubElement(root, "url", note=NOTE), "loc").text = link
    tree.indent(root)
    return tree.tostring(root, "utf-8", xml_declaration=True)


def write_atom(links):
    root = tree.Element("feed")
    for link in links:
        tree.SubElement(root, "link", href=link, title=NOTE)
    return tree.tostring(root, "us-ascii")


def write_rss(links):
    document = xml.dom.minidom.Document()
    root = document.appendChild(document.createElement("rss"))
    for link in links:
        root.appendChild(document.createElement("link")).appendChild(document.createCDATASection(link))
    return document.toxml("utf-8")


def xml_texts(path):
    return lambda data: [element.text for element in tree.fromstring(data).iterfind(path)]


def page(links):
    items = (f'<li><a href="{html.escape(link)}">{html.escape(NOTE)}</a>\n' for link in links)
    return f"<!DOCTYPE html>\n<ul>\n{''.join(items)}</ul>\n"


def hrefs(text):
    found, parser = [], html.parser.HTMLParser()
    parser.handle_starttag = lambda _, attributes: found.extend(value for name, value in attributes if name == "href")
    parser.feed(text)
    return found


def mail(subtype, transfer, charset="utf-8", policy=email.policy.SMTP):
    prose = template("Café offer: {} (today)\n")

    def write(links):
        message = EmailMessage(policy)
        message["From"], message["To"], message["Subject"] = "pat@example.com", "kim@example.com", NOTE
        text = page(links) if subtype == "html" else prose.write(links).decode()
        if charset == "utf-16":
            # As text, it would be cut into lines byte by byte.
            message.set_content(text.encode(charset), "text", subtype, cte=transfer, params={"charset": charset})
        else:
            message.set_content(text, subtype=subtype, charset=charset, cte=transfer)
        message.add_attachment(bytes(range(256)), "application", "octet-stream", filename="a.bin")
        message.set_boundary("=====boundary==")
        return message.as_bytes()

    def body(data):
        message = email.message_from_bytes(data, policy=policy)
        assert not any(part.defects for part in message.walk()), "the mail has defects"
        assert transfer == "8bit" or max(map(len, data.splitlines())) <= policy.max_line_length, "a line is too long"
        return message.get_body().get_content().replace("\r\n", "\n")

    def read(data):
        return hrefs(body(data)) if subtype == "html" else prose.read(body(data).encode())

    def unpack(data):
        """The text part is wrapped anew, so it is compared decoded."""
        head, text, *rest = data.split(b"--=====boundary==")
        return head + re.split(rb"\r?\n\r?\n", text)[0] + body(data).encode() + b"".join(rest)

    def takes(link):
        return (charset.startswith("utf") or link.isascii()) and (subtype == "html" or " " not in link)

    return Format(write, read, takes, unpack, "" if charset.startswith("utf") else "éü日😀")


def as_nginx(link):
    return "".join(chr(byte) if byte < 127 and byte not in b'"\\' else f"\\x{byte:02X}" for byte in link.encode())


def from_nginx(text):
    return re.sub(rb"\\x(..)", lambda escape: bytes.fromhex(escape[1].decode()), text.encode()).decode()


def plain_ascii(link):
    """A log writes other bytes as escapes, which read as percent escapes."""
    return link.isascii() and " " not in link


VISITOR = "192.0.2.1 - - [02/Jan/2027:10:00:00 +0100]"
FORMATS = {
    "list": template("{}\n"),
    "list-crlf": template("{}\r\n", head="url\r\n"),
    "text-prose": template("As it says at {}, and 5% agree.\n"),
    "text-markdown": template("- [A page]({}) to read\n", head="# Links\n\n", avoided="()"),
    "text-autolink": template("See <{}>.\n", takes=without(" |")),
    "text-toml": template('homepage = "{}"\n', head="[profile.dev]\n"),
    "text-yaml": template("  - url: {}\n", head="links:\n"),
    "text-python": template("get('{}', timeout=5)\n", takes=without(" '"), head='"""\nA tool.\n"""\n', avoided="'"),
    "log-request": template(VISITOR + ' "GET {} HTTP/1.1" 200 5 "-" "curl/8"\n', as_nginx, from_nginx, plain_ascii),
    "log-referrer": template(VISITOR + ' "-" 400 0 "{}" "Bot (+http://Bot.example)"\n', takes=plain_ascii),
    "log-logfmt": template('at=info url={} msg="a b" status=200\n', json.dumps, json.loads),
    "log-w3c": template("GET {} 200\n", head="#Version: 1.0\n#Fields: cs-method cs(Referer) sc-status\n"),
    "csv": table(["id", "url", "note"]),
    "csv-link-first": table(["url", "id", "lines"]),
    "csv-link-last": table(["lines", "empty", "url"]),
    "csv-no-header": table(["id", "url", "note"], header=False),
    "csv-one-column": table(["url"]),
    "csv-quoted": table(["url", "note"], header=False, quoting=csv.QUOTE_ALL),
    "csv-excel": table(["id", "url", "note"], encoding="utf-8-sig", delimiter=";"),
    "csv-excel-unicode": table(["url", "note"], encoding="utf-16", delimiter="\t"),
    "csv-title": table(["id", "url", "note"], title=[["Report of links"], []]),
    "csv-bars": table(["id", "url", "note"], delimiter="|", lineterminator="\n"),
    "csv-spaces": table(["id", "url", "note"], delimiter=" "),
    "json": json_file(),
    "json-indented": json_file(indent=2, ensure_ascii=False),
    "json-php": json_file(lambda text: text.replace("/", "\\/"), separators=(",", ":")),
    "json-go": json_file(lambda text: text.replace("&", "\\u0026")),
    "json-lines": json_lines(),
    "json-in-json": json_lines(lambda record: {"log": json.dumps(record)}, lambda outer: json.loads(outer["log"])),
    "markup-html": Format(lambda links: page(links).encode(), lambda data: hrefs(data.decode())),
    "markup-sitemap": Format(write_sitemap, xml_texts(".//{*}loc")),
    "markup-atom": Format(write_atom, lambda data: [link.get("href") for link in tree.fromstring(data)]),
    "markup-cdata": Format(write_rss, xml_texts("link")),
    "markup-plist": Format(plistlib.dumps, plistlib.loads, without(" ")),
    "mail-8bit": mail("plain", "8bit", policy=email.policy.default),
    "mail-quoted": mail("plain", "quoted-printable"),
    "mail-latin1": mail("plain", "quoted-printable", "iso-8859-1"),
    "mail-base64": mail("plain", "base64"),
    "mail-utf16": mail("plain", "base64", "utf-16"),
    "mail-html-quoted": mail("html", "quoted-printable"),
    "mail-html-base64": mail("html", "base64", policy=email.policy.default),
}


def keeps_the_rest(format, changed, count):
    """Whether `changed` is what the writer puts around links, with no line break in a gap."""
    blank, changed = format.unpack(format.write([STAND_IN] * count)), format.unpack(changed)
    encoding = "utf-16" if blank.startswith((b"\xff\xfe", b"\xfe\xff")) else "latin-1"
    pattern = "[^\r\n]+?".join(map(re.escape, blank.decode(encoding).split(STAND_IN)))
    return re.fullmatch(pattern, changed.decode(encoding)) is not None


def complaint(format, changed, wanted, is_defanged):
    for link in OTHER_LINKS if is_defanged else []:
        if link in changed:
            return f"{link} is still live"
        changed = changed.replace(link.replace(b"http", b"hxxp").replace(b".", b"[.]"), link)
    try:
        links = format.read(changed)
    except Exception as error:
        return f"it no longer parses: {error!r}"
    if len(links) != len(wanted):
        return f"it has {len(links)} links, not {len(wanted)}"
    for link, right in zip(links, wanted):
        if format.plain(link) != format.plain(right):
            return f"{link} should be {right}"
    return None if keeps_the_rest(format, changed, len(wanted)) else "bytes outside its links have changed"


def main():
    given = json.loads(sys.stdin.buffer.read())
    if sys.argv[1] == "write":
        held = {name: list(filter(format.takes, given)) for name, format in FORMATS.items()}
        for name, links in held.items():
            Path(sys.argv[2], name).write_bytes(FORMATS[name].write(links))
        print(json.dumps(held))
    else:
        found = [(path, complaint(FORMATS[name], Path(path).read_bytes(), *rest)) for name, path, *rest in given]
        print(json.dumps([f"{Path(path).name}: {wrong}" for path, wrong in found if wrong]))


main()
