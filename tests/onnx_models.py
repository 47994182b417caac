"""Two real models, each as a folder that the recipes of docs/frameworks.md can load."""

import os
import re
import shutil
from contextlib import chdir
from pathlib import Path

import pytest

from shared_data import ROOT

EMBEDDER = "Xenova/all-MiniLM-L6-v2"
CROSS_ENCODER = "cross-encoder/ms-marco-MiniLM-L6-v2"


def recipes():
    """What the examples on that page define."""
    page = (ROOT / "docs" / "frameworks.md").read_text(encoding="utf-8")
    names = {"__name__": "recipes"}
    with chdir(ROOT):
        exec("\n".join(re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)), names)
    return names


def downloaded(model, name):
    """Where that is not possible, the test skips, or fails in CI."""
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(model, name))
    except OSError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"cannot download {model}: {error}")


def embedder_folder():
    downloaded(EMBEDDER, "onnx/model.onnx")
    return downloaded(EMBEDDER, "tokenizer.json").parent


def cross_encoder_folder(folder):
    """Exporting it would need PyTorch. It is shaped as the embedder is, so its weights go in that graph."""
    import onnx
    from onnx.helper import make_node, make_tensor_value_info
    from onnx.numpy_helper import from_array
    from safetensors.numpy import load_file

    weights = load_file(downloaded(CROSS_ENCODER, "model.safetensors"))
    model = onnx.load(downloaded(EMBEDDER, "onnx/model.onnx"))
    graph = model.graph
    # A matrix is stored transposed, and only its node has its name.
    layers = {node.input[1]: node.name.split("/")[1:-1] for node in graph.node if node.op_type == "MatMul"}
    for tensor in graph.initializer:
        if tensor.name in layers:
            values = weights[".".join(["bert", *layers[tensor.name], "weight"])].T
        else:
            values = weights[f"bert.{tensor.name}"]
        tensor.CopyFrom(from_array(values, tensor.name))

    pooler, classifier = ([f"{name}.weight", f"{name}.bias"] for name in ("bert.pooler.dense", "classifier"))
    graph.initializer.extend(from_array(weights[name], name) for name in pooler + classifier)
    graph.node.extend(
        [
            make_node(
                "Constant", [], ["zero"], value=onnx.helper.make_tensor("", onnx.TensorProto.INT64, [], [0])
            ),
            make_node("Gather", ["last_hidden_state", "zero"], ["first"], axis=1),
            make_node("Gemm", ["first", *pooler], ["dense"], transB=1),
            make_node("Tanh", ["dense"], ["pooled"]),
            make_node("Gemm", ["pooled", *classifier], ["logits"], transB=1),
        ]
    )
    graph.output[0].CopyFrom(make_tensor_value_info("logits", onnx.TensorProto.FLOAT, ["batch_size", 1]))
    (folder / "onnx").mkdir()
    onnx.save(model, folder / "onnx" / "model.onnx")
    shutil.copy(downloaded(CROSS_ENCODER, "tokenizer.json"), folder)
    return folder
