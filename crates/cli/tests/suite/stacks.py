"""Edits a leaf under random stacks of layers with `triplet edit --in`, and reads it back with Python's own decoders.

Arguments: the program, a seed, and the number of stacks.
"""

import base64
import gzip
import json
import random
import subprocess
import sys
import zlib
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

TRIPLET, SEED, COUNT = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
rng = random.Random(SEED)
BIG = 9007199254740993


def link():
    wrap = lambda inner: "https://e.example/p?" + urlencode({"a": "~ 1", "in": inner, "z": "x&y"}, quote_via=quote)
    return wrap, lambda text: dict(parse_qsl(urlsplit(text).query))["in"]


def json_object():
    style = rng.choice([{"separators": (",", ":")}, {}, {"indent": 1}])
    wrap = lambda inner: json.dumps({"id": BIG, "in": inner, "z": [1.50, {"k": "é"}]}, ensure_ascii=False, **style)
    return wrap, lambda text: json.loads(text)["in"]


def unpadded(text):
    return base64.urlsafe_b64decode(text.replace("+", "-").replace("/", "_") + "==")


def url_safe(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


PACKINGS = [
    (lambda text: base64.b64encode(text.encode()).decode(), lambda text: unpadded(text).decode()),
    (lambda text: url_safe(text.encode()), lambda text: unpadded(text).decode()),
    (lambda text: url_safe(zlib.compress(text.encode())), lambda text: zlib.decompress(unpadded(text)).decode()),
    (lambda text: base64.b64encode(gzip.compress(text.encode())).decode(), lambda text: gzip.decompress(unpadded(text)).decode()),
]
TOKEN = (lambda text: f"eyJhbGciOiJIUzI1NiJ9.{url_safe(text.encode())}.c2ln", lambda text: unpadded(text.split(".")[1]).decode())

for _ in range(COUNT):
    # Outermost first. Each is a pair of functions, and whether it is a container, which has names.
    stack = [(link(), True)]
    for _ in range(rng.randint(1, 3)):
        container = rng.choice([link, json_object])
        stack += [(rng.choice(PACKINGS), False) for _ in range(rng.choice([0, 1, 1, 2]))]
        stack += [(TOKEN, False)] * (container is json_object and rng.random() < 0.2) + [(container(), True)]
    text = "old value"
    for (wrap, _), _ in reversed(stack):
        text = wrap(text)
    new = "".join(rng.choices(["a", " ", "&", "=", "#", "%41", "+", '"', "\\", "é", "😀", "'", "/?"], k=rng.randint(1, 6)))
    inside = ["--in", "in"] * (sum(is_container for _, is_container in stack) - 1)
    done = subprocess.run([TRIPLET, "edit", *inside, "--set", f"in={new}", text], capture_output=True, text=True)
    changed, case = done.stdout.rstrip("\n"), (text, new, done.stderr)
    assert any(layer is TOKEN for layer, _ in stack) == ("signature is no longer valid" in done.stderr), case
    for (wrap, unwrap), is_container in stack:
        inner = unwrap(changed)
        # All else is equal: JSON to the byte, and a link outside the value.
        if is_container and changed.startswith("{"):
            assert changed == wrap(inner), case
        elif is_container:
            assert changed.startswith("https://e.example/p?a=~%201&in=") and changed.endswith("&z=x%26y"), case
        changed = inner
    assert changed == new, case
