"""Says in a few words what one line of a story tested, changed and returned."""

import ast

from midway.transcript.story import Story, owner, without_wholes

NO_MORE = "no item is left"
MAX_VALUES = 5
REPEATERS = (ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp, ast.Lambda)


def remark(story: Story, at: int, with_reads: bool = False) -> str:
    """The remark on the statement that ends at this step. `with_reads` adds the variables that it names."""
    step, statement, seen = story.steps[at], story.statement(at), story.operands(at)
    done = changes_told(story, at)
    if with_reads:  # an operand in a comprehension has many values, and those would crowd the rest out
        repeated = (part for part in statement.parts if isinstance(part, REPEATERS))
        inner = {ast.unparse(each) for part in repeated for each in ast.walk(part) if each is not part}
        seen = [pair for pair in seen if pair[0] not in inner]
        seen += [pair for pair in story.read(at).items() if pair[0] not in dict(seen) and " front" not in pair[1]]
    facts = ", ".join(f"{name} is {text}" for name, text in seen[:MAX_VALUES])
    if statement.is_a(ast.For) and step.test:
        done = done if step.test == "true" else [NO_MORE]
    elif step.test:
        return f"{step.test}: {facts}" if facts else step.test
    done = [f"returns {step.result}"] if step.result else done[:MAX_VALUES]
    return "; ".join(filter(None, [facts, ", ".join(done)]))


def short_remark(story: Story, at: int) -> str:
    """A test with its values in place of its operands, or else what the line changed, and from which numbers."""
    step, statement = story.steps[at], story.statement(at)
    if step.test and isinstance(statement.node, ast.If | ast.While | ast.Assert):
        test = with_values(statement.node.test, dict(reversed(story.operands(at))))
        return step.test if test.lower() == step.test else f"{test}: {step.test}"
    numbers = [f"{name} is {text}" for name, text in story.read(at).items() if is_number(text)]
    is_sum = statement.has(ast.BinOp, ast.AugAssign) and not statement.is_a(ast.For)
    done = changes_told(story, at)
    done = [f"returns {step.result}"] if step.result else done
    if statement.is_a(ast.For) and step.test == "false":
        return NO_MORE
    return "; ".join(filter(None, [", ".join(numbers[:MAX_VALUES] * is_sum), ", ".join(done)]))


def with_values(test: ast.expr, values: dict[str, str]) -> str:
    """A part that was never reached, as after a false `and`, becomes "..."."""
    if isinstance(test, ast.BoolOp):
        parts = [
            ("({})" if isinstance(each, ast.BoolOp) else "{}").format(with_values(each, values)) for each in test.values
        ]
        return f" {type(test.op).__name__.lower()} ".join(parts)
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        inner = with_values(test.operand, values)
        return f"not ({inner})" if isinstance(test.operand, ast.BoolOp | ast.Compare) else f"not {inner}"
    if isinstance(test, ast.Compare):
        left, *others = sides = [ast.Name(with_values(side, values)) for side in [test.left, *test.comparators]]
        is_unreached = any(side.id == "..." for side in sides[:2])
        return "..." if is_unreached else ast.unparse(ast.Compare(left, test.ops, list(others)))
    is_constant = not any(isinstance(part, ast.Name) for part in ast.walk(test))
    return ast.unparse(test) if is_constant else values.get(ast.unparse(test), "...")


def is_number(text: str) -> bool:
    return text.lstrip("-")[:1].isdigit() or text in ("inf", "-inf")


def changes_told(story: Story, at: int) -> list[str]:
    """Only what the line itself assigns is told with an equals sign."""
    statement, changes = story.statement(at), changes_worth_telling(story, at)
    named = [name for name in changes if name in statement.writes or name in statement.reads] or list(changes)
    return [f"{name} {'=' if name in statement.writes else 'is now'} {changes[name]}" for name in named]


def changes_worth_telling(story: Story, at: int) -> dict[str, str]:
    """Leaves out the fields of an object that was assigned whole, and what a call only came to know of."""
    statement, written = story.statement(at), story.written(at)
    if story.steps[at].kind in ("skip", "raised"):
        return {}
    if story.is_entry(at):
        return {name: text for name, text in written.items() if name in statement.writes and name != "self"}
    written = {name: text for name, text in written.items() if owner(name) not in statement.writes and name != "_"}
    return without_wholes(written)
