"""Measures the matrix rates and the memory bandwidth that bound a step, and prints them as JSON."""

import argparse
import json
from collections.abc import Callable

import torch

from hardware import describe, has_bf16, pick_device, timed

REPEATS = 8
STREAM_FLOATS = 2**27
"""512 MiB an array, which no cache holds."""


def best_seconds(work: Callable[[], object], device: torch.device) -> float:
    return min(timed(work, device) for _ in range(REPEATS))


def matrix_gflops(dtype: torch.dtype, device: torch.device) -> float:
    size = 8192 if device.type == "cuda" else 2048
    left, right = torch.randn(2, size, size, device=device).to(dtype)
    products = [lambda: left @ right]
    if device.type == "cpu" and torch.backends.mkldnn.is_available():
        # fp32 goes to the BLAS library, which on some CPUs is far slower than oneDNN.
        inputs, weights = left.to_mkldnn(), right.to_mkldnn()
        products.append(lambda: torch.nn.functional.linear(inputs, weights))
    return 2 * size**3 / min(best_seconds(product, device) for product in products) / 1e9


def memory_rates(device: torch.device) -> dict[str, float]:
    """Gigabytes a second, read plus written. An update in place is what an optimiser does."""
    source, target = torch.ones(2, STREAM_FLOATS, device=device)
    passes = {
        "read": (1, source.sum),
        "copy": (2, lambda: target.copy_(source)),
        "update": (3, lambda: target.add_(source)),
    }
    return {name: arrays * source.nbytes / best_seconds(work, device) / 1e9 for name, (arrays, work) in passes.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    torch.set_num_threads(parser.parse_args().threads)
    device = pick_device()
    gflops = {
        "fp32": matrix_gflops(torch.float32, device),
        "bf16": matrix_gflops(torch.bfloat16, device) if has_bf16(device) else None,
    }
    print(json.dumps(describe(device) | {"gflops": gflops, "gigabytesPerSecond": memory_rates(device)}))


if __name__ == "__main__":
    main()
