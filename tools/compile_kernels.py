"""Compiles a CUDA file into a fatbin with NVRTC and nvFatbin, as `nvcc -fatbin` would.

An output whose name ends in .ptx gets only the PTX, as from `nvcc -ptx`.

The package's kernels need CUDA 12, of which PyPI has these two libraries but no nvcc.
"""

import argparse
import ctypes
import sys
from pathlib import Path
from typing import Any


class Library:
    """One of NVIDIA's libraries, whose functions all return 0 or an error's code."""

    def __init__(self, path: Path, prefix: str) -> None:
        self.functions = ctypes.CDLL(str(path))
        self.prefix = prefix

    def attempt(self, name: str, *arguments: Any) -> int:
        return int(self.functions[self.prefix + name](*arguments))

    def call(self, name: str, *arguments: Any) -> None:
        if code := self.attempt(name, *arguments):
            sys.exit(f"{self.prefix}{name} failed with error {code}")

    def fetch(self, handle: ctypes.c_void_p, get_size: str, get: str) -> bytes:
        size = ctypes.c_size_t()
        self.call(get_size, handle, ctypes.byref(size))
        data = ctypes.create_string_buffer(size.value)
        self.call(get, handle, data)
        return data.raw


def strings(texts: list[str]) -> "ctypes.Array[ctypes.c_char_p]":
    return (ctypes.c_char_p * len(texts))(*(text.encode() for text in texts))


def compile_for(nvrtc: Library, source: Path, options: list[str]) -> list[bytes]:
    """Returns the machine code, if the target has any, and the PTX. A warning is an error."""
    program = ctypes.c_void_p()
    nvrtc.call(
        "CreateProgram", ctypes.byref(program), source.read_bytes(), bytes(source), 0, None, None
    )
    failed = nvrtc.attempt("CompileProgram", program, len(options), strings(options))
    log = nvrtc.fetch(program, "GetProgramLogSize", "GetProgramLog").rstrip(b"\0").decode()
    if failed or log:
        sys.exit(log or f"NVRTC failed with error {failed}")
    outputs = [nvrtc.fetch(program, f"Get{kind}Size", f"Get{kind}") for kind in ("CUBIN", "PTX")]
    nvrtc.call("DestroyProgram", ctypes.byref(program))
    return outputs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--nvrtc", type=Path, required=True, help="from tools/install-nvrtc")
    parser.add_argument("--architectures", nargs="+", required=True, help="the first is also PTX")
    parser.add_argument("-I", dest="folders", action="append", default=[])
    parser.add_argument("-D", dest="macros", action="append", default=[])
    parser.add_argument("-o", dest="output", type=Path, required=True)
    given = parser.parse_args()

    packages = given.nvrtc / "packages" / "nvidia"
    nvrtc = Library(packages / "cuda_nvrtc" / "lib" / "libnvrtc.so.12", "nvrtc")
    packer = Library(packages / "nvfatbin" / "lib" / "libnvfatbin.so.12", "nvFatbin")
    # The headers' plain C functions do not say where they run, and have an attribute that NVRTC
    # lacks. Only that one is defined away, as ignoring another could change a struct's layout.
    options = ["--device-as-default-execution-space", "-Dvisibility(kind)="]
    options += [f"-I{path}" for path in given.folders]
    options += [f"-D{macro}" for macro in given.macros]

    if given.output.suffix == ".ptx":
        target = f"--gpu-architecture=compute_{given.architectures[0]}"
        _, ptx = compile_for(nvrtc, given.source, [target, *options])
        given.output.write_bytes(ptx.rstrip(b"\0"))
        return

    # Drivers before 550 cannot unpack every kind of compression, so none is used.
    fatbin = ctypes.c_void_p()
    packer.call("Create", ctypes.byref(fatbin), strings(["-compress=false"]), ctypes.c_size_t(1))
    for number in given.architectures:
        target = f"--gpu-architecture=sm_{number}"
        cubin, ptx = compile_for(nvrtc, given.source, [target, *options])
        names = number.encode(), given.source.name.encode()
        packer.call("AddCubin", fatbin, cubin, ctypes.c_size_t(len(cubin)), *names)
        if number == given.architectures[0]:
            packer.call("AddPTX", fatbin, ptx, ctypes.c_size_t(len(ptx)), *names, b"")
    given.output.write_bytes(packer.fetch(fatbin, "Size", "Get"))


if __name__ == "__main__":
    main()
