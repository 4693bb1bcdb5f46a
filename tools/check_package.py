#!/usr/bin/env python3
"""Checks that the CUDA kernels in a .deb are ones that Debian 12's driver and later ones load.

It needs cuobjdump and nvdisasm, but no GPU. docs/internals/cuda.md explains each rule.
"""

import io
import re
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

# Driver 535 loads machine code from any CUDA 12.
TOOLKIT = 12
# Compute capabilities of real cards, from Turing to Blackwell.
CARDS = [(7, 5), (8, 0), (8, 6), (8, 9), (9, 0), (10, 0), (10, 3), (12, 0), (12, 1)]
PROGRAM = "./usr/libexec/vivace/vivace"
ENGINE_KERNEL = b"viv_pass_life"
SEARCH_KERNELS = [b"viv_sieve_run_job", b"viv_soups_run_job", b"viv_trials_run_job"]
# A fatbin starts with its signature, version and header size, and then the size of the rest.
FATBIN = re.compile(rb"\x50\xed\x55\xba\x01\x00\x10\x00(.{8})", re.DOTALL)


def output_of(*command: str | Path) -> bytes:
    return subprocess.run(command, check=True, capture_output=True).stdout


def images_by_file(package: str) -> dict[str, set[bytes]]:
    images = {}
    with tarfile.open(fileobj=io.BytesIO(output_of("dpkg-deb", "--fsys-tarfile", package))) as tar:
        for member in tar:
            if member.isfile() and (file := tar.extractfile(member)):
                data = file.read()
                images[member.name] = {
                    data[found.start() : found.end() + int.from_bytes(found[1], "little")]
                    for found in FATBIN.finditer(data)
                }
    return images


def faults_of(image: Path) -> list[str]:
    dump = output_of("cuobjdump", "--all-fatbin", "--dump-elf", image).decode()
    # The version is spelt 129 or 12.9, by the format of the code.
    codes = re.findall(r"\bsm=(\d+)(\d), toolkit=(\d+)\.?\d,", dump)
    faults = [
        f"the code for sm_{major}{minor} is from CUDA {toolkit}, not {TOOLKIT}"
        for major, minor, toolkit in codes
        if int(toolkit) != TOOLKIT
    ]
    faults += [
        f"no machine code runs on compute capability {card[0]}.{card[1]}"
        for card in CARDS
        if not any(int(major) == card[0] and int(minor) <= card[1] for major, minor, _ in codes)
    ]
    if "Fatbin ptx code" not in dump:
        faults.append("there is no PTX for later GPUs")
    if re.search("^compressed$", dump, re.MULTILINE):
        faults.append("it is compressed")
    return faults


def main(package: str) -> None:
    images = images_by_file(package)
    faults = [
        f"{PROGRAM} lacks the kernel {kernel.decode()}"
        for kernel in (ENGINE_KERNEL, *SEARCH_KERNELS)
        if not any(kernel in image for image in images[PROGRAM])
    ]
    for image in {image for in_file in images.values() for image in in_file}:
        with tempfile.NamedTemporaryFile(suffix=".fatbin") as file:
            path = Path(file.name)
            path.write_bytes(image)
            faults += faults_of(path)
            counter = Path(__file__).with_name("count-cuda-instructions")
            if ENGINE_KERNEL in image and subprocess.call([counter, path]) != 0:
                faults.append("the engine's kernels miss their instruction counts")
    if faults:
        sys.exit("\n  ".join([f"The kernels in {package} are unfit:", *sorted(set(faults))]))
    print(f"The kernels in {package} are from CUDA {TOOLKIT}, for Turing to Blackwell and later.")


if __name__ == "__main__":
    main(*sys.argv[1:])
