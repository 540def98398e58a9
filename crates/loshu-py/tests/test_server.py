"""The server, as the SDK's own client meets it on standard input and output."""

import asyncio
import base64
import itertools
import os
import re
import sys

import pytest
from mcp import Client, StdioServerParameters

TRIANGLE = "Put 1 to 6 on a triangle so that each side adds up to 9."
SQUARE = "2 7 _\n_ 5 _\n_ _ _"


def talk(conversation):
    async def connected():
        server = StdioServerParameters(command=sys.executable, args=["-m", "loshu.mcp"], env=dict(os.environ))
        async with Client(server) as client:
            return await conversation(client)

    return asyncio.run(connected())


def results(*calls):
    async def conversation(client):
        return [await client.call_tool(name, arguments) for name, arguments in calls]

    return talk(conversation)


def words(result):
    return " ".join(result.content[0].text.split())


def test_it_has_the_seven_tools_and_each_example_in_its_instructions_is_a_puzzle():
    async def conversation(client):
        tools = (await client.list_tools()).tools
        examples = re.findall(r"```toml\n(.*?)```", client.instructions, re.DOTALL)
        return tools, [await client.call_tool("solve", {"puzzle": example}) for example in examples]

    tools, solved = talk(conversation)
    assert {tool.name for tool in tools} == {"solve", "count", "explain", "hint", "check", "generate", "draw"}
    assert all("puzzle" in tool.input_schema["required"] for tool in tools)
    assert len(solved) == 2 and all(words(result).endswith("This is a solution.") for result in solved)


def test_each_tool_answers():
    solved, counted, explained, hinted, checked, made, drawn = results(
        ("solve", {"puzzle": SQUARE}),
        ("count", {"puzzle": "hexagram"}),
        ("explain", {"puzzle": TRIANGLE}),
        ("hint", {"puzzle": SQUARE}),
        ("check", {"puzzle": "square:3", "answer": {"r3c1": 7, "r3c2": 8, "r3c3": 9}}),
        ("generate", {"puzzle": "triangle:4", "seed": 1}),
        ("draw", {"puzzle": TRIANGLE}),
    )
    assert "r1c3=6, r2c1=9" in words(solved)
    # Dudeney's count of the six-pointed stars.
    assert re.search(r"\b960\b.*\b80\b", words(counted))
    assert "The sum is 9" in words(explained) and "15" in words(hinted)
    assert "24" in words(checked) and "Answers" in words(made)
    assert "Lines:" in words(drawn) and base64.b64decode(drawn.content[1].data).startswith(b"\x89PNG")


@pytest.mark.parametrize("tool", ["solve", "draw"])
def test_a_slip_is_an_error_that_says_how_to_mend_it_and_a_path_is_not_opened(tool, tmp_path):
    path = tmp_path / "puzzle.txt"
    path.write_text(SQUARE)
    slip, named = results((tool, {"puzzle": 'lines = ["A B"]\nvaleus = "1..3"'}), (tool, {"puzzle": str(path)}))
    assert slip.is_error and "did you mean `values`" in words(slip)
    assert named.is_error and "no built-in figure" in words(named)


def test_a_search_for_the_best_that_is_cut_short_gives_the_best_so_far():
    gaps = ", ".join(f"|{a} - {b}|" for a, b in itertools.combinations("ABCDEFGHIJKLMNOP", 2))
    ruler = f'values = "0..999"\nrules = ["different({gaps})"]'
    [cut] = results(("solve", {"puzzle": ruler, "minimize": "max(cells)", "time_limit": 2}))
    assert not cut.is_error and "not proved best" in words(cut) and "the best value so far is" in words(cut)


def test_a_long_search_stops_at_its_limit_and_the_server_goes_on():
    cut, after = results(("count", {"puzzle": "square:6", "time_limit": 0.3}), ("solve", {"puzzle": SQUARE}))
    assert "at least" in words(cut) or "Nothing is settled" in words(cut)
    assert not after.is_error
