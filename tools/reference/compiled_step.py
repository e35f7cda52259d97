"""Runs through JAX the programs that `tools/bench/xla/main.ts` wrote. It holds no model of its own."""

import json
import math
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import jax
import numpy as np
from jax import numpy as jnp
from jax.extend.backend import get_backend, get_compile_options
from jax.extend.mlir import hlo_to_stablehlo


def module_in(dump: bytes) -> bytes:
    """Field 1 of an HloProto: a tag, a varint for its length, and the module."""
    end = next(at for at in range(1, 6) if dump[at] < 128) + 1
    length = sum((byte & 127) << (7 * place) for place, byte in enumerate(dump[1:end]))
    return dump[end : end + length]


@partial(jax.jit, static_argnums=0)
def draw(width: int, rows: jax.Array, seed: jax.Array, mean: float, deviation: float) -> jax.Array:
    """As `drawn-weights.ts` does."""
    bits = seed + rows[:, None] * jnp.uint32(width) + jnp.arange(width, dtype=jnp.uint32)
    bits = (bits ^ (bits >> 16)) * jnp.uint32(0x85EBCA6B)
    bits = (bits ^ (bits >> 13)) * jnp.uint32(0xC2B2AE35)
    return mean + deviation * (((bits ^ (bits >> 16)) >> 8) / 2**24 - 0.5) * math.sqrt(12)


def first_value(variable: dict[str, Any]) -> jax.Array:
    shape = variable["shape"]
    rows = np.array(variable.get("rows") or range(math.prod(shape[:-1])), np.uint32)
    mean, deviation = float(variable["mean"]), float(variable["deviation"])
    return draw(math.prod(shape[-1:]), rows, np.uint32(variable["seed"]), mean, deviation).reshape(shape)


class CompiledStep:
    """Owns the variables, which each step updates in place."""

    def __init__(self, folder: Path):
        written = json.loads((folder / "step.json").read_bytes())
        self.batch, self.steps = written["batch"], written["steps"]
        self.device = jax.devices()[0]
        parameters = written["parameters"]
        variables = [parameter for parameter in parameters if "feed" not in parameter]
        self.variables = [first_value(variable) for variable in variables]
        self.log = [variable["name"] for variable in variables].index("log")
        self.feeds = {place: parameter["feed"] for place, parameter in enumerate(parameters) if "feed" in parameter}
        for step in self.steps:
            step["ints"], step["floats"] = np.int32(step["ints"]), np.float32(step["floats"])
        names = sorted({step["program"] for step in self.steps})
        modules = [hlo_to_stablehlo(module_in((folder / name).read_bytes())) for name in names]
        with ThreadPoolExecutor() as pool:
            self.programs = dict(zip(names, pool.map(self.compile, modules)))

    def compile(self, module: bytes) -> Any:
        return get_backend().compile_and_load(module, [self.device], get_compile_options(1, 1))

    def run(self, step: dict[str, Any]) -> None:
        """Sends the batch and queues the step."""
        arguments = self.variables.copy()
        for place, feed in self.feeds.items():
            arguments.insert(place, jax.device_put(step[feed], self.device))
        self.variables = self.programs[step["program"]].execute(arguments)

    def figures(self) -> np.ndarray:
        """Waits for the last step's gradient norm and losses."""
        return np.asarray(self.variables[self.log])[-1].copy()
