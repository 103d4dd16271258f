#!/usr/bin/env python3
"""Computes the right samples of loops at the full size, into loops/answers.json. n_body needs 14 GiB."""

import argparse
import json

from inputs import SIZES, noise
from loops import LOOPS, STORED_ANSWERS, computed_answer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("loops", nargs="+", choices=LOOPS, metavar="LOOP")
    for name in parser.parse_args().loops:
        positions = LOOPS[name].positions(LOOPS[name].inputs(SIZES["full"]))
        samples = [float(f"{x:.7g}") for x in computed_answer(name, noise(), 1, positions)]
        answers = json.loads(STORED_ANSWERS.read_text()) | {name: samples}
        lines = [f'"{loop}": {json.dumps(answers[loop])}' for loop in LOOPS if loop in answers]
        STORED_ANSWERS.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
