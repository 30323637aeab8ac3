"""Runs each ONNX file on the floats in FILE.inputs. Prints the outputs, then the metadata."""

import sys

import numpy as np
import onnxruntime


def main() -> None:
    for path in sys.argv[1:]:
        session = onnxruntime.InferenceSession(path, providers=["CPUExecutionProvider"])
        width = session.get_inputs()[0].shape[1]
        inputs = np.fromfile(f"{path}.inputs", dtype=np.float32).reshape(-1, width)
        print(*session.run(None, {"inputs": inputs})[0].ravel().tolist())
    metadata = session.get_modelmeta().custom_metadata_map
    sys.stdout.flush()
    sys.stdout.buffer.write(f"{metadata['clml.inputs']}\n{metadata['clml.outputs']}\n".encode())


if __name__ == "__main__":
    main()
