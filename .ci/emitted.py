"""Usage: emitted.py NIMSCOPE [COUNT [SEED]].

Runs the code that `discover` emits for some fixed rules and COUNT random ones, and compares every function with the DP.
The C is built with the undefined-behaviour sanitiser, and is also compared with the Python at the largest arguments
that its header calls safe.
"""

import collections
import inspect
import itertools
import json
import pathlib
import random
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable

NIMSCOPE = sys.argv[1]
COMPILE = ["gcc", "-std=c99", "-Wall", "-Wextra", "-Werror", "-fsanitize=undefined", "-fno-sanitize-recover=all"]
LARGEST = 2**63 - 1

FIXED = [
    "1,3,4 --where n%2==0",
    "'n -> n-k%3, n/2 if n<0' k=-2",
    "'1+(n and 2)'",
    "'n -> n-1 scores 10^19'",
    "'n -> n-1 scores 3000000000'",
    "'n -> n-1, n-((n>3)*2000000000*2+1) if n>9 and n<3'",
    "'1, 5/n..1 if n>0'",
    "1,10a+1,10b+1",
    "a,b b=a..",
    "a,b",
    "1..b,c b=1.. c=b+1..",
    "2,b,c b=3.. c=b+1..",
    "'left: 1,2; right: 1,3'",
    "'h -> h-1, h-2, h-n'",
    "1,2,max_take",
    "3..k --misere",
    "k..2k+1 --overshoot",
    "k,2k+1,3k+1",
    "wythoff x=0..3 --grundy",
    "'(1,2),(2,1),(2,2)'",
    "'n -> n-1, n-2, n/3 if n>0' --grundy",
    "'n -> n-2, n/2 if n>0'",
    "'(x,y) -> {(x-i,y), (x,y-i), (x-i,y-i)} for i in 1.. if x+y>2'",
    "1..n/2 --grundy",
    "1..n/3",
    "'n -> n-1 scores 1, n/2 scores n/2 if n%2==0 and n>0'",
    "'(x,y) -> (i,x-1-i) for i in 0..x-1, (i,y-1-i) for i in 0..y-1' --grundy",
]

STRATEGIES = ["wythoff", "l..r r=l..", "1..n/2", "(1,2),(2,1),(1,0)", "'(x,y) -> {(x-2i,y+i), (x+i,y-2i)} for i in 1..'"]

OCTAL_CODES = ["0.77", "0.137", "4.12", "0.07"]

# Each `#` becomes a small number.
LIST_MOVES = ["#", "#", "k", "#*k+#", "k+#", "#..k+#", "1+n%#", "1+(n or #)", "1+(n>#)*#", "# if n%2", "min(k,#)", "1..n/#"]
ARROW_MOVES = ["n-#", "n-#", "n/(#+1) if n>0", "n-k", "n-# if n%#==0", "n-# if n and #", "n-1-k%#", "n-(n xor 1)%#-1"]
VECTOR_MOVES = ["(x-#,y)", "(x,y-#)", "(x-#,y-#)", "(x-i,y) for i in 1..", "(x,y-i) for i in 1..#"]

Functions = dict[str, Callable[..., int]]
# A function's name, and its arguments.
Call = tuple[str, tuple[int, ...]]


def random_words(generator: random.Random) -> list[str]:
    """Returns the arguments of `discover` for a random game."""
    start, moves = generator.choice([("", LIST_MOVES)] * 3 + [("n -> ", ARROW_MOVES)] * 2 + [("(x,y) -> ", VECTOR_MOVES)])
    items = ", ".join("{" + item + "}" for item in generator.choices(moves, k=generator.randint(1, 3)))
    words = [start + re.sub("#", lambda _: str(generator.randint(1, 4)), items)]
    if "k" in items:
        words += generator.choice([[], [], ["k=3"], ["k=4.."], ["k=-5"]])
    options = [["--grundy"], ["--misere"]]
    options += [["--overshoot"]] * (moves is LIST_MOVES) + [["--where", "n%3!=1"], ["--score"]] * (moves is not VECTOR_MOVES)
    return words + [word for option in options if generator.random() < 0.15 for word in option]


def nimscope(*words: str) -> subprocess.CompletedProcess[str]:
    done = subprocess.run([NIMSCOPE, *words], capture_output=True, text=True)
    assert done.returncode in (0, 2, 3) and "bug" not in done.stderr, (words, done.stderr)
    return done


def rows(*words: str) -> list[dict]:
    done = nimscope(*words, "--format", "json")
    assert done.returncode == 0, (words, done.stderr)
    return json.loads(done.stdout)


def python_functions(source: str) -> Functions:
    defined: dict = {}
    exec(source, defined)
    names = ["wins", "loses", "grundy", "score", "winning_move", "period", "preperiod"]
    return {name: defined[name] for name in names if name in defined}


def variables(function: Callable[..., int]) -> list[str]:
    """Returns the names of the variables that a function must be given."""
    parameters = inspect.signature(function).parameters.values()
    return [parameter.name.removesuffix("_") for parameter in parameters if parameter.default is parameter.empty]


def run_c(source: str, calls: list[Call], folder: str) -> list[int]:
    """Compiles the functions with a `main` that reads the calls, and returns their results."""
    arities = {name: len(arguments) for name, arguments in calls}
    cases = "".join(
        f'case {index}: printf("%lld\\n", (long long){name}({", ".join(f"v[{slot}]" for slot in range(arity))})); break;\n'
        for index, (name, arity) in enumerate(arities.items())
    )
    main = f"""
#include <stdio.h>
int main(void) {{
    int function;
    long long v[4];
    while (scanf("%d %lld %lld %lld %lld", &function, v, v + 1, v + 2, v + 3) == 5) switch (function) {{ {cases} }}
    return 0;
}}
"""
    program = str(pathlib.Path(folder, "emitted"))
    subprocess.run([*COMPILE, "-o", program, "-x", "c", "-"], input=source + main, text=True, check=True)
    lines = [[list(arities).index(name), *(*arguments, 0, 0, 0, 0)[:4]] for name, arguments in calls]
    given = "".join(" ".join(map(str, line)) + "\n" for line in lines)
    printed = subprocess.run([program], input=given, stdout=subprocess.PIPE, text=True, check=True).stdout
    return [int(word) for word in printed.split()]


def near_ranges(found: dict) -> list[str]:
    """Cuts each endless range of a theorem's domain to its first values."""
    heap_width = 24 if "x" in found["ranges"] else 150

    def cut(name: str, values: str) -> str:
        is_heap = name in "hxy" or (name == "n" and "h" not in found["ranges"])
        return f"{values}{values[:-2]}+{heap_width if is_heap else 8}" if values.endswith("..") else values

    return [f"{name}={cut(name, values)}" for name, values in found["ranges"].items()]


def ranges_beyond(found: dict) -> list[str]:
    """Returns short ranges that start just past the table that a pattern was found in."""
    starts = {name: int(values.split("..")[-1]) + 1 for name, values in found["tested"].items()}
    return [f"{name}={start}..{start + 40}" for name, start in starts.items()]


def expected_values(words: list[str], found: dict, functions: Functions, ranges: list[str]) -> dict[Call, int]:
    """Returns what the DP says that each function should give in these ranges."""
    game = [words[0], *(word for word in words if word in ("--misere", "--overshoot", "--score"))]
    grundy = ["--grundy"] * ("--grundy" in words or "grundy" in functions)
    columns = {"wins": "win", "grundy": "grundy", "score": "score", "winning_move": "move"}
    options = grundy + ["--move"] * ("winning_move" in functions) + ["--where", found["where"]] * bool(found["where"])
    tables = [(columns, rows("table", *game, *ranges, *options))]
    if "period" in functions:
        prefix = "grundy_" if grundy else ""
        tables.append(({name: prefix + name for name in ("period", "preperiod")}, rows("periods", *game, *ranges[:-1], *grundy)))
    expected = {}
    for names, table in tables:
        for name, row in itertools.product(functions.keys() & names.keys(), table):
            arguments = tuple(row[variable] for variable in variables(functions[name]))
            # Laws may leave out some games.
            if "laws" not in found or functions[name](*arguments) is not None:
                expected[name, arguments] = int(row[names[name]])
    if "interchangeable" in found:
        expected |= {(name, (*given[:-2], given[-1], given[-2])): value for (name, given), value in expected.items()}
    assert {name for name, _ in expected} == set(functions), (words, "a function was not compared")
    return expected


def far_calls(source: str, functions: Functions, found: dict) -> list[Call]:
    """Returns calls at the largest arguments that the header of the C calls safe."""
    limits = collections.defaultdict(lambda: LARGEST)
    if common := re.search(r"arguments up to 10\^(\d+)", source):
        limits.default_factory = lambda: 10 ** int(common[1])
    for name in re.findall(r"and (\w+?)_? up to 10\^18", source):
        limits[name] = 10**18
    for name, limit in re.findall(r"overflows for (\w+?)_? <= (\d+)", source):
        limits[name] = min(limits[name], int(limit))

    def values(name: str) -> list[int]:
        return [limits[name], limits[name] - 1] if found["ranges"][name].endswith("..") else [0]

    quick = [name for name in functions if name != "winning_move" or "one by one" not in source]
    return [(name, arguments) for name in quick for arguments in itertools.product(*map(values, variables(functions[name])))]


def check(words: list[str], folder: str) -> str:
    """Checks the code of one game, and says how far that went."""
    python = nimscope("discover", *words, "--emit", "python")
    if python.returncode != 0:
        return "no code"
    functions = python_functions(python.stdout)
    found = json.loads(nimscope("discover", *words, "--format", "json").stdout)
    expected = expected_values(words, found, functions, near_ranges(found))
    if found["form"] in ("sectors", "recurrence", "automaton"):
        values = {name: function for name, function in functions.items() if name != "winning_move"}
        expected |= expected_values(words, found, values, ranges_beyond(found))
    for (name, arguments), value in expected.items():
        assert functions[name](*arguments) == value, (words, "python", name, arguments, value)

    c = nimscope("discover", *words, "--emit", "c")
    if c.returncode != 0:
        assert "do not fit in C's 64 bits" in c.stderr, (words, c.stderr)
        return "python only"
    expected |= {(name, arguments): functions[name](*arguments) for name, arguments in far_calls(c.stdout, functions, found)}
    for (call, value), result in zip(expected.items(), run_c(c.stdout, list(expected), folder), strict=True):
        assert result == (-1 if value is None else value), (words, "c", call, value, result)
    return "compared"


def check_strategy(words: list[str], folder: str) -> None:
    """Checks that `next_position` moves from each winning position to a losing one, and that C agrees with Python."""
    defined: dict = {}
    exec(nimscope("discover", *words, "--proof", "--emit", "python").stdout, defined)
    found = json.loads(nimscope("discover", *words, "--format", "json").stdout)
    names = variables(defined["next_position"])
    wins = {tuple(row[name] for name in names): row["win"] for row in rows("table", words[0], *near_ranges(found))}
    expected = {}
    for arguments, is_win in wins.items():
        moved = defined["next_position"](*arguments)
        assert (moved is not None) == bool(is_win), (words, arguments)
        heaps = () if moved is None else moved if isinstance(moved, tuple) else (moved,)
        assert not heaps or not wins.get(heaps + arguments[len(heaps) :]), (words, arguments, moved)
        expected["first_heap", arguments] = heaps[0] if heaps else -1
    source = nimscope("discover", *words, "--proof", "--emit", "c").stdout
    source += f"""long long first_heap({", ".join("long long " + name for name in names)}) {{
    long long next[4];
    return next_position({", ".join(names)}, next) ? next[0] : -1;
}}"""
    assert run_c(source, list(expected), folder) == list(expected.values()), words


def check_split(code: str, folder: str) -> None:
    """Checks `split_with_value` against every move of an octal code, and that C agrees with Python."""
    defined: dict = {}
    exec(nimscope("discover", code, "--grundy", "--emit", "python").stdout, defined)
    values = [row["grundy"] for row in rows("table", code, "n=0..400", "--grundy")]
    digits = [int(digit) for digit in code.replace(".", "")]
    expected = {}
    for heap, value in itertools.product(range(len(values)), range(10)):
        legal = {(small, heap - take - small): digit for take, digit in enumerate(digits) for small in range(heap - take + 1)}
        moves = [
            (small, large)
            for (small, large), digit in legal.items()
            if digit >> ((small > 0) + (large > 0)) & 1 and values[small] ^ values[large] == value
        ]
        parts = defined["split_with_value"](heap, value)
        assert parts in moves if moves else parts is None, (code, heap, value, parts)
        expected["larger_part", (heap, value)] = parts[1] if parts else -1
    source = nimscope("discover", code, "--grundy", "--emit", "c").stdout
    source += """long long larger_part(long long n, long long value) {
    long long next[2];
    return split_with_value(n, value, next) ? next[1] : -1;
}"""
    assert run_c(source, list(expected), folder) == list(expected.values()), code


def main() -> None:
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 60
    generator = random.Random(int(sys.argv[3]) if len(sys.argv) > 3 else 1)
    with tempfile.TemporaryDirectory() as folder:
        for line in FIXED:
            result = check(shlex.split(line), folder)
            assert result == ("python only" if "10^19" in line else "compared"), (line, result)
        for line in STRATEGIES:
            check_strategy(shlex.split(line), folder)
        for code in OCTAL_CODES:
            check_split(code, folder)
        results = collections.Counter(check(random_words(generator), folder) for _ in range(count))
    print(f"emitted code of {len(FIXED)} fixed rules is right; of {count} random ones: {dict(results)}")
    assert results["compared"] >= count / 3, "too few rules had a formula"


main()
