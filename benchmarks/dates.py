"""Speed of the date grammar: python benchmarks/dates.py DATA/timebank/documents.jsonl"""

import sys
import time
from pathlib import Path

from corpora import read_documents

from graphkb.temporal.expressions import find_dates

documents = read_documents(Path(sys.argv[1]))
start = time.process_time()
found = sum(len(find_dates(document.text, document.published)) for document in documents)
speed = sum(len(document.text.split()) for document in documents) / (time.process_time() - start)
print(f"{found:,} dates, {speed:,.0f} words a CPU-second")
