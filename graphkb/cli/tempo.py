"""The commands of TempoWordNet."""

from pathlib import Path
from typing import Annotated

import typer

from graphkb.cli.common import AsJson, Output, connected, emit, report
from graphkb.errors import InputError
from graphkb.output import tempo as views
from graphkb.output.progress import TerminalProgress
from graphkb.output.terminal import counted, printable
from graphkb.temporal.tempo import Strategy, TempoLexicon, Weighting, read_lexicon, shipped
from graphkb.temporal.tempo.values import DEFAULT_STRATEGY

app = typer.Typer(
    help="Tell past, present and future in WordNet's senses and in sentences.",
    no_args_is_help=True,
)

File = Annotated[Path, typer.Argument(metavar="FILE")]
Lexicon = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Use this lexicon, not the shipped one.")
]


@app.command()
def build(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="Write the lexicon here.")
    ],
    strategy: Annotated[Strategy, typer.Option(help="How the seeds grow.")] = DEFAULT_STRATEGY,
    weighting: Annotated[Weighting, typer.Option(help="How a gloss's words count.")] = "tfidf",
    seeds: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table of synset and label.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Build a lexicon, and show the cross-validation of each step."""
    if output.is_dir() or not output.parent.is_dir():
        raise InputError(f"{output} cannot be written. Name a file in a folder that exists.")
    from graphkb.temporal.tempo import training

    built = training.build(strategy, seeds=seeds, weighting=weighting, progress=TerminalProgress())
    built.save(output)
    summary = {"strategy": built.strategy, "synsets": built.sizes(), "steps": built.steps}
    report(summary, views.build_lines(built), as_json)


@app.command("seeds")
def write_seeds(output: Output = None) -> None:
    """Write the default seeds, to edit and give to `build --seeds`."""
    from graphkb.temporal.tempo.files import default_seeds

    emit(default_seeds(), output)


@app.command()
def lookup(
    word: Annotated[str, typer.Argument(metavar="WORD", help="A word or phrase.")],
    lexicon: Lexicon = None,
    as_json: AsJson = False,
) -> None:
    """Show each sense of a word with its four scores, the most common first."""
    senses = _chosen(lexicon).lookup(word, TerminalProgress())
    report(senses, views.sense_lines(senses), as_json)


@app.command()
def export(
    lexicon: Lexicon = None,
    everything: Annotated[bool, typer.Option("--all", help="Add the atemporal synsets.")] = False,
    output: Output = None,
) -> None:
    """Write the temporal synsets as CSV."""
    senses = _chosen(lexicon).senses(atemporal=everything, progress=TerminalProgress())
    emit(views.senses_csv(senses), output)


@app.command()
def load(lexicon: Lexicon = None, as_json: AsJson = False) -> None:
    """Put the temporal synsets and their hypernyms in Neo4j, in place of any that are there."""
    chosen = _chosen(lexicon)
    with connected() as kb:
        loaded = kb.tempo().load(chosen)
    report(loaded, views.loaded_lines(loaded), as_json)


@app.command()
def remove(as_json: AsJson = False) -> None:
    """Delete from Neo4j what `load` put there."""
    with connected() as kb:
        removed = kb.tempo().remove()
    report({"removed": removed}, [f"Removed {counted(removed, 'synset')}."], as_json)


@app.command()
def classify(
    file: File,
    lexicon: Lexicon = None,
    written: Annotated[
        str | None,
        typer.Option("--date", metavar="DATE", help="When the lines were written, if not today."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Label each line of a file as past, present or future."""
    from graphkb.corpus.dates import DateError, parse_date
    from graphkb.temporal import tense
    from graphkb.temporal.tempo.files import read_sentences

    try:
        day = None if written is None else parse_date(written)[0]
    except DateError as error:
        raise InputError(f"--date: {error}") from None
    chosen, sentences = _chosen(lexicon), read_sentences(file)
    labels = tense.classify(sentences, TerminalProgress(), lexicon=chosen, written=day)
    pairs = list(zip(labels, sentences, strict=True))
    if as_json:
        report([{"label": label, "sentence": text} for label, text in pairs], [], as_json)
    else:
        emit("".join(f"{label}\t{printable(text)}\n" for label, text in pairs), None)


@app.command()
def evaluate(
    file: File,
    lexicon: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Compare these, instead of building all three."),
    ] = None,
    balance: Annotated[
        bool, typer.Option("--balance", help="Keep equally many sentences of each label.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Compare ways to classify the sentences in a table of label and sentence."""
    from graphkb.temporal.tempo import evaluation

    lexicons = {str(path): read_lexicon(path) for path in lexicon} if lexicon else None
    found = evaluation.evaluate(file, lexicons, balance=balance, progress=TerminalProgress())
    report(found, views.evaluation_lines(found), as_json)


@app.command()
def kappa(
    file: File,
    categories: Annotated[
        int | None, typer.Option(min=2, help="How many labels the raters could choose from.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Measure the agreement in a table of item, rater and label."""
    from graphkb.temporal.tempo import agreement

    found = agreement.kappa(file, categories=categories)
    report(found, views.agreement_lines(found), as_json)


def _chosen(path: Path | None) -> TempoLexicon:
    return read_lexicon(path) if path else shipped()
