"""`--tokenizer`: token counts from a Hugging Face tokenizer."""

from pathlib import Path
from typing import Any

from ..errors import InputError, import_extra
from ..report.escape import encodable


class TokenCounter:
    """Counts a text's own tokens: none that are special, no padding and no truncation. Picklable."""

    def __init__(self, name_or_file: str) -> None:
        tokenizer = import_extra("tokenizers", "tokens", "--tokenizer").Tokenizer
        path = Path(name_or_file)
        if path.is_dir():
            path /= "tokenizer.json"
        try:
            # A mistyped file name must not be sent to the hub as a model's.
            is_file = path.suffix == ".json" or path.exists()
            loaded = tokenizer.from_file(str(path)) if is_file else tokenizer.from_pretrained(name_or_file)
            self._tokenizer, self._options = _without_limits(loaded)
        except Exception as error:  # The hub's client has errors of many kinds.
            cause = str(error).strip().partition("\n")[0]
            raise InputError(
                f"cannot load the tokenizer {name_or_file} ({cause}): "
                "give a tokenizer.json or the name of a Hugging Face model"
            ) from error

    def __call__(self, text: str) -> int:
        return len(self._tokenizer.encode(encodable(text), add_special_tokens=False, **self._options).ids)


def _without_limits(tokenizer: Any) -> tuple[Any, dict[str, None]]:
    """Version 1 of tokenizers has another interface but cannot train, so both are in wide use."""
    if hasattr(tokenizer, "compile"):
        return tokenizer.compile(), {"padding": None, "truncation": None}
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer, {}
