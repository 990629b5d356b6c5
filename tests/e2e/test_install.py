"""What `make install` gives works outside the checkout."""
import os
import re
import shutil
from pathlib import Path

import pytest
from support.harness import ROOT, need, run

USER_PROGRAM = """
int main(void)
{
    struct rs_reader *reader;
    struct rs_error *error = rs_reader_open("absent.data", NULL, &reader);
    puts(rs_error_message(error));
    rs_error_free(error);
    return 0;
}
"""


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    stage = tmp_path_factory.mktemp("stage")
    run(need("meson"), "install", "-C", ROOT / "build", "--no-rebuild", "--destdir", stage)
    return next(stage.rglob("bin")).parent


def write_user_program(name):
    headers = sorted((ROOT / "include/ringside").iterdir())
    includes = "".join(f"#include <ringside/{header.name}>\n" for header in headers)
    Path(name).write_text(includes + USER_PROGRAM)


def test_the_installed_command_does_the_main_job(prefix, program):
    ringside = prefix / "bin/ringside"
    run(ringside, "record", "--", program("../../demo/wordcount.c"))
    assert "count_commonest" in run(ringside, "export", "--format", "svg").stdout


@pytest.mark.parametrize("compiler, source, static", [
    ("gcc", "user.c", False), ("g++", "user.cc", False), ("gcc", "user.c", True)])
def test_programs_build_with_pkg_config(prefix, compiler, source, static):
    write_user_program(source)
    libraries = next(prefix.rglob("libringside.a")).parent
    flags = run("pkg-config", "--cflags", "--libs", *["--static"] * static,
                f"--define-variable=prefix={prefix}", libraries / "pkgconfig/ringside.pc").stdout
    if static:
        flags = flags.replace("-lringside", "-Wl,--whole-archive -l:libringside.a "
                                            "-Wl,--no-whole-archive")
    run(need(compiler), "-Wall", "-Wextra", "-Werror", source, *flags.split())
    environment = {} if static else {"LD_LIBRARY_PATH": str(libraries)}
    assert "absent.data" in run("./a.out", env=environment).stdout


def test_programs_build_with_it_as_a_meson_subproject():
    shutil.copytree(ROOT, "subprojects/ringside", symlinks=True,
                    ignore=shutil.ignore_patterns("build", "build-*", "node_modules", ".git"))
    write_user_program("user.c")
    write_user_program("user.cc")
    Path("meson.build").write_text("""project('user', 'c', 'cpp')
        ringside = dependency('ringside', allow_fallback: true)
        executable('in-c', 'user.c', dependencies: ringside)
        executable('in-c++', 'user.cc', dependencies: ringside)""")
    run(need("meson"), "setup", "out", "--force-fallback-for=ringside", "--buildtype=plain")
    run("ninja", "-C", "out", timeout=600)
    for name in ("out/in-c", "out/in-c++"):
        assert "absent.data" in run(name).stdout


def test_each_header_stands_alone():
    for header in (ROOT / "include/ringside").iterdir():
        run("gcc", "-fsyntax-only", "-std=c11", "-Wall", "-Werror", f"-I{ROOT}/include", "-xc", "-",
            input=f"#include <ringside/{header.name}>\n")


def test_large_libraries_are_not_loaded_at_the_start(prefix):
    for path, banned in ((next(prefix.rglob("libringside.so")), "ncurses|"),
                         (prefix / "bin/ringside", "")):
        loaded = run("ldd", path).stdout
        assert "libdw" in loaded
        assert not re.search(banned + "capstone|microhttpd|debuginfod|curl|stdc", loaded)


def test_man_pages_hold_every_option_of_help(prefix):
    for name in re.findall(r"^  (\w+)  ", run(prefix / "bin/ringside", "--help").stdout, re.M):
        page = run(need("man"), "--warnings", "-l", prefix / f"share/man/man1/ringside-{name}.1",
                   env={**os.environ, "LC_ALL": "C.UTF-8", "MANWIDTH": "2000"})
        assert page.stderr == ""
        described = run(prefix / "bin/ringside", name, "--help").stdout
        assert set(re.findall(r"--\w[\w-]*", described)) <= \
            set(re.findall(r"--\w[\w-]*", page.stdout))


def test_bash_completes(prefix):
    script = (f"source {prefix}/share/bash-completion/completions/ringside.bash;"
              'COMP_WORDS=(ringside "$@"); COMP_CWORD=$#; _ringside; echo "${COMPREPLY[@]}"')
    assert run("bash", "-c", script, "-", "re").stdout.split() == ["record", "report"]
    assert run("bash", "-c", script, "-", "record", "--call").stdout.split() == ["--call-graph"]


def test_fish_completes(prefix):
    script = (f"source {prefix}/share/fish/vendor_completions.d/ringside.fish;"
              "complete -C 'ringside record --call'")
    assert run(need("fish"), "--no-config", "-c", script).stdout.startswith("--call-graph\t")


def test_zsh_parses_its_completions(prefix):
    run(need("zsh"), "-n", prefix / "share/zsh/vendor-completions/_ringside")
