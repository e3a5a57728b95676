# SPDX-License-Identifier: GPL-3.0-or-later
"""Options, the attribute, and how both reach an -flto link."""

import os
from pathlib import Path

from support import CC, CXX, SIDECHECK, build, checked, column, rows, run, run_tests, write

BAD_OPTIONS = {
    "explian": "valid options are mode=exact|fenced|relaxed, explain[=PLACEMENT|FILE|",
    "mode=off": "valid modes are exact, fenced, relaxed",
    "mode": "needs a value: mode=exact|fenced|relaxed",
    "disable=prove,hoisting": "'hoisting'; valid steps are prove, hoist, ahead, behind, assign",
    "report=": "needs a value",
    "count=no": "takes no value",
    "count": "needs 'report=DIR'",
    "explain=": "needs a value",
    "handler=a,,b": "empty function name",
    "limit=-1": "invalid limit '-1'",
    "limit=3x": "invalid limit",
    "limit=99999999999999999999999": "invalid limit",
}

CALLER = "int f(int *, int); int main(int n, char **v) { return f((int *)v, n); }\n"


def marked(mode, more=""):
    return f'__attribute__((sidecheck("{mode}"){more}))'


def caller_of(name):
    return f"int caller(int *p, int i) {{ if (!p) __builtin_trap(); return {name}(p, i); }}\n"


def modes():
    """Of the functions that the plugin worked on."""
    return {row["function"]: row["mode"] for row in rows() if row["mode"] != "off"}


def test_bad_options_get_one_line():
    write("a.c", checked("f"))
    plugin = "-fplugin=" + os.environ["SIDECHECK_PLUGIN"]
    for option, message in BAD_OPTIONS.items():
        (line,) = build("--" + option, "-c a.c", status=2).splitlines()
        assert message in line, line
        direct = run(*CC, plugin, "-fplugin-arg-sidecheck-" + option, "-c", "a.c", status=1)
        assert message in direct.stderr.splitlines()[0], direct.stderr


def test_help_lists_every_option():
    text = run(SIDECHECK, "--help").stdout
    for option in "mode=", "explain", "report=", "handler=", "disable=", "limit=":
        assert "--" + option in text


def test_lists_add_up_and_the_last_mode_wins():
    write("a.c", checked("f"))
    options = "--mode=exact --mode=relaxed --disable=paths --disable=prove,ahead --handler=b,a"
    build(options, "-c a.c -fdump-tree-sidecheck=dump")
    expected = "mode=relaxed disable=prove disable=ahead disable=paths handler=a handler=b:"
    assert expected in Path("dump").read_text()


def test_limit():
    write("a.c", checked("f") + checked("g").replace("9", "8") + checked("h").replace("9", "7"))
    build("--report=out --limit=2", "-c a.c")
    assert sorted("limit" in reason for reason in column("reason")) == [False, False, True]


def test_attribute_holds_against_inlining():
    for compiler, source in (CC, "a.c"), (CXX, "a.cc"):
        for mode in "off", "exact", "relaxed":
            write(source, checked("f", "static inline " + marked(mode)) + caller_of("f"))
            assert build("--report=out", f"-Wall -c {source}", compiler) == ""
            assert modes() == {"caller": "fenced", **({} if mode == "off" else {"f": mode})}
        os.rename("out", source + ".out")


def test_attribute_covers_what_is_inlined_into_it():
    write("a.c", checked("f", "static inline") + marked("relaxed") + caller_of("f"))
    for flags in "-c", "-flto -shared -fPIC":
        build("--report=out --mode=exact", f"{flags} a.c")
        assert modes() == {"f": "relaxed", "caller": "relaxed"}
        os.rename("out", "out" + flags)


def test_always_inline_tightens_its_caller():
    for mode, expected in ("exact", "exact"), ("relaxed", "fenced"), ("off", None):
        prefix = "static inline " + marked(mode, ", always_inline")
        write("a.c", checked("f", prefix) + caller_of("f"))
        build("--report=out", "-c a.c -fcompare-debug")
        assert modes() == ({"f": expected, "caller": expected} if expected else {})


def test_attribute_on_declarations_templates_and_members():
    source = f"""
        [[gnu::sidecheck("exact")]] int declared(int *, int);
        {checked("declared")}
        {checked("generic", "template <int> " + marked("relaxed"))}
        struct S {{ {checked("member", marked("exact"))} {marked("exact")} S(int); }};
        S::S(int i) {{ if (i) __builtin_trap(); }}
        int use(S &s, int *p, int i) {{ return generic<1>(p, i) + s.member(p, i + 1); }}
    """
    write("a.cc", source)
    build("--report=out", "-c a.cc", CXX)
    exact = dict.fromkeys(["declared", "S::member", "S::S"], "exact")
    assert modes() == {**exact, "generic": "relaxed"}


def test_attribute_reaches_a_parallel_region():
    loop = "for (int i = 0; i < 99; i++) if (p[i]++) __builtin_trap();"
    write("a.c", f"{marked('exact')} void f(int *p) {{\n#pragma omp parallel for\n{loop} }}\n")
    build("--report=out", "-fopenmp -c a.c")
    assert modes() == {"f": "exact"}


def test_attribute_in_a_precompiled_header():
    write("f.h", checked("f", "static inline " + marked("exact")))
    write("a.c", '#include "f.h"\n' + caller_of("f"))
    build("", "f.h")
    assert "! f.h.gch" in build("--report=out", "-H -c a.c")
    assert modes() == {"f": "exact", "caller": "fenced"}


def test_misused_attribute():
    for operand in '"fast"', "1", '"off\\0"':
        write("a.c", checked("f", f"__attribute__((sidecheck({operand})))"))
        assert "one of the strings 'off', 'exact'" in build("", "-c a.c", status=1)
    write("a.c", f"int x {marked('off')};")
    assert "applies only to functions" in build("", "-c a.c")


def test_plain_build_only_warns():
    write("a.c", checked("f", marked("off")))
    assert "attribute directive ignored" in run(*CC, "-c", "a.c").stderr
    write("a.c", "#if !__has_attribute(sidecheck)\n#error\n#endif\n")
    build("", "-c a.c")


def test_options_survive_lto():
    write("lib/f.c", "void die(void); int f(int *p, int i) { if (i > 9) die(); return p[i]; }\n")
    options = "--explain --report=out --handler=die --disable=hoist --mode=relaxed"
    assert build(options, "-flto -fPIC -c f.c", cwd="lib") == ""
    notes = build("", "-flto -shared lib/f.o -o f.so -fdump-tree-sidecheck=dump")
    assert "f.c:1:" in notes and "note: check stays" in notes
    assert column("file", "mode", directory="lib/out") == [(os.path.abspath("lib/f.c"), "relaxed")]
    assert "mode=relaxed disable=hoist handler=die:" in Path("dump").read_text()


def test_strictest_mode_wins_at_the_link():
    write("f.c", checked("f"))
    write("main.c", CALLER)
    for callee, caller, link, expected in [
        ("exact", "relaxed", "--mode=relaxed", "exact"),
        ("relaxed", "exact", "", "exact"),
        ("relaxed", "relaxed", "--mode=exact", "exact"),
        ("relaxed", "relaxed", "", "relaxed"),
    ]:
        build("--mode=" + callee, "-flto -c f.c")
        build("--mode=" + caller, "-flto -c main.c")
        build(link + " --report=out", "-flto f.o main.o")
        assert column("symbol", "mode") == [("main", expected)]


def test_inlined_constructor_keeps_its_mode_at_the_link():
    head = "struct S { int n; S(int); };\n"
    write("s.cc", head + "S::S(int i) : n(i) { if (i > 9) __builtin_trap(); }\n")
    write("main.cc", head + "int main(int n, char **) { return S(n).n; }\n")
    build("--mode=exact", "-flto -c s.cc", CXX)
    build("--report=out", "-flto s.o main.cc", CXX)
    assert column("line", "symbol", "mode") == [(2, "main", "exact")]


def test_lto_objects_link_without_the_plugin():
    write("a.c", checked("f", marked("exact")) + CALLER)
    build("--explain", "-flto -c a.c")
    assert run(*CC, "-flto", "a.o").stderr == ""


run_tests(globals())
