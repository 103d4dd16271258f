"""cmake --install, and the checks that come before a build."""

import shlex
import shutil
from pathlib import Path

from user import BUILD, ROOT, WORKS, User, options_of_the_build, read_only


class CMakeInstall(User):
    def setUp(self) -> None:
        self.prefix = self.home / "prefix"
        self.folder = self.prefix / "lib/gpulab"
        self.load = f"addpath('{self.folder}/octave');"
        self.install(self.prefix)
        self.addCleanup(shutil.rmtree, self.prefix)

    def install(self, prefix: Path, fails: bool = False, **settings: str) -> str:
        return self.shell("cmake", "--install", BUILD, "--prefix", prefix, fails=fails, **settings)

    def configure_fails(self, option: str) -> str:
        return self.shell("cmake", "-S", ROOT, "-B", self._testMethodName, "-G", "Ninja", option, fails=True)

    def test_nothing_refers_to_the_checkout(self) -> None:
        self.assert_never_names(self.prefix, ROOT)

    def test_a_project_builds_with_a_staged_and_moved_copy(self) -> None:
        self.install(Path("/opt/gpulab"), DESTDIR=str(self.home / "stage"))
        moved = (self.home / "stage/opt/gpulab").rename(self.home / "moved")
        listed = (BUILD / "install_manifest.txt").read_text().splitlines()
        files = [file.relative_to(moved) for file in moved.rglob("*") if file.is_file() or file.is_symlink()]
        self.assertCountEqual(listed, [f"/opt/gpulab/{file}" for file in files])
        self.assertRegex(self.shell(moved / "bin/gpulab", "--version"), r"^gpulab \d+\.\d+\.\d+$")
        self.assertTrue((moved / "include/gpulab/sdk.hpp").is_file())
        project = ROOT / "tests/package/consumer"
        self.shell("cmake", "-S", project, "-B", "out", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={moved}")
        self.shell("cmake", "--build", "out")
        self.octave("cd out; assert(consumer(), 42);")

    def test_for_matlab_it_builds_without_octave(self) -> None:
        source = self.home / "source"
        source.mkdir()
        self.shell("tar", "-xf", self.make_dist(), "-C", source, "--strip-components=1")
        options = shlex.split(options_of_the_build())
        self.shell("cmake", "-S", source, "--preset", "matlab", "-DOCTAVE_CONFIG=/absent", *options)
        self.shell("make", "-C", source)
        self.shell("cmake", "--install", source / "build", "--prefix", self.prefix)
        shutil.rmtree(source)
        self.assertFalse((self.folder / "octave").exists())
        self.octave(f"addpath('{self.folder}/matlab'); gpulab_setup('front end'); {WORKS}")

    def test_a_new_installation_leaves_nothing_of_the_old(self) -> None:
        (self.folder / "octave/dropped.m").touch()
        self.install(self.prefix)
        self.assertFalse((self.folder / "octave/dropped.m").exists())
        self.assertCountEqual([entry.name for entry in self.folder.parent.iterdir()], ["cmake", "gpulab"])

    def test_an_unwritable_folder_changes_nothing(self) -> None:
        (self.folder / "earlier").touch()
        for name in ("bin", "include", "lib", "lib/cmake", "lib/gpulab"):
            with read_only(self.prefix / name):
                message = self.install(self.prefix, fails=True)
            self.assertIn(f"cannot write to the folder {self.prefix / name} ", message)
        self.assertTrue((self.folder / "earlier").exists())
        self.octave(self.load + WORKS)

    def test_a_folder_of_the_users_is_never_replaced(self) -> None:
        for index, name in enumerate(("lib/gpulab", "include/gpulab")):
            own = self.home / f"other {index}" / name / "own"
            own.mkdir(parents=True)
            self.assertIn(f"{own.parent} is in the way", self.install(own.parents[2], fails=True))
            self.assertTrue(own.exists())

    def test_an_unsupported_octave_is_named(self) -> None:
        for version in ("7.2.0", "12.1.0"):
            config = self.script("octave-config", f"#!/bin/sh\necho {version}\n")
            message = self.configure_fails(f"-DOCTAVE_CONFIG={config}")
            self.assertIn(f"Octave {version} is not supported", message)

    def test_all_missing_libraries_are_named_at_once(self) -> None:
        hiding = self.script("hiding.cmake", "set(CMAKE_DISABLE_FIND_PACKAGE_fmt ON)\nset(FFI_LIBRARY OFF)\n")
        self.assertIn("apt install libfmt-dev libffi-dev", self.configure_fails(f"--toolchain={hiding}"))

    def test_a_session_refuses_a_second_copy(self) -> None:
        first = f"addpath('{BUILD}/octave');"
        message = self.octave(f"{first} try, {self.load} catch problem, disp(problem.message), end; {WORKS}")
        self.assertIn(f"has loaded gpulab from {BUILD}/octave. Start Octave again", message)

    def test_another_octave_is_refused(self) -> None:
        (self.folder / "lib/octave-version").write_text("7.9.9\n")
        self.assertIn("built for Octave 7.9.9", self.octave(self.load, fails=True))
        source = ROOT / "tests/package/consumer/consumer.cu"
        message = self.shell(self.prefix / "bin/gpulab", "build", source, fails=True)
        self.assertIn("built for Octave 7.9.9", message)
