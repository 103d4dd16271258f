#!/usr/bin/env python3
"""Installs gpulab in each way that a user can. Arguments keep the tests whose names contain one of them."""

import sys
import unittest
from collections import Counter

from cmake_install import CMakeInstall
from pkg_install import Archive, Clone, Prebuilt, suite_counts


def main() -> int:
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{part}*" for part in sys.argv[1:]] or None
    suite = unittest.TestSuite(map(loader.loadTestsFromTestCase, (CMakeInstall, Archive, Clone, Prebuilt)))
    result = unittest.TextTestRunner(sys.stdout, verbosity=2).run(suite)
    problems = result.failures + result.errors
    # What fails or is skipped while a class is set up is not among the tests that ran.
    not_passed = sum(isinstance(test, unittest.TestCase) for test, _ in problems + result.skipped)
    counts = Counter(passed=result.testsRun - not_passed, failed=len(problems), skipped=len(result.skipped))
    counts += suite_counts
    print(f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped")
    return 1 if counts["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
