"""One file for a whole class, in which a student's code opens their page alone.

HKDF-SHA256 turns a code and the file's salt into a label and an AES-GCM key. So the file names
nobody, and no entry can be matched with one in another week's. `pages/unlock.js` opens it.
"""

import secrets
import zlib
from base64 import b64encode

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

PURPOSE = "bayes-book sealed page, version 1"
SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # no I, L or O, which are taken for digits
LABEL_BYTES, KEY_BYTES, NONCE_BYTES = 16, 32, 12


def new_code() -> str:
    """It has 100 random bits, so guessing needs no slowing down."""
    return "-".join("".join(secrets.choice(SYMBOLS) for _ in range(5)) for _ in range(4))


class Sealed:
    def __init__(self) -> None:
        self._salt = secrets.token_bytes(16)
        self._pages: dict[str, str] = {}

    def add(self, code: str, html: str) -> None:
        derivation = HKDF(SHA256(), LABEL_BYTES + KEY_BYTES, self._salt, PURPOSE.encode())
        derived = derivation.derive(code.replace("-", "").encode())
        label, key = derived[:LABEL_BYTES], derived[LABEL_BYTES:]
        nonce = secrets.token_bytes(NONCE_BYTES)
        sealed = AESGCM(key).encrypt(nonce, zlib.compress(html.encode()), None)
        self._pages[_text(label)] = _text(nonce + sealed)

    def content(self) -> dict[str, object]:
        """Sorted, since the class list's order would show whose each entry is."""
        pages = dict(sorted(self._pages.items()))
        return {"purpose": PURPOSE, "salt": _text(self._salt), "pages": pages}


def _text(content: bytes) -> str:
    return b64encode(content).decode()
