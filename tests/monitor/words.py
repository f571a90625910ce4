"""Tiny PDP-8 programs for the monitor's tests, made and read back without the product's assembler or formats."""
import re

MEMORY = dict(AND=0, TAD=0o1000, ISZ=0o2000, DCA=0o3000, JMS=0o4000, JMP=0o5000)
OTHERS = dict(
    NOP=0o7000, IAC=0o7001, RAL=0o7004, CLL=0o7100, CLA=0o7200, HLT=0o7402, OSR=0o7404, SZL=0o7430, SNA=0o7450,
    KSF=0o6031, KRB=0o6036, TSF=0o6041, TLS=0o6046, CDF=0o6201, CIF=0o6202,
    RSF=0o6011, RRB=0o6012, RFC=0o6014, PSKF=0o6661, PCLS=0o6666)
# PUT prints the AC as a character and OCTAL as a word. SAY prints the characters that follow, up to a 0.
LIBRARY = """
*20
PUT: 0; TLS; TSF; JMP .-1; CLA; JMP I PUT
TURN: 0; TAD WORD; CLL RAL; SZL; IAC; DCA WORD; JMP I TURN
OCTAL: 0; DCA WORD; TAD (7774); DCA DIGITS
DIGIT: JMS TURN; JMS TURN; JMS TURN; TAD WORD; AND (7); TAD (260); JMS PUT; ISZ DIGITS; JMP DIGIT
TAD (240); JMS PUT; JMP I OCTAL
SAY: 0; LETTER: TAD I SAY; ISZ SAY; SNA; JMP I SAY; JMS PUT; JMP LETTER
WORD: 0; DIGITS: 0
*200
"""
EXIT = "JMP I (7605)"


def assemble(source):
    """Words by address. Statements are `LABEL: OP I A+1`, `*ORIGIN` or octal; `(X)` is a constant on page 0."""
    symbols, statements, here = dict(OTHERS), {}, 0
    for text in filter(None, map(str.strip, re.split("[;\n]", LIBRARY + source))):
        label, _, text = text.rpartition(":")
        if text.startswith("*"):
            here = int(text[1:], 8)
            continue
        symbols[label], statements[here], here = here, text.split(), here + 1
    constants = {}

    def value(term, address):
        if term.startswith("("):
            return constants.setdefault(value(term[1:-1], address) & 0o7777, 0o177 - len(constants))
        parts = re.findall(r"([+-]?)([\w.]+)", term)
        numbers = (address if p == "." else int(p, 8) if p.isdigit() else symbols[p] for _, p in parts)
        return sum(-n if sign == "-" else n for (sign, _), n in zip(parts, numbers))

    def word(terms, address):
        if terms[0] not in MEMORY:
            return value(terms[0], address) & 0o7777 | (word(terms[1:], address) if terms[1:] else 0)
        operand = value(terms[-1], address)
        assert operand < 0o200 or operand >> 7 == address >> 7, terms
        return MEMORY[terms[0]] | 0o400 * ("I" in terms) | 0o200 * (operand >= 0o200) | operand & 0o177

    words = {address: word(terms, address) for address, terms in statements.items()}
    return words | {address: constant for constant, address in constants.items()}


def say(text):
    return "JMS SAY; " + "".join(f"{ord(c) | 0o200:o}; " for c in text.replace("\n", "\r\n")) + "0\n"


def sixbit(text, width):
    codes = [ord(c) & 0o77 for c in text] + [0] * (width - len(text))
    return "; ".join(f"{codes[i] << 6 | codes[i + 1]:o}" for i in range(0, width, 2))


def file_name(name):
    stem, _, extension = name.partition(".")
    return f"{sixbit(stem, 6)}; {sixbit(extension, 2)}"


def tape(words, checksum_error=0):
    """A BIN tape of words by their 15-bit addresses."""
    frames, field, expected = [], 0, None
    for address, word in words.items():
        if address >> 12 != field:
            field = address >> 12
            frames.append(0o300 | field << 3)
        if address != expected:
            frames += [0o100 | address >> 6 & 0o77, address & 0o77]
        frames += [word >> 6, word & 0o77]
        expected = address + 1
    total = sum(frame for frame in frames if frame < 0o200) + checksum_error
    return bytes([0o200] * 8 + frames + [total >> 6 & 0o77, total & 0o77] + [0o200] * 8)


def program(source):
    return tape(assemble(source))


def greeting(text):
    return program(say(text + "\n") + EXIT)


def read_core_image(data):
    """The control block's words in use, and the words by address, of a .sv file in a folder."""
    words = [w for a, b, c in zip(*[iter(data)] * 3) for w in ((c >> 4) << 8 | a, (c & 15) << 8 | b)]
    control, core, at = words[: 4 + 2 * (0o10000 - words[0])], {}, 0o400
    for address, function in zip(control[4::2], control[5::2]):
        size = (function >> 6 or 32) * 0o200
        core |= {(function & 0o70) << 9 | address + i: words[at + i] for i in range(size)}
        at += -size // 0o400 * -0o400
    return control, core
