"""The ways in which a source file is damaged: the slips of someone who is editing it."""
import re
from collections.abc import Callable
from random import Random

COMMENT_OR_TOKEN = re.compile(rb"(/\*.*?\*/|//[^\n]*)|\w+|<<=?|>>=?|[-+*/&|^<>=!]=|\+\+|--|->|&&"
                              rb"|\|\||\S", re.DOTALL)
EXTREME_NUMBERS = (b"0", b"-1", b"3", b"64", b"65537", b"0x7fffffff", b"0x80000000", b"0xffffffff",
                   b"0x7fffffffffffffff", b"0x8000000000000000")

Token = re.Match[bytes]


def drop_line(text: bytes, tokens: list[Token], random: Random) -> bytes:
    inside = random.choice(tokens).start()
    return text[:text.rfind(b"\n", 0, inside) + 1] + text[inside:].partition(b"\n")[2]


def cut_short(text: bytes, tokens: list[Token], random: Random) -> bytes:
    return text[:random.randint(*random.choice(tokens).span())]


def swap(text: bytes, one: Token, other: Token) -> bytes:
    first, second = sorted((one, other), key=lambda token: token.start())
    return (text[:first.start()] + second[0] + text[first.end():second.start()] + first[0]
            + text[second.end():])


def swap_neighbours(text: bytes, tokens: list[Token], random: Random) -> bytes:
    index = random.randrange(1, len(tokens))
    return swap(text, tokens[index - 1], tokens[index])


def swap_words(text: bytes, tokens: list[Token], random: Random) -> bytes:
    """This often compiles, so that the analysis too meets strange code."""
    words = [token for token in tokens if re.match(rb"\w", token[0])]
    start = random.randrange(max(len(words) - 1, 1))
    near = words[start:start + 12]
    return swap(text, *random.sample(near, 2)) if len(near) > 1 else text


def change_number(text: bytes, tokens: list[Token], random: Random) -> bytes:
    token = random.choice([token for token in tokens if token[0].isdigit()] or tokens)
    return text[:token.start()] + random.choice(EXTREME_NUMBERS) + text[token.end():]


INJURIES: tuple[Callable[[bytes, list[Token], Random], bytes], ...] = (
    drop_line, cut_short, swap_neighbours, swap_words, change_number)


def injure(text: bytes, random: Random) -> bytes:
    """One to three injuries, outside the comments."""
    for _ in range(random.choice((1, 1, 2, 3))):
        tokens = [token for token in COMMENT_OR_TOKEN.finditer(text) if not token[1]]
        if len(tokens) > 1:
            text = random.choice(INJURIES)(text, tokens, random)
    return text
