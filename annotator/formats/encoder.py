"""Reads a sentence model from a folder, and embeds texts with it. Needs the `meaning` extra."""

import hashlib
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from annotator.core.errors import AnnotatorError
from annotator.core.learning.vectors import Floats, unit

TOKENIZER = "tokenizer.json"
# The first that the folder has is used.
WEIGHTS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
# What all-MiniLM-L6-v2 was trained to read.
_MOST_TOKENS = 256


def require_libraries() -> None:
    if not all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub"))):
        raise AnnotatorError(
            "Search by meaning needs three more libraries; install them with “python3 packaging/launch.py meaning”, "
            "or with pip as the extra “meaning”."
        )


class Encoder:
    """`id` tells one model's embeddings from another's."""

    def __init__(self, folder: Path) -> None:
        require_libraries()
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        try:
            weights = next((folder / name for name in WEIGHTS if (folder / name).is_file()), None)
            if weights is None or not (folder / TOKENIZER).is_file():
                raise AnnotatorError(f"{folder} holds no model; choose a folder with {TOKENIZER} and {WEIGHTS[0]}.")
            onnxruntime.disable_telemetry_events()
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = 1  # the other cores are the window's
            options.log_severity_level = 4
            data = weights.read_bytes()
            self.id = hashlib.sha256(data).hexdigest()[:16]
            self._session = onnxruntime.InferenceSession(data, options, providers=["CPUExecutionProvider"])
            tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
            tokenizer.truncation, tokenizer.padding = Truncation(max_length=_MOST_TOKENS), None
            self._tokenizer = tokenizer.compile()
            self.size = len(self.embed("A trial run."))
        except AnnotatorError:
            raise
        except Exception as error:  # onnxruntime's errors share no narrower base
            cause = " ".join(str(error).split())[:120]
            raise AnnotatorError(f"The model in {folder} cannot be loaded ({cause}); fetch it again.") from error

    def embed(self, text: str) -> Floats:
        """One text at a time: in a batch, a quantised model's result would depend on the other texts."""
        ids = np.array([self._tokenizer.encode(text[:5000]).ids], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        tokens = self._session.run(None, {item.name: given[item.name] for item in self._session.get_inputs()})[0]
        return unit(tokens.reshape(-1, tokens.shape[-1]).mean(axis=0))
